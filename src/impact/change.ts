// The change that a verb is asked about: the work tree's, whole files that the user lists, or a pasted diff.

import { nearest } from "../base/nearest.ts";
import { compareText } from "../base/order.ts";
import { inside, isAbsolute, join, normalize, slashed } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import type { Index } from "../store/index.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type FilePatch, otherSide, parsePatch } from "./patch.ts";
import { openRepositories, type Repository, requireRepository } from "../history/repository.ts";
import {
  changedSymbols,
  compareVersions,
  currentVersion,
  type FileDiff,
  idOf,
  noticeUnindexed,
} from "./symbol_changes.ts";
import { joinLabels, revisionLabel, revisionsOf, workingChanges } from "../history/working.ts";

export interface Change {
  /** In path order. */
  readonly files: readonly FileDiff[];
  readonly repositories: readonly Repository[];
  readonly at: string | undefined;
}

/** The paths that a user's spelling means: a file, a folder, or the one file whose path ends in it or holds it. */
export function pathsNamed(workspace: Workspace, paths: readonly string[], spelling: string): string[] {
  const given = normalize(slashed(spelling, workspace.host.windows));
  const root = workspace.roots.find(({ path }) => isAbsolute(given) && inside(path, given) !== undefined);
  const wanted = root ? join(root.label, inside(root.path, given) ?? "") : given;
  const under = paths.filter((path) => inside(wanted, path) !== undefined);
  if (under.length > 0) return under;
  const ending = paths.filter((path) => path.endsWith(`/${wanted}`));
  const found = ending.length > 0 ? ending : paths.filter((path) => path.includes(wanted));
  if (found.length === 1) return found;
  if (found.length === 0) {
    throw new Refusal("not-found", `there is no file "${spelling}"`, { retry: nearest(wanted, paths) });
  }
  throw new Refusal("ambiguous", `"${spelling}" names ${found.length} files`, { retry: found.slice(0, 10) });
}

/** A file with all that it defines taken as changed. */
async function wholeFile(workspace: Workspace, index: Index, path: string): Promise<FileDiff> {
  const after = await currentVersion(workspace, path);
  const first = index.fileAt(path)?.firstSymbol ?? 0;
  const symbols = (after?.definitions ?? [])
    .map((one) => ({ status: "modified" as const, id: idOf(path, one), after: one, symbol: first + one.index }));
  return { path, status: "modified", after, symbols };
}

async function listed(workspace: Workspace, repositories: Repository[], names: readonly string[]): Promise<FileDiff[]> {
  const index = await workspace.index();
  const changes = (await Promise.all(repositories.map((repository) => workingChanges(repository)))).flat();
  const gone = changes.flatMap(({ path, from, status, old }) =>
    status === "deleted" || from ? { path: from ?? path, status: "deleted" as const, old } : []
  );
  const known = [...index.paths(), ...gone.map(({ path }) => path)];
  const paths = new Set(names.flatMap((name) => pathsNamed(workspace, known, name)));
  const files = await changedSymbols(workspace, gone.filter(({ path }) => paths.delete(path)));
  for (const path of paths) files.push(await wholeFile(workspace, index, path));
  return files;
}

/** The workspace path of a path in a diff, which may have `a/` or `b/` and the root's own folders in front. */
function patchedPath(written: string, known: ReadonlySet<string>, repository: Repository | undefined): string {
  const bare = normalize(written.replace(/^[abciwo]\//, ""));
  const spellings = [repository?.pathOf(bare), bare, normalize(written), bare.slice(bare.indexOf("/") + 1)];
  return spellings.find((path) => path !== undefined && known.has(path)) ?? spellings[0] ?? bare;
}

async function patched(workspace: Workspace, patch: FilePatch, path: string, present: boolean): Promise<FileDiff> {
  const index = await workspace.index();
  const parse = async (text: string) => ({ text, definitions: await workspace.definitionsOf(path, text) });
  if (!present) {
    if (patch.from === undefined || patch.to !== undefined) {
      workspace.notice(`${path} is in the diff but not in the work tree`);
      return { path, status: patch.from === undefined ? "added" : "modified", symbols: [] };
    }
    const before = await parse(patch.hunks.flatMap(({ sides }) => sides[0]).join("\n"));
    return { path, status: "deleted", before, symbols: compareVersions(path, before, undefined) };
  }
  const whole = await wholeFile(workspace, index, path);
  if (patch.from === undefined || patch.to === undefined) return { ...whole, status: patch.to ? "added" : "deleted" };
  const other = whole.after && otherSide(whole.after.text, patch);
  if (!other) {
    if (whole.after) workspace.notice(`the diff fits neither side of ${path}, so all of it counts as changed`);
    return whole;
  }
  // Only the text on disk has edges, so it is `after` even when the diff has yet to be applied.
  const before = await parse(other.text);
  const symbols = compareVersions(path, before, whole.after)
    .filter(({ after }) => after || other.applied)
    .map((found) => ({
      ...found,
      status: other.applied ? found.status : "modified" as const,
      symbol: found.after && whole.symbols[found.after.index].symbol,
    }));
  return { ...whole, before, symbols };
}

async function pasted(workspace: Workspace, repository: Repository | undefined, diff: string): Promise<FileDiff[]> {
  const patches = parsePatch(diff);
  if (patches.length === 0) throw new Refusal("argument", "the diff has no `--- a/FILE` and `+++ b/FILE` lines");
  const known = new Set((await workspace.index()).paths());
  const files = new Map<string, FileDiff>();
  for (const patch of patches) {
    const paths = [patch.to, patch.from].flatMap((one) => one === undefined ? [] : patchedPath(one, known, repository));
    const path = paths.find((one) => known.has(one)) ?? paths[0];
    if (path === undefined) continue;
    const file = await patched(workspace, patch, path, known.has(path));
    // A series of patches may touch one file twice.
    const symbols = new Map([...files.get(path)?.symbols ?? [], ...file.symbols].map((one) => [one.id, one]));
    const moved = path === paths[0] && paths.length > 1 && path !== paths[1];
    files.set(path, { ...file, ...moved ? { status: "renamed", from: paths[1] } : {}, symbols: [...symbols.values()] });
  }
  return [...files.values()];
}

/** Reads the change. Only the work tree's needs git; `what` names the verb in that refusal. */
export async function readChange(
  workspace: Workspace,
  what: string,
  { files = [], diff }: { files?: readonly string[]; diff?: string },
): Promise<Change> {
  const opened = await openRepositories(workspace);
  const byPath = (diffs: FileDiff[]) => diffs.sort((a, b) => compareText(a.path, b.path));
  if (files.length > 0 || diff?.trim()) {
    const whole = files.length > 0 ? await listed(workspace, opened, files) : [];
    const parts = diff?.trim() ? await pasted(workspace, opened[0], diff) : [];
    const at = await revisionsOf(opened);
    await noticeUnindexed(workspace, [...parts, ...whole]);
    return {
      files: byPath([...new Map([...parts, ...whole].map((f) => [f.path, f])).values()]),
      repositories: opened,
      at,
    };
  }
  const repositories = opened.length > 0 ? opened : [await requireRepository(workspace, `${what} without a file list`)];
  for (const root of workspace.roots.filter((root) => !repositories.some((one) => one.root === root))) {
    workspace.notice(`${root.path} is not in a git repository, so its changes are unknown`);
  }
  const changes = await Promise.all(repositories.map((repository) => workingChanges(repository)));
  const at = joinLabels(repositories.map((repository, i) => revisionLabel(repository, changes[i].length > 0)));
  await noticeUnindexed(workspace, changes.flat());
  return { files: byPath(await changedSymbols(workspace, changes.flat())), repositories, at };
}
