// `--path`: a flag has one value, so it cannot take the two ends apart as the library and MCP do.

import type { Answer } from "../../base/answer.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type PathResult, run as between } from "./path_between.ts";

/** `path_between` as the command line spells it, with both ends in one list. */
export function run(
  workspace: Workspace,
  { ends: [from, to] }: { ends: readonly string[] },
): Promise<Answer<PathResult>> {
  return between(workspace, { from, to });
}
