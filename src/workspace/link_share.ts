// One thread's share of the files that an update resolves. A file's edges depend only on facts, so threads need to agree
// on nothing but who takes which file.

import { messageOf, Refusal } from "../base/refusal.ts";
import { decode } from "../base/text.ts";
import { R } from "../facts/unit.ts";
import { openLinker } from "../graph/linker.ts";
import type { Reader } from "../host/host.ts";
import type { Linked } from "../store/layout.ts";
import { Damaged } from "../store/sections.ts";
import type { View } from "../store/view.ts";
import { locationOf } from "./roots.ts";
import type { Root } from "./workspace.ts";

export interface LinkJob {
  readonly files: readonly number[];
  /** In shared memory: 1 for each of `files` that a thread has taken. */
  readonly taken: Int32Array;
  readonly roots: readonly Root[];
  readonly encoding: string | undefined;
}

export interface LinkedFile {
  readonly file: number;
  readonly linked: Linked;
  /** Why it has no edges. */
  readonly failure?: string;
}

/** The middle of the longest run of files that nobody has taken; -1 when there is none. */
function leastCrowded(taken: Int32Array): number {
  let [best, longest] = [-1, 0];
  for (let start = taken.indexOf(0); start >= 0;) {
    const next = taken.indexOf(1, start);
    const end = next < 0 ? taken.length : next;
    if (end - start > longest) [best, longest] = [start + end >> 1, end - start];
    start = taken.indexOf(0, end);
  }
  return best;
}

/** Takes files until none is left. Neighbours use the same definitions, so a thread goes on in order while it can. */
export function* take({ files, taken }: LinkJob, first: number = leastCrowded(taken)): Generator<number> {
  for (let at = first; at >= 0;) {
    if (at < files.length && Atomics.compareExchange(taken, at, 0, 1) === 0) yield files[at++];
    else at = leastCrowded(taken);
  }
}

/** The function that resolves one of a job's files. */
export async function linkerFor(job: LinkJob, view: View, reader: Reader): Promise<(file: number) => LinkedFile> {
  const read = (path: string) =>
    decode(reader.read(locationOf(job.roots, path)) ?? new Uint8Array(), job.encoding)?.text;
  const link = await openLinker(view, job.files, read);
  return (file) => {
    try {
      return { file, linked: link(file) };
    } catch (error) {
      if (error instanceof Damaged || error instanceof Refusal) throw error;
      // A failure in one file must not fail the whole index. Its references count as unresolved, and any later change
      // to it tries again.
      const unresolved = view.part(file, "references").length / R.width;
      const none = new Int32Array(0);
      const linked = {
        links: none,
        lookups: none,
        open: view.part(file, "mentions"),
        ambiguous: 0,
        unresolved,
      };
      return { file, linked, failure: messageOf(error) };
    }
  };
}
