// A thread that reads the recent histories of some roots, and returns the cache files that it would have written.

import { system } from "../host/system.ts";
import { serveThread } from "../host/workers.ts";
import { openSession } from "../workspace/session.ts";
import { historiesOf } from "./history.ts";
import { openRepositories } from "./repository.ts";

/** Derived files, by name. */
export type KeptFiles = [name: string, bytes: Uint8Array][];

async function answer(roots: readonly string[]): Promise<KeptFiles> {
  try {
    const { result } = await openSession(system, { roots, cache: false }).request(async (workspace) => {
      await historiesOf(await openRepositories(workspace), "recent");
      return workspace.derived.names().map((name): KeptFiles[number] => [name, workspace.derived.read(name)!]);
    });
    return result;
  } catch {
    // The verb that needs the history will hit the same error, and report it.
    return [];
  }
}

serveThread(answer, (files) => files.map(([, bytes]) => bytes.buffer as ArrayBuffer));
