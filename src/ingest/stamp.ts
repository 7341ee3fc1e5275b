// Stamps: the stat data that shows, without reading it, that a file or folder is unchanged.

import { hashContent } from "../base/hash.ts";
import type { Entry, Reader, Stat } from "../host/host.ts";

/** Size, mtime, ctime and inode, then one number that the caller may use. */
export const STAMP_WIDTH = 5;
export const STAMP_NOTE = 4;

/** Deno gives ctime in whole seconds, so what changed this recently could change again unseen. In milliseconds. */
const SETTLING = 2000;
const UNTRUSTED = -1;
const ABSENT = { size: -1, mtime: 0, ctime: 0, inode: 0 };

/** The stamp of a stat taken after `now`. */
export function stampOf(stat: Stat | undefined, now: number, note: number): number[] {
  const { size, mtime, ctime, inode } = stat ?? ABSENT;
  return [size, mtime, ctime, now - (ctime || mtime) < SETTLING ? UNTRUSTED : inode, note];
}

/** A stamp that never matches. */
export function distrust(stamp: number[]): number[] {
  return stamp.with(3, UNTRUSTED);
}

export function stampMatches(stamps: Float64Array, row: number, stat: Stat | undefined): boolean {
  const { size, mtime, ctime, inode } = stat ?? ABSENT;
  const at = row * STAMP_WIDTH;
  return stamps[at] === size && stamps[at + 1] === mtime && stamps[at + 2] === ctime && stamps[at + 3] === inode;
}

/** A stat that treats a permission error as a missing file. */
export function quietStat(reader: Reader, location: string): Stat | undefined {
  try {
    return reader.stat(location);
  } catch {
    return undefined;
  }
}

export function hashListing(entries: readonly Entry[]): number {
  return hashContent(new TextEncoder().encode(entries.map(({ name, kind }) => `${name}/${kind}`).sort().join("/")));
}

/** A hash of what a file or folder holds; 0 for anything else, or when it cannot be read. */
export function hashAt(reader: Reader, location: string, stat: Stat | undefined): number {
  try {
    if (stat?.kind === "folder") return hashListing(reader.list(location) ?? []);
    return stat?.kind === "file" ? hashContent(reader.read(location) ?? new Uint8Array()) : 0;
  } catch {
    return 0;
  }
}
