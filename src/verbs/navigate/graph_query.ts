// `--graph-query`: for the questions that no verb was made for. `graph/query.ts` has the language.

import type { Answer } from "../../base/answer.ts";
import { evaluate, Member, parseQuery } from "../../graph/query.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { page, type PageArgs, type PageInfo } from "../page.ts";
import { countOf, rowOf, type SymbolRow } from "./rows.ts";

const DEFAULT_ROWS = 200;

/** The members of a set. Those that are in it only if a guess from a name holds, or fails, come last. */
export interface GraphQueryResult extends PageInfo {
  expr: string;
  count: number;
  by_name?: number;
  counts_floor: true;
  symbols: (SymbolRow & { evidence?: "name" })[];
}

/** Evaluates a set query over the symbols. */
export async function run(workspace: Workspace, args: { expr: string } & PageArgs): Promise<Answer<GraphQueryResult>> {
  const query = parseQuery(args.expr);
  const index = await workspace.index();
  const set = await evaluate(index, query);
  const members = [...set.keys()].filter((symbol) => set[symbol]).sort((a, b) => set[b] - set[a] || a - b);
  const guessed = (symbol: number) => set[symbol] === Member.ByName;
  const { rows, info } = page(members, args, DEFAULT_ROWS);
  const symbols = rows.map((symbol) => ({
    ...rowOf(index.symbol(symbol)),
    evidence: guessed(symbol) ? "name" as const : undefined,
  }));
  return {
    tag: "query",
    data: {
      expr: args.expr,
      count: members.length,
      by_name: countOf(members, guessed),
      counts_floor: true,
      ...info,
      symbols,
    },
  };
}
