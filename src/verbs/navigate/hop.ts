// One hop along calls, in either direction.

import { isTestCode } from "../../graph/symbols.ts";
import type { Step } from "../../graph/walk.ts";
import type { Index, Sym } from "../../store/index.ts";
import {
  ascending,
  countOf,
  type DefinitionRow,
  definitionRows,
  doubt,
  type Proof,
  proofOf,
  rowOf,
  surest,
  type SymbolRow,
} from "./rows.ts";

/** A caller or a callee. */
export interface HopRow extends SymbolRow, Proof {
  /** The lines of the calls, in the caller's file. */
  sites: number[];
  /** Which of several definitions is at the other end. */
  def?: number[];
}

/** The callers or callees of what a selector names. */
export interface Hop {
  of: string;
  defs: number;
  count: number;
  /** How many of `count` rest on a name alone. They come last. */
  by_name?: number;
  counts_floor: true;
  def?: DefinitionRow[];
  s: HopRow[];
}

/** A row for each symbol at the `far` end of the steps out of, or into, the selected symbols. */
export function hop(
  index: Index,
  of: string,
  symbols: readonly Sym[],
  stepsOf: (symbol: number) => Step[],
  far: "from" | "to",
): Hop {
  const steps = symbols.flatMap(({ number }, at) => stepsOf(number).map((step) => ({ ...step, def: at + 1 })));
  const s = [...Map.groupBy(steps, (step) => step[far])]
    .map(([number, calls]) => ({ symbol: index.symbol(number), calls, best: surest(calls) }))
    .sort((a, b) =>
      doubt(a.best) - doubt(b.best) || Number(isTestCode(a.symbol)) - Number(isTestCode(b.symbol)) ||
      a.symbol.number - b.symbol.number
    )
    .map(({ symbol, calls, best }): HopRow => ({
      ...rowOf(symbol),
      sites: ascending(calls.map(({ line }) => line)),
      ...proofOf(index, best),
      def: symbols.length > 1 ? ascending(calls.map(({ def }) => def)) : undefined,
    }));
  const by_name = countOf(s, ({ ev }) => ev === "name");
  return { of, defs: symbols.length, count: s.length, by_name, counts_floor: true, def: definitionRows(symbols), s };
}
