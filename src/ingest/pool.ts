// Spreads files over parser threads. A file that kills or hangs its thread is reported, and the rest go
// on.

import { messageOf, Refusal } from "../base/refusal.ts";
import type { Reader } from "../host/host.ts";
import { checkCancelled, startThread, type Thread } from "../host/workers.ts";
import { languageOfPath } from "../languages/registry.ts";
import { isCrash, type Job, type Outcome } from "./outcome.ts";
import type { WorkerReply } from "./worker.ts";

/** Below this many bytes, starting a thread costs more than it saves. */
const INLINE_BYTES = 300_000;
/** Each thread compiles the extractor for itself. With less than this for each, half the cores are left to do that. */
const THREAD_BYTES = 700_000;
/** A thread idles between batches, so they are few; enough of them still let the threads finish together. */
const BATCHES_A_THREAD = 16;
const MOST_BATCH_BYTES = 600_000;
/** What opening a file costs, in bytes of parsing. */
const FILE_BYTES = 1000;
/** How long a batch may take, in milliseconds: far beyond any real file on a busy machine. */
const PATIENCE = 120_000;
/** With this many threads, parsing is over too soon for other work to wait for its end. */
const MANY_THREADS = 6;

export interface PoolOptions {
  workers: number;
  /** Called once if threads are used: when the first has ended and freed its memory, or at once if they are many. */
  meanwhile?: () => void;
  onProgress?: (done: number, total: number) => void;
  signal?: AbortSignal;
  startThread?: () => Thread<readonly Job[], WorkerReply>;
}

const bytesOf = (jobs: readonly Job[]) => jobs.reduce((sum, job) => sum + job.size, 0);

/**
 * The reverse of the order of work: the language with most bytes first, and its largest files first. Code that V8 has
 * optimized for one language is thrown away when it meets the next, and a rare language is then loaded by one thread only.
 */
function lastFirst(jobs: readonly Job[], huge: number): Job[] {
  // A huge file goes first in any case, or one thread would end long after the others.
  const { usual = [], first = [] } = Object.groupBy(jobs, ({ size }) => size > huge ? "first" : "usual");
  const languages = [...Map.groupBy(usual, ({ path }) => languageOfPath(path)).values()];
  return [...languages.sort((a, b) => bytesOf(a) - bytesOf(b)), first].flatMap((own) =>
    own.sort((a, b) => a.size - b.size)
  );
}

/** Batches, to be taken from the end. */
function batchesOf(jobs: readonly Job[], threads: number): Job[][] {
  const total = bytesOf(jobs) + jobs.length * FILE_BYTES;
  const most = Math.min(MOST_BATCH_BYTES, total / threads / BATCHES_A_THREAD);
  const batches: Job[][] = [];
  let bytes = Infinity;
  for (const job of lastFirst(jobs, total / threads / 4)) {
    if (bytes + job.size > most) {
      batches.push([]);
      bytes = 0;
    }
    batches.at(-1)!.push(job);
    bytes += job.size + FILE_BYTES;
  }
  return batches;
}

async function inThreads(
  jobs: readonly Job[],
  options: PoolOptions,
  done: (job: Job, outcome: Outcome) => void,
): Promise<void> {
  const count = Math.min(
    options.workers,
    Math.max(Math.ceil(options.workers / 2), Math.floor(bytesOf(jobs) / THREAD_BYTES)),
  );
  const queue = batchesOf(jobs, count);
  const start = options.startThread ?? (() => startThread<readonly Job[], WorkerReply>("ingest"));
  const threads = Array.from({ length: Math.max(1, Math.min(count, queue.length)) }, start);
  const stopAll = () => {
    queue.length = 0;
    for (const thread of threads) thread.stop();
  };
  let over = false;
  let { meanwhile } = options;
  const announce = () => {
    meanwhile?.();
    meanwhile = undefined;
  };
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
      // The rest are sent one at a time, so that a second crash identifies its file.
      queue.push(...batch.slice(outcomes.length).map((job) => [job]));
      const last = outcomes.at(-1);
      if (!last || isCrash(last)) {
        threads[slot].stop();
        threads[slot] = start();
      }
    }
    threads[slot].stop();
    announce();
  }
  options.signal?.addEventListener("abort", stopAll);
  try {
    const working = threads.map((_, slot) => work(slot));
    if (threads.length >= MANY_THREADS) announce();
    await Promise.all(working);
  } finally {
    over = true;
    options.signal?.removeEventListener("abort", stopAll);
    stopAll();
  }
}

/** A crash may have left this thread's parser in any state, and only another thread can start afresh. */
let spoiled = false;

async function inline(reader: Reader, jobs: readonly Job[], done: (job: Job, outcome: Outcome) => void): Promise<void> {
  if (jobs.length === 0 || spoiled) return;
  const { ingestFile } = await import("./ingest_file.ts");
  for (const job of jobs) {
    const outcome = await ingestFile(reader, job);
    done(job, outcome);
    spoiled ||= isCrash(outcome);
    if (spoiled) return;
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
  if (!options.startThread && (bytesOf(jobs) <= INLINE_BYTES || jobs.length === 1)) await inline(reader, jobs, done);
  if (outcomes.size < jobs.length) await inThreads(jobs.slice(outcomes.size), options, done);
  return outcomes;
}
