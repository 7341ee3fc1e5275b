// Lists a root's files as git would: what is not ignored, and what is tracked even so. It follows no symlink.

import { hashContent } from "../base/hash.ts";
import { partitionPoint } from "../base/order.ts";
import { ancestors, inside, join } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import { decode } from "../base/text.ts";
import type { Entry, Reader } from "../host/host.ts";
import { discoverGitFolder, type GitFolder, gitFolderAt } from "./git_folder.ts";
import { readGitIndex } from "./git_index.ts";
import { addRules, type IgnoreRules, isIgnored } from "./ignore.ts";
import { MAX_FILES } from "./limits.ts";
import { hashListing, quietStat, stampOf } from "./stamp.ts";

export interface Crawled {
  /** Relative to the root, in no order. */
  readonly paths: string[];
  /** Folders that could not be listed. */
  readonly unreadable: string[];
  /** The folders, ignore files and git indexes that decided the list, each with a stamp that holds its content hash. */
  readonly controls: Map<string, number[]>;
}

/** Ignored unless tracked, or brought back by a negation. */
const DEFAULT_RULES = addRules(undefined, "", "node_modules/\n__pycache__/\n.venv/\n.tox/\n.hg/\n.svn/\n.jj/");
/** A folder that holds one of these is a virtual environment or a build cache. */
const DERIVED_MARKS = new Set(["pyvenv.cfg", "CACHEDIR.TAG", "CMakeCache.txt"]);
const MAX_IGNORE_BYTES = 1 << 20;

/** The checkout that a folder belongs to. Ignore rules and tracked paths count from its top. */
interface Checkout {
  readonly git: GitFolder | undefined;
  tracked?: string[];
}

interface Folder {
  readonly location: string;
  /** From the root, and from the checkout's top; each empty or ending in a slash. */
  readonly prefix: string;
  readonly gitPrefix: string;
  readonly checkout: Checkout;
  readonly rules: IgnoreRules;
  /** It is ignored, so that only tracked files count. */
  readonly ignored: boolean;
}

class Crawler {
  readonly result: Crawled = { paths: [], unreadable: [], controls: new Map() };
  readonly #reader: Reader;
  readonly #now: number;
  readonly #excluded: IgnoreRules;

  constructor(reader: Reader, exclude: readonly string[], now: number) {
    this.#reader = reader;
    this.#now = now;
    this.#excluded = addRules(undefined, "", exclude.map((glob) => glob.replace(/^\.\//, "/")).join("\n"));
  }

  #readControl(location: string, limit: number): Uint8Array | undefined {
    const stat = quietStat(this.#reader, location);
    let bytes: Uint8Array | undefined;
    try {
      if (stat?.kind === "file" && stat.size <= limit) bytes = this.#reader.read(location);
    } catch {
      // Git, too, goes on without an ignore file that it cannot read.
    }
    this.result.controls.set(location, stampOf(stat, this.#now, bytes ? hashContent(bytes) : 0));
    return bytes;
  }

  #withRules(outer: IgnoreRules, prefix: string, location: string): IgnoreRules {
    const bytes = this.#readControl(location, MAX_IGNORE_BYTES);
    return bytes ? addRules(outer, prefix, decode(bytes)?.text ?? "") : outer;
  }

  /** Whether git tracks this path, or with a final slash, anything below it. */
  #tracks(checkout: Checkout, path: string): boolean {
    if (!checkout.git) return false;
    if (!checkout.tracked) {
      const { own } = checkout.git;
      try {
        checkout.tracked = readGitIndex((name) => this.#readControl(join(own, name), Infinity)).map(({ path }) => path)
          .sort();
      } catch {
        checkout.tracked = [];
      }
    }
    const { tracked } = checkout;
    const next = tracked[partitionPoint(tracked.length, (i) => tracked[i] < path)];
    return path.endsWith("/") ? next?.startsWith(path) ?? false : next === path;
  }

  #top(location: string, prefix: string, git: GitFolder | undefined): Folder {
    const rules = git ? this.#withRules(DEFAULT_RULES, "", join(git.common, "info/exclude")) : DEFAULT_RULES;
    return { location, prefix, gitPrefix: "", checkout: { git }, rules, ignored: false };
  }

  /** The root, under the rules of the folders between it and its checkout's top. */
  root(location: string, git = discoverGitFolder(this.#reader, location)): Folder {
    if (!git || git.top === location) return this.#top(location, "", git);
    let { rules, checkout, ignored } = this.#top(git.top, "", git);
    const steps = ancestors(inside(git.top, location)!).reverse();
    steps.slice(1).forEach((step, i) => {
      rules = this.#withRules(rules, steps[i] && `${steps[i]}/`, join(git.top, steps[i], ".gitignore"));
      ignored ||= isIgnored(rules, step, true);
    });
    const gitPrefix = `${steps.at(-1)}/`;
    // Whoever names an ignored folder as the root wants its files.
    if (ignored && !this.#tracks(checkout, gitPrefix)) return this.#top(location, "", undefined);
    return { location, prefix: "", gitPrefix, checkout, rules, ignored };
  }

  #list(folder: Folder): Entry[] {
    const stat = quietStat(this.#reader, folder.location);
    let entries: Entry[] | undefined;
    try {
      entries = this.#reader.list(folder.location);
    } catch (error) {
      if (folder.prefix === "") throw error;
      this.result.unreadable.push(folder.prefix);
    }
    this.result.controls.set(folder.location, stampOf(stat, this.#now, entries ? hashListing(entries) : 0));
    // A folder whose name cannot be decoded cannot be opened by it either.
    if (!entries && folder.prefix.includes("\ufffd")) this.result.unreadable.push(folder.prefix);
    return entries ?? [];
  }

  /** Takes a folder's files, and returns the folders to go on with. */
  visit(folder: Folder): Folder[] {
    const entries = this.#list(folder);
    if (folder.prefix !== "" && entries.some(({ name }) => name === ".git")) {
      const git = gitFolderAt(this.#reader, folder.location);
      // A linked worktree is another copy of a repository; a submodule or a nested clone has rules of its own.
      if (git && git.own !== git.common) return [];
      if (git) folder = this.#top(folder.location, folder.prefix, git);
    }
    const { location, prefix, gitPrefix, checkout } = folder;
    let { rules, ignored } = folder;
    ignored ||= prefix !== "" && entries.some(({ name }) => DERIVED_MARKS.has(name));
    if (!ignored && entries.some(({ name }) => name === ".gitignore")) {
      rules = this.#withRules(rules, gitPrefix, join(location, ".gitignore"));
    }
    const folders: Folder[] = [];
    for (const { name, kind } of entries) {
      const isFolder = kind === "folder";
      if ((!isFolder && kind !== "file") || name === ".git" || /^\.ripwire-.*\.tmp$/.test(name)) continue;
      if (isFolder && join(location, name) === checkout.git?.own) continue;
      if (isIgnored(this.#excluded, prefix + name, isFolder)) continue;
      const gitPath = gitPrefix + name;
      const left = ignored || isIgnored(rules, gitPath, isFolder);
      if (left && !this.#tracks(checkout, gitPath) && !(isFolder && this.#tracks(checkout, `${gitPath}/`))) continue;
      if (!isFolder) this.result.paths.push(prefix + name);
      else {
        const inner = { location: join(location, name), prefix: `${prefix}${name}/`, gitPrefix: `${gitPath}/` };
        folders.push({ ...inner, checkout, rules, ignored: left });
      }
    }
    return folders;
  }
}

/** Lists the files under a real folder. `exclude` is in `.gitignore` syntax, and beats tracking. */
export function crawl(reader: Reader, root: string, exclude: readonly string[], now: number, git?: GitFolder): Crawled {
  const crawler = new Crawler(reader, exclude, now);
  const pending = [crawler.root(root, git)];
  for (let folder = pending.pop(); folder; folder = pending.pop()) {
    for (const inner of crawler.visit(folder)) pending.push(inner);
    if (crawler.result.paths.length > MAX_FILES) {
      throw new Refusal("argument", `${root} holds over ${MAX_FILES} files; name a smaller root or use --exclude`);
    }
  }
  return crawler.result;
}
