// What postings do not keep: word order, as in an error message that the task quotes, and which words share a line. It is
// read from the best symbols of the best files only.

import { remember } from "../base/collections.ts";
import { eachTerm } from "../base/terms.ts";
import type { IndexedFile } from "../store/index.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { placeOf } from "./paths.ts";
import type { Signals } from "./signals.ts";
import { lastTerm, type Task } from "./task.ts";

const SYMBOLS_PER_FILE = 3;
const MOST_CHARACTERS = 6000;
const LINES_PER_FILE = 4;
const MOST_LINE = 300;

/** Makes a function that takes terms in order, and emits at each a hash of the last two and of the last four. */
export function shingles(emit: (pair: number, run: number) => void): (term: number) => void {
  let a = 0, b = 0, c = 0;
  return (term) => {
    const pair = Math.imul(c, 31) + term | 0;
    emit(pair, Math.imul(Math.imul(a, 31) + b, 961) + pair | 0);
    a = b;
    b = c;
    c = term;
  };
}

/** The hashes of the title's pairs of terms, and of the whole task's runs of four. */
export function phrasesOf({ title, prose, code }: Task): { pairs: Set<number>; runs: Set<number> } {
  const [pairs, runs] = [new Set<number>(), new Set<number>()];
  eachTerm(title, 0, title.length, shingles((pair) => pairs.add(pair)));
  for (const text of [title, prose, code]) eachTerm(text, 0, text.length, shingles((_, run) => runs.add(run)));
  return { pairs, runs };
}

/** The lines of a text that have any of the title's words, with the weight of those. Every term goes to `visit`. */
function matchingLines({ terms }: Signals, text: string, visit: (term: number) => void) {
  const found: { text: string; start: number; weight: number }[] = [];
  const seen: number[] = [];
  let weight = 0;
  const take = (hash: number) => {
    visit(hash);
    const stats = terms.get(hash);
    if (!stats?.term.title || seen.includes(hash)) return;
    seen.push(hash);
    weight += stats.weight;
  };
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
    end = text.indexOf("\n", start);
    if (end < 0) end = text.length;
    weight = seen.length = 0;
    eachTerm(text, start, end, take);
    if (weight > 0 && end - start < MOST_LINE) found.push({ text: text.slice(start, end), start, weight });
  }
  return found;
}

/** The matching lines of a file's best symbols, best first. */
function linesOf(workspace: Workspace, signals: Signals, file: IndexedFile, visit: (term: number) => void) {
  return signals.bestIn(file, SYMBOLS_PER_FILE).flatMap((symbol) => {
    const { leadStart, span } = signals.index.definition(symbol);
    const end = Math.min(span.end, leadStart + MOST_CHARACTERS * (file.symbolCount === 1 ? SYMBOLS_PER_FILE : 1));
    return matchingLines(signals, workspace.excerpt(file, leadStart, end), visit)
      .map((line) => ({ ...line, start: leadStart + line.start }));
  }).sort((a, b) => b.weight - a.weight);
}

/** The line of a file that has the greatest share of the title. */
export function bestLineOf(
  workspace: Workspace,
  signals: Signals,
  file: IndexedFile,
): { line: number; share: number } | undefined {
  const [best] = linesOf(workspace, signals, file, () => {});
  return best && { line: workspace.source(file).lines.lineAt(best.start), share: best.weight / signals.titleWeight };
}

/** Adds the signals of phrases to the files of a shortlist. Returns the best lines of each. */
export function matchPhrases(
  workspace: Workspace,
  signals: Signals,
  task: Task,
  shortlist: readonly number[],
): Map<number, string[]> {
  const { pairs, runs } = phrasesOf(task);
  const holders = { titlePhrase: new Map<number, Set<number>>(), quoted: new Map<number, Set<number>>() };
  const bestLines = new Map<number, string[]>();
  for (const number of shortlist) {
    const visit = shingles((pair, run) => {
      if (pairs.has(pair)) remember(holders.titlePhrase, pair, () => new Set()).add(number);
      if (runs.has(run)) remember(holders.quoted, run, () => new Set()).add(number);
    });
    const lines = linesOf(workspace, signals, signals.files[number], visit);
    bestLines.set(number, lines.slice(0, LINES_PER_FILE).map(({ text }) => text));
  }
  for (const name of ["titlePhrase", "quoted"] as const) {
    const column = signals.column(name);
    for (const files of holders[name].values()) for (const file of files) column[file] += 1 / files.size;
    for (const file of shortlist) column[file] = Math.log1p(column[file]);
  }
  return bestLines;
}

/** A title that says "user detail dialog" means `user-detail-dialog.html` more than `dialog/user_detail.ts`. */
export function matchPathPhrases(signals: Signals, task: Task, candidates: readonly number[]): void {
  const wordsOf = (text: string) =>
    (text.match(/[A-Z]?[a-z\d]+|[A-Z]+(?![a-z])/g) ?? []).flatMap((word) => lastTerm(word) ?? []);
  const title = wordsOf(task.title);
  for (const file of candidates) {
    const name = wordsOf(placeOf(signals.files[file].path).stem.split(".")[0]);
    let longest = 0;
    for (let from = 0; from < name.length; from++) {
      for (let at = title.indexOf(name[from]); at >= 0; at = title.indexOf(name[from], at + 1)) {
        let run = 1;
        while (from + run < name.length && title[at + run] === name[from + run]) run++;
        longest = Math.max(longest, run);
      }
    }
    if (longest > 0) signals.raise("stemPhrase", file, (longest / name.length) ** 2 * longest / (longest + 1));
  }
}
