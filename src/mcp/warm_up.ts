// A server is idle between calls, so it spends that time on what the next one is likely to need.

import { historyOf } from "../history/history.ts";
import { openRepositories } from "../history/repository.ts";
import { changedIndexedPaths } from "../history/working.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** On a smaller tree, the call that needs them reads them faster than anyone notices. */
const LARGE_FILES = 500;

/** Reads HEAD's tree and the history of a large workspace, before a call about changes has to wait for them. */
export async function warmUp(workspace: Workspace): Promise<void> {
  if ((await workspace.index()).fileCount < LARGE_FILES) return;
  for (const repository of await openRepositories(workspace)) {
    await changedIndexedPaths(repository);
    await historyOf(repository);
  }
}
