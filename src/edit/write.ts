// Writes edited files, unless another program changed them since they were read.

import { sameBytes } from "../base/encode.ts";
import { compareText } from "../base/order.ts";
import { dirname } from "../base/path.ts";
import { Changed } from "../workspace/sources.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** Every folder that an edit locks sorts at or after this one, so locks are always taken in one order. */
function firstRoot({ roots }: Workspace): string {
  return roots.map(({ path }) => path).sort(compareText)[0];
}

/** Runs an edit while no other runs. Read the index inside it, so that edits queue instead of finding each other stale. */
export function whileEditing<T>(workspace: Workspace, action: () => Promise<T>): Promise<T> {
  return workspace.host.writer.locked(firstRoot(workspace), action);
}

/**
 * Replaces a file that still holds the bytes `read`. Otherwise it throws `Changed`, and the request starts again.
 * The caller is inside `whileEditing`.
 */
export async function writeIfUnchanged(
  workspace: Workspace,
  path: string,
  read: Uint8Array,
  bytes: Uint8Array,
): Promise<void> {
  const { reader, writer } = workspace.host;
  const real = workspace.locate(path);
  const write = () => {
    const onlyIf = () => sameBytes(reader.read(real), read);
    if (!writer.write(real, bytes, { onlyIf })) throw new Changed(path);
  };
  // A process with another root shares only this lock.
  await (dirname(real) === firstRoot(workspace) ? write() : writer.locked(dirname(real), write));
}
