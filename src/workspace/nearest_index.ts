// Chooses the stored index that an update starts from, and takes facts by content from the others. A new worktree or a
// branch that was seen before then costs only what no index has.

import { remember } from "../base/collections.ts";
import { inside, join } from "../base/path.ts";
import type { Reader } from "../host/host.ts";
import type { Facts, Job } from "../ingest/outcome.ts";
import { hashAt, quietStat } from "../ingest/stamp.ts";
import { recordOf } from "../store/carry.ts";
import type { IndexedFile } from "../store/index.ts";
import type { View } from "../store/view.ts";

/** What a file that differs costs beyond its size, in bytes of source: others may have to be resolved again. */
const FILE_BYTES = 10_000;

/** The indexes that could help, each with the path of its root within the repository. */
export interface Candidates {
  readonly prefix: string;
  readonly others: readonly { readonly view: View; readonly prefix: string }[];
}

export interface Start {
  /** The index that differs least from the tree. */
  readonly view: View | undefined;
  /** The facts of the files that it lacks and another index has. */
  readonly borrowed: Map<string, Facts>;
  /** The files that no index has. */
  readonly unknown: Set<string>;
}

/** `paths` are the files of the tree. `current` has the content of all but those in `jobs`. */
export function nearestIndex(
  reader: Reader,
  current: View | undefined,
  paths: readonly string[],
  jobs: readonly Job[],
  { prefix, others }: Candidates,
): Start {
  const changed = new Map(jobs.map((job) => [job.path, job]));
  const hashes = new Map<string, number>();
  const holds = (file: IndexedFile | undefined, path: string): file is IndexedFile => {
    const job = changed.get(path);
    if (!file || !job) return file !== undefined && file.hash === current!.fileAt(path)!.hash;
    return file.bytes === job.size &&
      file.hash === remember(hashes, path, () => hashAt(reader, job.location, quietStat(reader, job.location)));
  };
  const differing = (view: View | undefined) =>
    view === current ? [...changed.keys()] : paths.filter((path) => !holds(view!.fileAt(path), path));
  const sizeOf = (path: string) => changed.get(path)?.size ?? current!.fileAt(path)!.bytes;
  // With no file removed, an index is nearer only if it has one of the changed ones. That spares comparing the rest.
  const mayBeNearer = (view: View) =>
    paths.length - jobs.filter(({ path }) => !current?.fileAt(path)).length !== current?.fileCount ||
    jobs.some(({ path }) => holds(view.fileAt(path), path));
  const rivals = others.filter((other) => other.prefix === prefix).map(({ view }) => view).filter(mayBeNearer);
  const starts = [current, ...rivals].map((view) => {
    const lacked = differing(view);
    const kept = paths.length - lacked.filter((path) => !view?.fileAt(path)).length;
    const removed = (view?.fileCount ?? 0) - kept;
    return { view, lacked, cost: lacked.reduce((sum, path) => sum + sizeOf(path) + FILE_BYTES, removed * FILE_BYTES) };
  });
  const { view, lacked } = starts.reduce((best, start) => start.cost < best.cost ? start : best);

  const lenders = current ? [{ view: current, prefix }, ...others] : others;
  const start: Start = { view, borrowed: new Map(), unknown: new Set() };
  for (const path of lacked) {
    for (const lender of lenders) {
      const theirs = inside(lender.prefix, join(prefix, path));
      const file = theirs === undefined ? undefined : lender.view.fileAt(theirs);
      if (!holds(file, path)) continue;
      start.borrowed.set(path, recordOf(lender.view, file.number));
      break;
    }
    if (!start.borrowed.has(path)) start.unknown.add(path);
  }
  return start;
}
