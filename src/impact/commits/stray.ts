// Whether HEAD has a branch's work. Ancestry cannot tell: a squash, a cherry-pick and a rewrite all leave the branch
// looking unmerged. So the lines that the branch added and removed are looked for in HEAD, now and when they may have landed.

import { decode } from "../../base/text.ts";
import { DAY } from "../../history/history.ts";
import { lineCounts, surplus } from "../../history/lines.ts";
import { changesBetween, type Logged } from "../../history/log.ts";
import type { MovedChange } from "../../history/renames.ts";
import type { Repository } from "../../history/repository.ts";
import { compareVersions, versionOf } from "../symbol_changes.ts";

export interface FileVerdict {
  readonly path: string;
  /** `landed`: HEAD has or had these very lines. `rewritten`: HEAD did the same work with other lines. */
  readonly verdict: "landed" | "rewritten" | "unmerged" | "unknown";
  /** The lines that the branch added or removed and HEAD did not. */
  readonly stray: number;
}

export interface BranchVerdict {
  readonly verdict: "unmerged" | "superseded" | "merged" | "unknown";
  readonly how?: "cherry-picked" | "squashed" | "reimplemented";
  readonly commits: number;
  readonly files: readonly FileVerdict[];
}

type Counts = ReadonlyMap<string, number>;

/** For each file, how many of HEAD's commits are tried as the one in which the work landed. */
const LANDINGS_A_FILE = 8;
const MOST_LANDINGS = 200;
/** Of the old lines that the branch replaced, the share that HEAD must have replaced too for a rewrite. */
const REWRITTEN_SHARE = 0.75;
const MOST_COMMITS = 10_000;

const total = (counts: Counts) => [...counts.values()].reduce((sum, count) => sum + count, 0);

/** One file's change on the branch, as lines. */
class Work {
  readonly base: Counts;
  readonly added: Counts;
  readonly removed: Counts;

  constructor(base: Counts, tip: Counts) {
    this.base = base;
    this.added = surplus(tip, base);
    this.removed = surplus(base, tip);
  }

  get size(): number {
    return total(this.added) + total(this.removed);
  }

  /** How many of its additions, and of its removals, the change from `before` to `after` does not make. */
  missing(after: Counts, before = this.base): { added: number; removed: number } {
    return {
      added: total(surplus(this.added, surplus(after, before))),
      removed: total(surplus(this.removed, surplus(before, after))),
    };
  }

  stray(after: Counts, before = this.base): number {
    const { added, removed } = this.missing(after, before);
    return added + removed;
  }
}

/** Judges branches against one HEAD. */
export class StrayJudge {
  readonly #repository: Repository;
  readonly #head: string;
  readonly #log: readonly Logged[];
  #disclosed = false;
  #blobs = new Map<string | undefined, Uint8Array | undefined>();

  constructor(repository: Repository, head: string, log: readonly Logged[]) {
    this.#repository = repository;
    this.#head = head;
    this.#log = log;
  }

  async #load(changes: readonly (MovedChange | undefined)[]): Promise<void> {
    const oids = changes.flatMap((change) => [change?.before, change?.after]).filter((oid) => !this.#blobs.has(oid));
    (await this.#repository.blobs(oids)).forEach((bytes, i) => this.#blobs.set(oids[i], bytes));
  }

  #counts(oid: string | undefined): Counts {
    const bytes = this.#blobs.get(oid);
    return lineCounts((bytes && decode(bytes)?.text) ?? "");
  }

  /** Whether HEAD, with other lines, made the definitions that the branch made and replaced the lines that it replaced. */
  async #rewritten(change: MovedChange, ours: MovedChange, work: Work): Promise<boolean> {
    const replaced = total(work.removed);
    if (work.missing(this.#counts(ours.after)).removed > replaced * (1 - REWRITTEN_SHARE)) return false;
    const [base, tip, head] = await Promise.all(
      [change.before, change.after, ours.after].map((oid) =>
        versionOf(this.#repository.workspace, change.path, this.#blobs.get(oid))
      ),
    );
    const theirs = compareVersions(change.path, base, tip).filter(({ id }) => id !== change.path);
    const done = new Map(compareVersions(change.path, base, head).map(({ id, status }) => [id, status]));
    // Without a replaced line or a new name in common, two edits of one function may well be unrelated.
    const telling = replaced > 0 || theirs.some(({ status }) => status === "added");
    return head !== undefined && telling && theirs.every(({ id, status }) => done.get(id) === status);
  }

  async #file(change: MovedChange, ours: MovedChange | undefined, landings: MovedChange[]): Promise<FileVerdict> {
    const { path } = change;
    const landed = { path, verdict: "landed", stray: 0 } as const;
    if (ours && ours.after === change.after) return landed;
    if ([change.before, change.after].some((oid) => oid && !this.#blobs.get(oid))) {
      return { path, verdict: "unknown", stray: 0 };
    }
    const work = new Work(this.#counts(change.before), this.#counts(change.after));
    const stray = ours ? work.stray(this.#counts(ours.after)) : work.size;
    if (work.size > 0 && stray === 0) return landed;
    const once = landings.some(({ before, after }) =>
      after === change.after || (work.size > 0 && work.stray(this.#counts(after), this.#counts(before)) === 0)
    );
    // Work that landed and was then reverted counts as absent.
    const undone = stray === work.size && (ours ? work.removed.size > 0 : change.before !== undefined);
    if (once && !undone) return landed;
    return { path, verdict: ours && await this.#rewritten(change, ours, work) ? "rewritten" : "unmerged", stray };
  }

  /** For each path, the changes to it in the commits of HEAD that are likeliest to have brought the branch's work. */
  async #landings(ours: readonly Logged[], theirs: { subjects: Set<string>; time: number }, paths: Set<string>) {
    const tried = new Map<string, number>();
    const reverted = new Set(ours.map(({ subject }) => /^Revert "(.*)"/.exec(subject)?.[1]));
    const picked = ours.toReversed().filter(({ subject, time, paths: touched }) => {
      if (reverted.has(subject)) return false;
      if (theirs.subjects.has(subject)) return true;
      const open = touched.flat().filter((path) => paths.has(path) && (tried.get(path) ?? 0) < LANDINGS_A_FILE);
      if (time < theirs.time - DAY) return false;
      for (const path of open) tried.set(path, (tried.get(path) ?? 0) + 1);
      return open.length > 0;
    }).filter(({ parents }) => parents.length === 1).slice(0, MOST_LANDINGS);
    const diffs = await changesBetween(this.#repository, picked.map((c) => ({ base: c.parents[0], commit: c.sha })));
    const changes = diffs.flatMap(({ changes }) => changes.filter(({ path }) => paths.has(path)));
    await this.#load(changes);
    return Map.groupBy(changes, ({ path }) => path);
  }

  /** A branch for which the clone lacks anything is unknown, since a missing file could change its verdict. */
  async judge(tip: string): Promise<BranchVerdict> {
    const before = this.#repository.lacked;
    const judged = await this.#judge(tip);
    if (this.#repository.lacked === before) return judged;
    if (!this.#disclosed) this.#repository.discloseLack("some branches are unknown");
    this.#disclosed = true;
    return { verdict: "unknown", commits: judged.commits, files: [] };
  }

  async #judge(tip: string): Promise<BranchVerdict> {
    const repository = this.#repository;
    const base = await repository.mergeBase(this.#head, tip);
    if (base === undefined || base === tip) return { verdict: base ? "merged" : "unknown", commits: 0, files: [] };
    const objects = await repository.objects();
    const commits = (await repository.commits(await objects.walk(tip, [this.#head], MOST_COMMITS)))
      .filter(({ parents }) => parents.length < 2);
    const since = new Set(await objects.walk(this.#head, [base], this.#log.length));
    const ours = this.#log.filter(({ sha }) => since.has(sha));
    const [branch, head] = await changesBetween(repository, [{ base, commit: tip }, { base, commit: this.#head }]);
    const byOldPath = new Map(head.changes.map((change) => [change.from ?? change.path, change]));
    const counterpart = ({ path, from }: MovedChange) => byOldPath.get(from ?? path) ?? byOldPath.get(path);
    this.#blobs = new Map();
    await this.#load(branch.changes.flatMap((change) => [change, counterpart(change)]));

    const subjects = new Set(commits.map(({ subject }) => subject));
    const time = commits.reduce((latest, commit) => Math.max(latest, commit.time), 0);
    const paths = new Set(branch.changes.map(({ path }) => path));
    const landings = await this.#landings(ours, { subjects, time }, paths);
    const files: FileVerdict[] = [];
    for (const change of branch.changes) {
      files.push(await this.#file(change, counterpart(change), landings.get(change.path) ?? []));
    }

    const any = (wanted: FileVerdict["verdict"]) => files.some(({ verdict }) => verdict === wanted);
    const found = { commits: commits.length, files };
    if (files.length === 0) return { ...found, verdict: "merged" };
    if (any("unmerged") || any("unknown")) return { ...found, verdict: any("unmerged") ? "unmerged" : "unknown" };
    const picked = subjects.isSubsetOf(new Set(ours.map(({ subject }) => subject)));
    const how = any("rewritten") ? "reimplemented" : picked ? "cherry-picked" : "squashed";
    return { ...found, verdict: "superseded", how };
  }
}
