// How the work tree differs from a commit. `git status` and `git diff` would run the filters that a repository's config
// names, so the comparison is ours. A file that differs only in its line endings has not changed.

import { hashText } from "../base/hash.ts";
import { compareText } from "../base/order.ts";
import { inside, join } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import type { EntryKind, TreeChange } from "../host/git/objects.ts";
import { GitConfig } from "../ingest/git_config.ts";
import { gitFolderAt } from "../ingest/git_folder.ts";
import type { Index } from "../store/index.ts";
import { keep, kept } from "./kept.ts";
import { findRenames } from "./renames.ts";
import { Repository, short } from "./repository.ts";
import { Staged } from "./staged.ts";
import { ignoredByGit } from "./untracked.ts";

export interface FileChange {
  /** Its path now; for a deleted file, the one it had. */
  readonly path: string;
  /** An untracked file is `added`. */
  readonly status: "added" | "modified" | "deleted" | "renamed";
  /** The old path of a renamed file. */
  readonly from?: string;
  /** The old content, unless the file is added. The repository is a submodule's for a file in one. */
  readonly old?: { readonly repository: Repository; readonly oid: string };
}

/** An entry of the base tree, with the index's hash of content that was last seen to equal it. */
type Known = [path: string, oid: string, kind: EntryKind, hash: number];

const CR = 13;
const LF = 10;

async function blobId(bytes: Uint8Array, like: string): Promise<string> {
  const header = new TextEncoder().encode(`blob ${bytes.length}\0`);
  const object = new Uint8Array(header.length + bytes.length);
  object.set(header);
  object.set(bytes, header.length);
  return new Uint8Array(await crypto.subtle.digest(like.length > 40 ? "SHA-256" : "SHA-1", object)).toHex();
}

/** A file's bytes; none when it cannot be read, or is a link that leads out of the root. */
function bytesNow({ workspace }: Repository, path: string): Uint8Array {
  try {
    return workspace.host.reader.read(workspace.locate(path)) ?? new Uint8Array();
  } catch (error) {
    if (error instanceof Refusal) return new Uint8Array();
    throw error;
  }
}

/** What the `ident` attribute expands on checkout. */
const IDENT = /\$Id: [0-9a-f]{40,64} \$/g;

async function holdsBlob(bytes: Uint8Array, oid: string): Promise<boolean> {
  if (await blobId(bytes, oid) === oid) return true;
  const plain = bytes.includes(CR) ? bytes.filter((byte, i) => byte !== CR || bytes[i + 1] !== LF) : bytes;
  if (plain !== bytes && await blobId(plain, oid) === oid) return true;
  // One character a byte, so that offsets agree.
  const idents = [...new TextDecoder("windows-1252").decode(plain).matchAll(IDENT)];
  const expanded = (i: number) => idents.some(({ 0: text, index }) => i >= index + 3 && i < index + text.length - 1);
  return idents.length > 0 && await blobId(plain.filter((_, i) => !expanded(i)), oid) === oid;
}

/** The changes under one repository, without renames. `present` loses every path that this accounts for. */
async function compare(
  repository: Repository,
  base: string | undefined,
  index: Index,
  present: Set<string>,
): Promise<FileChange[]> {
  const { workspace } = repository;
  const { reader } = workspace.host;
  if (base === undefined) return [];
  const name = repository.keptName(base === repository.head?.sha ? "tree" : "base");
  const stored = kept<Known[]>(workspace.derived, name, base);
  const entries = stored ??
    Array.from((await repository.tree(base)).values(), ({ path, oid, kind }): Known => [path, oid, kind, -1]);
  const changes: FileChange[] = [];
  const staged = new Staged(repository);
  let learned = !stored;
  let spellings: Set<string> | undefined;
  for (const entry of entries) {
    const [path, oid, kind, hash] = entry;
    const listed = present.delete(path);
    if (kind === "submodule") changes.push(...await compareSubmodule(repository, path, oid, index, present));
    const file = listed ? index.fileAt(path) : undefined;
    if (kind !== "file" || file?.hash === hash) continue;
    const old = { repository, oid };
    const stat = reader.stat(join(repository.root.path, inside(repository.root.label, path) ?? path));
    if (stat?.kind !== "file") {
      if (!staged.leavesOut(path) && !staged.assumes(path, oid)) changes.push({ path, status: "deleted", old });
      continue;
    }
    // One that is there and not listed was excluded by the user, unless the file system spells it in another case.
    const respelled = () =>
      (spellings ??= new Set(present.values().map((one) => one.toLowerCase()))).has(path.toLowerCase());
    if (!listed && !respelled() || staged.assumes(path, oid)) continue;
    const same = staged.vouches(path, oid, stat) || await holdsBlob(bytesNow(repository, path), oid);
    if (!same) changes.push({ path, status: "modified", old });
    else if (file) [entry[3], learned] = [file.hash, true];
  }
  if (learned) keep(workspace.derived, name, base, entries);
  return changes;
}

/** A submodule's files are compared with the commit that the outer repository records for it. */
async function compareSubmodule(outer: Repository, path: string, oid: string, index: Index, present: Set<string>) {
  const { workspace } = outer;
  const root = { path: workspace.locate(path), label: path };
  const place = gitFolderAt(workspace.host.reader, root.path);
  if (!place) return [];
  const inner = await Repository.at(workspace, root, place);
  return compare(inner, inner.head?.sha === oid ? oid : await inner.resolve(oid) ?? inner.head?.sha, index, present);
}

async function withRenames(repository: Repository, changes: FileChange[]): Promise<FileChange[]> {
  const gone = changes.filter(({ status }) => status === "deleted");
  const added = changes.filter(({ status }) => status === "added");
  if (gone.length === 0 || added.length === 0) return changes;
  const content = new Map<string, Uint8Array | undefined>();
  (await bytesBefore(gone)).forEach((bytes, i) => content.set(gone[i].old?.oid ?? "", bytes));
  const plain: TreeChange[] = gone.map(({ path, old }) => ({ path, before: old?.oid, after: undefined }));
  for (const { path } of added) {
    const bytes = bytesNow(repository, path);
    const after = await blobId(bytes, plain[0].before ?? "");
    content.set(after, bytes);
    plain.push({ path, before: undefined, after });
  }
  const [moved] = await findRenames([plain], (oids) => Promise.resolve(oids.map((oid) => content.get(oid))));
  const byPath = new Map(changes.map((change) => [change.path, change]));
  for (const { path, from } of moved) {
    if (from === undefined) continue;
    byPath.set(path, { path, status: "renamed", from, old: byPath.get(from)?.old });
    byPath.delete(from);
  }
  return [...byPath.values()];
}

async function differences(repository: Repository, base: string | undefined): Promise<FileChange[]> {
  const index = await repository.workspace.index();
  const present = new Set(index.paths().filter((path) => repository.holds(path)));
  const changes = await compare(repository, base, index, present);
  if (present.size === 0) return changes;
  const config = new GitConfig(repository.workspace.host, repository.place);
  const { entries } = new Staged(repository);
  const isIgnored = ignoredByGit(repository, config);
  const folded = new Set(config.ignoreCase ? entries.keys().map((path) => path?.toLowerCase()) : []);
  for (const path of present) {
    if (entries.has(path) || !(folded.has(path.toLowerCase()) || isIgnored(path))) {
      changes.push({ path, status: "added" });
    }
  }
  return changes;
}

/** The files that differ from a commit, by default HEAD, in path order. Staged or not makes no difference. */
export async function workingChanges(repository: Repository, base = repository.head?.sha): Promise<FileChange[]> {
  const changes = await withRenames(repository, await differences(repository, base));
  return changes.sort((a, b) => compareText(a.path, b.path));
}

/** The indexed files that differ from HEAD. It costs a few small reads while they, HEAD and git's index stay. */
export async function changedIndexedPaths(repository: Repository): Promise<string[]> {
  const { workspace, head } = repository;
  const index = await workspace.index();
  const name = repository.keptName("changed");
  const { ignoreCase, excludes } = new GitConfig(workspace.host, repository.place);
  const key = `${head?.sha} ${index.stamp} ${new Staged(repository).stamp} ${ignoreCase} ${hashText(excludes)}`;
  const stored = kept<string[]>(workspace.derived, name, key);
  if (stored) return stored;
  const paths = (await differences(repository, head?.sha)).map(({ path }) => path).filter((path) => index.fileAt(path));
  return keep(workspace.derived, name, key, paths.sort(compareText));
}

/** The old content of each changed file, read in one go for each repository. */
export async function bytesBefore(changes: readonly FileChange[]): Promise<(Uint8Array | undefined)[]> {
  const found = new Map<FileChange, Uint8Array | undefined>();
  for (const [repository, group] of Map.groupBy(changes, ({ old }) => old?.repository)) {
    const blobs = await repository?.blobs(group.map(({ old }) => old?.oid));
    group.forEach((change, i) => found.set(change, blobs?.[i]));
  }
  return changes.map((change) => found.get(change));
}

/** The `at` of an answer: HEAD, and whether the work tree differs from it. */
export function revisionLabel(repository: Repository | undefined, dirty: boolean): string | undefined {
  return repository?.head && `${short(repository.head.sha)}${dirty ? "+dirty" : ""}`;
}

/** `revisionLabel`, for a verb that has not compared the work tree itself. */
export async function revisionOf(repository: Repository): Promise<string | undefined> {
  return revisionLabel(repository, (await differences(repository, repository.head?.sha)).length > 0);
}

/** The `at` of an answer about several repositories. */
export function joinLabels(labels: readonly (string | undefined)[]): string | undefined {
  return labels.filter(Boolean).join() || undefined;
}

/** `revisionOf` for several repositories. */
export async function revisionsOf(repositories: readonly Repository[]): Promise<string | undefined> {
  return joinLabels(await Promise.all(repositories.map(revisionOf)));
}
