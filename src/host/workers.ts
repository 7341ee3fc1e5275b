// Threads, and the timers that watch their work.

import { Refusal } from "../base/refusal.ts";
import { BUNDLED } from "./assets.ts";

/** One thread that answers one request at a time. */
export interface Thread<Request, Reply> {
  /** Rejects when the thread dies or takes longer than `patience` milliseconds. It is then of no further use. */
  ask(request: Request, patience: number): Promise<Reply>;
  stop(): void;
}

/** Starts a thread that runs the `worker.ts` of a folder of the source. */
export function startThread<Request, Reply>(folder: "ingest" | "workspace" | "history"): Thread<Request, Reply> {
  const code = new URL(BUNDLED ? `./${folder}_worker.js` : `../${folder}/worker.ts`, import.meta.url);
  const worker = new Worker(code, { type: "module" });
  let abandon = (_: Error) => {};
  worker.onerror = (event) => {
    event.preventDefault();
    abandon(new Error(event.message));
  };
  return {
    ask(request, patience) {
      const { promise, resolve, reject } = Promise.withResolvers<Reply>();
      const watchdog = setTimeout(() => reject(new Error(`no answer in ${patience / 1000} s`)), patience);
      abandon = reject;
      worker.onmessage = (event) => resolve(event.data);
      worker.postMessage(request);
      return promise.finally(() => clearTimeout(watchdog));
    },
    stop() {
      worker.terminate();
      abandon(new Error("stopped"));
    },
  };
}

/**
 * A deadline for synchronous work, during which no timer fires. The result tells whether `patience` milliseconds have
 * passed.
 */
export function startWatchdog(patience: number): () => boolean {
  const deadline = performance.now() + patience;
  return () => performance.now() > deadline;
}

export function checkCancelled(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new Refusal("failed", "indexing was cancelled");
}

/** How long synchronous work may keep a server from reading its input, in milliseconds. */
const TIME_SLICE = 100;

/** Lets other events in, such as a thread's reply. */
export function yieldToEvents(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

/** For long work that can be cancelled: awaiting the result between its steps lets other events in now and then. */
export function pacer(signal: AbortSignal | undefined): () => Promise<void> | undefined {
  let isDue = startWatchdog(TIME_SLICE);
  async function pause(): Promise<void> {
    await yieldToEvents();
    checkCancelled(signal);
    isDue = startWatchdog(TIME_SLICE);
  }
  return () => signal && (signal.aborted || isDue()) ? pause() : undefined;
}

interface WorkerScope<Request> {
  onmessage: (event: { data: Request }) => void;
  postMessage(message: unknown, transfer: ArrayBuffer[]): void;
}

/** Inside a thread: answers each request. A reply's `buffersOf` are moved, not copied, which slows what the thread does next. */
export function serveThread<Request, Reply>(
  answer: (request: Request) => Promise<Reply>,
  buffersOf: (reply: Reply) => ArrayBuffer[] = () => [],
): void {
  const scope = globalThis as unknown as WorkerScope<Request>;
  scope.onmessage = async ({ data }) => {
    const reply = await answer(data);
    scope.postMessage(reply, buffersOf(reply));
  };
}
