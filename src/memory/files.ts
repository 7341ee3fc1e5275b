// File access for notes, decisions and feedback. They are the user's data, so an unreadable file is never overwritten.

import { rewrittenBytes } from "../base/encode.ts";
import { dirname, inside, join } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import { decode, type Decoded, isLossy } from "../base/text.ts";
import type { Root, Workspace } from "../workspace/workspace.ts";

/** The names of a root's own files. */
export const NOTES_FILE = ".ripwire_notes";
export const FEEDBACK_FILE = ".ripwire_feedback";

const LARGEST_KEPT_MB = 32;

/** The root that holds a workspace path, and the path within it. */
export function rootOf(workspace: Workspace, path: string): { root: Root; local: string } | undefined {
  for (const root of workspace.roots) {
    const local = inside(join(root.label), path);
    if (local !== undefined) return { root, local };
  }
}

/** The kind of thing at a workspace path; a symlink is `other`. It costs one system call. */
export function kindAt(workspace: Workspace, path: string): "file" | "folder" | "other" | undefined {
  const at = path.includes("\0") || path.split("/").includes("..") ? undefined : rootOf(workspace, path);
  try {
    return at && workspace.host.reader.stat(join(at.root.path, at.local))?.kind;
  } catch (error) {
    // People write whole sentences as scopes, and the system refuses a name that long.
    if (error instanceof Refusal && error.kind === "failed") return undefined;
    throw error;
  }
}

/**
 * Whether a path that someone wrote down names anything in its root. What lies beyond a link that leads out does not
 * count, and what lies in a folder that may not be read is assumed to exist.
 */
export function exists(workspace: Workspace, path: string): boolean {
  let found = false;
  try {
    found = kindAt(workspace, path) !== undefined;
    if (found && path.includes("/")) workspace.locate(dirname(path));
    return found;
  } catch (error) {
    if (error instanceof Refusal) return !found;
    throw error;
  }
}

/** The text of a file, or undefined when there is none. Refuses a link, a folder, a huge file and binary content. */
export function readKept(workspace: Workspace, path: string): (Decoded & { bytes: Uint8Array }) | undefined {
  const kind = kindAt(workspace, path);
  if (kind === undefined) return undefined;
  if (kind !== "file") throw new Refusal("denied", `${path} is a link or a folder; it must be a plain file`);
  const { reader } = workspace.host;
  const location = workspace.locate(path);
  if ((reader.stat(location)?.size ?? 0) > LARGEST_KEPT_MB << 20) {
    throw new Refusal("failed", `${path} is over the limit of ${LARGEST_KEPT_MB} MB`);
  }
  const bytes = reader.read(location);
  if (!bytes) return undefined;
  const decoded = decode(bytes);
  if (!decoded) throw new Refusal("failed", `${path} is not text`);
  if (isLossy(bytes, decoded)) workspace.undecodable.set(path, decoded.encoding);
  return { ...decoded, bytes };
}

/** Replaces a file's text, empty if it is absent, and keeps its encoding. The caller holds the lock. */
export function rewrite(workspace: Workspace, path: string, change: (text: string) => string): void {
  const old = readKept(workspace, path) ?? { text: "", encoding: "utf-8", bom: false, bytes: new Uint8Array() };
  const text = change(old.text);
  if (text === old.text) return;
  workspace.host.writer.write(workspace.locate(path), rewrittenBytes(path, old.bytes, old, text));
}

/** Runs `action` while no other process changes this root's memory. */
export function exclusively<T>(workspace: Workspace, action: () => T | Promise<T>): Promise<T> {
  return workspace.host.writer.locked(workspace.roots[0].path, action);
}
