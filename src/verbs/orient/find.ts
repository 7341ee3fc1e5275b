// `--find`: the lines to read for a task, and what else may change with them, as plain text.

import type { Answer } from "../../base/answer.ts";
import { estimateTokens } from "../../base/tokens.ts";
import { decisionFolders, decisionsForTask, type NoteRow, notesOn } from "../../memory/join.ts";
import { DOUBTFUL } from "../../rank/confidence.ts";
import { type Excerpt, MOST_LINE } from "../../rank/excerpt.ts";
import { chooseExcerpts } from "../../rank/excerpts.ts";
import { type Occurrences, occurrencesOf, unknownWords } from "../../rank/occurrences.ts";
import { FileFlag } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { clip } from "../signature.ts";
import { briefly } from "./find_brief.ts";
import { chainFor } from "./find_chain.ts";
import { quote, quotedLine, relationOf } from "./find_related.ts";
import type { FindResult, FoundFile, LineRange, RelatedFile, WordUses } from "./find_result.ts";
import { findText } from "./find_text.ts";
import { nearestTests } from "./near_tests.ts";
import { find, type SearchContext } from "./ranked.ts";

export interface FindArgs {
  task: string;
  budget_tokens?: number;
  brief?: boolean;
}

const DEFAULT_TOKENS = 2550;
/** The parts of the budget. Excerpts get what the others leave. */
const SHARES = { names: 0.2, related: 0.05, words: 0.1, decisions: 0.15 };
/** Below this confidence most of the task's words are unknown, or match everywhere alike. */
const HOPELESS = 0.2;
/** Files are named down to this chance of changing. */
const LEAST_CHANCE = { usual: 0.005, clear: 0.02 };
const MOST_NAMED = 32;
/** This many more files get a line and a reason, down to this chance. Others are only named. */
const RELATED = { files: 4, chance: 0.03 };
const LINES_PER_FILE = 6;
/** The usual tokens of a file in a word's list. */
const WORD_ROW = 20;
/** So many related files outlast the lists of words when an answer is trimmed, so those lists may leave out their lines. */
const KEPT_RELATED = 3;
const MOST_TESTS = 2;

function foundFile(
  context: SearchContext,
  excerpt: Excerpt,
  above: Excerpt[],
  notes: Map<string, NoteRow[]>,
): FoundFile {
  const { file, lines } = excerpt;
  const all = excerpt.ranges();
  const symbols = [...excerpt.symbols].filter(({ kind }) => kind !== "module");
  const ranges = all.map(({ first, last }, i): LineRange => {
    const next = all[i + 1]?.first ?? Infinity;
    const cut = symbols.filter(({ line, endLine }) => line <= last && last < endLine && endLine < next);
    return {
      start_line: first,
      end_line: last,
      continues_to: cut.length > 0 ? Math.min(...cut.map(({ endLine }) => endLine)) : undefined,
      text: lines.text(first, last).split("\n").map((line) => clip(line, MOST_LINE)).join("\n"),
    };
  });
  const own = [
    ...notes.get(file.path) ?? [],
    ...symbols.flatMap(({ id, name }) => notes.get(id)?.map((note) => ({ ...note, symbol_name: name })) ?? []),
  ];
  const reason = relationOf(context, file, above).reasons.join("; ") || undefined;
  return { path: file.path, line_count: lines.count, reason, notes: own.length > 0 ? own : undefined, ranges };
}

/** What it takes to name the likely files. */
function namesCost({ route, index, files: { candidates } }: SearchContext): number {
  const likely = candidates.slice(0, route === "name" ? 0 : MOST_NAMED).filter(({ chance }) =>
    chance >= LEAST_CHANCE.usual
  );
  return estimateTokens(likely.map(({ file }) => index.file(file).path).join(" "));
}

/** The files without an excerpt that may change too, likeliest first. */
function otherFiles(
  context: SearchContext,
  excerpts: readonly Excerpt[],
  clear: boolean,
): Pick<FindResult, "related" | "less_likely"> {
  const least = LEAST_CHANCE[clear ? "clear" : "usual"];
  const { route, named, files: { candidates, signals } } = context;
  const shown = excerpts.map(({ file }) => file.number);
  const isTied = (file: number) =>
    signals.wanted[file] &&
    signals.links.get(file)?.some(({ signal, leader, strength, commits: [together] = [0] }) =>
      leader === shown[0] && strength > 0.6 &&
      (signal === "contract" || signal === "wired" || signal === "cochange" && together >= 3)
    );
  // The uses of a name are listed under the name, so only a tie to its definition adds anything.
  const others = candidates.filter(({ file, chance }, place) =>
    !shown.includes(file) && (named.some((hit) => hit.file === file) ||
      place < MOST_NAMED && (isTied(file) || route !== "name" && chance >= least))
  );
  const related: RelatedFile[] = [];
  const less_likely: string[] = [];
  for (const [place, { file, chance }] of others.entries()) {
    const close = related.length < RELATED.files && place < RELATED.files * 2 &&
      (route === "name" || chance >= RELATED.chance || isTied(file));
    const row = close ? relatedFile(context, file, excerpts) : undefined;
    if (row && (row.reason || row.text)) related.push(row);
    else less_likely.push(signals.files[file].path);
  }
  return { related, less_likely };
}

function relatedFile(context: SearchContext, number: number, excerpts: readonly Excerpt[]): RelatedFile {
  const file = context.index.file(number);
  const relation = relationOf(context, file, excerpts);
  const line = quotedLine(context, file, relation);
  const recent = context.files.signals.column("lastSimilar")[number] > 0.2;
  const reason = relation.reasons.join("; ") || (recent ? "changed by a recent, similar commit" : undefined);
  return { path: file.path, line, reason, text: line === undefined ? undefined : quote(context, file, line) };
}

/** A word's lines that are not shown yet, as far as the budget goes. */
function usesOf(
  context: SearchContext,
  found: Occurrences,
  isShown: (path: string, line: number) => boolean,
  budget: number,
): WordUses {
  const rows = found.files.flatMap(({ file, lines }) => {
    const rest = lines.filter((line) => !isShown(file.path, line));
    const more = Math.max(0, rest.length - LINES_PER_FILE) || undefined;
    return rest.length > 0 ? { file, path: file.path, lines: rest.slice(0, LINES_PER_FILE), more } : [];
  });
  let left = budget;
  const fits = (text: string) => (left -= estimateTokens(text)) >= 0;
  const kept = rows.filter(({ path, lines }) => fits(`  ${path}:${lines} +10\n`));
  const files = kept.map(({ file, ...row }) => {
    // In a sentence's tests and documents, where the word is says enough.
    const aside = context.route !== "name" && file.flags & (FileFlag.Test | FileFlag.Doc);
    const text = aside ? undefined : quote(context, file, row.lines[0]);
    return { ...row, text: text && fits(text) ? text : undefined };
  });
  const complete = found.unread === 0 && kept.length === rows.length;
  return { word: found.word, file_count: found.files.length, complete, files };
}

function adviceOf({ hits, confidence }: SearchContext): string | undefined {
  if (hits.length === 0) return "Nothing matches. Try other words, or a plain search with --grep.";
  if (confidence >= DOUBTFUL) return undefined;
  return "No good match: these are guesses. Add a name, a message or words that the code would use.";
}

/** Drops the least useful rows until the text fits. */
function trim(result: FindResult, budget: number): void {
  const { related, less_likely, words, tests, files } = result;
  while (estimateTokens(findText(result)) > budget) {
    const last = files.at(-1);
    // A brief list of a word's files rests on every row above it.
    if (result.brief && words.length > 0) words.pop();
    else if (less_likely.length > 0) less_likely.pop();
    else if (related.length > KEPT_RELATED) related.pop();
    else if (tests.pop() ?? words.pop() ?? related.pop()) continue;
    else if (!last) return;
    else if (last.ranges.length > 1) last.ranges.pop();
    else files.pop();
  }
}

/** The lines to read for a task, and what else may change with them. */
export async function run(workspace: Workspace, args: FindArgs): Promise<Answer<FindResult>> {
  const budget = args.budget_tokens ?? DEFAULT_TOKENS;
  const context = await find(workspace, args.task, 1);
  const { index, task, route, confidence } = context;
  const advice = adviceOf(context);
  const chain = await chainFor(context);
  // A chain is the whole answer, and a wild guess is not worth much reading.
  const chained = Boolean(chain?.steps.length);
  const lost = confidence < HOPELESS;
  const { found = [], absent = [] } = chained
    ? {}
    : occurrencesOf(workspace, context, await decisionFolders(workspace));
  const room = budget * (lost ? 0.2 : advice ? 0.7 : 1);
  const forWords = found.length === 0 ? 0 : budget * (route === "name" ? 0.3 : SHARES.words);
  const forOthers = Math.min(namesCost(context), budget * SHARES.names) + budget * SHARES.related +
    Math.min(forWords, WORD_ROW * found.reduce((rows, { files }) => rows + files.length, 0));
  const forLines = Math.max(room - forOthers, room / 2);
  const { excerpts = [], clear = false } = chained ? {} : chooseExcerpts(workspace, context, forLines);
  const shown = excerpts.map(({ file }) => file.number);
  const symbols = excerpts.flatMap((excerpt) => [...excerpt.symbols]);
  const notes = await notesOn(workspace, { symbols });
  const { related = [], less_likely = [] } = chained || lost ? {} : otherFiles(context, excerpts, clear);
  const isShown = (path: string, line: number) =>
    excerpts.some(({ file, shown }) => file.path === path && shown.has(line)) ||
    related.slice(0, KEPT_RELATED).some((one) => one.path === path && one.line === line);
  const unknown = [...new Set([...absent, ...advice ? unknownWords(context).slice(0, 6) : []])];
  const full: FindResult = {
    task: clip(task.title, 80),
    confidence: Number(confidence.toFixed(2)),
    advice,
    absent: unknown.length > 0 ? unknown : undefined,
    chain,
    files: excerpts.map((excerpt, i) => foundFile(context, excerpt, excerpts.slice(0, i), notes)),
    related,
    less_likely,
    words: found.map((one) => usesOf(context, one, isShown, forWords / found.length)),
    tests: nearestTests(context, excerpts.slice(0, 2).map(({ symbols: [best] }) => best))
      .filter(({ file }) => !shown.includes(file)).slice(0, MOST_TESTS).map(({ file }) => index.file(file).path),
    decisions: await decisionsForTask(workspace, args.task, { symbols }, Math.floor(budget * SHARES.decisions)),
  };
  const result = args.brief ? briefly(context, full, excerpts, found) : full;
  trim(result, budget);
  return { tag: "find", data: result, document: findText(result) };
}
