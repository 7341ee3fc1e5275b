// Incremental update: makes the next index from the last one and the files that changed. The work is proportional to
// what an edit invalidates, and the result reads exactly as a cold build would.

import { joinWiring } from "../graph/wiring/join.ts";
import { pacer } from "../host/workers.ts";
import { addEdges, addPostings, buildDefinitions } from "../store/build_segment.ts";
import { addLaterLookups, isLinkedAs, linkedOf, recordOf } from "../store/carry.ts";
import { classify } from "../store/classify.ts";
import { addJoined } from "../store/joined.ts";
import { F } from "../store/layout.ts";
import { Overlay } from "../store/overlay.ts";
import type { Section } from "../store/sections.ts";
import { Segment } from "../store/segment.ts";
import { View } from "../store/view.ts";
import { markDependents, type Planned } from "./invalidate.ts";
import { linkAll } from "./link_pool.ts";
import { movesOf, successorsOf, wiringsOf } from "./renumber.ts";
import { type Rescan, threadsOf, type WorkspaceContext } from "./rescan.ts";
import { splitPath } from "./roots.ts";
import type { RequestOptions } from "./workspace.ts";

/** Every edit rewrites the delta, so past this share of the source it is compacted into a new base. */
const DELTA_SHARE = 0.1;
const DELTA_FLOOR_BYTES = 300_000;

/** The tree as it is, and the facts of the files that the last index lacks. */
type Changes = Pick<Rescan, "scan" | "fresh" | "indexed"> & Partial<Rescan>;

function plan(context: WorkspaceContext, last: View | undefined, { indexed, fresh }: Changes): Planned[] {
  let cursor = 0;
  return indexed.map((path) => {
    while (last && cursor < last.fileCount && last.pathOf(cursor) < path) cursor++;
    const old = last && cursor < last.fileCount && last.pathOf(cursor) === path ? cursor : -1;
    const facts = fresh.get(path);
    const record = facts && { ...facts, path, flags: classify(splitPath(context.roots, path)[1], facts) };
    return { path, old, fresh: record, relink: record !== undefined };
  });
}

/** The segment that an update writes, before it has edges. */
interface Draft {
  /** The files that it holds. */
  readonly written: readonly number[];
  readonly sections: Map<string, Section>;
  /** Undefined when it is a new base. */
  readonly order: Int32Array | undefined;
  overlay(moves?: Int32Array): Overlay;
}

/** A delta of the `changed` files and those in the last delta, or a new base if those are too many. */
function draft(last: View | undefined, files: readonly Planned[], changed: (file: number) => boolean): Draft {
  const all = [...files.keys()];
  const inDelta = all.filter((file) => changed(file) || last!.overlay.order[files[file].old] < 0);
  const bytesOf = (some: readonly number[]) =>
    some.reduce((sum, file) => sum + (files[file].fresh?.bytes ?? last!.overlay.fileWord(files[file].old, F.bytes)), 0);
  const rebase = !last || files.length < last.overlay.base.fileCount / 2 ||
    bytesOf(inDelta) > Math.max(DELTA_FLOOR_BYTES, bytesOf(all) * DELTA_SHARE);
  const written = rebase ? all : inDelta;
  const sections = buildDefinitions(written.map((file) => files[file].fresh ?? recordOf(last!, files[file].old)));
  const segment = new Segment(sections);
  if (rebase) return { written, sections, order: undefined, overlay: () => new Overlay(segment) };
  const order = Int32Array.from(files, ({ old }) => last.overlay.order[old] ?? 0);
  written.forEach((file, own) => order[file] = ~own);
  const overlay = (moves: Int32Array = new Int32Array(0)) => new Overlay(last.overlay.base, { segment, order, moves });
  return { written, sections, order, overlay };
}

/** The next index. It shares the last one's base unless too much has changed. */
export async function update(
  context: WorkspaceContext,
  last: View | undefined,
  changes: Changes,
  request: RequestOptions = {},
): Promise<View> {
  const pause = pacer(request.signal);
  const files = plan(context, last, changes);
  changes.fresh.clear();
  if (last) markDependents(last, files);
  await pause();
  const first = draft(last, files, (file) => files[file].fresh !== undefined);
  await pause();
  const successors = last ? successorsOf(last, new View(first.overlay(), changes.scan), files) : new Int32Array(0);
  const relinked = [...files.keys()].filter((file) => files[file].relink);
  const { parsed = 0, beside } = changes;
  const linked = await linkAll(context, new View(first.overlay(), changes.scan), relinked, {
    spare: threadsOf(context) - 1,
    beside,
    signal: request.signal,
    onProgress: (done) => request.onProgress?.(parsed + done, parsed + relinked.length, "resolving"),
  });

  // Early cutoff: a file of the base that resolves as it did before stays there.
  const moved = new Set(
    relinked.filter((file) =>
      first.order && first.order[file] >= 0 && !isLinkedAs(last!, files[file].old, successors, linked.get(file)!)
    ),
  );
  const { written, sections, order, overlay } = moved.size === 0
    ? first
    : draft(last, files, (file) => files[file].fresh !== undefined || moved.has(file));
  await pause();
  addEdges(sections, written.map((file) => linked.get(file) ?? linkedOf(last!, files[file].old, successors)));
  await pause();
  addPostings(sections);
  if (order) addLaterLookups(sections, last!.overlay, order, linked);
  await pause();
  const next = overlay(order && movesOf(last!.overlay, order, successors));
  const wirings = wiringsOf(last, files, linked, successors);
  if (wirings.size > 0) addJoined(sections, wirings, joinWiring(new View(next, changes.scan), wirings));
  await pause();
  return new View(next, changes.scan);
}
