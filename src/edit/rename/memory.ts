// Notes and candidate decisions follow a renamed definition. A canonical decision is only named: a person reviews it.

import type { Splice } from "../../base/encode.ts";
import { basename, dirname, inside } from "../../base/path.ts";
import { readCatalog } from "../../memory/catalog.ts";
import { NOTES_FILE, readKept } from "../../memory/files.ts";
import { symbolsAt } from "../../memory/notes.ts";
import { findStores } from "../../memory/stores.ts";
import type { Index, Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { FileChange } from "../change_set.ts";

/** What a rename does to the names that memory uses. */
export interface Renaming {
  readonly before: Index;
  readonly after: Index;
  readonly family: readonly Sym[];
  /** The files that change, and where each ends up. */
  readonly paths: ReadonlyMap<string, string>;
}

/** The new form of each id and path that changes. An id without its `#tag` stands for every overload. */
function successors({ before, after, paths }: Renaming): Map<string, string> {
  const pairs = [...paths].flatMap(([path, newPath]) =>
    before.symbolsIn(before.fileAt(path)!.number).flatMap(({ id, number }) => {
      const both = [id, newPath + after.symbol(number).id.slice(path.length)];
      return [both.map((one) => one.replace(/(?<!::)#[^:]*$/, "")), both];
    })
  );
  return new Map(pairs.filter(([old, next]) => old !== next).map(([old, next]) => [old, next]));
}

/** Rewrites the matches of a pattern's first group that `next` knows. */
function splicesOf(text: string, pattern: RegExp, next: (found: string) => string | undefined): Splice[] {
  return [...text.matchAll(pattern)].flatMap(({ 0: found, index: start }) => {
    const text = next(found);
    return text === undefined ? [] : { start, end: start + found.length, text };
  });
}

/** The changes to notes and candidates, and the paths of the canonical decisions that name the definitions. */
export async function followInMemory(
  workspace: Workspace,
  renaming: Renaming,
): Promise<{ changes: FileChange[]; review: string[] }> {
  const { before, after, family } = renaming;
  const moved = successors(renaming);
  const from = (folder: string) => (target: string) => {
    const next = moved.get(folder ? `${folder}/${target}` : target);
    return next && inside(folder, next);
  };
  const changes: FileChange[] = [];
  const change = (path: string, splicesIn: (text: string) => Splice[]) => {
    const source = readKept(workspace, path);
    const splices = source ? splicesIn(source.text) : [];
    if (source && splices.length > 0) changes.push({ path, source, splices });
  };

  const byBareName = (target: string) => {
    if (target !== family[0].name) return undefined;
    const meant = symbolsAt(workspace, before, workspace.roots[0], target);
    const isOurs = meant.length > 0 && meant.every(({ number }) => family.some((one) => one.number === number));
    return isOurs ? after.symbol(family[0].number).name : undefined;
  };
  for (const path of new Set([NOTES_FILE, ...before.paths().filter((path) => basename(path) === NOTES_FILE)])) {
    change(
      path,
      (text) => splicesOf(text, /^[^\t\r\n]+(?=\t)/gm, (one) => from(dirname(path))(one) ?? byBareName(one)),
    );
  }

  const review: string[] = [];
  for (
    const { path, store, shelf, status, content }
      of (await readCatalog(workspace, (await findStores(workspace)).stores)).decisions
  ) {
    const next = from(store.base);
    if (![content.scope, ...content.refs].some((one) => next(one))) continue;
    if (status === "canonical") review.push(path);
    if (shelf !== "candidate") continue;
    change(path, (text) => {
      const front = /^\s*---[^]*?\n(?:---|\.\.\.)/.exec(text)?.[0] ?? "";
      return splicesOf(front, /[^\s"'[\],]+/g, next);
    });
  }
  return { changes, review };
}
