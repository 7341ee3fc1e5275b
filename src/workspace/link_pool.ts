// Resolves an update's files on this thread, and on further ones when that proves to take long.

import { pacer, startThread, startWatchdog, type Thread, yieldToEvents } from "../host/workers.ts";
import type { Linked } from "../store/layout.ts";
import { partsOf } from "../store/portable.ts";
import type { View } from "../store/view.ts";
import { type LinkedFile, linkerFor, type LinkJob, take } from "./link_share.ts";
import type { WorkspaceContext } from "./rescan.ts";
import type { ThreadJob } from "./worker.ts";

/** How often the time that is left is estimated, in milliseconds. Languages differ tenfold, so it is measured. */
const PERIOD = 400;
/** In its first periods V8 has yet to optimize the resolver, so the time that is left seems up to this many times longer. */
const WARM_UP = 5;
/**
 * A thread compiles the resolver and answers the interface queries for itself, so it must have this many periods of work.
 * It needs less where another core is free to do the compiling.
 */
const PERIODS_A_THREAD = { crowded: 8, roomy: 2 } as const;
/** In milliseconds. After that its files are resolved here. */
const PATIENCE = 3_600_000;

export interface LinkOptions {
  /** How many threads may work beside this one. */
  readonly spare: number;
  /** Other work, which has one of their cores until it ends. */
  readonly beside?: Promise<unknown>;
  readonly signal?: AbortSignal;
  readonly onProgress: (done: number) => void;
}

function threadsFor(periods: number, spare: number): number {
  const roomy = Math.min(Math.floor((spare - 1) / 2), Math.floor(periods / PERIODS_A_THREAD.roomy));
  return Math.max(roomy, Math.min(spare, Math.floor(periods / PERIODS_A_THREAD.crowded)));
}

/** The links of some files of a view, by file. */
export async function linkAll(
  { host, roots, options: { encoding }, notice }: WorkspaceContext,
  view: View,
  files: readonly number[],
  { spare, beside, signal, onProgress }: LinkOptions,
): Promise<Map<number, Linked>> {
  const job: LinkJob = { files, taken: new Int32Array(new SharedArrayBuffer(files.length * 4)), roots, encoding };
  const link = await linkerFor(job, view, host.reader);
  const pause = pacer(signal);
  const threads: Thread<ThreadJob, LinkedFile[]>[] = [];
  const shares: Promise<LinkedFile[]>[] = [];
  const done = new Map<number, LinkedFile>();
  let free = beside ? spare - 1 : spare;
  beside?.then(() => free++, () => {});
  const stopAll = () => threads.forEach((thread) => thread.stop());
  signal?.addEventListener("abort", stopAll);
  try {
    let isDue = startWatchdog(PERIOD);
    let [periods, before, byOthers] = [0, 0, 0];
    for (const file of take(job, 0)) {
      await pause();
      done.set(file, link(file));
      onProgress(done.size + byOthers);
      if (!isDue()) continue;
      // A thread that was started meanwhile gives its memory back only once its reply is read.
      await yieldToEvents();
      const left = job.taken.reduce((sum, taken) => sum + 1 - taken, 0);
      const wanted = threadsFor(left / (done.size - before) * Math.min(1, ++periods / WARM_UP), free);
      while (threads.length < wanted) {
        const thread = startThread<ThreadJob, LinkedFile[]>("workspace");
        threads.push(thread);
        shares.push(thread.ask({ ...job, index: partsOf(view.overlay) }, PATIENCE).catch(() => []));
      }
      [isDue, before, byOthers] = [startWatchdog(PERIOD), done.size, files.length - left - done.size];
    }
    // A thread that has only just started is not waited for.
    for (const share of done.size < files.length ? shares : []) for (const one of await share) done.set(one.file, one);
  } finally {
    signal?.removeEventListener("abort", stopAll);
    stopAll();
  }
  const linked = new Map<number, Linked>();
  for (const file of files) {
    await pause();
    // What a thread failed to answer is done again here, where its error can be reported.
    const { linked: own, failure } = done.get(file) ?? link(file);
    if (failure) notice(`${view.pathOf(file)} has no edges: resolving it failed (${failure})`);
    linked.set(file, own);
  }
  if (threads.length > 0) onProgress(files.length);
  return linked;
}
