// What both git back ends can do: read objects and walk them. Neither looks at the work tree or writes anything.
// Paths are from the top of the repository.

import type { CommitSummary } from "./commit.ts";

/** Where a repository keeps its state. */
export interface GitPlace {
  /** The top of the work tree. */
  readonly top: string;
  /** The folder with this work tree's HEAD and index. */
  readonly own: string;
  /** The folder with objects and shared refs; it differs from `own` in a linked worktree. */
  readonly common: string;
}

export interface GitObject {
  readonly type: string;
  readonly bytes: Uint8Array;
}

export type EntryKind = "file" | "link" | "submodule";

export interface TreeEntry {
  readonly path: string;
  readonly oid: string;
  readonly kind: EntryKind;
}

/** A regular file whose content differs between two trees. The side on which it is absent has no id. */
export interface TreeChange {
  readonly path: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

/** A commit to compare with another, or with nothing. */
export interface CommitPair {
  readonly base: string | undefined;
  readonly commit: string;
}

/** About how many commits a page of a log holds. */
export const LOG_PAGE = 6000;

export interface Objects {
  readonly backend: "git" | "isomorphic-git";
  /** One result an id; undefined for an object that the repository lacks. */
  read(oids: readonly string[]): Promise<(GitObject | undefined)[]>;
  /** The commit that a revision such as `main`, `v1.2~3` or `1a2b3c` names. */
  resolve(revision: string): Promise<string | undefined>;
  /** Up to `limit` of the newest commits that `tip` reaches and no commit of `not` does, in no particular order. */
  walk(tip: string, not: readonly string[], limit: number): Promise<string[]>;
  /**
   * The commits that `walk` names, in pages, so that a long history is never held whole. Those at the cut of a shallow
   * clone may be given without their parents.
   */
  log(tip: string, not: readonly string[], limit: number): AsyncIterable<CommitSummary[]>;
  /** The best common ancestors, in no particular order. */
  mergeBases(a: string, b: string): Promise<string[]>;
  /** Everything in a commit's tree, in git's order. */
  files(commit: string): Promise<TreeEntry[]>;
  /** One list a pair, in path order. */
  changes(pairs: readonly CommitPair[]): Promise<TreeChange[][]>;
  /** The ids that refs under `refs/` hold, by full name. Symbolic refs are left out. */
  refs(): Promise<Map<string, string>>;
  /** The full name of the ref that a symbolic ref points at. */
  target(name: string): Promise<string | undefined>;
}

/** What the mode of a tree entry stands for; undefined for a folder or for nothing. */
export function kindOfMode(mode: string): EntryKind | undefined {
  return mode.startsWith("100") ? "file" : mode === "120000" ? "link" : mode === "160000" ? "submodule" : undefined;
}

/** Whether text is a whole SHA-1 or SHA-256 object id. */
export function isOid(text: string): boolean {
  return /^[0-9a-f]{40}(?:[0-9a-f]{24})?$/.test(text);
}
