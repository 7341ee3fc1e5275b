import type { Answer } from "../../base/answer.ts";
import { selectOne } from "../../graph/select.ts";
import { unresolvedUses } from "../../graph/unresolved/mod.ts";
import { calleesOf, callersOf } from "../../graph/walk.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { maybesOf } from "../navigate/maybe.ts";
import type { PageArgs } from "../page.ts";
import type { FindReferencingResult } from "./find_referencing_symbols.ts";
import { itemOf } from "./handle.ts";
import { type Neighbour, neighbours } from "./neighbours.ts";

/** A definition with its callers and callees. One page covers both lists; its attributes describe the longer. */
export interface FindSymbolResult extends FindReferencingResult {
  calls: Neighbour[];
  calledBy_total?: number;
  calls_total?: number;
}

/** Finds a definition and its neighbours, with handles. */
export async function run(
  workspace: Workspace,
  args: { symbol: string } & PageArgs,
): Promise<Answer<FindSymbolResult>> {
  const index = await workspace.index();
  const symbol = selectOne(index, args.symbol);
  const callers = neighbours(workspace, index, callersOf(index, symbol.number), "from", args);
  const callees = neighbours(workspace, index, calleesOf(index, symbol.number), "to", args);
  const [calledBy_total, calls_total] = [callers.info, callees.info].map(({ total, shown }) => total ?? shown);
  const { info } = calls_total > calledBy_total ? callees : callers;
  const totals = info.capped ? { calledBy_total, calls_total } : {};
  const lists = { calledBy: callers.rows, calls: callees.rows };
  const maybes = maybesOf(workspace, index, unresolvedUses(index, workspace, [symbol]), args);
  return {
    tag: "found",
    data: { symbol: itemOf(workspace, symbol), ...lists, ...info, ...totals, counts_floor: true, ...maybes },
  };
}
