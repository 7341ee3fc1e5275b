// What ties a test to a change besides the graph: its imports, its name, its history and its vocabulary.

import { remember } from "../../base/collections.ts";
import { ancestors, basename, dirname } from "../../base/path.ts";
import { subjectName } from "../runners.ts";
import { FileFlag, type IndexedFile } from "../../store/index.ts";
import type { Corpus } from "../corpus.ts";
import { type History, months } from "../../history/history.ts";
import { wordsOf } from "../../base/identifiers.ts";
import { lineCounts, surplus } from "../../history/lines.ts";
import type { TestFile } from "./suite.ts";
import type { FileDiff } from "../symbol_changes.ts";

/** A test's ties to one changed file. */
export interface FileHint {
  readonly path: string;
  /** It imports the file. */
  imports: boolean;
  /** It is seen to use definitions of the file. */
  uses: boolean;
  /** It can only reach the file through a built program: it is in another language, or refers to no code under test. */
  foreign: boolean;
  /** 1 for the test named after the file, and less for a looser match. */
  sibling: number;
  /** The commits that changed both, and their recency-weighted share of the file's. */
  together: number;
  degree: number;
}

export interface Hints {
  readonly files: readonly FileHint[];
  /** Its IDF-weighted overlap with the change's words, relative to the best test. */
  readonly words: number;
  /** The same for the words of its file name. */
  readonly topic: number;
}

export const NO_HINTS: Hints = { files: [], words: 0, topic: 0 };

const NO_TIES = { imports: false, uses: false, sibling: 0, together: 0, degree: 0 };
const HALF_LIFE = months(24);
const MOST_WORDS = 80;
/** In a change of more files than this, words and history are too diffuse to use. */
const MOST_FILES = 200;

type HintOf = (test: string) => FileHint;

function addUses({ index }: Corpus, path: string, tests: ReadonlySet<string>, hint: HintOf): void {
  const file = index.fileAt(path);
  for (let i = 0; file && i < file.symbolCount; i++) {
    for (const { from, role, evidence } of index.edgesInto(file.firstSymbol + i)) {
      const user = index.file(index.fileOf(from)).path;
      if (evidence === "name" || !tests.has(user)) continue;
      if (role === "import") hint(user).imports = true;
      if (i > 0) hint(user).uses = true;
    }
  }
}

/** Whether a test, with the helpers that it uses, refers to nothing but test code. */
function isDetached(corpus: Corpus, test: IndexedFile): boolean {
  const files = new Set([test.number]);
  for (const number of files) {
    const file = corpus.index.file(number);
    if (!(file.flags & FileFlag.Test)) return false;
    for (const symbol of corpus.symbolsIn(file)) {
      for (const { to, evidence } of corpus.index.edgesFrom(symbol.number)) {
        if (evidence !== "name") files.add(corpus.index.fileOf(to));
      }
    }
  }
  return true;
}

const stemOf = (path: string) => basename(path).split(".")[0];
const foldersOf = (path: string) => new Set(ancestors(dirname(path)).map(basename));

/** Of the tests named after a file, those in the most similar folders. */
function addSiblings(path: string, bySubject: ReadonlyMap<string, TestFile[]>, hint: HintOf): void {
  const own = foldersOf(path);
  const closeness = ({ path: test }: TestFile) =>
    dirname(test) === dirname(path) ? Infinity : 2 * foldersOf(test).intersection(own).size - foldersOf(test).size;
  const subject = subjectName(path);
  const named = bySubject.get(subject) ?? [];
  const best = Math.max(...named.map(closeness));
  for (const test of named) if (closeness(test) === best) hint(test.path).sibling = 1;
  if (named.length > 0) return;
  for (const test of bySubject.get(subjectName(`${dirname(path)}/index`)) ?? []) hint(test.path).sibling = 0.5;
}

function addHistory(history: History, path: string, tests: ReadonlySet<string>, hint: HintOf): void {
  const commits = history.commitsOf(path).filter((commit) => !history.isBulk(commit));
  // Add-one smoothing, so that a single shared commit does not count as certainty.
  let sum = 1;
  const shares = new Map<FileHint, number>();
  for (const commit of commits) {
    const weight = 0.5 ** ((history.age(commit) - history.age(commits[0])) / HALF_LIFE);
    const partners = Array.from(history.filesOf(commit), (file) => history.path(file))
      .filter((one) => one !== path && tests.has(one));
    if (partners.length > 0) sum += weight;
    for (const one of partners.map(hint)) {
      one.together++;
      shares.set(one, (shares.get(one) ?? 0) + weight / Math.sqrt(partners.length));
    }
  }
  for (const [one, share] of shares) one.degree = share / sum;
}

/** The words on changed lines and, with more weight, the names of changed definitions. */
function vocabularyOf({ index }: Corpus, diffs: readonly FileDiff[]): Map<string, number> {
  const words = new Map<string, number>();
  for (const { symbols } of diffs) {
    for (const { symbol, before } of symbols) {
      const one = symbol === undefined ? before : index.symbol(symbol);
      if (!one || one.parent < 0) continue;
      for (const word of wordsOf(`${one.name} ${one.scope}`)) words.set(word, 2);
    }
  }
  for (const { before, after } of diffs.filter(({ before }) => before)) {
    const [was, now] = [lineCounts(before?.text ?? ""), lineCounts(after?.text ?? "")];
    const lines = [...surplus(now, was).keys(), ...surplus(was, now).keys()];
    for (const word of wordsOf(lines.join("\n"))) if (!words.has(word)) words.set(word, 1);
  }
  return new Map([...words].filter(([word]) => /^\w{3,60}$/.test(word)));
}

function wordScores(corpus: Corpus, suite: readonly TestFile[], words: ReadonlyMap<string, number>): number[] {
  if (words.size === 0) return suite.map(() => 0);
  const pattern = new RegExp(`\\b(?:${[...words.keys()].slice(0, MOST_WORDS).join("|")})\\b`, "g");
  const holders = new Map<string, number>();
  const counts = suite.map(({ path, file, cases }) => {
    // In a source file, only the tests at its end count.
    const from = file && !(file.flags & FileFlag.Test) && cases.length > 0
      ? corpus.index.definition(cases[0]).leadStart
      : 0;
    const found = new Map<string, number>();
    for (const word of corpus.text(path).slice(from).match(pattern) ?? []) found.set(word, (found.get(word) ?? 0) + 1);
    for (const word of found.keys()) holders.set(word, (holders.get(word) ?? 0) + 1);
    return found;
  });
  return counts.map((found) =>
    [...found].reduce((sum, [word, count]) => {
      const idf = Math.log((suite.length + 1) / (holders.get(word) ?? 1));
      return sum + (words.get(word) ?? 0) * idf ** 2 * count / (count + 2);
    }, 0)
  );
}

/** The lower-case parts of names, without a plural's ending: `parseHeaders` gives `parse` and `header`. */
function nameParts(text: string): string[] {
  return (text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((part) =>
    part.toLowerCase().replace(/(?<=...)s$/, "")
  );
}

function topicScores(suite: readonly TestFile[], words: ReadonlyMap<string, number>, paths: string[]): number[] {
  const weights = new Map<string, number>();
  for (const [word, weight] of [...words, ...paths.map((path): [string, number] => [stemOf(path), 2])]) {
    const parts = nameParts(word);
    // A file name may run together what a symbol's name keeps apart.
    for (const part of [...parts, ...parts.slice(1).map((one, i) => parts[i] + one)]) {
      weights.set(part, (weights.get(part) ?? 0) + weight ** 2);
    }
  }
  const topics = suite.map(({ path }) => [...new Set(nameParts(stemOf(path)))]);
  const holders = Map.groupBy(topics.flat(), (part) => part);
  return topics.map((parts) =>
    parts.reduce((sum, part) => {
      const idf = Math.log(suite.length / (holders.get(part)?.length ?? 1));
      return sum + idf ** 2 * Math.log1p(weights.get(part) ?? 0);
    }, 0)
  );
}

function relative(values: number[]): number[] {
  const most = values.reduce((a, b) => Math.max(a, b), 0) || 1;
  return values.map((value) => value / most);
}

/** The hints of each test, by path. */
export function hintsFor(
  corpus: Corpus,
  suite: readonly TestFile[],
  diffs: readonly FileDiff[],
  histories: readonly History[],
): Map<string, Hints> {
  const tests = new Set(suite.map(({ path }) => path));
  const bySubject = Map.groupBy(suite, ({ path }) => subjectName(path));
  const ties = new Map<string, Map<string, FileHint>>();
  const { index } = corpus;
  const detached = new Map<string, boolean>();
  const isForeign = (test: string, path: string) => {
    const file = index.fileAt(test);
    return !file || (file.flags & FileFlag.Other) !== 0 || file.language !== index.fileAt(path)?.language ||
      remember(detached, test, () => isDetached(corpus, file));
  };
  const sources = diffs.filter(({ path }) => {
    const flags = index.fileAt(path)?.flags ?? FileFlag.Other;
    return flags & FileFlag.Other ? !tests.has(path) : (flags & (FileFlag.Doc | FileFlag.Data | FileFlag.Test)) === 0;
  });
  for (const { path, from } of sources) {
    const hint: HintOf = (test) => {
      const own = remember(ties, test, () => new Map<string, FileHint>());
      return remember(own, path, () => ({ ...NO_TIES, path, foreign: isForeign(test, path) }));
    };
    addUses(corpus, path, tests, hint);
    addSiblings(from ?? path, bySubject, hint);
    if (sources.length <= MOST_FILES) {
      for (const history of histories) addHistory(history, from ?? path, tests, hint);
    }
  }
  const vocabulary = vocabularyOf(corpus, sources.slice(0, MOST_FILES));
  const words = relative(wordScores(corpus, suite, vocabulary));
  const topics = relative(topicScores(suite, vocabulary, sources.map(({ path }) => path)));
  return new Map(suite.map(({ path }, i) => {
    const files = [...ties.get(path)?.values() ?? []];
    return [path, { files, words: words[i], topic: topics[i] }];
  }));
}
