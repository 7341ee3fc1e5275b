// The caches of one git repository's other worktrees and subfolders. A marker file in each names git's common folder.

import { fnv1a64, hex32 } from "../base/hash.ts";
import { basename, inside, join } from "../base/path.ts";
import { findGitFolder } from "../ingest/git_folder.ts";
import { hashAt, quietStat } from "../ingest/stamp.ts";
import { type Cache, DERIVED, HEAD } from "./cache.ts";
import type { WorkspaceContext } from "./rescan.ts";

/** Comparing the tree with an index takes a few milliseconds. */
const MOST_RELATIVES = 8;

export interface Relative {
  readonly folder: string;
  /** Its root's path from the top of its work tree. */
  readonly prefix: string;
}

/** The marker of a workspace of one root in a repository: a name for the repository, and the root's path in it. */
export function markerOf({ host, roots, options }: WorkspaceContext): { name: string; prefix: string } | undefined {
  const git = roots.length === 1 ? findGitFolder(host, roots[0].path) : undefined;
  if (!git) return undefined;
  const common = host.reader.realPath(git.common) ?? git.common;
  return { name: `repository-${fnv1a64(`${common}\0${options.encoding}`)}`, prefix: inside(git.top, roots[0].path)! };
}

/** Stands for what the roots have checked out: a branch, or a commit. */
export function branchOf({ host, roots }: WorkspaceContext): string {
  const heads = roots.flatMap(({ path }) => findGitFolder(host, path) ?? []).map(({ own }) => join(own, "HEAD"));
  return hex32(heads.reduce((all, head) => all ^ hashAt(host.reader, head, quietStat(host.reader, head)), 0));
}

/** The other caches in `homes` of the same repository or the same roots, the latest updated first. */
export function relativesOf(context: WorkspaceContext, homes: readonly string[], own: string): Relative[] {
  const { reader } = context.host;
  const marker = markerOf(context);
  const relative = (folder: string) => {
    const marked = marker && quietStat(reader, join(folder, marker.name)) && reader.read(join(folder, marker.name));
    if (folder === own || !(marked || basename(folder) === basename(own))) return [];
    const updated = quietStat(reader, join(folder, HEAD))?.mtime ?? 0;
    return { folder, prefix: marked ? new TextDecoder().decode(marked) : marker?.prefix ?? "", updated };
  };
  return homes.flatMap((home) => {
    try {
      return (reader.list(home) ?? []).flatMap(({ name }) => relative(join(home, name)));
    } catch {
      // A home that cannot be written may not be readable either.
      return [];
    }
  }).sort((a, b) => b.updated - a.updated).slice(0, MOST_RELATIVES);
}

/** Makes a cache's folder, with the history and other derived files of its relatives. Each file checks its own key. */
export function createCache(context: WorkspaceContext, homes: readonly string[], cache: Cache): void {
  const { host: { reader }, roots } = context;
  if (reader.stat(cache.folder)) return;
  cache.writeText("roots", roots.map((root) => `${root.path}\n`).join(""));
  const marker = markerOf(context);
  if (marker) cache.writeText(marker.name, marker.prefix);
  const shared = new Set<string>();
  for (const { folder, prefix } of relativesOf(context, homes, cache.folder)) {
    for (const { name } of prefix === (marker?.prefix ?? "") && reader.list(folder) || []) {
      if (name.startsWith(DERIVED) && !shared.has(name) && cache.share(join(folder, name), name)) shared.add(name);
    }
  }
}
