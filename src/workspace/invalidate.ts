// Which files an update must resolve again: those that looked up a key whose interface hash has changed.

import { Unit } from "../facts/unit.ts";
import { changedKeys, changedSettings } from "../graph/resolve/interface_hash.ts";
import { NameCounts } from "../graph/resolve/name_counts.ts";
import { activeAmong } from "../graph/wiring/active.ts";
import { lookupsOf } from "../store/carry.ts";
import type { FileRecord } from "../store/layout.ts";
import { whole } from "../store/sections.ts";
import type { View } from "../store/view.ts";

/** A file of the next index. */
export interface Planned {
  readonly path: string;
  /** Its number in the last index, or -1. */
  readonly old: number;
  /** Its facts, when they are new. */
  readonly fresh: FileRecord | undefined;
  relink: boolean;
}

const unitOf = (fresh: FileRecord) => new Unit({ ...fresh, number: -1, firstSymbol: 0 }, fresh.outline);

/** The lookup keys whose interface hash differs in the next index. */
function keysChanged(last: View, files: readonly Planned[]): Set<number> {
  const keys = new Set<number>();
  const counts = new NameCounts(last);
  const compare = (old: number, fresh: FileRecord | undefined) => {
    const [before, after] = [old < 0 ? undefined : last.unit(old), fresh && unitOf(fresh)];
    changedKeys(before, after, counts, keys);
    changedSettings((before ?? after)!.path, before && last.part(old, "settings"), fresh?.settings, keys);
    if (before) counts.count(before, -1);
    if (after) counts.count(after, 1);
  };
  const kept = new Uint8Array(last.fileCount);
  for (const { old, fresh } of files) {
    if (old >= 0) kept[old] = 1;
    if (fresh) compare(old, fresh);
  }
  kept.forEach((stays, old) => stays || compare(old, undefined));
  counts.addCrossedLimits(keys);
  return keys;
}

/** Whether a framework comes into use or goes out of it, which can change how any file is resolved. */
function frameworksChanged(last: View, files: readonly Planned[]): boolean {
  const kept = new Set(files.flatMap(({ old, fresh }) => fresh ? [] : old));
  const added = new Set(files.flatMap(({ fresh }) => fresh ? [...unitOf(fresh).keys] : []));
  const before = activeAmong((key) => last.filesWithKey(key).length > 0);
  const after = activeAmong((key) => added.has(key) || last.filesWithKey(key).some((file) => kept.has(file)));
  return before.length !== after.length || before.some((entry) => !after.includes(entry));
}

/** Marks the files whose resolution looked up a changed key. */
export function markDependents(last: View, files: readonly Planned[]): void {
  if (frameworksChanged(last, files)) return files.forEach((file) => file.relink = true);
  const keys = keysChanged(last, files);
  if (keys.size === 0) return;
  // Every file's are needed, and one read costs less than a read of each page.
  whole(last.overlay.base.section("lookups"));
  // Most lookups miss this filter, which is cheaper to ask than the set.
  const filter = new Uint8Array(1 << 16);
  for (const key of keys) filter[key & 0xffff] = 1;
  for (const file of files) {
    if (file.relink) continue;
    const lookups = lookupsOf(last, file.old);
    for (let i = 0; i < lookups.length && !file.relink; i++) {
      file.relink = filter[lookups[i] & 0xffff] === 1 && keys.has(lookups[i]);
    }
  }
}
