// Runs a session's requests one at a time. Those that wait are waiting for the same index, so they hear its progress.

import { checkCancelled } from "../host/workers.ts";
import type { RequestOptions } from "./workspace.ts";

type OnProgress = NonNullable<RequestOptions["onProgress"]>;

export class RequestQueue {
  #last: Promise<unknown> = Promise.resolve();
  readonly #listeners = new Set<{ onProgress?: OnProgress }>();

  /** A request that is cancelled before its turn is refused at once, and never runs. */
  async run<T>({ onProgress, signal }: RequestOptions, action: (onProgress: OnProgress) => Promise<T>): Promise<T> {
    const before = this.#last;
    const over = Promise.withResolvers<void>();
    this.#last = before.then(() => over.promise);
    const listener = { onProgress };
    const cancelled = Promise.withResolvers<unknown>();
    this.#listeners.add(listener);
    signal?.addEventListener("abort", cancelled.resolve);
    try {
      checkCancelled(signal);
      await Promise.race([before, cancelled.promise]);
      checkCancelled(signal);
      return await action((...progress) => this.#listeners.forEach((one) => one.onProgress?.(...progress)));
    } finally {
      signal?.removeEventListener("abort", cancelled.resolve);
      this.#listeners.delete(listener);
      over.resolve();
    }
  }
}
