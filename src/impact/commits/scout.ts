// Where lines of work would collide, in terms of definitions, without merging anything.

import { remember } from "../../base/collections.ts";
import { isCallable } from "../../base/model.ts";
import { hunksOf } from "../../history/hunks.ts";
import { occurrences } from "../../history/lines.ts";
import { changesBetween } from "../../history/log.ts";
import type { MovedChange } from "../../history/renames.ts";
import { type Repository, short } from "../../history/repository.ts";
import { compareVersions, ownTexts, type SymbolChange, type Version, versionOf } from "../symbol_changes.ts";

/** Each file costs two parses, and a busy HEAD may have changed thousands since a branch left it. */
const MOST_FILES = 200;

interface Edit extends SymbolChange {
  /** Its own text afterwards. */
  readonly result: string;
}

interface FileWork {
  readonly change: MovedChange;
  readonly before: Version | undefined;
  readonly after: Version | undefined;
  readonly edits: readonly Edit[];
}

/** What a line of work changed, by each file's path at its base. */
export type Work = ReadonlyMap<string, FileWork>;

export interface Overlap {
  /** A definition's id, or a path. */
  readonly id: string;
  /** The first three are conflicts and the rest are risks. */
  readonly why: "both-changed" | "deleted" | "same-lines" | "contract" | "same-file";
}

export const isConflict = ({ why }: Overlap): boolean => why !== "contract" && why !== "same-file";

/** Reads and compares lines of work, parsing each blob once. */
export class Scout {
  readonly #repository: Repository;
  readonly #versions = new Map<string, Promise<Version | undefined>>();

  constructor(repository: Repository) {
    this.#repository = repository;
  }

  #version(path: string, oid: string | undefined, bytes: Uint8Array | undefined): Promise<Version | undefined> {
    return remember(this.#versions, `${oid} ${path}`, () => versionOf(this.#repository.workspace, path, bytes));
  }

  /** The changes from `base` to `commit`. If they are very many, only those to the files that `beside` changed too. */
  async work(base: string, commit: string, beside?: Work): Promise<Work> {
    if (beside?.size === 0) return new Map();
    const [{ changes: all }] = await this.#repository.whole(() => changesBetween(this.#repository, [{ base, commit }]));
    const narrowed = beside !== undefined && all.length > MOST_FILES;
    const changes = narrowed ? all.filter(({ path, from }) => beside.has(from ?? path)) : all;
    if (changes.length < all.length) {
      this.#repository.workspace.notice(
        `${all.length} files changed since ${short(base)}, so only those that both sides changed were compared`,
      );
    }
    const blobs = await this.#repository.whole(() =>
      this.#repository.blobs(changes.flatMap(({ before, after }) => [before, after]))
    );
    const work = new Map<string, FileWork>();
    for (const [i, change] of changes.entries()) {
      const path = change.from ?? change.path;
      const before = await this.#version(path, change.before, blobs[2 * i]);
      const after = await this.#version(change.path, change.after, blobs[2 * i + 1]);
      const texts = after ? ownTexts(after) : [];
      const edits = compareVersions(path, before, after)
        .map((edit) => ({ ...edit, result: edit.after ? texts[edit.after.index] : "" }));
      work.set(path, { change, before, after, edits });
    }
    return work;
  }
}

/** Whether two edits of one text touch the same or adjacent lines, and differently, which git reports as a conflict. */
function sameLines(a: FileWork, b: FileWork): boolean {
  if (!a.after || !b.after) return true;
  const [ours, theirs] = [a, b].map(({ before, after }) => hunksOf(before?.text ?? "", after?.text ?? "", 0));
  return ours.some((x) =>
    theirs.some((y) =>
      x.start <= y.start + y.count && y.start <= x.start + x.count && x.lines.join("\n") !== y.lines.join("\n")
    )
  );
}

function overlapsIn(path: string, a: FileWork, b: FileWork): Overlap[] {
  if (a.change.after === b.change.after && a.change.path === b.change.path) return [];
  if (a.change.after === undefined || b.change.after === undefined) return [{ id: path, why: "deleted" }];
  const theirs = new Map(b.edits.map((edit) => [edit.id, edit]));
  // Imports and other statements at the top level share one id, so they are compared by line.
  const found = a.edits.filter(({ id }) => id !== path).flatMap(({ id, status, result }): Overlap[] => {
    const other = theirs.get(id);
    if (!other || other.result === result) return [];
    return [{ id, why: status === "deleted" || other.status === "deleted" ? "deleted" : "both-changed" }];
  });
  if (found.length > 0) return found;
  if (a.change.from && b.change.from && a.change.path !== b.change.path) return [{ id: path, why: "both-changed" }];
  return [{ id: path, why: sameLines(a, b) ? "same-lines" : "same-file" }];
}

/** Definitions that one side removed or gave other parameters, while the other side came to use them more. */
function brokenContracts(ours: Work, theirs: Work): Overlap[] {
  const edits = [...ours.values()].flatMap(({ edits }) => edits);
  const added = new Set(edits.filter(({ status }) => status === "added").map(({ after }) => after?.name));
  const uses = (version: Version | undefined, name: string) => occurrences(version?.text ?? "", name).length;
  return edits.filter(({ before, after }) => {
    if (!before || before.parent < 0 || !(isCallable(before.kind) || before.kind === "cls")) return false;
    if (after ? JSON.stringify(before.parameters) === JSON.stringify(after.parameters) : added.has(before.name)) {
      return false;
    }
    return theirs.values().some((file) => uses(file.after, before.name) > uses(file.before, before.name));
  }).map(({ id }) => ({ id, why: "contract" }));
}

/** The conflicts and risks between two lines of work. */
export function overlapsOf(a: Work, b: Work): Overlap[] {
  const direct = [...a].flatMap(([path, file]) => {
    const other = b.get(path);
    return other ? overlapsIn(path, file, other) : [];
  });
  const known = new Set(direct.map(({ id }) => id));
  return [...direct, ...[...brokenContracts(a, b), ...brokenContracts(b, a)].filter(({ id }) => !known.has(id))];
}
