// Finds a checkout's git data by reading `.git`, so that no program has to run.

import { ancestors, inside, join, resolve, slashed } from "../base/path.ts";
import type { Host, Reader } from "../host/host.ts";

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

function gitFolderOf(reader: Reader, top: string, own: string): GitFolder | undefined {
  if (!reader.stat(join(own, "HEAD"))) return undefined;
  return { top, own, common: resolve(own, pointer(reader, join(own, "commondir"), !top.startsWith("/")) ?? "") };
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
  return gitFolderOf(reader, top, own);
}

/** The git data of the nearest checkout around `folder` that has a `.git`. */
export function discoverGitFolder(reader: Reader, folder: string): GitFolder | undefined {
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

/** The checkout that `GIT_DIR` names, if it holds `folder` and is not the one that would be found anyway. */
export function namedGitFolder(host: Host, folder: string): GitFolder | undefined {
  const named = host.env("GIT_DIR");
  if (!named) return undefined;
  const { reader } = host;
  const real = (base: string, path: string) => reader.realPath(resolve(base, slashed(path, host.windows)));
  const own = real(host.cwd(), named);
  const found = discoverGitFolder(reader, folder);
  if (!own || own === found?.own) return undefined;
  const configured = /^\s*worktree\s*=\s*"?([^"\r\n]+)/im.exec(pointer(reader, join(own, "config"), false) ?? "")?.[1];
  const given = host.env("GIT_WORK_TREE");
  const top = given || !configured ? real(host.cwd(), given ?? "") : real(own, configured);
  // A clone further down is a repository of its own.
  if (!top || inside(top, folder) === undefined || (found && inside(top, found.top))) return undefined;
  return gitFolderOf(reader, top, own);
}

/** The git data of the checkout that holds `folder`. */
export function findGitFolder(host: Host, folder: string): GitFolder | undefined {
  return namedGitFolder(host, folder) ?? discoverGitFolder(host.reader, folder);
}
