// Incremental update: makes the next index from the last one and the files that changed. The work is proportional to
// what an edit invalidates, and the result reads exactly as a cold build would.

import { messageOf, Refusal } from "../base/refusal.ts";
import { decode } from "../base/text.ts";
import { NameCounts } from "../graph/resolve/name_counts.ts";
import { ANY_FILE, fileKey } from "../graph/resolve/keys.ts";
import { openLinker } from "../graph/linker.ts";
import { changedKeys } from "../graph/resolve/interface_hash.ts";
import { R, Unit } from "../facts/unit.ts";
import { addEdges, buildDefinitions } from "../store/build_segment.ts";
import { linkedOf, lookupsOf, recordOf } from "../store/carry.ts";
import { classify } from "../store/classify.ts";
import { F, type FileRecord, type Linked } from "../store/layout.ts";
import { GONE, Overlay } from "../store/overlay.ts";
import { Damaged } from "../store/sections.ts";
import { Segment } from "../store/segment.ts";
import { View } from "../store/view.ts";
import { locationOf, splitPath } from "./roots.ts";
import type { Rescan, WorkspaceContext } from "./rescan.ts";
import { activeAmong } from "../graph/wiring/active.ts";
import { joinWiring } from "../graph/wiring/join.ts";
import { addJoined } from "../store/joined.ts";
import type { FileWiring } from "../store/wiring.ts";

/** Every edit rewrites the delta, so past this share of the source it is compacted into a new base. */
const DELTA_SHARE = 0.1;
const DELTA_FLOOR_BYTES = 300_000;

/** A file of the next index. */
interface Planned {
  readonly path: string;
  /** Its number in the last index, or -1. */
  readonly old: number;
  /** Its facts, when they are new. */
  readonly fresh: FileRecord | undefined;
  relink: boolean;
}

function plan(context: WorkspaceContext, last: View | undefined, { indexed, fresh }: Rescan): Planned[] {
  let cursor = 0;
  return indexed.map((path) => {
    while (last && cursor < last.fileCount && last.pathOf(cursor) < path) cursor++;
    const old = last && cursor < last.fileCount && last.pathOf(cursor) === path ? cursor : -1;
    const facts = fresh.get(path);
    const record = facts && { ...facts, path, flags: classify(splitPath(context.roots, path)[1], facts) };
    return { path, old, fresh: record, relink: record !== undefined };
  });
}

/** The lookup keys whose interface hash differs in the next index. */
function keysChanged(last: View, files: readonly Planned[]): Set<number> {
  const keys = new Set<number>();
  const counts = new NameCounts(last);
  const compare = (before: Unit | undefined, after: Unit | undefined) => {
    changedKeys(before, after, counts, keys);
    if (before) counts.count(before, -1);
    if (after) counts.count(after, 1);
  };
  const kept = new Uint8Array(last.fileCount);
  for (const { old, fresh } of files) {
    if (old >= 0) kept[old] = 1;
    if (!fresh) continue;
    if (old >= 0 && last.overlay.fileWord(old, F.manifestHash) !== fresh.manifestHash) {
      keys.add(fileKey("text", fresh.path)).add(ANY_FILE);
    }
    compare(old < 0 ? undefined : last.unit(old), new Unit({ ...fresh, number: -1, firstSymbol: 0 }, fresh.outline));
  }
  kept.forEach((stays, old) => stays || compare(last.unit(old), undefined));
  counts.addChangedBands(keys);
  return keys;
}

/** Whether a framework comes into use or goes out of it, which can change how any file is resolved. */
function frameworksChanged(last: View, files: readonly Planned[]): boolean {
  const kept = new Set(files.flatMap(({ old, fresh }) => fresh ? [] : old));
  const added = new Set(
    files.flatMap(({ fresh }) =>
      fresh ? [...new Unit({ ...fresh, number: -1, firstSymbol: 0 }, fresh.outline).keys] : []
    ),
  );
  const before = activeAmong((key) => last.filesWithKey(key).length > 0);
  const after = activeAmong((key) => added.has(key) || last.filesWithKey(key).some((file) => kept.has(file)));
  return before.length !== after.length || before.some((entry) => !after.includes(entry));
}

/** Invalidates the files whose resolution looked up a changed key. */
function markDependents(last: View, files: readonly Planned[]): void {
  if (frameworksChanged(last, files)) return files.forEach((file) => file.relink = true);
  const keys = keysChanged(last, files);
  if (keys.size === 0) return;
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

/** Each symbol's number in the next index, found by its id where its file changed. */
function successorsOf(last: View, next: View, files: readonly Planned[]): Int32Array {
  const successors = new Int32Array(last.symbolCount).fill(GONE);
  files.forEach(({ old, fresh }, file) => {
    if (old < 0) return;
    const from = last.overlay.firstSymbols[old];
    const to = next.overlay.firstSymbols[file];
    if (!fresh) {
      for (let i = last.overlay.firstSymbols[old + 1] - from - 1; i >= 0; i--) successors[from + i] = to + i;
      return;
    }
    const places = new Map(next.unit(file).defs().map((def) => [def.localId, to + def.index]));
    for (const def of last.unit(old).defs()) successors[from + def.index] = places.get(def.localId) ?? GONE;
  });
  return successors;
}

/** Where the symbols of the base files that the next delta replaces have gone. */
function movesOf(last: Overlay, order: Int32Array, successors: Int32Array): Int32Array {
  const { base } = last;
  const provided = new Uint8Array(base.fileCount);
  for (const place of order) if (place >= 0) provided[place] = 1;
  const moves: number[] = [];
  for (let file = 0; file < base.fileCount; file++) {
    if (provided[file]) continue;
    for (let symbol = base.firstSymbol(file); symbol < base.firstSymbol(file + 1); symbol++) {
      const now = successors[last.target(base, symbol)];
      if (now >= 0) moves.push(symbol, now);
    }
  }
  return Int32Array.from(moves);
}

/** The wiring of each file of the next index that has any: new where it was resolved, and renumbered elsewhere. */
function wiringsOf(
  last: View | undefined,
  files: readonly Planned[],
  linked: ReadonlyMap<number, Linked>,
  successors: Int32Array,
): Map<number, FileWiring> {
  const kept = last?.join?.wirings();
  const wirings = new Map<number, FileWiring>();
  files.forEach(({ old, relink }, file) => {
    const wiring = relink ? linked.get(file)!.wiring : kept?.get(old);
    if (!wiring) return;
    const symbols = relink ? wiring.symbols : wiring.symbols.map((symbol) => successors[symbol]);
    if (symbols.includes(GONE)) throw new Damaged("a framework's edge outlived its target");
    wirings.set(file, { ...wiring, symbols });
  });
  return wirings;
}

/** The next index. It shares the last one's base unless too much has changed. */
export async function update(context: WorkspaceContext, last: View | undefined, changes: Rescan): Promise<View> {
  const files = plan(context, last, changes);
  changes.fresh.clear();
  if (last) markDependents(last, files);
  const inDelta = (file: Planned) => file.relink || last!.overlay.order[file.old] < 0;
  const bytesOf = (some: readonly Planned[]) =>
    some.reduce((sum, file) => sum + (file.fresh?.bytes ?? last!.overlay.fileWord(file.old, F.bytes)), 0);
  const rebase = !last || files.length < last.overlay.base.fileCount / 2 ||
    bytesOf(files.filter(inDelta)) > Math.max(DELTA_FLOOR_BYTES, bytesOf(files) * DELTA_SHARE);
  const written = [...files.keys()].filter((file) => rebase || inDelta(files[file]));

  const sections = buildDefinitions(written.map((file) => files[file].fresh ?? recordOf(last!, files[file].old)));
  const segment = new Segment(sections);
  const order = Int32Array.from(files, ({ old }) => last?.overlay.order[old] ?? 0);
  written.forEach((file, own) => order[file] = ~own);
  const overlay = (moves: Int32Array) =>
    rebase ? new Overlay(segment) : new Overlay(last!.overlay.base, { segment, order, moves });

  const unlinked = new View(overlay(new Int32Array(0)), changes.scan);
  const successors = last ? successorsOf(last, unlinked, files) : new Int32Array(0);
  const read = (path: string) =>
    decode(context.host.reader.read(locationOf(context.roots, path)) ?? new Uint8Array(), context.options.encoding)
      ?.text;
  const link = await openLinker(unlinked, written.filter((file) => files[file].relink), read);
  const linkSafely = (file: number): Linked => {
    try {
      return link(file);
    } catch (error) {
      if (error instanceof Damaged || error instanceof Refusal) throw error;
      // A failure in one file must not fail the whole index. Its references count as unresolved, and any later change
      // to it tries again.
      context.notice(`${files[file].path} has no edges: resolving it failed (${messageOf(error)})`);
      const unresolved = unlinked.part(file, "references").length / R.width;
      return {
        links: new Int32Array(0),
        lookups: new Int32Array(0),
        open: unlinked.part(file, "mentions"),
        ambiguous: 0,
        unresolved,
      };
    }
  };
  const linked = new Map(
    written.map((file) => [file, files[file].relink ? linkSafely(file) : linkedOf(last!, files[file].old, successors)]),
  );
  addEdges(sections, [...linked.values()]);
  const next = overlay(rebase ? new Int32Array(0) : movesOf(last!.overlay, order, successors));
  const wirings = wiringsOf(last, files, linked, successors);
  if (wirings.size > 0) addJoined(sections, wirings, joinWiring(new View(next, changes.scan), wirings));
  return new View(next, changes.scan);
}
