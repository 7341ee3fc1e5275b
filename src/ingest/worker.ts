// A parser thread. It reads its files itself and hands back buffers.

import { messageOf } from "../base/refusal.ts";
import { reader } from "../host/reader.ts";
import { serveThread } from "../host/workers.ts";
import { isCrash, type Job, type Outcome } from "./outcome.ts";

/** Outcomes in the order of the jobs, up to the first crash; or why no file can be parsed. */
export type WorkerReply = Outcome[] | string;

async function answer(jobs: readonly Job[]): Promise<WorkerReply> {
  const { ingestFile } = await import("./ingest_file.ts");
  const outcomes: Outcome[] = [];
  try {
    for (const job of jobs) {
      const outcome = await ingestFile(reader, job);
      outcomes.push(outcome);
      // A trap may have left the parser's memory in any state.
      if (isCrash(outcome)) break;
    }
  } catch (error) {
    return messageOf(error);
  }
  return packed(outcomes);
}

function arraysOf(outcomes: readonly Outcome[]): Int32Array[] {
  return outcomes.flatMap((outcome) =>
    "skipped" in outcome ? [] : [outcome.outline, outcome.references, outcome.mentions, outcome.terms]
  );
}

/** The outcomes with all their arrays in one buffer. Scattered, they would pin the thread's memory after it has ended. */
function packed(outcomes: readonly Outcome[]): Outcome[] {
  const all = new Int32Array(arraysOf(outcomes).reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  const moved = (array: Int32Array) => {
    all.set(array, at);
    return all.subarray(at, at += array.length);
  };
  return outcomes.map((outcome) =>
    "skipped" in outcome ? outcome : {
      ...outcome,
      outline: moved(outcome.outline),
      references: moved(outcome.references),
      mentions: moved(outcome.mentions),
      terms: moved(outcome.terms),
    }
  );
}

function buffersOf(reply: WorkerReply): ArrayBuffer[] {
  return typeof reply === "string" ? [] : arraysOf(reply).slice(0, 1).map(({ buffer }) => buffer as ArrayBuffer);
}

// V8 throws away all optimized code when a thread first detaches a buffer, as a reply does. Now there is none yet.
new ArrayBuffer(1).transfer();

serveThread(answer, buffersOf);
