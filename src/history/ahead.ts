// Reading a history for the first time takes about as long as resolving a new index, so it is done meanwhile.

import { startThread } from "../host/workers.ts";
import { findGitFolder } from "../ingest/git_folder.ts";
import type { Index } from "../store/index.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { KeptFiles } from "./worker.ts";

/** In milliseconds. After that the history is read in the usual way. */
const PATIENCE = 600_000;

function hasUnreadHistory({ derived, host, roots }: Workspace): boolean {
  return host.cores > 1 && !derived.names().some((name) => name.startsWith("git-log-")) &&
    roots.some((root) => findGitFolder(host, root.path));
}

/** The index, for a verb that goes on to read the recent history. */
export async function indexBeforeHistory(workspace: Workspace): Promise<Index> {
  let reading: { done: Promise<void>; stop(): void } | undefined;
  try {
    const index = await workspace.index(() => {
      if (!hasUnreadHistory(workspace)) return undefined;
      const thread = startThread<readonly string[], KeptFiles>("history");
      // It ends as soon as it has answered, which frees its heap before the index needs the most memory.
      const done = thread.ask(workspace.roots.map(({ path }) => path), PATIENCE).catch(() => []).finally(thread.stop)
        .then((files) => files.forEach(([name, bytes]) => workspace.derived.write(name, bytes)));
      reading = { done, stop: thread.stop };
      return done;
    });
    await reading?.done;
    return index;
  } finally {
    reading?.stop();
  }
}
