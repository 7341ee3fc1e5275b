// Whether the code that a note or a decision is about has changed since it was written, and where it went.

import { fnv1a64 } from "../base/hash.ts";
import type { Definition } from "../base/model.ts";
import { basename } from "../base/path.ts";
import { decode } from "../base/text.ts";
import { likeness, lineHashes } from "../history/renames.ts";
import type { Repository } from "../history/repository.ts";
import { changedSymbols, currentVersion, plainText, type Version, versionOf } from "../impact/symbol_changes.ts";
import { bytesBefore, type FileChange, workingChanges } from "../history/working.ts";
import type { Sym } from "../store/index.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { pathPart } from "./scope.ts";

/** A renamed definition keeps at least this share of its lines. */
const SAME_BODY = 0.6;
/** More files than this are not searched for where a bare name used to be. */
const MOST_SEARCHED = 2000;

function textOf({ text }: Version, { span }: Definition): string {
  return plainText(text.slice(span.start, span.end));
}

/** The commit that a full or short id names here. What a file says is never passed to git as anything else. */
export function commitNamed(repository: Repository, sha: string): Promise<string | undefined> {
  return /^[0-9a-f]{7,64}$/i.test(sha) ? repository.resolve(sha) : Promise.resolve(undefined);
}

/** Whether a symbol's text differs from what its file held at a commit. One that was not there yet has not changed. */
export async function symbolChanged(repository: Repository, commit: string, symbol: Sym): Promise<boolean> {
  const { workspace } = repository;
  const { path, firstSymbol } = symbol.file;
  let [bytes] = await repository.filesAt(commit, [path]);
  if (!bytes) {
    [bytes] = await bytesBefore((await workingChanges(repository, commit)).filter((one) => one.path === path));
  }
  const before = await versionOf(workspace, path, bytes);
  const after = await currentVersion(workspace, path);
  if (!before || !after) return false;
  const now = textOf(after, after.definitions[symbol.number - firstSymbol]);
  const old = before.definitions.filter(({ name, scope }) => name === symbol.name && scope === symbol.scope);
  return old.length > 0 && old.every((definition) => textOf(before, definition) !== now);
}

/** A hash of a symbol's text as it stands in the work tree. */
export async function textHash(workspace: Workspace, { file, number }: Sym): Promise<string | undefined> {
  const version = await currentVersion(workspace, file.path);
  return version && fnv1a64(textOf(version, version.definitions[number - file.firstSymbol]));
}

/** The id of a new definition that reads like the one that `name` had in these files. */
async function renamedTo(workspace: Workspace, changes: readonly FileChange[], name: string): Promise<string[]> {
  const blobs = await bytesBefore(changes);
  const holding = changes.filter((_, i) =>
    blobs[i] && decode(blobs[i], workspace.options.encoding)?.text.includes(name)
  );
  const found: string[] = [];
  for (const { before, after, symbols } of await changedSymbols(workspace, holding)) {
    const gone = symbols.find((change) => change.status === "deleted" && change.before?.name === name)?.before;
    if (!before || !after || !gone) continue;
    const old = lineHashes(textOf(before, gone));
    for (const { status, id, after: added } of symbols) {
      if (status !== "added" || added?.kind !== gone.kind) continue;
      if (likeness(old, lineHashes(textOf(after, added).replaceAll(added.name, name))) >= SAME_BODY) found.push(id);
    }
  }
  return found;
}

/** The files that differ from a commit's, or none when the commit is not here. */
export async function changesSince(repository: Repository | undefined, sha = ""): Promise<FileChange[]> {
  const commit = repository && await commitNamed(repository, sha);
  return repository && commit ? workingChanges(repository, commit) : [];
}

/** Where a path, a symbol id or a bare name that is gone may be now, given the changes since it was known. */
export async function whereItWent(
  workspace: Workspace,
  gone: string,
  changes: readonly FileChange[],
): Promise<string[]> {
  const index = await workspace.index();
  const path = pathPart(gone);
  const own = changes.filter((change) => (change.from ?? change.path) === path);
  const moved = own.find((change) => change.from !== undefined)?.path;
  const parts = gone.split("::").slice(1);
  if (parts.length === 0) {
    if (moved !== undefined) return [moved];
    if (/[/.]/.test(gone)) return index.paths().filter((other) => basename(other) === basename(gone));
    return renamedTo(workspace, changes.length > MOST_SEARCHED ? [] : changes, gone);
  }
  const name = parts.pop()!.replace(/(?<=.)#.*/, "");
  const touched = new Set(changes.map((change) => change.path));
  // With history to go by, a namesake in a file that has not changed was there all along.
  const named = index.named(name).filter(({ file }) => changes.length === 0 || touched.has(file.path));
  const scoped = named.filter(({ scope }) => scope === parts.join("::"));
  const followed = scoped.filter(({ file }) => file.path === moved);
  if (scoped.length > 0) return (followed.length > 0 ? followed : scoped).map(({ id }) => id);
  const renamed = await renamedTo(workspace, own, name);
  return renamed.length > 0 ? renamed : named.map(({ id }) => id);
}
