// Why a change selects most of a suite: the one definition through which those tests get to it.

import { isTestCode } from "../../graph/symbols.ts";
import type { Sym } from "../../store/index.ts";
import type { Reached } from "./spread.ts";

/** A definition that fewer of the tests pass through explains nothing. */
const LEAST_SHARE = 0.25;

/** Affected code that many tests run. A module stands for what its file does when it is loaded. */
export interface Gateway {
  readonly symbol: Sym;
  readonly tests: number;
}

/** `ends` holds the last step of each test's path. Undefined when the paths have too little in common. */
export function gatewayOf(ends: readonly (Reached | undefined)[]): Gateway | undefined {
  const counts = new Map<Reached, number>();
  for (let step of ends) {
    for (; step; step = step.previous) if (!isTestCode(step.symbol)) counts.set(step, (counts.get(step) ?? 0) + 1);
  }
  const most = counts.values().reduce((a, b) => Math.max(a, b), 0);
  const shared = [...counts].filter(([, count]) => count * 2 > most)
    .sort(([a], [b]) => a.cost - b.cost || a.symbol.number - b.symbol.number);
  // Once a file runs the change as it loads, the files that import it explain nothing more.
  const found = shared.find(([{ symbol }]) => symbol.kind === "module") ?? shared.at(-1);
  if (!found || found[1] < ends.length * LEAST_SHARE) return undefined;
  return { symbol: found[0].symbol, tests: found[1] };
}
