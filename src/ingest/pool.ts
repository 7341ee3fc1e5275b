// Spreads files over parser threads, largest first. A file that kills or hangs its thread is reported, and the rest go on.

import { messageOf, Refusal } from "../base/refusal.ts";
import type { Reader } from "../host/host.ts";
import { startThread, type Thread } from "../host/workers.ts";
import type { Job, Outcome } from "./outcome.ts";
import type { WorkerReply } from "./worker.ts";

/** Below this many bytes, starting a thread costs more than it saves. */
const INLINE_BYTES = 300_000;
/** A thread idles between batches, so they are few; enough of them still let the threads finish together. */
const BATCHES_A_THREAD = 16;
const MOST_BATCH_BYTES = 600_000;
/** What opening a file costs, in bytes of parsing. */
const FILE_BYTES = 1000;
/** How long a batch may take, in milliseconds: far beyond any real file on a busy machine. */
const PATIENCE = 120_000;

export interface PoolOptions {
  workers: number;
  onProgress?: (done: number, total: number) => void;
  signal?: AbortSignal;
  startThread?: () => Thread<readonly Job[], WorkerReply>;
}

/** Batches, the smallest files first, so that taking from the end takes the largest. */
function batchesOf(jobs: readonly Job[], threads: number): Job[][] {
  const total = jobs.reduce((sum, job) => sum + job.size + FILE_BYTES, 0);
  const most = Math.min(MOST_BATCH_BYTES, total / threads / BATCHES_A_THREAD);
  const batches: Job[][] = [];
  let bytes = Infinity;
  for (const job of jobs.toSorted((a, b) => a.size - b.size)) {
    if (bytes + job.size > most) {
      batches.push([]);
      bytes = 0;
    }
    batches.at(-1)!.push(job);
    bytes += job.size + FILE_BYTES;
  }
  return batches;
}

function checkCancelled(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new Refusal("failed", "indexing was cancelled");
}

async function inThreads(
  jobs: readonly Job[],
  options: PoolOptions,
  done: (job: Job, outcome: Outcome) => void,
): Promise<void> {
  const queue = batchesOf(jobs, options.workers);
  const start = options.startThread ?? (() => startThread<readonly Job[], WorkerReply>("ingest"));
  const threads = Array.from({ length: Math.max(1, Math.min(options.workers, queue.length)) }, start);
  const stopAll = () => {
    queue.length = 0;
    for (const thread of threads) thread.stop();
  };
  let over = false;
  async function work(slot: number): Promise<void> {
    for (let batch = queue.pop(); batch; batch = queue.pop()) {
      const reply = await threads[slot].ask(batch, PATIENCE).catch((error) => ({ died: messageOf(error) }));
      checkCancelled(options.signal);
      if (over) return;
      if (typeof reply === "string") throw new Refusal("unavailable", reply);
      let outcomes: Outcome[] = [];
      if (Array.isArray(reply)) outcomes = reply;
      else if (batch.length === 1) outcomes = [{ skipped: "crashed", cause: reply.died }];
      outcomes.forEach((outcome, i) => done(batch[i], outcome));
      // The rest go alone, so that a second death names its file.
      queue.push(...batch.slice(outcomes.length).map((job) => [job]));
      const last = outcomes.at(-1);
      if (!last || ("skipped" in last && last.skipped === "crashed")) {
        threads[slot].stop();
        threads[slot] = start();
      }
    }
  }
  options.signal?.addEventListener("abort", stopAll);
  try {
    await Promise.all(threads.map((_, slot) => work(slot)));
  } finally {
    over = true;
    options.signal?.removeEventListener("abort", stopAll);
    stopAll();
  }
}

/** The outcome of each job, by path. */
export async function ingestAll(
  reader: Reader,
  jobs: readonly Job[],
  options: PoolOptions,
): Promise<Map<string, Outcome>> {
  const outcomes = new Map<string, Outcome>();
  const done = (job: Job, outcome: Outcome) => {
    outcomes.set(job.path, outcome);
    options.onProgress?.(outcomes.size, jobs.length);
  };
  checkCancelled(options.signal);
  const bytes = jobs.reduce((sum, job) => sum + job.size, 0);
  if (options.startThread || (bytes > INLINE_BYTES && jobs.length > 1)) await inThreads(jobs, options, done);
  else if (jobs.length > 0) {
    const { ingestFile } = await import("./ingest_file.ts");
    for (const job of jobs) done(job, await ingestFile(reader, job));
  }
  return outcomes;
}
