// Every line that has one of a task's rare words or names. Postings say which files to read.

import { partitionPoint } from "../base/order.ts";
import { eachTerm } from "../base/terms.ts";
import type { Index, IndexedFile } from "../store/index.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Ranking } from "./search.ts";
import { CHANGE_TERMS, STOP_TERMS } from "./stopwords.ts";
import { lastTerm } from "./task.ts";

/** Where a word occurs. */
export interface Occurrences {
  readonly word: string;
  /** In the order of the ranking. */
  readonly files: readonly { readonly file: IndexedFile; readonly lines: readonly number[] }[];
  /** How many more files may have it, and were not read. */
  readonly unread: number;
}

const MOST_WORDS = 3;
/** A word of a sentence is rare in this many files. A name, or one of a few keywords, is listed however common it is. */
const RARE_FILES = 10;
const KEYWORDS = 3;
const MOST_READ = 40;
const LEAST_TRUST = 0.75;

interface Word {
  readonly text: string;
  /** The task singles it out. */
  readonly asked: boolean;
}

const partsOf = (text: string) => text.split(/[\s_-]+|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/).filter(Boolean);

/** The names that the task writes as code, then its title's words. */
function wordsOf({ task, files: { signals } }: Ranking): Word[] {
  const inTitle = (task.title.match(/[\p{L}_][\p{L}\d_]{2,}(?:-[\p{L}\d_]+)*/gu) ?? [])
    .filter((text) => !STOP_TERMS.has(lastTerm(text) ?? 0) || partsOf(text).length > 1);
  const few = task.brief && inTitle.length <= KEYWORDS;
  const names = task.names.filter(({ marked, part }) => marked && part !== "code").slice(0, 8)
    .map(({ name, part }) => ({ text: name, asked: part === "title" && partsOf(name).length > 1 }));
  const plain = inTitle.filter((text) => {
    const term = lastTerm(text) ?? 0;
    return partsOf(text).length > 1 ||
      !CHANGE_TERMS.has(term) && (few || (signals.terms.get(term)?.trust ?? 0) >= LEAST_TRUST);
  }).map((text) => ({ text, asked: few && (inTitle.length === 1 || /[a-z][A-Z]|_/.test(text)) }));
  const key = ({ text }: Word) => partsOf(text).map(lastTerm).join();
  return [...Map.groupBy([...names, ...plain], key).values()]
    .map((same) => ({ text: same[0].text, asked: same.some(({ asked }) => asked) }));
}

function symbolsWith(index: Index, term: number | undefined): Int32Array {
  return index.postings(term ?? 0).filter((_, i) => i % 2 === 0);
}

/** The files that have the word itself, then those in which one definition has all its parts. */
function holdersOf(index: Index, text: string): { sure: Set<number>; possible: Set<number> } {
  const filesOf = (symbols: Int32Array) => new Set(Array.from(symbols, (symbol) => index.fileOf(symbol)));
  const parts = partsOf(text);
  const sure = filesOf(symbolsWith(index, lastTerm(parts.join("_"))));
  const terms = parts.length > 1 ? parts.flatMap((part) => lastTerm(part) ?? []) : [];
  if (terms.length === 0) return { sure, possible: sure };
  const withAll = terms.map((term) => symbolsWith(index, term)).sort((a, b) => a.length - b.length)
    .reduce((kept, next) =>
      kept.filter((symbol) => next[partitionPoint(next.length, (i) => next[i] < symbol)] === symbol)
    );
  return { sure, possible: sure.union(filesOf(withAll)) };
}

/** One word matches in any of its forms. A name matches in any case and with any joiner, also inside a longer one. */
function linesWith(workspace: Workspace, file: IndexedFile, text: string): number[] {
  const source = workspace.source(file);
  const parts = partsOf(text);
  const term = lastTerm(text);
  const pattern = parts.length > 1 ? parts.map(RegExp.escape).join("[_-]?") : RegExp.escape(text.slice(0, 3));
  // A match starts where a word does: `iOS` is not in `RadioSelect`.
  const matches = source.text.matchAll(new RegExp(pattern, "gi"))
    .filter(({ index }) => index === 0 || !/^[A-Za-z][a-z]/.test(source.text.slice(index - 1, index + 1)));
  return [...new Set(matches.map(({ index }) => source.lines.lineAt(index)))].filter((line) => {
    let found = parts.length > 1;
    if (!found) {
      eachTerm(source.text, source.lines.start(line), source.lines.start(line + 1), (one) => found ||= one === term);
    }
    return found;
  });
}

/** The occurrences of the task's rarest words, and the names in it that no indexed file has. */
export function occurrencesOf(
  workspace: Workspace,
  ranking: Ranking,
  hidden: readonly string[],
): { found: Occurrences[]; absent: string[] } {
  const { scores, candidates, signals: { index, files, terms } } = ranking.files;
  const leading = candidates.slice(0, 3).map(({ file }) => file);
  const isFew = ({ text }: Word) => (terms.get(lastTerm(text) ?? 0)?.files ?? 0) <= RARE_FILES || text.includes("-");
  const words = wordsOf(ranking).filter((word) => word.asked || isFew(word))
    .map((word) => ({ ...word, ...holdersOf(index, word.text) }));
  // A rare word that the leading files lack is rare by chance.
  const chosen = words.filter(({ asked, sure, possible }) =>
    asked || sure.size <= RARE_FILES && possible.size <= MOST_READ && leading.some((file) => possible.has(file))
  ).sort((a, b) => Number(b.asked) - Number(a.asked) || a.sure.size - b.sure.size);
  const found: Occurrences[] = [];
  const absent: string[] = [];
  for (const { text, asked, sure, possible } of chosen.slice(0, MOST_WORDS * 2)) {
    // Beside a name that the task singles out, its plain words add little.
    if (found.length === MOST_WORDS || !asked && found.length > 0 && chosen[0].asked) break;
    const byScore = (a: number, b: number) => scores[b] - scores[a] || a - b;
    const order = [...[...sure].sort(byScore), ...[...possible.difference(sure)].sort(byScore)]
      .filter((file) => !hidden.some((prefix) => files[file].path.startsWith(prefix)));
    const read = order.slice(0, MOST_READ).sort(byScore)
      .map((number) => ({ file: files[number], lines: linesWith(workspace, files[number], text) }));
    const holders = read.filter(({ lines }) => lines.length > 0);
    const unread = order.length - read.length;
    if (holders.length === 0) { if (asked && unread === 0) absent.push(text); }
    else if (asked || holders.length <= RARE_FILES) found.push({ word: text, files: holders, unread });
  }
  return { found, absent };
}

/** The title's words that no indexed file has. */
export function unknownWords({ task, files: { signals } }: Ranking): string[] {
  return [...new Set(task.title.match(/[\p{L}_][\p{L}\d_]{2,}/gu))].filter((word) => {
    const term = lastTerm(word) ?? 0;
    return !STOP_TERMS.has(term) && !CHANGE_TERMS.has(term) && signals.index.postings(term).length === 0;
  });
}
