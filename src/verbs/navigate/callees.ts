// `--callees`: what a definition needs. A type answers for all its members.

import type { Answer } from "../../base/answer.ts";
import { select } from "../../graph/select.ts";
import { calleesOf, partsOf } from "../../graph/walk.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type Hop, hop, type HopRow } from "./hop.ts";

/** The definitions that one calls. */
export interface CalleesResult extends Hop {
  callees: HopRow[];
}

/** What the text of a definition calls, the definitions inside it included. */
export async function run(workspace: Workspace, args: { symbol: string }): Promise<Answer<CalleesResult>> {
  const index = await workspace.index();
  const calls = (symbol: number) => partsOf(index, symbol).flatMap((inner) => calleesOf(index, inner));
  const { rows, ...summary } = hop(index, args.symbol, select(index, args.symbol), calls, "to");
  return { tag: "callees", data: { ...summary, callees: rows } };
}
