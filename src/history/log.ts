// The commits reachable from a tip, with the paths that each touched. Whatever was read is cached, so that a new HEAD
// costs only the commits that were never seen; `History` is the compact form that answers are read from.

import { Refusal } from "../base/refusal.ts";
import type { CommitSummary } from "../host/git/commit.ts";
import type { CommitPair, TreeChange } from "../host/git/objects.ts";
import { CommitTable, type Logged } from "./commit_table.ts";
import { keepParts, keptParts } from "./kept.ts";
import { findRenames, type MovedChange } from "./renames.ts";
import type { Repository } from "./repository.ts";

export type { Logged };

/** Older commits than these are not read, and history is said to be cut. */
const MOST_COMMITS = 100_000;
/** A table that grows past this, from the commits of abandoned branches, is rebuilt. */
const MOST_KEPT = MOST_COMMITS * 1.5;
/** Diffs take far more memory as objects than in the table, so only this many are held at once. */
const COMMITS_A_READ = 10_000;
const MOST_SUBJECT = 300;
const VERSION = 2;

/** The commits that a tip reaches. */
export interface Log {
  readonly table: CommitTable;
  /** Their numbers in the table, newest first. */
  readonly order: readonly number[];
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

/** Adds to a table the commits that `tip` reaches and its earlier tips do not. */
async function addCommits(repository: Repository, table: CommitTable, tip: string): Promise<void> {
  const listed = await (await repository.objects()).log(tip, table.tips, MOST_COMMITS);
  const fresh = listed.filter(({ sha }) => !table.holds(sha));
  // The oldest commits of a shallow clone seem to add every file, and say nothing of who changed what.
  const shallow = new Set(repository.shallow);
  const inner = fresh.filter(({ sha }) => !shallow.has(sha));
  const oldest = await repository.commits(fresh.map(({ sha }) => sha).filter((sha) => shallow.has(sha)));
  const plain = inner.filter(({ parents }) => parents.length < 2);
  const { lacked } = repository;
  const add = ({ sha, parents, time, name, email, subject }: Omit<CommitSummary, "tree">, { changes, size }: Diff) =>
    table.add(
      { sha, parents, time, author: `${name} <${email}>`, subject: subject.slice(0, MOST_SUBJECT), size },
      changes,
    );
  for (let at = 0; at < plain.length; at += COMMITS_A_READ) {
    const some = plain.slice(at, at + COMMITS_A_READ);
    const diffs = await changesBetween(repository, some.map(({ sha, parents }) => ({ base: parents[0], commit: sha })));
    some.forEach((commit, i) => add(commit, diffs[i]));
  }
  for (const commit of [...inner.filter(({ parents }) => parents.length > 1), ...oldest]) {
    add(commit, { changes: [], size: 0 });
  }
  table.lacking ||= repository.lacked > lacked;
  table.addTip(tip);
}

async function logFrom(repository: Repository, table: CommitTable, tip: string, key: string): Promise<Log> {
  if (!table.holds(tip)) {
    await addCommits(repository, table, tip);
    keepParts(repository.workspace.derived, repository.keptName("log"), key, table.encode());
  }
  const { order, cut } = table.newestFirst(tip);
  return { table, order: order.slice(0, MOST_COMMITS), cut: cut || table.lacking || order.length > MOST_COMMITS };
}

/** The log of a tip. Only commits that are not cached are read from git. */
export async function openLog(repository: Repository, tip: string): Promise<Log> {
  const key = `${VERSION} ${repository.extent}`;
  const parts = keptParts(repository.workspace.derived, repository.keptName("log"), key);
  const table = parts && new CommitTable(parts);
  try {
    const log = table && table.size < MOST_KEPT ? await logFrom(repository, table, tip, key) : undefined;
    // A truncated log cannot serve an older tip, which needs commits from beyond the truncation.
    if (log && (!log.cut || log.table.size < MOST_COMMITS || log.order.length === MOST_COMMITS)) return log;
  } catch (error) {
    // An earlier tip may have been pruned since.
    if (!(error instanceof Refusal)) throw error;
  }
  return logFrom(repository, new CommitTable(), tip, key);
}

/** The commits that `tip` reaches, newest first, and whether older ones are missing. */
export async function readLog(repository: Repository, tip: string): Promise<{ commits: Logged[]; cut: boolean }> {
  const { table, order, cut } = await openLog(repository, tip);
  return { commits: order.map((commit) => table.logged(commit)), cut };
}
