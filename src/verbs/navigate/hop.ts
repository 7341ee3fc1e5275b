// One hop along calls, in either direction.

import { isTestCode } from "../../graph/symbols.ts";
import type { Step } from "../../graph/walk.ts";
import type { Index, Sym } from "../../store/index.ts";
import {
  ascending,
  countOf,
  type DefinitionRow,
  definitionRows,
  type Proof,
  proofOf,
  rowOf,
  strongest,
  type SymbolRow,
  uncertainty,
} from "./rows.ts";

/** A caller or a callee. */
export interface HopRow extends SymbolRow, Proof {
  /** The lines of the calls, in the caller's file. */
  sites: number[];
  /** Which of several definitions is at the other end. */
  definitions?: number[];
}

/** What `callers` and `callees` both report. */
export interface Hop {
  of: string;
  definition_count: number;
  count: number;
  /** How many of `count` rest on a name alone. They come last. */
  by_name?: number;
  counts_floor: true;
  definitions?: DefinitionRow[];
}

/** A row for each symbol at the `far` end of the steps out of, or into, the selected symbols. */
export function hop(
  index: Index,
  of: string,
  symbols: readonly Sym[],
  stepsOf: (symbol: number) => Step[],
  far: "from" | "to",
): Hop & { rows: HopRow[] } {
  const steps = symbols.flatMap(({ number }, at) => stepsOf(number).map((step) => ({ ...step, ordinal: at + 1 })));
  const rows = [...Map.groupBy(steps, (step) => step[far])]
    .map(([number, calls]) => ({ symbol: index.symbol(number), calls, best: strongest(calls) }))
    .sort((a, b) =>
      uncertainty(a.best) - uncertainty(b.best) || Number(isTestCode(a.symbol)) - Number(isTestCode(b.symbol)) ||
      a.symbol.number - b.symbol.number
    )
    .map(({ symbol, calls, best }): HopRow => ({
      ...rowOf(symbol),
      sites: ascending(calls.map(({ line }) => line)),
      ...proofOf(index, best),
      definitions: symbols.length > 1 ? ascending(calls.map(({ ordinal }) => ordinal)) : undefined,
    }));
  const by_name = countOf(rows, ({ evidence }) => evidence === "name");
  return {
    of,
    definition_count: symbols.length,
    count: rows.length,
    by_name,
    counts_floor: true,
    definitions: definitionRows(symbols),
    rows,
  };
}
