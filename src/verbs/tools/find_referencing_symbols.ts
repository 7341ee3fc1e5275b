import type { Answer } from "../../base/answer.ts";
import { selectOne } from "../../graph/select.ts";
import { unresolvedUses } from "../../graph/unresolved/mod.ts";
import { callersOf } from "../../graph/walk.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type Maybes, maybesOf } from "../navigate/maybe.ts";
import type { PageArgs, PageInfo } from "../page.ts";
import { type Item, itemOf } from "./handle.ts";
import { type Neighbour, neighbours } from "./neighbours.ts";

/** A definition and a page of its callers. */
export interface FindReferencingResult extends PageInfo, Maybes {
  symbol: Item;
  calledBy: Neighbour[];
  counts_floor: true;
}

/** Lists a definition's callers, with handles. */
export async function run(
  workspace: Workspace,
  args: { symbol: string } & PageArgs,
): Promise<Answer<FindReferencingResult>> {
  const index = await workspace.index();
  const symbol = selectOne(index, args.symbol);
  const { rows, info } = neighbours(workspace, index, callersOf(index, symbol.number), "from", args);
  const maybes = maybesOf(workspace, index, unresolvedUses(index, workspace, [symbol]), args);
  return {
    tag: "referenced",
    data: { symbol: itemOf(workspace, symbol), calledBy: rows, ...info, counts_floor: true, ...maybes },
  };
}
