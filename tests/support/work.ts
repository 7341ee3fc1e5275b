import { openSession } from "../../src/workspace/session.ts";
import { dumpIndex } from "./dump.ts";

/** Updates an index as one process would, and says how many files that parsed and resolved. */
export async function workOf(project, { root = project.root, env = {}, changes = (host) => host } = {}) {
  const session = openSession(changes(await project.host(env)), { roots: [root] });
  const work = { parsing: 0, resolving: 0 };
  try {
    return { ...await session.request(dumpIndex, { onProgress: (_done, _total, step) => work[step]++ }), work };
  } finally {
    session.close();
  }
}
