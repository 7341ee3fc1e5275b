// What history says: where work is going on, and which files changed under messages like this task.

import { IntList, remember } from "../base/collections.ts";
import { hashText, hex32 } from "../base/hash.ts";
import { dirname } from "../base/path.ts";
import { eachTerm } from "../base/terms.ts";
import { type History, RECENT_COMMITS } from "../history/history.ts";
import { keepParts, keptParts, words } from "../history/kept.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { greatest, idf, repeated, type Signals } from "./signals.ts";
import { CHANGE_TERMS, STOP_TERMS } from "./stopwords.ts";
import { oftenOf, type Task } from "./task.ts";

const VERSION = 3;
const SIMILAR_COMMITS = 40;
const PARTNER_COMMITS = 100;
const BUCKET_BITS = 12;
const RECENT_DAYS = 30;
/** The commits that may be the start of the same piece of work. */
const LATEST_COMMITS = 30;
/** How many commits are read to judge a term, and how many the prior counts for. */
const TRUST = { commits: 40, prior: 4 };

/** A history, arranged for ranking. */
export interface Past {
  readonly history: History;
  /** By file of the history: its number in the index, or -1. */
  readonly indexed: Int32Array;
  /** By file of the history: its commits, each weighing less the more files it changed; then also the older it is. */
  readonly total: Float32Array;
  readonly recent: Float32Array;
  /** By file of the history: 1 when the newest commit changed it, and less the longer ago that was. */
  readonly last: Float32Array;
  /** Pairs of a subject's term and its commit, in buckets by the term's high bits, and where each bucket starts. */
  readonly pairs: Uint32Array;
  readonly buckets: Uint32Array;
}

const bucketOf = (term: number) => term >>> 32 - BUCKET_BITS;

/** The part of a Past that depends on HEAD alone, with the hash of each path. */
async function arrange(history: History): Promise<Uint32Array[]> {
  const messages = await history.messages();
  const [total, recent, last] = [0, 0, 0].map(() => new Float32Array(history.fileCount));
  const found = new IntList();
  const buckets = new Uint32Array((1 << BUCKET_BITS) + 1);
  for (let commit = 0; commit < Math.min(history.commitCount, RECENT_COMMITS); commit++) {
    if (history.isBulk(commit)) continue;
    const share = 1 / Math.sqrt(history.sizes[commit]);
    for (const file of history.filesOf(commit)) {
      total[file] += share;
      recent[file] += share * 2 ** (-history.age(commit) / RECENT_DAYS);
      last[file] ||= 1 - Math.log1p(commit) / Math.log(RECENT_COMMITS + 1);
    }
    const subject = messages.subject(commit);
    const terms = new Set<number>();
    eachTerm(subject, 0, subject.length, (term) => STOP_TERMS.has(term) || terms.add(term));
    for (const term of terms) {
      found.push(term);
      found.push(commit);
      buckets[bucketOf(term) + 1] += 2;
    }
  }
  for (let i = 1; i < buckets.length; i++) buckets[i] += buckets[i - 1];
  const next = buckets.slice();
  const pairs = new Uint32Array(found.length);
  for (let at = 0; at < found.length; at += 2) {
    const to = (next[bucketOf(found.data[at])] += 2) - 2;
    pairs[to] = found.data[at];
    pairs[to + 1] = found.data[at + 1];
  }
  const paths = Uint32Array.from(total, (_, file) => hashText(history.path(file)));
  return [pairs, buckets, paths, ...[total, recent, last].map(({ buffer }) => new Uint32Array(buffer))];
}

/** The past of a history, joined to the files of the index. `place` tells the histories of one workspace apart. */
export async function pastOf(workspace: Workspace, signals: Signals, history: History, place: number): Promise<Past> {
  const [name, key] = [`rank-past-${hex32(place)}`, `${VERSION} ${history.key}`];
  const parts = keptParts(workspace.derived, name, key) ??
    keepParts(workspace.derived, name, key, await arrange(history));
  const [pairs, buckets, paths] = parts.map(words);
  const [total, recent, last] = parts.slice(3).map((part) =>
    new Float32Array(part.buffer, part.byteOffset, part.length >> 2)
  );
  // Hashes of paths, since decoding every path that ever was takes longer than the rest of the search.
  const numbers = new Map<number, number>();
  for (const { path, number } of signals.files) numbers.set(hashText(path) >> 1, number);
  const indexed = new Int32Array(paths.length);
  for (let file = 0; file < paths.length; file++) indexed[file] = numbers.get(paths[file] >> 1) ?? -1;
  return { history, indexed, total, recent, last, pairs, buckets };
}

function commitsWith({ pairs, buckets }: Past, term: number): number[] {
  const commits: number[] = [];
  const end = buckets[bucketOf(term) + 1];
  for (let at = buckets[bucketOf(term)]; at < end; at += 2) if ((pairs[at] | 0) === term) commits.push(pairs[at + 1]);
  return commits;
}

/**
 * How far a term says where to look, from 0.1 to about 1.2: the share of the commits with it in their subject that
 * changed a file which has it.
 */
export function trustIn(
  term: number,
  pasts: readonly Past[],
  wanted: Uint8Array,
  holds: (file: number) => boolean,
): number {
  let [hits, total] = [(CHANGE_TERMS.has(term) ? 0.3 : 0.75) * TRUST.prior, TRUST.prior];
  for (const past of pasts) {
    for (const commit of commitsWith(past, term).slice(0, TRUST.commits)) {
      let [files, holders] = [0, 0];
      for (const changed of past.history.filesOf(commit)) {
        const file = past.indexed[changed];
        if (file < 0 || !wanted[file]) continue;
        files++;
        if (holds(file)) holders++;
      }
      if (files === 0) continue;
      hits += Math.sqrt(holders / files);
      total++;
    }
  }
  return Math.max(0.1, Math.min(CHANGE_TERMS.has(term) ? 0.5 : 1.2, hits / total / 0.75));
}

/** Scores one term against each file's subjects, taken together as one document. */
function matchLog(column: Float32Array, { history, indexed, total }: Past, commits: readonly number[], rare: number) {
  const counts = new Map<number, number>();
  for (const commit of commits) {
    const share = 1 / Math.sqrt(history.sizes[commit]);
    for (const file of history.filesOf(commit)) {
      if (indexed[file] >= 0) counts.set(file, (counts.get(file) ?? 0) + share);
    }
  }
  counts.forEach((count, file) => column[indexed[file]] += rare * count / (count + 1 + total[file] / 40));
}

/** Credits the files of the commits that score best. */
function matchSimilar(column: Float32Array, { history, indexed }: Past, scores: Float32Array): void {
  const similar = greatest(scores, SIMILAR_COMMITS);
  const credit = new Map<number, number>();
  for (const commit of similar) {
    const weight = (scores[commit] / (scores[similar[0]] + 2)) ** 2 / Math.sqrt(history.sizes[commit]);
    for (const file of history.filesOf(commit)) {
      if (indexed[file] >= 0) credit.set(file, (credit.get(file) ?? 0) + weight);
    }
  }
  credit.forEach((sum, file) => column[indexed[file]] = Math.sqrt(sum));
}

/** Credits the files of the newest commits, as far as their subjects match. */
function matchLatest(signals: Signals, { history, indexed }: Past, scores: Float32Array, whole: number): void {
  for (let commit = 0; commit < Math.min(LATEST_COMMITS, scores.length); commit++) {
    const value = Math.sqrt(scores[commit] / whole) / (1 + commit / 8) / history.sizes[commit] ** 0.25;
    if (!(value > 0)) continue;
    for (const file of history.filesOf(commit)) {
      if (indexed[file] >= 0) signals.raise("lastSimilar", indexed[file], value);
    }
  }
}

/** Adds the signals that come from history. Returns, for each past, the share of the title that each subject has. */
export function matchPast(signals: Signals, task: Task, pasts: readonly Past[]): Float32Array[] {
  const [recent, last, churn] = [signals.column("recent"), signals.column("last"), signals.column("churn")];
  const similarities = pasts.map((past) => {
    const { history, indexed } = past;
    for (let file = 0; file < indexed.length; file++) {
      if (indexed[file] < 0) continue;
      recent[indexed[file]] = Math.log1p(past.recent[file] * 2);
      last[indexed[file]] = past.last[file];
      churn[indexed[file]] = Math.log1p(past.total[file]);
    }
    const count = Math.min(history.commitCount, RECENT_COMMITS);
    const [byTitle, byText] = [new Float32Array(count), new Float32Array(count)];
    let whole = 1;
    for (const term of task.terms) {
      const commits = commitsWith(past, term.hash);
      const rare = idf(commits.length, count) * (CHANGE_TERMS.has(term.hash) ? 0.5 : 1);
      const inText = repeated(oftenOf(term)) * rare;
      if (!term.guessed) whole += term.title * rare;
      for (const commit of commits) {
        byTitle[commit] += term.title * rare;
        byText[commit] += inText;
      }
      // Words such as "fix" and "add" are most of the work and tell nothing.
      if (term.title && commits.length < 50 + count / 20) matchLog(signals.column("titleLog"), past, commits, rare);
    }
    matchSimilar(signals.column("titleCommits"), past, byTitle);
    matchSimilar(signals.column("textCommits"), past, byText);
    matchLatest(signals, past, byTitle, whole);
    return byTitle.map((score) => Math.min(1, score / whole));
  });
  signals.scale("titleCommits", 0.3);
  signals.scale("textCommits", 0.3);
  signals.scale("titleLog", 1);
  signals.scale("recent", 0.5);
  signals.scale("churn", 1);
  return similarities;
}

/** Links a leading file to those that its commits changed too. Newer and smaller commits count for more. */
export function matchPartners(
  signals: Signals,
  leader: number,
  weight: number,
  { history, indexed, total }: Past,
  similarity: Float32Array,
): void {
  const commits = history.commitsOf(signals.files[leader].path).subarray(0, PARTNER_COMMITS)
    .filter((commit) => !history.isBulk(commit));
  const partners = new Map<number, { together: number; all: number; similar: number; own: number }>();
  let [all, similar] = [1.5, 0.15];
  commits.forEach((commit, place) => {
    const own = 1 / Math.sqrt(history.sizes[commit]);
    const share = Math.min(1, 2.5 * own) / (1 + place / 20);
    const alike = share * (similarity[commit] ?? 0) ** 2;
    all += share;
    similar += alike;
    for (const file of history.filesOf(commit)) {
      if (indexed[file] < 0) continue;
      const sums = remember(partners, file, () => ({ together: 0, all: 0, similar: 0, own: 0 }));
      sums.together++;
      sums.all += share;
      sums.similar += alike;
      sums.own += own;
    }
  });
  for (const [file, sums] of partners) {
    const at = indexed[file];
    if (at === leader) continue;
    const strength = Math.sqrt(sums.all / all);
    signals.link(at, { signal: "cochange", leader, strength, commits: [sums.together, commits.length] }, weight);
    signals.raise("cochangeBack", at, weight * Math.min(1, Math.sqrt(sums.own / (total[file] + 1))));
    signals.raise("cochangeSimilar", at, weight * Math.sqrt(sums.similar / similar));
  }
}

/** A new file has no history of its own, but its folder has. */
export function matchFolderCommits(signals: Signals, candidates: readonly number[]): void {
  const [similar, latest] = [signals.column("titleCommits"), signals.column("lastSimilar")];
  for (const folder of Map.groupBy(candidates, (file) => dirname(signals.files[file].path)).values()) {
    const best = Math.max(...folder.map((file) => (similar[file] + latest[file]) / 2));
    for (const file of folder) signals.raise("folderCommits", file, best);
  }
}
