// A root's git repository during one request. Opening it reads a few small files; a back end is loaded only when an
// object is needed that was not cached. Paths in and out are workspace paths, and what lies outside the root is left
// out.

import { hashText, hex32 } from "../base/hash.ts";
import { nearest } from "../base/nearest.ts";
import { compareText } from "../base/order.ts";
import { inside, join } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import { type Commit, parseCommit } from "../host/git/commit.ts";
import type { CommitPair, GitPlace, Objects, TreeChange, TreeEntry } from "../host/git/objects.ts";
import { RefFiles } from "../host/git/refs.ts";
import { findGitFolder } from "../ingest/git_folder.ts";
import type { Root, Workspace } from "../workspace/workspace.ts";
import { keep, kept } from "./kept.ts";

export type { Commit };

export interface Head {
  readonly sha: string;
  /** Undefined when HEAD is detached. */
  readonly branch: string | undefined;
  /** The committer's date in seconds, from which all ages count. */
  readonly time: number;
  /** That date as YYYY-MM-DD. */
  readonly day: string;
}

export interface Branch {
  /** As users write it: `main`, `origin/main`. */
  readonly name: string;
  readonly sha: string;
  readonly remote?: boolean;
}

/** The abbreviation that answers print. Its length is fixed, so that it does not depend on what else a clone holds. */
export function short(sha: string): string {
  return sha.slice(0, 9);
}

const LACKS = "this partial clone lacks the files of some commits";
const REFETCH = "git fetch --refetch --no-filter brings them";

const branchName = (ref: string) => ref.replace(/^refs\/(?:heads|remotes)\//, "");

export class Repository {
  readonly workspace: Workspace;
  readonly root: Root;
  readonly place: GitPlace;
  /** The root's path from the top of the work tree. */
  readonly prefix: string;
  /** The commits at which a shallow clone's history is cut. */
  readonly shallow: readonly string[];
  /** How many blobs and diffs were asked for in this request that the clone lacks. */
  lacked = 0;
  readonly #refs: RefFiles;
  readonly #trees = new Map<string, Promise<Map<string, TreeEntry>>>();
  #objects: Promise<Objects> | undefined;
  #head: Head | undefined;
  #packs: string[] | undefined;

  private constructor(workspace: Workspace, root: Root, place: GitPlace) {
    this.workspace = workspace;
    this.root = root;
    this.place = place;
    this.prefix = inside(place.top, root.path) ?? "";
    this.#refs = new RefFiles(workspace.host.reader, place);
    this.shallow = this.#refs.shallow();
  }

  /** Opens the repository at a known place. Most callers want `openRepository`. */
  static async at(workspace: Workspace, root: Root, place: GitPlace): Promise<Repository> {
    const repository = new Repository(workspace, root, place);
    repository.#head = await repository.#readHead();
    return repository;
  }

  /** Undefined before the first commit. */
  get head(): Head | undefined {
    return this.#head;
  }

  async #readHead(): Promise<Head | undefined> {
    const sha = await this.#oid("HEAD");
    if (sha === undefined) return undefined;
    const { derived } = this.workspace;
    let date = kept<Pick<Head, "time" | "day">>(derived, this.keptName("head"), sha);
    if (!date) {
      const [{ time, day }] = await this.commits([sha]);
      date = keep(derived, this.keptName("head"), sha, { time, day });
    }
    const ref = await this.#target("HEAD");
    return { sha, branch: ref && branchName(ref), ...date };
  }

  async #oid(ref: string): Promise<string | undefined> {
    return this.#refs.readable ? this.#refs.oid(ref) : (await this.objects()).resolve(ref);
  }

  async #target(ref: string): Promise<string | undefined> {
    return this.#refs.readable ? this.#refs.target(ref) : (await this.objects()).target(ref);
  }

  /** The name in the derived store of something kept about this root. */
  keptName(what: string): string {
    return `git-${what}-${hex32(hashText(`${this.root.label}\0${this.prefix}`))}`;
  }

  /** In a partial clone, the packs that it holds; otherwise none. */
  get #partialPacks(): string[] {
    this.#packs ??= (this.workspace.host.reader.list(`${this.place.common}/objects/pack`) ?? []).map(({ name }) =>
      name
    );
    return this.#packs.some((name) => name.endsWith(".promisor")) ? this.#packs.sort() : [];
  }

  /** Changes when a fetch may have filled in history: part of the key of whatever is derived from it. */
  get extent(): string {
    const packs = this.#partialPacks;
    // A small fetch leaves loose objects in place of a pack.
    const fetched = packs.length > 0 && this.workspace.host.reader.stat(`${this.place.own}/FETCH_HEAD`)?.mtime;
    return `${this.shallow.join()} ${hashText(packs.join())} ${fetched}`;
  }

  /** Marks the answer as cut, and says how to get what is missing. */
  discloseLack(effect: string): void {
    this.workspace.caveats.history_cut = true;
    this.workspace.notice(`${LACKS}, so ${effect}; ${REFETCH}`);
  }

  /** The back end, whose paths are from the top of the work tree. */
  objects(): Promise<Objects> {
    return this.#objects ??= import("../host/git/connect.ts").then(({ connect }) =>
      connect(this.workspace.host, this.place)
    );
  }

  /** The workspace path of a path in git; undefined outside the root. */
  pathOf(gitPath: string): string | undefined {
    const path = this.prefix ? inside(this.prefix, gitPath) : gitPath;
    return !path ? undefined : this.root.label ? join(this.root.label, path) : path;
  }

  /** Whether a workspace path lies under this root. */
  holds(path: string): boolean {
    return inside(this.root.label, path) !== undefined;
  }

  /** The commit that a revision names. */
  async resolve(revision: string): Promise<string | undefined> {
    return revision === "HEAD" ? this.head?.sha : (await this.objects()).resolve(revision);
  }

  /** The commit that a user's revision names. Refuses one that names none, with near branch names. */
  async require(revision: string): Promise<string> {
    const sha = await this.resolve(revision);
    if (sha !== undefined) return sha;
    const retry = nearest(revision, (await this.branches()).map(({ name }) => name));
    const cut = this.shallow.length > 0 ? " in this shallow clone" : "";
    throw new Refusal("not-found", `no branch, tag or commit is named "${revision}"${cut}`, { retry });
  }

  /** Local branches, then remote ones, each by name. */
  async branches(): Promise<Branch[]> {
    const refs = this.#refs.readable ? this.#refs.all() : await (await this.objects()).refs();
    return [...refs].filter(([ref]) => /^refs\/(?:heads|remotes)\//.test(ref)).sort((a, b) => compareText(a[0], b[0]))
      .map(([ref, sha]) => ({ name: branchName(ref), sha, remote: ref.startsWith("refs/remotes/") }));
  }

  /** The branch that work is merged into: `origin`'s default branch, or else the first with a usual name. */
  async defaultBranch(): Promise<Branch | undefined> {
    const usual = ["main", "master", "trunk", "develop"];
    const candidates = [
      await this.#target("refs/remotes/origin/HEAD"),
      ...usual.flatMap((name) => [`refs/remotes/origin/${name}`, `refs/heads/${name}`]),
    ];
    for (const ref of candidates) {
      const sha = ref && await this.#oid(ref);
      if (sha) return { name: branchName(ref), sha };
    }
    return undefined;
  }

  /** Undefined when the two share no history. */
  async mergeBase(a: string, b: string): Promise<string | undefined> {
    const bases = a === b ? [a] : await (await this.objects()).mergeBases(a, b);
    if (bases.length < 2) return bases[0];
    return (await this.commits(bases)).sort((x, y) => y.time - x.time || compareText(x.sha, y.sha))[0].sha;
  }

  /** Whole commits, with their messages. Refuses if one is absent. */
  async commits(shas: readonly string[]): Promise<Commit[]> {
    if (shas.length === 0) return [];
    return (await (await this.objects()).read(shas)).map((object, i) => {
      if (object?.type === "commit") return parseCommit(shas[i], object.bytes);
      throw new Refusal("failed", `cannot read commit ${short(shas[i])} of the git repository at ${this.place.top}`);
    });
  }

  /** The bytes of blobs, read in one go; undefined for one that the clone lacks. */
  async blobs(oids: readonly (string | undefined)[]): Promise<(Uint8Array | undefined)[]> {
    const wanted = [...new Set(oids)].filter((oid) => oid !== undefined);
    const objects = wanted.length === 0 ? [] : await (await this.objects()).read(wanted);
    const found = new Map<string | undefined, Uint8Array | undefined>(wanted.map((oid, i) => [oid, objects[i]?.bytes]));
    this.lacked += wanted.filter((oid) => !found.get(oid)).length;
    return oids.map((oid) => found.get(oid));
  }

  /** The files that differ in each pair, by their paths in git. A pair whose trees a partial clone lacks has none. */
  async changes(pairs: readonly CommitPair[]): Promise<TreeChange[][]> {
    const objects = await this.objects();
    const attempt = (some: readonly CommitPair[]) =>
      objects.changes(some).catch((error) => {
        if (!(error instanceof Refusal) || this.#partialPacks.length === 0) throw error;
      });
    const whole = await attempt(pairs);
    if (whole) return whole;
    this.lacked++;
    const commits = await this.commits([...new Set(pairs.flatMap(({ base, commit }) => [base ?? commit, commit]))]);
    const trees = await objects.read(commits.map(({ tree }) => tree));
    const held = new Set(commits.filter((_, i) => trees[i]).map(({ sha }) => sha));
    const readable = pairs.filter(({ base, commit }) => held.has(commit) && held.has(base ?? commit));
    const found = new Map((await attempt(readable))?.map((changes, i) => [readable[i], changes]));
    return pairs.map((pair) => found.get(pair) ?? []);
  }

  /** What `read` gives, for a verdict that missing files would make wrong. Refuses if the clone lacks any. */
  async whole<T>(read: () => Promise<T>): Promise<T> {
    const before = this.lacked;
    const result = await read();
    if (this.lacked > before) throw new Refusal("unavailable", `${LACKS}; ${REFETCH}`);
    return result;
  }

  /** What a commit holds under the root, by workspace path. */
  tree(sha: string): Promise<Map<string, TreeEntry>> {
    const read = async () => {
      const tree = new Map<string, TreeEntry>();
      const entries = await (await this.objects()).files(sha).catch((error) => {
        throw this.#partialPacks.length > 0 ? new Refusal("unavailable", `${LACKS}; ${REFETCH}`) : error;
      });
      for (const entry of entries) {
        const path = this.pathOf(entry.path);
        if (path !== undefined) tree.set(path, { ...entry, path });
      }
      return tree;
    };
    if (!this.#trees.has(sha)) this.#trees.set(sha, read());
    return this.#trees.get(sha) as Promise<Map<string, TreeEntry>>;
  }

  /** The bytes of files at a revision; undefined for one that is absent there, and for all if the revision is. */
  async filesAt(revision: string, paths: readonly string[]): Promise<(Uint8Array | undefined)[]> {
    const sha = this.#trees.has(revision) ? revision : await this.resolve(revision);
    const tree = sha === undefined ? undefined : await this.tree(sha);
    return this.blobs(
      paths.map((path) => tree?.get(path)).map((entry) => entry?.kind === "file" ? entry.oid : undefined),
    );
  }
}

/** The repository that holds a root, by default the first; undefined when there is none, or it cannot be read. */
export async function openRepository(workspace: Workspace, root = workspace.roots[0]): Promise<Repository | undefined> {
  const place = findGitFolder(workspace.host, root.path);
  try {
    return place && await Repository.at(workspace, root, place);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    workspace.notice(`git is not used: ${error.message}`);
    return undefined;
  }
}

/** The repository of each root that has one. */
export async function openRepositories(workspace: Workspace): Promise<Repository[]> {
  const all = await Promise.all(workspace.roots.map((root) => openRepository(workspace, root)));
  return all.filter((repository) => repository !== undefined);
}

/** The repository of a root, for a verb that cannot do without. `what` names the verb in the refusal. */
export function requireRepository(workspace: Workspace, what: string, root = workspace.roots[0]): Promise<Repository> {
  const place = findGitFolder(workspace.host, root.path);
  if (!place) throw new Refusal("unavailable", `${what} needs a git repository, and ${root.path} is not in one`);
  return Repository.at(workspace, root, place);
}

/** HEAD, for a verb that cannot do without. */
export function requireHead(repository: Repository, what: string): Head {
  if (repository.head) return repository.head;
  throw new Refusal("unavailable", `${what} needs history, and the repository has no commit yet`);
}
