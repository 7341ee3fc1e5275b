// `--find --brief`: which files a task changes, without their code.

import { isCallable } from "../../base/model.ts";
import { eachTerm } from "../../base/terms.ts";
import type { Excerpt } from "../../rank/excerpt.ts";
import type { Occurrences } from "../../rank/occurrences.ts";
import { isImport } from "../../rank/region_text.ts";
import { quote, relationOf } from "./find_related.ts";
import type { FindResult, RelatedFile, WordUses } from "./find_result.ts";
import type { SearchContext } from "./ranked.ts";

/** A brief answer gives a line to so many files, and names some more, each down to a chance. */
const BRIEF = { rows: 6, rowChance: 0.07, named: 10, namedChance: 0.035, wordFiles: 6 };
/** Below this chance, a file's line is quoted only if it has a word of the title. */
const QUOTE_CHANCE = 0.15;

function hasTitleWord({ files: { signals } }: SearchContext, text: string): boolean {
  let found = false;
  eachTerm(text, 0, text.length, (hash) => found ||= Boolean(signals.terms.get(hash)?.term.title));
  return found && !isImport(text);
}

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
    const { file, focus, symbols: [first] } = excerpt;
    const relation = relationOf(context, file, excerpts.slice(0, i));
    const line = focus?.line ?? relation.line ?? (first.kind === "module" ? undefined : first.line);
    const symbol = focus?.symbol ?? first;
    const inside = line && isCallable(symbol.kind) && symbol.line <= line && line <= symbol.endLine;
    return {
      path: file.path,
      line,
      definition: inside ? { name: symbol.name, start_line: symbol.line, end_line: symbol.endLine } : undefined,
      reason: relation.reasons[0],
      text: line ? quote(context, file, line) : undefined,
    };
  });
  const rows = [...shown, ...full.related.map((row) => ({ ...row, reason: row.reason?.split("; ")[0] }))]
    .map((row) => ({ ...row, chance: route === "name" ? undefined : Number((chances.get(row.path) ?? 0).toFixed(2)) }))
    .sort((a, b) => (b.chance ?? 0) - (a.chance ?? 0));
  const related = rows.filter(({ chance = 1 }, place) => place === 0 || place < BRIEF.rows && chance >= BRIEF.rowChance)
    .map((row) =>
      (row.chance ?? 1) >= QUOTE_CHANCE || hasTitleWord(context, row.text ?? "") ? row : { ...row, text: undefined }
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
  // Part of the files that have a common name would send a reader to a search all the same.
  const listed = words.filter(({ complete, files }) => complete || route === "name" && files.length > 0);
  return { ...full, brief: true, files: [], related, less_likely, words: listed, tests: [] };
}
