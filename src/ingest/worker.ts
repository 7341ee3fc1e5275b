// A parser thread. It reads its files itself and hands back buffers.

import { sharedCopies } from "../base/collections.ts";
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

/** The outcomes with all their arrays in one buffer. Scattered, they would pin the thread's memory after it has ended. */
function packed(outcomes: readonly Outcome[]): Outcome[] {
  const copies = sharedCopies(
    outcomes.flatMap((one) => "skipped" in one ? [] : [one.outline, one.references, one.mentions, one.terms]),
  );
  return outcomes.map((outcome) => {
    if ("skipped" in outcome) return outcome;
    const [outline, references, mentions, terms] = copies.splice(0, 4);
    return { ...outcome, outline, references, mentions, terms };
  });
}

serveThread(answer);
