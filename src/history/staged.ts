// The git index during one request: what git last saw of each tracked file, and which ones it was told not to look at.

import { ancestors } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import type { Stat } from "../host/host.ts";
import { type GitIndexEntry, readGitIndex } from "../ingest/git_index.ts";
import type { Repository } from "./repository.ts";

/** It is read on first use. It gives the blob ids of files that git has seen, those that a filter rewrites included. */
export class Staged {
  readonly #repository: Repository;
  readonly #stat: Stat | undefined;
  #entries: Map<string | undefined, GitIndexEntry> | undefined;

  constructor(repository: Repository) {
    this.#repository = repository;
    this.#stat = repository.workspace.host.reader.stat(`${repository.place.own}/index`);
  }

  /** Changes whenever git writes its index. */
  get stamp(): string {
    return `${this.#stat?.size} ${this.#stat?.mtime} ${this.#stat?.inode}`;
  }

  #read(): GitIndexEntry[] {
    const { workspace: { host: { reader } }, place } = this.#repository;
    try {
      return readGitIndex((name) => reader.read(`${place.own}/${name}`));
    } catch (error) {
      // Without it, every file is hashed.
      if (error instanceof Refusal) return [];
      throw error;
    }
  }

  /** By workspace path. A sparse index has one entry, with a final slash, for a whole folder. */
  get entries(): ReadonlyMap<string | undefined, GitIndexEntry> {
    return this.#entries ??= new Map(
      this.#read().map((entry) => {
        const path = this.#repository.pathOf(entry.path);
        return [path && entry.path.endsWith("/") ? path.replace(/\/?$/, "/") : path, entry];
      }),
    );
  }

  /** Whether git saw this blob in the file, and the file cannot have been written since. */
  vouches(path: string, oid: string, stat: Stat): boolean {
    const entry = this.entries.get(path);
    return entry?.stage === 0 && entry.size === stat.size % 2 ** 32 && entry.mtime === stat.mtime &&
      Math.floor(entry.ctime / 1000) === Math.floor(stat.ctime / 1000) && stat.mtime < (this.#stat?.mtime ?? 0) &&
      entry.oid.toHex() === oid;
  }

  /** Whether git takes a file to hold this blob without looking: it is `skip-worktree` or `assume-unchanged`. */
  assumes(path: string, oid: string): boolean {
    const entry = this.entries.get(path);
    return entry !== undefined && (entry.skipWorktree || entry.assumeUnchanged) && entry.oid.toHex() === oid;
  }

  /** Whether a sparse checkout leaves a file out, by itself or with a folder above it. */
  leavesOut(path: string): boolean {
    const folders = ancestors(path).map((folder) => `${folder}/`);
    return [path, ...folders].some((one) => this.entries.get(one)?.skipWorktree);
  }
}
