// Finds a checkout's git data by reading `.git`, so that no program has to run.

import { ancestors, join, resolve } from "../base/path.ts";
import type { Reader } from "../host/host.ts";

/** Where a checkout keeps its git data. */
export interface GitFolder {
  /** The top of the work tree. */
  top: string;
  /** Holds this checkout's HEAD and index. */
  own: string;
  /** Holds objects, refs and `info/exclude`. It differs from `own` in a linked worktree. */
  common: string;
}

function pointer(reader: Reader, path: string, windows: boolean): string | undefined {
  const stat = reader.stat(path);
  if (stat?.kind !== "file" || stat.size > 8192) return undefined;
  const text = new TextDecoder().decode(reader.read(path)).trim();
  return windows ? text.replaceAll("\\", "/") : text;
}

/** The git data of the checkout whose top is exactly `top`. */
export function gitFolderAt(reader: Reader, top: string): GitFolder | undefined {
  let own = join(top, ".git");
  const stat = reader.stat(own);
  if (!stat) return undefined;
  const windows = !top.startsWith("/");
  if (stat.kind === "file") {
    const target = /^gitdir: ([^\0]+)$/.exec(pointer(reader, own, windows) ?? "");
    if (!target) return undefined;
    own = resolve(top, target[1]);
  }
  if (!reader.stat(join(own, "HEAD"))) return undefined;
  return { top, own, common: resolve(own, pointer(reader, join(own, "commondir"), windows) ?? "") };
}

/** The git data of the checkout that holds `folder`. */
export function findGitFolder(reader: Reader, folder: string): GitFolder | undefined {
  for (const top of ancestors(folder)) {
    try {
      const found = gitFolderAt(reader, top);
      if (found) return found;
    } catch {
      // A folder above the root that may not be read holds no repository that we could use.
      return undefined;
    }
  }
  return undefined;
}
