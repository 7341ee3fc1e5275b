// `--find --brief`: which files a task changes, without their code.

import type { Excerpt } from "../../rank/excerpts.ts";
import type { Occurrences } from "../../rank/occurrences.ts";
import { bestLineOf } from "../../rank/phrases.ts";
import { quote, quotedLine, relationOf } from "./find_related.ts";
import type { FindResult, RelatedFile, WordUses } from "./find_result.ts";
import type { SearchContext } from "./ranked.ts";

/** A brief answer gives a line to so many files, and names some more, each down to a chance. */
const BRIEF = { rows: 7, rowChance: 0.05, named: 12, namedChance: 0.025, wordFiles: 6 };

/** The same answer without its excerpts: a line for each likely file, and the other files that have a rare word. */
export function briefly(
  context: SearchContext,
  full: FindResult,
  excerpts: readonly Excerpt[],
  found: readonly Occurrences[],
): FindResult {
  const { index, route, files: { candidates, signals } } = context;
  const chances = new Map(candidates.map(({ file, chance }) => [index.file(file).path, chance]));
  const shown = excerpts.map((excerpt, i): RelatedFile => {
    const { file } = excerpt;
    const relation = relationOf(context, file, excerpts.slice(0, i));
    const [{ kind, line: start }] = excerpt.symbols;
    const best = route === "name"
      ? undefined
      : quotedLine(context, file, relation) ?? bestLineOf(context.workspace, signals, file)?.line;
    const line = best ?? (kind === "module" ? undefined : start);
    return { path: file.path, line, reason: relation.reasons[0], text: line ? quote(context, file, line) : undefined };
  });
  const rows = [...shown, ...full.related.map((row) => ({ ...row, reason: row.reason?.split("; ")[0] }))]
    .map((row) => ({ ...row, chance: route === "name" ? undefined : Number((chances.get(row.path) ?? 0).toFixed(2)) }))
    .sort((a, b) => (b.chance ?? 0) - (a.chance ?? 0));
  const related = rows.filter(({ chance = 1 }, place) =>
    place === 0 || place < BRIEF.rows && chance >= BRIEF.rowChance
  );
  const less_likely = [...rows.slice(related.length).map(({ path }) => path), ...full.less_likely]
    .filter((path) => chances.get(path)! >= BRIEF.namedChance).slice(0, BRIEF.named - related.length);
  const named = new Set([...related.map(({ path }) => path), ...less_likely]);
  const words = found.map(({ word, files, unread }): WordUses => {
    const rest = files.filter(({ file }) => signals.wanted[file.number] && !named.has(file.path));
    const kept = rest.slice(0, route === "name" ? undefined : BRIEF.wordFiles);
    return {
      word,
      file_count: files.length,
      complete: unread === 0 && kept.length === rest.length,
      files: kept.map(({ file, lines }) => ({ path: file.path, lines: lines.slice(0, 1) })),
    };
  });
  return { ...full, brief: true, files: [], related, less_likely, words, tests: [] };
}
