// The back end that needs nothing installed. isomorphic-git reads single objects; refs and walks are ours, because it
// knows neither linked worktrees nor alternates, and walking through its own API reads every tree twice.

import git, { type PromiseFsClient } from "isomorphic-git";
import { dirname, resolve, slashed } from "../../base/path.ts";
import { messageOf, Refusal } from "../../base/refusal.ts";
import type { Host, Reader } from "../host.ts";
import { Ancestry } from "./ancestry.ts";
import { type Commit, parseCommit } from "./commit.ts";
import { LOG_PAGE } from "./objects.ts";
import type { CommitPair, GitObject, GitPlace, Objects, TreeChange, TreeEntry } from "./objects.ts";
import { RefFiles } from "./refs.ts";
import { diffTrees, listTree, parseTree } from "./trees.ts";

const utf8 = new TextDecoder();
/** Neighbouring commits share most of their trees, so the last few thousand are kept. */
const KEPT_TREES = 4000;

/** The file system as isomorphic-git wants it, unable to write. */
function readOnlyFiles(reader: Reader): PromiseFsClient {
  const found = <T>(value: T | undefined) =>
    value === undefined
      ? Promise.reject(Object.assign(new Error("absent"), { code: "ENOENT" }))
      : Promise.resolve(value);
  const denied = () => Promise.reject(new Error("ripwire does not write to a repository"));
  const stat = (path: string) => {
    const info = reader.stat(path);
    return found(info && { ...info, isFile: () => info.kind === "file", isDirectory: () => info.kind !== "file" });
  };
  return {
    promises: {
      readFile: (path?: string) => found(path === undefined ? undefined : reader.read(path)),
      readdir: (path: string) => found(reader.list(path)?.map(({ name }) => name)),
      stat,
      lstat: stat,
      writeFile: denied,
      unlink: denied,
      mkdir: denied,
      rmdir: denied,
      readlink: denied,
      symlink: denied,
    },
  };
}

/** The git folder and its alternates. */
function storesOf({ reader, windows }: Host, common: string): string[] {
  const stores = new Set([common]);
  for (const store of stores) {
    for (const line of utf8.decode(reader.read(`${store}/objects/info/alternates`)).split(/\r?\n/)) {
      if (line === "" || line.startsWith("#")) continue;
      const objects = reader.realPath(resolve(`${store}/objects`, slashed(line, windows)));
      if (objects !== undefined) stores.add(dirname(objects));
    }
  }
  return [...stores];
}

/** Reads a repository through isomorphic-git. */
export class LibraryObjects implements Objects {
  readonly backend = "isomorphic-git";
  readonly #place: GitPlace;
  readonly #refs: RefFiles;
  readonly #fs: PromiseFsClient;
  readonly #stores: string[];
  readonly #cache = {};
  readonly #commits = new Map<string, Commit>();
  readonly #trees = new Map<string, Uint8Array>();
  readonly #ancestry: Ancestry;

  constructor(host: Host, place: GitPlace) {
    this.#place = place;
    this.#refs = new RefFiles(host.reader, place);
    const config = utf8.decode(host.reader.read(`${place.common}/config`));
    const format = /^\s*(?:objectformat|refstorage)\s*=\s*(sha256|reftable)/im.exec(config)?.[1];
    if (format) throw new Refusal("unavailable", `the repository uses ${format}, which only the git program can read`);
    this.#fs = readOnlyFiles(host.reader);
    this.#stores = storesOf(host, place.common);
    const shallow = new Set(this.#refs.shallow());
    this.#ancestry = new Ancestry(async (sha) => {
      const commit = await this.#commit(sha);
      return shallow.has(sha) ? { ...commit, parents: [] } : commit;
    });
  }

  #failure(cause: string): Refusal {
    return new Refusal("failed", `cannot read the git repository at ${this.#place.top}: ${cause}`);
  }

  async #object(oid: string): Promise<GitObject | undefined> {
    for (const gitdir of this.#stores) {
      try {
        const found = await git.readObject({ fs: this.#fs, gitdir, oid, format: "content", cache: this.#cache });
        return { type: found.type, bytes: found.object as Uint8Array };
      } catch (error) {
        if (!(error instanceof git.Errors.NotFoundError)) throw this.#failure(messageOf(error).split("\n")[0]);
      }
    }
    return undefined;
  }

  async #bytes(oid: string, type: string): Promise<Uint8Array> {
    const object = await this.#object(oid);
    if (object?.type !== type) throw this.#failure(`${type} ${oid} is missing`);
    return object.bytes;
  }

  async #commit(sha: string): Promise<Commit> {
    const commit = this.#commits.get(sha) ?? parseCommit(sha, await this.#bytes(sha, "commit"));
    this.#commits.set(sha, commit);
    return commit;
  }

  readonly #tree = async (oid: string) => {
    const bytes = this.#trees.get(oid) ?? await this.#bytes(oid, "tree");
    if (this.#trees.size >= KEPT_TREES) this.#trees.clear();
    this.#trees.set(oid, bytes);
    return parseTree(bytes);
  };

  async read(oids: readonly string[]): Promise<(GitObject | undefined)[]> {
    const objects: (GitObject | undefined)[] = [];
    for (const oid of oids) objects.push(await this.#object(oid));
    return objects;
  }

  /** The object that a ref or an abbreviated id names, by git's order of precedence. */
  async #named(name: string): Promise<string | undefined> {
    for (const ref of ["", "refs/", "refs/tags/", "refs/heads/", "refs/remotes/"].map((prefix) => prefix + name)) {
      const oid = this.#refs.oid(ref);
      if (oid) return oid;
    }
    const remoteHead = this.#refs.oid(`refs/remotes/${name}/HEAD`);
    if (remoteHead || !/^[0-9a-f]{4,40}$/i.test(name)) return remoteHead;
    for (const gitdir of this.#stores) {
      const options = { fs: this.#fs, gitdir, oid: name.toLowerCase(), cache: this.#cache };
      const oid = await git.expandOid(options).catch(() => undefined);
      if (oid) return oid;
    }
    return undefined;
  }

  async resolve(revision: string): Promise<string | undefined> {
    const [, name, steps] = /^([^~^]+)((?:[~^]\d*)*)$/.exec(revision) ?? [];
    let sha = name === undefined ? undefined : await this.#named(name === "@" ? "HEAD" : name);
    while (sha !== undefined) {
      const object = await this.#object(sha);
      if (object?.type === "commit") break;
      sha = object?.type === "tag" ? /^object ([0-9a-f]{40})\n/.exec(utf8.decode(object.bytes))?.[1] : undefined;
    }
    for (const [, kind, digits] of steps?.matchAll(/([~^])(\d*)/g) ?? []) {
      const count = digits === "" ? 1 : Number(digits);
      const [hops, parent] = kind === "~" ? [count, 0] : [Math.min(count, 1), count - 1];
      for (let i = 0; i < hops && sha !== undefined; i++) sha = (await this.#ancestry.parents(sha))[parent];
    }
    return sha;
  }

  walk(tip: string, not: readonly string[], limit: number): Promise<string[]> {
    return this.#ancestry.walk(tip, not, limit);
  }

  async *log(tip: string, not: readonly string[], limit: number): AsyncGenerator<Commit[]> {
    const shas = await this.walk(tip, not, limit);
    for (let at = 0; at < shas.length; at += LOG_PAGE) {
      yield await Promise.all(shas.slice(at, at + LOG_PAGE).map((sha) => this.#commit(sha)));
    }
  }

  mergeBases(a: string, b: string): Promise<string[]> {
    return this.#ancestry.mergeBases(a, b);
  }

  async files(commit: string): Promise<TreeEntry[]> {
    return listTree(this.#tree, (await this.#commit(commit)).tree);
  }

  async changes(pairs: readonly CommitPair[]): Promise<TreeChange[][]> {
    const lists: TreeChange[][] = [];
    for (const { base, commit } of pairs) {
      const before = base === undefined ? undefined : (await this.#commit(base)).tree;
      lists.push(await diffTrees(this.#tree, before, (await this.#commit(commit)).tree));
    }
    return lists;
  }

  refs(): Promise<Map<string, string>> {
    return Promise.resolve(this.#refs.all());
  }

  target(name: string): Promise<string | undefined> {
    return Promise.resolve(this.#refs.target(name));
  }
}
