// Holds the user's cache under a size cap, by removing the workspaces that were updated longest ago.

import { dirname, join } from "../base/path.ts";
import type { Host } from "../host/host.ts";

const DEFAULT_CAP_MB = 2048;

/** Never removes `kept`, the folder that was just written, nor anything that is not a workspace's folder. */
export function evict({ reader, writer, env }: Host, kept: string): void {
  const asked = Number(env("RIPWIRE_CACHE_MAX_MB"));
  const cap = (asked > 0 ? asked : DEFAULT_CAP_MB) * 2 ** 20;
  const home = dirname(kept);
  // Worktrees share files by hard links, each of which counts for its part.
  const folders = (reader.list(home) ?? []).filter(({ name, kind }) => kind === "folder" && /^[\da-f]{16}$/.test(name))
    .map(({ name }) => join(home, name))
    .filter((folder) => reader.stat(join(folder, "roots")))
    .map((folder) => {
      const stats = (reader.list(folder) ?? []).flatMap(({ name }) => reader.stat(join(folder, name)) ?? []);
      const bytes = stats.reduce((sum, stat) => sum + stat.size / stat.links, 0);
      return { folder, bytes, updated: Math.max(...stats.map((stat) => stat.mtime)) };
    });
  let total = folders.reduce((sum, { bytes }) => sum + bytes, 0);
  for (const { folder, bytes } of folders.sort((a, b) => a.updated - b.updated)) {
    if (total <= cap) return;
    if (folder === kept) continue;
    writer.remove(folder);
    total -= bytes;
  }
}
