// The rows that `find_symbol` and `find_referencing_symbols` share.

import { EVIDENCE, type Evidence } from "../../base/model.ts";
import type { Step } from "../../graph/walk.ts";
import type { Index } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { page, type PageArgs, type PageInfo } from "../page.ts";
import { type Item, itemOf } from "./handle.ts";

const DEFAULT_ROWS = 40;

/** A caller or a callee, with the strongest evidence for the calls between the two. */
export interface Neighbour extends Item {
  evidence: Evidence;
  /** Every such call has other candidates. */
  ambiguous?: boolean;
}

/** A page of the symbols at one end of some calls. Those known by name alone come last. */
export function neighbours(
  workspace: Workspace,
  index: Index,
  steps: readonly Step[],
  end: "from" | "to",
  args: PageArgs,
): { rows: Neighbour[]; info: PageInfo } {
  const all = [...Map.groupBy(steps, (step) => step[end])].map(([symbol, calls]) => ({
    symbol,
    evidence: EVIDENCE.find((known) => calls.some(({ evidence }) => evidence === known)) ?? "name",
    ambiguous: calls.every(({ split }) => split > 1) || undefined,
  })).sort((a, b) => Number(a.evidence === "name") - Number(b.evidence === "name") || a.symbol - b.symbol);
  const { rows, info } = page(all, args, DEFAULT_ROWS);
  return { rows: rows.map(({ symbol, ...known }) => ({ ...itemOf(workspace, index.symbol(symbol)), ...known })), info };
}
