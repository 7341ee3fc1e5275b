// Who changed which files when, as typed arrays over cached bytes. Commits are numbered newest first, and only
// those count that changed a file under the root and are not merges. A renamed file has one history, under its last
// path.

import { compareText, partitionPoint } from "../base/order.ts";
import { keptParts, Texts, words } from "./kept.ts";
import type { Head, Repository } from "./repository.ts";

const VERSION = 1;
/** A commit that changes more files than this is a bulk change (a reformat, an import), and no evidence of coupling. */
export const BULK_FILES = 30;
/** Seconds. */
export const DAY = 86_400;
/** The months of history behind churn and behind co-change. */
export const CHURN_MONTHS = 12;
export const COCHANGE_MONTHS = 18;

/** How many commits ranking searches. */
export const RECENT_COMMITS = 8000;

/**
 * How much of a history is read. `recent` is the newest RECENT_COMMITS and all of the last COCHANGE_MONTHS, which in an old
 * repository takes a fraction of the time.
 */
export type Depth = "whole" | "recent";

const PREFIXES: Readonly<Record<Depth, string>> = { whole: "", recent: "recent-" };

/** A number of months, in days. */
export const months = (count: number): number => Math.round(count * 365.25 / 12);

/** A part of the history: that many days up to HEAD, or a set of commits. */
export type Window = number | ReadonlySet<number>;

export interface Partner {
  readonly path: string;
  /** The commits that changed both files. */
  readonly together: number;
  /** The share of the asked file's commits that changed this one too. */
  readonly degree: number;
}

export interface Messages {
  sha(commit: number): string;
  subject(commit: number): string;
}

export class History {
  readonly head: Head;
  /** Changes whenever the history does: a key for what is derived from it. */
  readonly key: string;
  /** Older commits are missing, as in a shallow clone. */
  readonly cut: boolean;
  /** By commit: the committer's date in seconds. */
  readonly times: Uint32Array;
  /** By commit: how many files it changed, up to 255. */
  readonly sizes: Uint8Array;
  readonly #repository: Repository;
  readonly #depth: Depth;
  readonly #authorOf: Uint32Array;
  readonly #fileStarts: Uint32Array;
  readonly #files: Uint32Array;
  readonly #commitStarts: Uint32Array;
  readonly #commits: Uint32Array;
  readonly #paths: Texts;
  readonly #authors: Texts;
  readonly #decoded: string[] = [];

  constructor(repository: Repository, head: Head, key: string, depth: Depth, parts: Uint8Array[]) {
    this.#repository = repository;
    this.#depth = depth;
    this.head = head;
    this.key = key;
    this.cut = parts[0][0] === 1;
    this.times = words(parts[1]);
    this.sizes = parts[2];
    [this.#authorOf, this.#fileStarts, this.#files, this.#commitStarts, this.#commits] = parts.slice(3, 8).map(words);
    this.#paths = new Texts(parts[8], parts[9]);
    this.#authors = new Texts(parts[10], parts[11]);
  }

  get commitCount(): number {
    return this.times.length;
  }

  /** Files are numbered in path order, deleted ones included. These are not the index's numbers. */
  get fileCount(): number {
    return this.#paths.length;
  }

  path(file: number): string {
    return this.#decoded[file] ??= this.#paths.at(file);
  }

  /** Undefined for a path that no commit changed. */
  fileAt(path: string): number | undefined {
    const file = partitionPoint(this.fileCount, (i) => compareText(this.path(i), path) < 0);
    return file < this.fileCount && this.path(file) === path ? file : undefined;
  }

  /** The numbers of the files that a commit changed. */
  filesOf(commit: number): Uint32Array {
    return this.#files.subarray(this.#fileStarts[commit], this.#fileStarts[commit + 1]);
  }

  /** The commits that changed a file, newest first; with a window, those in it. */
  commitsOf(path: string, window?: Window): Uint32Array {
    const file = this.fileAt(path);
    if (file === undefined) return new Uint32Array();
    const all = this.#commits.subarray(this.#commitStarts[file], this.#commitStarts[file + 1]);
    if (window === undefined) return all;
    return all.filter((commit) => typeof window === "number" ? this.age(commit) <= window : window.has(commit));
  }

  /** The days from a commit to HEAD. */
  age(commit: number): number {
    return Math.max(0, this.head.time - this.times[commit]) / DAY;
  }

  isBulk(commit: number): boolean {
    return this.sizes[commit] > BULK_FILES;
  }

  /** `name <email>` as the commit has it. */
  author(commit: number): string {
    return this.#authors.at(this.#authorOf[commit]);
  }

  /** How many commits changed a file in a window. */
  churn(path: string, window: Window = months(CHURN_MONTHS)): number {
    return this.commitsOf(path, window).length;
  }

  /** The files, deleted ones too, that changed with this one at least `least` times, most often first. */
  partners(
    path: string,
    { days = months(COCHANGE_MONTHS), least = 3 }: { days?: Window; least?: number } = {},
  ): Partner[] {
    const own = this.fileAt(path);
    const commits = this.commitsOf(path, days).filter((commit) => !this.isBulk(commit));
    const counts = new Map<number, number>();
    for (const commit of commits) {
      for (const file of this.filesOf(commit)) counts.set(file, (counts.get(file) ?? 0) + 1);
    }
    return [...counts].filter(([file, together]) => file !== own && together >= least)
      .sort((a, b) => b[1] - a[1] || a[0] - b[0])
      .map(([file, together]) => ({ path: this.path(file), together, degree: together / commits.length }));
  }

  /** Ids and subjects, which are most of the bytes and so are read apart. */
  async messages(): Promise<Messages> {
    const repository = this.#repository;
    const parts =
      keptParts(repository.workspace.derived, repository.keptName(`${PREFIXES[this.#depth]}messages`), this.key) ??
        (await build(repository, this.head, this.key, this.#depth)).messages;
    const shas = new Texts(parts[0], parts[1]);
    const subjects = new Texts(parts[2], parts[3]);
    return { sha: (commit) => shas.at(commit), subject: (commit) => subjects.at(commit) };
  }
}

async function build(repository: Repository, head: Head, key: string, depth: Depth) {
  const span = depth === "recent"
    ? { commits: RECENT_COMMITS, since: head.time - months(COCHANGE_MONTHS) * DAY }
    : undefined;
  return (await import("./columns.ts")).buildColumns(repository, head.sha, key, { prefix: PREFIXES[depth], span });
}

/** The history up to HEAD, extended first if HEAD has moved; undefined before the first commit. */
export async function historyOf(repository: Repository, depth: Depth = "whole"): Promise<History | undefined> {
  const { head, workspace } = repository;
  if (!head) return undefined;
  const key = `${VERSION} ${head.sha} ${repository.extent}`;
  const parts = keptParts(workspace.derived, repository.keptName(`${PREFIXES[depth]}history`), key) ??
    (await build(repository, head, key, depth)).columns;
  return new History(repository, head, key, depth, parts);
}

/** The histories of the repositories that have one. */
export async function historiesOf(repositories: readonly Repository[], depth?: Depth): Promise<History[]> {
  return (await Promise.all(repositories.map((repository) => historyOf(repository, depth)))).filter((history) =>
    history !== undefined
  );
}
