// The commits reachable from a tip, with the paths that each touched. Whatever was read is cached, so that a new HEAD
// costs only the commits that were never seen; `History` is the compact form that answers are read from.

import { Refusal } from "../base/refusal.ts";
import type { CommitSummary } from "../host/git/commit.ts";
import { type CommitPair, LOG_PAGE, type TreeChange } from "../host/git/objects.ts";
import { CommitTable, type Logged, UNREAD } from "./commit_table.ts";
import { keepParts, keptParts } from "./kept.ts";
import { findRenames, type MovedChange } from "./renames.ts";
import type { Repository } from "./repository.ts";

export type { Logged };

/** Older commits than these are not read, and history is said to be cut. */
const MOST_COMMITS = 100_000;
/** A table that grows past this, from the commits of abandoned branches, is rebuilt. */
const MOST_KEPT = MOST_COMMITS * 1.5;
const MOST_SUBJECT = 300;
const VERSION = 3;

/** A few more diffs than a span needs cost less than asking git again, for commits that prove empty or out of order. */
const SPARE_DIFFS = 300;

/** The newest part of a log: at least this many commits that changed a file under the root, and all from a date on. */
export interface Span {
  readonly commits: number;
  /** In seconds. */
  readonly since: number;
}

const WHOLE: Span = { commits: Infinity, since: 0 };

/** The commits that a tip reaches. */
export interface Log {
  readonly table: CommitTable;
  /** The numbers in the table of those in the span that was asked for, newest first. */
  readonly order: readonly number[];
  /** How many there are in all. */
  readonly reached: number;
  /** Older commits are missing. */
  readonly cut: boolean;
}

interface Diff {
  changes: MovedChange[];
  size: number;
}

/** For each pair of commits, the files under the root that differ, with renames, and how many differ in all. */
export async function changesBetween(
  repository: Repository,
  pairs: readonly CommitPair[],
): Promise<Diff[]> {
  if (pairs.length === 0) return [];
  const whole = await repository.changes(pairs);
  const rooted = (change: TreeChange) => {
    const path = repository.pathOf(change.path);
    return path === undefined ? [] : { ...change, path };
  };
  const within = repository.prefix || repository.root.label ? whole.map((changes) => changes.flatMap(rooted)) : whole;
  return (await findRenames(within, (oids) => repository.blobs(oids)))
    .map((changes, i) => ({ changes, size: whole[i].length - within[i].length + changes.length }));
}

type Unsized = Omit<Logged, "paths" | "size">;

/** Adds commits that are no merges, with their changes. */
async function addDiffed(repository: Repository, table: CommitTable, commits: readonly Unsized[]): Promise<void> {
  const { lacked } = repository;
  const diffs = await changesBetween(
    repository,
    commits.map(({ sha, parents }) => ({ base: parents[0], commit: sha })),
  );
  commits.forEach((commit, i) => table.add({ ...commit, size: diffs[i].size }, diffs[i].changes));
  table.lacking ||= repository.lacked > lacked;
}

function unsized({ sha, parents, time, name, email, subject }: CommitSummary): Unsized {
  return { sha, parents, time, author: `${name} <${email}>`, subject: subject.slice(0, MOST_SUBJECT) };
}

/** Adds the commits that `tip` reaches and the table's earlier tips do not, and the changes of the first `diffed`. */
async function addCommits(repository: Repository, table: CommitTable, tip: string, diffed: number): Promise<void> {
  // The oldest commits of a shallow clone seem to add every file, and say nothing of who changed what.
  const shallow = new Set(repository.shallow);
  for await (const page of (await repository.objects()).log(tip, table.tips, MOST_COMMITS)) {
    const fresh = page.filter(({ sha }) => !table.holds(sha));
    const inner = fresh.filter(({ sha }) => !shallow.has(sha));
    const oldest = await repository.commits(fresh.map(({ sha }) => sha).filter((sha) => shallow.has(sha)));
    const plain = inner.filter(({ parents }) => parents.length < 2).map(unsized);
    await addDiffed(repository, table, plain.slice(0, diffed));
    for (const commit of plain.slice(diffed)) table.add({ ...commit, size: UNREAD }, []);
    diffed = Math.max(0, diffed - plain.length);
    for (const commit of [...inner.filter(({ parents }) => parents.length > 1), ...oldest]) {
      table.add({ ...unsized(commit), size: 0 }, []);
    }
  }
  table.addTip(tip);
}

/** How many of the commits in `order` a span takes. One whose changes are unread is taken to have some. */
function lengthOf(table: CommitTable, order: readonly number[], { commits, since }: Span): number {
  let length = 0;
  for (let left = commits; left > 0 && length < order.length; length++) {
    if (table.sizeOf(order[length]) === UNREAD || table.changes(order[length]).length > 0) left--;
  }
  return Math.max(length, order.findLastIndex((commit) => table.time(commit) >= since) + 1);
}

async function logFrom(repository: Repository, table: CommitTable, tip: string, key: string, span: Span): Promise<Log> {
  let grown = !table.holds(tip);
  if (grown) await addCommits(repository, table, tip, span.commits + SPARE_DIFFS);
  const { order: all, cut } = table.newestFirst(tip);
  const order = all.slice(0, MOST_COMMITS);
  for (;; grown = true) {
    const length = lengthOf(table, order, span);
    const isUnread = (commit: number) => table.sizeOf(commit) === UNREAD;
    if (order.slice(0, length).some(isUnread)) {
      const unread = order.slice(0, length + SPARE_DIFFS).filter(isUnread).slice(0, LOG_PAGE);
      await addDiffed(repository, table, unread.map((commit) => table.logged(commit)));
      continue;
    }
    if (grown) keepParts(repository.workspace.derived, repository.keptName("log"), key, table.encode());
    return {
      table,
      order: order.slice(0, length),
      cut: cut || table.lacking || all.length > MOST_COMMITS,
      reached: order.length,
    };
  }
}

/** The log of a tip, or its newest part. Only what is not cached is read from git. */
export async function openLog(repository: Repository, tip: string, span: Span = WHOLE): Promise<Log> {
  const key = `${VERSION} ${repository.extent}`;
  const parts = keptParts(repository.workspace.derived, repository.keptName("log"), key);
  const table = parts && new CommitTable(parts);
  try {
    const log = table && table.size < MOST_KEPT ? await logFrom(repository, table, tip, key, span) : undefined;
    // A truncated log cannot serve an older tip, which needs commits from beyond the truncation.
    if (log && (!log.cut || log.table.size < MOST_COMMITS || log.reached === MOST_COMMITS)) return log;
  } catch (error) {
    // An earlier tip may have been pruned since.
    if (!(error instanceof Refusal)) throw error;
  }
  return logFrom(repository, new CommitTable(), tip, key, span);
}

/** The commits that `tip` reaches, newest first, and whether older ones are missing. */
export async function readLog(repository: Repository, tip: string): Promise<{ commits: Logged[]; cut: boolean }> {
  const { table, order, cut } = await openLog(repository, tip);
  return { commits: order.map((commit) => table.logged(commit)), cut };
}
