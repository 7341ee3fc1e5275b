// Many splices in many files, as data. A change set is checked whole, and then shown as a diff or written.

import { type Splice, splicedBytes } from "../base/encode.ts";
import { inside } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import type { Decoded } from "../base/text.ts";
import { holdsDecisions } from "../memory/join.ts";
import { type FileWrite, writeAll } from "../workspace/journal.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { damageOf, type Intent } from "./damage.ts";
import { checkWritable } from "./target.ts";

/** What happens to one file. */
export interface FileChange {
  readonly path: string;
  /** The file as it was read. */
  readonly source: Decoded & { readonly bytes: Uint8Array };
  /** In order, without overlaps. */
  readonly splices: readonly Splice[];
  /** Where it moves to. */
  readonly newPath?: string;
}

/** Changes to files of one root, each named once. */
export type ChangeSet = readonly FileChange[];

/** A file's bytes after its change. */
export function bytesAfter({ path, source, splices }: FileChange): Uint8Array {
  checkWritable(path);
  return splicedBytes(path, source.bytes, source, splices);
}

/** Refuses a change set if any file in it may not be written, or would be damaged. */
export async function checkChanges(workspace: Workspace, changes: ChangeSet, intent: Intent): Promise<void> {
  for (const { path, source, splices, newPath } of changes) {
    workspace.locate(path);
    if (await holdsDecisions(workspace, path)) {
      throw new Refusal("denied", `${path} holds reviewed decisions; a person edits it`);
    }
    if (newPath !== undefined && workspace.host.reader.stat(workspace.locate(newPath))) {
      throw new Refusal("argument", `${path} would have to move to ${newPath}, which exists`);
    }
    const damage = await damageOf(workspace, path, source.text, splices, intent);
    if (damage) throw new Refusal("argument", `in ${path} the change ${damage}; nothing was written`);
  }
}

/** Writes all of a change set or none of it. The caller is inside `whileEditing`. */
export function applyChanges(workspace: Workspace, changes: ChangeSet): void {
  const root = workspace.roots[0].path;
  const real = (path: string) => inside(root, workspace.locate(path))!;
  const writes = changes.flatMap((change): FileWrite[] => {
    const [path, before, after] = [real(change.path), change.source.bytes, bytesAfter(change)];
    if (change.newPath === undefined) return [{ path, before, after }];
    const newPath = real(change.newPath);
    return [{ path: newPath, before: undefined, after, twin: path }, { path, before, after: undefined, twin: newPath }];
  });
  writeAll(workspace.host, root, writes);
}
