// Ranks files for a task. A weighted sum of signals finds the leading files; their links to other files are added; and a
// fitted network scores the best candidates, so that a file is judged by what else is likely to change.

import type { History } from "../history/history.ts";
import { unreadLanguage } from "../languages/other.ts";
import { FileFlag, type Index, type IndexedFile } from "../store/index.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { confidenceOf, logistic, standingsOf } from "./confidence.ts";
import { matchNames, type Named } from "./names.ts";
import { type Leader, matchNeighbours, matchTests } from "./neighbours.ts";
import { scorerOf, softmax } from "./network.ts";
import { matchFolderCommits, matchPartners, matchPast, pastOf } from "./past.ts";
import { matchPaths } from "./paths.ts";
import { matchPathPhrases, matchPhrases } from "./phrases.ts";
import { greatest, type Signal, SIGNALS, Signals } from "./signals.ts";
import type { Task } from "./task.ts";
import { CHANCE, CONFIDENCE, FILES } from "./weights.ts";
import { matchWords } from "./words.ts";

const LEADERS = 6;
/** The softmax temperature of the leaders' weights. Above 1, the runners-up count even when one file is far ahead. */
const TEMPERATURE = 2;
/** How many files have their text read, and how many the network scores. */
const SHORTLIST = 16;
const CANDIDATES = 80;
const TOOLING = /(?:^|\/)(?:\w*scripts?|ci|docs?|dev|\.\w+|migrations|extras|contrib)\//;
/** A catalogue of messages in a language other than English. It repeats the keys of the original. */
const TRANSLATION =
  /(?:^|\/)(?:lang|locales?|i18n|l10n|translations)\/(?:\w+\.)?(?!en|js|ts|ui|db)[a-z]{2}(?:[-_]\w+)?[/.]/;

/** The weights of the sum that picks leaders and candidates. They are set by hand, so refitting changes no signal. */
const FIRST_PASS: Partial<Record<Signal, number>> = Object.fromEntries(([
  [1.2, "title text logicSymbol identifiers pathInProse titleLog last lastSimilar cochange"],
  [0.9, "symbol rarest rareWord covered titleCommits frame textFolder stemInTitle pathCovered product"],
  [0.6, "symbolCovered titlePhrase quoted titleStem textStem stemInText titleFolder pathInCode nameInTitle"],
  [0.6, "testTwin textCommits recent logic size"],
  [0.6, "callee caller matchingCallee dependency contract wired folder twin entry cochangeBack cochangeSimilar"],
  [0.3, "titleNames wordInTitle nameInProse dependent matchingCaller mention namesake sharedName"],
] as const).flatMap(([weight, names]) => names.split(" ").map((name) => [name, weight])));

/** What a ranking may draw on, and what it must leave out. */
export interface Setting {
  readonly histories: readonly History[];
  /** Prefixes of paths that are never ranked. */
  readonly hidden?: readonly string[];
}

/** A file that the network scored. */
export interface Candidate {
  readonly file: number;
  /** In the order of SIGNALS. */
  readonly signals: readonly number[];
  /** The part of its score that is set by its kind, not fitted. */
  readonly prior: number;
  readonly score: number;
  /** Its part of the odds of all candidates. */
  readonly share: number;
  /** That it changes. */
  readonly chance: number;
}

export interface FileRanking {
  readonly signals: Signals;
  /** By file: the log of its odds, up to a constant; minus infinity without any evidence. */
  readonly scores: Float32Array;
  /** Best first. */
  readonly candidates: readonly Candidate[];
  readonly named: readonly Named[];
  readonly confidence: number;
  /** The test files that match best. */
  readonly tests: readonly number[];
}

/** The prior of a kind of file. These are not fitted: the fixes that weights are fitted to leave out tests and docs. */
function priorOf({ flags, path }: IndexedFile, { wants, brief }: Task): number {
  // Much documentation is comments in code.
  const other = wants.tests || wants.examples || (wants.docs && brief) ? -1.5 : 0;
  const copied = (flags & FileFlag.Vendored ? -3 : 0) + (flags & FileFlag.Generated ? -3 : 0) +
    (TRANSLATION.test(path) ? (wants.translations ? -1.9 : -5) : 0);
  if (flags & FileFlag.Doc) return copied + (wants.docs ? (brief ? 3 : 1) : -7);
  // Source in a language that is not parsed is still source.
  if (flags & FileFlag.Data && !(flags & FileFlag.Other && unreadLanguage(path))) {
    return copied + (wants.data ? 0 : -6) + (flags & FileFlag.Test && !wants.tests ? -3 : 0);
  }
  if (flags & FileFlag.Test) return copied + (wants.tests ? 2 : -7);
  if (flags & FileFlag.Example) return copied + (wants.examples ? 2 : -4);
  return copied + other;
}

/** The first pass: a sum that takes in each signal once, when it is there. */
class FirstPass {
  readonly #signals: Signals;
  readonly #sums: Float32Array;
  readonly #added = new Set<Signal>();
  readonly #hidden: readonly string[];
  /** By file: 1 when there is any evidence for it, and it is not hidden. */
  readonly #eligible: Uint8Array;

  constructor(signals: Signals, priors: Float32Array, hidden: readonly string[]) {
    this.#signals = signals;
    this.#sums = priors.slice();
    this.#hidden = hidden;
    this.#eligible = new Uint8Array(priors.length);
  }

  admit(file: number): void {
    const { path, flags } = this.#signals.files[file];
    if (this.#eligible[file] || this.#hidden.some((prefix) => path.startsWith(prefix))) return;
    this.#eligible[file] = 1;
    this.#signals.column("product")[file] = flags || !TOOLING.test(path) ? 1 : 0;
  }

  /** By file, with the signals that were gathered so far. */
  scores(): Float32Array {
    const sums = this.#sums;
    for (const [name, column] of this.#signals.columns) {
      const weight = FIRST_PASS[name];
      if (!weight || this.#added.has(name)) continue;
      this.#added.add(name);
      for (let file = 0; file < sums.length; file++) sums[file] += weight * column[file];
    }
    return sums.map((sum, file) => this.#eligible[file] ? sum : -Infinity);
  }
}

function leadersOf({ files }: Signals, scores: Float32Array, lines: ReadonlyMap<number, string[]>): Leader[] {
  const best = greatest(scores, LEADERS, -Infinity);
  const odds = best.map((file) => Math.exp((scores[file] - scores[best[0]]) / TEMPERATURE));
  const length = Math.hypot(...odds);
  return best.map((file, i) => ({ file: files[file], weight: odds[i] / length, lines: lines.get(file) ?? [] }));
}

/** Scores the best files of the first pass with the network, and moves all others below them. */
function rescore(signals: Signals, scores: Float32Array, priors: Float32Array, files: readonly number[]): Candidate[] {
  const score = scorerOf(FILES, SIGNALS);
  const columns = SIGNALS.map((name) => signals.column(name));
  const scored = files.map((file) => {
    const values = columns.map((column) => column[file]);
    return { file, signals: values, prior: priors[file], score: priors[file] + score(values) };
  }).sort((a, b) => b.score - a.score || a.file - b.file);
  const shift = (scored.at(-1)?.score ?? 0) - scores[files.at(-1) ?? 0] - 0.01;
  if (files.length === CANDIDATES) { for (let file = 0; file < scores.length; file++) scores[file] += shift; }
  for (const { file, score } of scored) scores[file] = score;
  const shares = softmax(scored.map(({ score }) => score));
  const shared = scored.map((one, i) => ({ ...one, share: shares[i] }));
  return standingsOf(shared).map((inputs, i) => ({ ...shared[i], chance: logistic(inputs, CHANCE) }));
}

/** Ranks the files of an index. */
export async function rankFiles(
  workspace: Workspace,
  index: Index,
  task: Task,
  { histories, hidden = [] }: Setting,
): Promise<FileRanking> {
  const files = index.files();
  const priors = new Float32Array(files.length).map((_, file) => priorOf(files[file], task));
  const signals = new Signals(index, new Uint8Array(files.length).map((_, file) => priors[file] > -2 ? 1 : 0));
  const pasts = await Promise.all(histories.map((history, i) => pastOf(workspace, signals, history, i)));
  const matched = matchWords(signals, task, pasts);
  const byStem = matchPaths(signals, task);
  const named = matchNames(signals, task);
  const tests = matchTests(signals, byStem);
  const similarities = matchPast(signals, task, pasts);

  const pass = new FirstPass(signals, priors, hidden);
  const [inFolder, inStem] = [signals.column("textFolder"), signals.column("textStem")];
  for (let file = 0; file < files.length; file++) if (matched[file] || inFolder[file] || inStem[file]) pass.admit(file);
  const lines = matchPhrases(workspace, signals, task, greatest(pass.scores(), SHORTLIST, -Infinity));
  const leaders = leadersOf(signals, pass.scores(), lines);
  for (const leader of leaders) {
    matchNeighbours(signals, leader, byStem);
    pasts.forEach((past, i) => matchPartners(signals, leader.file.number, leader.weight, past, similarities[i]));
    signals.raise("leader", leader.file.number, leader.weight);
  }
  // That a document or a test has the words is no reason to change what it is linked to.
  for (const [file, links] of signals.links) if (links.some(({ leader }) => signals.wanted[leader])) pass.admit(file);

  const scores = pass.scores();
  const best = greatest(scores, CANDIDATES, -Infinity);
  matchFolderCommits(signals, best);
  matchPathPhrases(signals, task, best);
  for (const file of best) {
    signals.raise("margin", file, Math.exp((scores[file] - scores[best[0]]) / 5));
    signals.raise("decided", file, leaders[0].weight);
    signals.raise("long", file, Number(!task.brief));
    signals.raise("adds", file, Number(task.adds));
    signals.raise("history", file, Number(pasts.length > 0));
  }
  const candidates = rescore(signals, scores, priors, best);
  return { signals, scores, candidates, named, tests, confidence: confidenceOf(candidates, CONFIDENCE) };
}
