// Where caches are kept: in the user's cache folder, or in a private temporary one when that cannot be written.

import { fnv1a64 } from "../base/hash.ts";
import { isAbsolute, join, resolve, slashed } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import type { Host, Stat } from "../host/host.ts";
import { namedGitFolder } from "../ingest/git_folder.ts";
import type { Root, WorkspaceOptions } from "./workspace.ts";

/** The folder that holds every workspace's cache, by the conventions of the system. */
export function cacheHome(host: Host): string | undefined {
  const variable = (name: string) => slashed(host.env(name) ?? "", host.windows);
  if (variable("RIPWIRE_CACHE_DIR")) return resolve(host.cwd(), variable("RIPWIRE_CACHE_DIR"));
  const home = variable("HOME") && join(variable("HOME"), ".cache");
  const folder = [variable("XDG_CACHE_HOME"), host.windows ? variable("LOCALAPPDATA") : "", home].find(isAbsolute);
  return folder && join(folder, "ripwire");
}

/** What stands in for a cache home. It is named after that, so each user has another. */
export function temporaryHome(host: Host, home: string): string {
  const folder = slashed(host.env(host.windows ? "TEMP" : "TMPDIR") ?? "", host.windows);
  return join(isAbsolute(folder) ? folder : "/tmp", `ripwire-${fnv1a64(home)}`);
}

/** The name of a workspace's folder in the cache. */
export function cacheName(host: Host, roots: readonly Root[], { exclude = [], encoding }: WorkspaceOptions): string {
  const places = roots.map(({ path }) => [path, namedGitFolder(host, path)]);
  return fnv1a64(JSON.stringify([places, exclude, encoding]));
}

/** The stat of a new file in a folder. Throws when there can be none: a sandbox's rules show in no mode bits. */
export function probe({ reader, writer }: Host, folder: string): Stat | undefined {
  const path = join(folder, `probe-${Math.random().toString(36).slice(2)}.tmp`);
  writer.write(path, new Uint8Array(), { disposable: true });
  const stat = reader.stat(path);
  writer.remove(path);
  return stat;
}

/** Makes a temporary home. Anyone could have made it first, so it is refused unless it is this user's alone. */
export function claimHome(host: Host, home: string): void {
  const isClosed = ({ kind, mode }: Stat) => kind === "folder" && (host.windows || (mode & 0o077) === 0);
  const before = host.reader.stat(home);
  const own = (!before || isClosed(before)) && probe(host, home);
  const stat = host.reader.stat(home);
  if (!own || !stat || !isClosed(stat) || stat.owner !== own.owner) {
    throw new Refusal("denied", `${home} is not a private folder of this user`);
  }
}
