// A thread that resolves some of an update's files.

import { sharedCopies } from "../base/collections.ts";
import { reader } from "../host/reader.ts";
import { serveThread } from "../host/workers.ts";
import { overlayOf, type PortableIndex } from "../store/portable.ts";
import { View } from "../store/view.ts";
import { type LinkedFile, linkerFor, type LinkJob, take } from "./link_share.ts";

export interface ThreadJob extends LinkJob {
  readonly index: PortableIndex;
}

function shared({ linked, ...rest }: LinkedFile): LinkedFile {
  const [links, lookups, open] = sharedCopies([linked.links, linked.lookups, linked.open]);
  return { ...rest, linked: { ...linked, links, lookups, open } };
}

async function answer(job: ThreadJob): Promise<LinkedFile[]> {
  try {
    const link = await linkerFor(job, new View(overlayOf(job.index), { paths: () => [], skipped: () => [] }), reader);
    return take(job).map(link).map(shared).toArray();
  } catch {
    // The thread that asked does these files again, meets the same error, and reports it.
    return [];
  }
}

serveThread(answer);
