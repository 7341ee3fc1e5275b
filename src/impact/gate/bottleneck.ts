// Why a change selects most of a suite: the definition that most of their paths to it pass through.

import { isTestCode } from "../../graph/symbols.ts";
import type { Sym } from "../../store/index.ts";
import type { Reached } from "./search.ts";

/** The share of the tests that must pass through a definition for it to be reported. */
const LEAST_SHARE = 0.25;

/** Affected code that many tests run. A module stands for what its file does when it is loaded. */
export interface Bottleneck {
  readonly symbol: Sym;
  readonly tests: number;
}

/** `ends` holds the last step of each test's path. Undefined when the paths have too little in common. */
export function bottleneckOf(ends: readonly (Reached | undefined)[]): Bottleneck | undefined {
  const counts = new Map<Reached, number>();
  for (let step of ends) {
    for (; step; step = step.previous) if (!isTestCode(step.symbol)) counts.set(step, (counts.get(step) ?? 0) + 1);
  }
  const most = counts.values().reduce((a, b) => Math.max(a, b), 0);
  const shared = [...counts].filter(([, count]) => count * 2 > most)
    .sort(([a], [b]) => a.cost - b.cost || a.symbol.number - b.symbol.number);
  // Prefer the first module that runs the change on load: the files that import it add no information.
  const found = shared.find(([{ symbol }]) => symbol.kind === "module") ?? shared.at(-1);
  if (!found || found[1] < ends.length * LEAST_SHARE) return undefined;
  return { symbol: found[0].symbol, tests: found[1] };
}
