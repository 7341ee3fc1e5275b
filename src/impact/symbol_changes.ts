// A diff in terms of definitions. Each is compared by its own text, without the definitions inside it, so that an edit
// to a method is not also one to its class, and a function that only moved within its file has not changed.

import { append } from "../base/collections.ts";
import type { Definition } from "../base/model.ts";
import { decodeSource } from "../ingest/source_text.ts";
import { languageOfPath } from "../languages/registry.ts";
import type { Index, IndexedFile } from "../store/index.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { bytesBefore, type FileChange } from "../history/working.ts";

/** A file at one moment. It has no definitions if no language claims it. */
export interface Version {
  readonly text: string;
  readonly definitions: readonly Definition[];
}

export interface SymbolChange {
  readonly status: "added" | "modified" | "deleted";
  /** The canonical id; the module's, which stands for the file's top level, is its path. */
  readonly id: string;
  readonly before?: Definition;
  readonly after?: Definition;
  /** Its number in the index, unless it is deleted. */
  readonly symbol?: number;
}

export interface FileDiff extends FileChange {
  /** Undefined where the file is absent or binary. */
  readonly before?: Version;
  readonly after?: Version;
  /** Those that are there now in source order, then the deleted ones. */
  readonly symbols: readonly SymbolChange[];
}

/** The canonical id of a definition in the file at `path`. */
export function idOf(path: string, definition: Definition): string {
  return definition.parent < 0 ? path : `${path}::${definition.localId}`;
}

/** Text normalized for comparison: without differences in line endings, trailing space and blank lines. */
export function plainText(text: string): string {
  return text.split("\n").map((line) => line.trimEnd()).filter((line) => line !== "").join("\n");
}

/** For each definition, its text with its doc and decorators and without the definitions inside it. */
export function ownTexts({ text, definitions }: Version): string[] {
  const children = new Map<number, Definition[]>();
  for (const definition of definitions) append(children, definition.parent, definition);
  return definitions.map(({ index, parent, leadStart, span }) => {
    const pieces: string[] = [];
    let at = parent < 0 ? 0 : leadStart;
    for (const child of children.get(index) ?? []) {
      pieces.push(text.slice(at, Math.max(at, child.leadStart)));
      at = Math.max(at, child.span.end);
    }
    pieces.push(text.slice(at, parent < 0 ? text.length : span.end));
    // What stands between definitions is often only their separator.
    return plainText(pieces.filter((piece) => /[^\s,;]/.test(piece)).join("\n"));
  });
}

/** Matches each new definition to an old one. Among several of one name, equal text pairs first, then order. */
function pair(before: Version | undefined, after: Version | undefined, was: string[], now: string[]) {
  const nameOf = ({ parent, scope, name }: Definition) => parent < 0 ? "" : `${scope}::${name}`;
  const paired = new Map<Definition, Definition>();
  const free = new Set(before?.definitions);
  const keys = [
    (definition: Definition, texts: string[]) =>
      `${nameOf(definition)}\0${definition.localId}\0${texts[definition.index]}`,
    (definition: Definition, texts: string[]) => `${nameOf(definition)}\0${texts[definition.index]}`,
    (definition: Definition) => `${nameOf(definition)}\0${definition.localId}`,
    nameOf,
  ];
  for (const keyOf of keys) {
    const waiting = Map.groupBy([...free].reverse(), (definition) => keyOf(definition, was));
    for (const definition of after?.definitions ?? []) {
      const old = paired.has(definition) ? undefined : waiting.get(keyOf(definition, now))?.pop();
      if (!old) continue;
      paired.set(definition, old);
      free.delete(old);
    }
  }
  return { paired, deleted: [...free] };
}

/** The definitions that differ between two versions of the file at `path`. */
export function compareVersions(path: string, before?: Version, after?: Version): SymbolChange[] {
  const was = before ? ownTexts(before) : [];
  const now = after ? ownTexts(after) : [];
  const { paired, deleted } = pair(before, after, was, now);
  const changes: SymbolChange[] = [];
  for (const definition of after?.definitions ?? []) {
    const old = paired.get(definition);
    if (old && was[old.index] === now[definition.index]) continue;
    changes.push({ status: old ? "modified" : "added", id: idOf(path, definition), before: old, after: definition });
  }
  for (const old of deleted) changes.push({ status: "deleted", id: idOf(path, old), before: old });
  return changes;
}

/** Decodes and parses a blob as the file at `path`. */
export async function versionOf(workspace: Workspace, path: string, bytes?: Uint8Array): Promise<Version | undefined> {
  const text = bytes && decodeSource(path, bytes, workspace.options.encoding)?.text;
  return text === undefined ? undefined : { text, definitions: await workspace.definitionsOf(path, text) };
}

/** An indexed file's text and definitions. */
export function versionIn(workspace: Workspace, index: Index, file: IndexedFile): Version {
  const definitions = Array.from({ length: file.symbolCount }, (_, i) => index.definition(file.firstSymbol + i));
  return { text: workspace.source(file).text, definitions };
}

/** The file as the index has it; undefined when it is not indexed. */
export async function currentVersion(workspace: Workspace, path: string): Promise<Version | undefined> {
  const index = await workspace.index();
  const file = index.fileAt(path);
  return file && versionIn(workspace, index, file);
}

/** Names the changed code that is left out of the index, or an empty answer would read as "nothing is affected". */
export async function noticeUnindexed(workspace: Workspace, changes: readonly { path: string }[]): Promise<void> {
  const changed = new Set(changes.map(({ path }) => path));
  for (const { path, why } of (await workspace.index()).skipped()) {
    if (!changed.has(path) || languageOfPath(path)?.content) continue;
    workspace.notice(`${path} is not indexed (${why}), so the effect of its change is unknown`);
  }
}

/** Maps changes of the work tree to definitions. A file that is there but not indexed has no versions and no symbols. */
export async function changedSymbols(workspace: Workspace, changes: readonly FileChange[]): Promise<FileDiff[]> {
  const index = await workspace.index();
  const readable = changes.filter(({ path, status }) => status === "deleted" || index.fileAt(path));
  const blobs = await bytesBefore(readable);
  const blobOf = new Map(readable.map((change, i) => [change, blobs[i]]));
  const diffs: FileDiff[] = [];
  for (const change of changes) {
    const after = await currentVersion(workspace, change.path);
    const lacking = change.old && blobOf.has(change) && !blobOf.get(change);
    if (lacking) change.old?.repository.discloseLack("all definitions of some changed files count as modified");
    const before = lacking ? after : await versionOf(workspace, change.from ?? change.path, blobOf.get(change));
    const first = index.fileAt(change.path)?.firstSymbol ?? 0;
    const modified = (one: Definition): SymbolChange => ({
      status: "modified",
      id: idOf(change.path, one),
      before: one,
      after: one,
    });
    const symbols = (lacking ? after?.definitions.map(modified) ?? [] : compareVersions(change.path, before, after))
      .map((found) => found.after ? { ...found, symbol: first + found.after.index } : found);
    diffs.push({ ...change, before, after, symbols });
  }
  return diffs;
}
