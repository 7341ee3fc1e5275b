import type { Answer } from "../../base/answer.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { drawMap, type MapArgs, type MapResult } from "./draw_map.ts";

/** The symbols that the rest of the repository depends on. */
export async function run(workspace: Workspace, args: MapArgs): Promise<Answer<MapResult>> {
  return drawMap(workspace, await workspace.index(), args, (row) => row);
}
