// The calls that a decorator's wrapper makes of the function that it wraps. One wrapper serves many functions, so these
// are not stored as calls: a walk through them would lead from each of those functions to all the others.

import { isCallable } from "../base/model.ts";
import type { Index } from "../store/index.ts";
import { type Step, within } from "./walk.ts";

/** A wrapper has a `link` to the function around it wherever it calls that one's first parameter. */
function parameterCalls(index: Index, taker: number): Step[] {
  const inside = within(index, taker);
  return index.edgesInto(taker).filter(({ role, from }) => role === "link" && from !== taker && inside.includes(from));
}

/**
 * Where the wrapper of the nearest decorator calls a function that a framework runs, such as a view. No other code calls
 * such a function. Any other has callers of its own, which are seen through its decorators.
 */
export function wrapperCalls(index: Index, symbol: number): Step[] {
  const { kind, line } = index.symbol(symbol);
  if (!isCallable(kind) || !index.isWired(symbol)) return [];
  const decorators = index.edgesFrom(symbol).filter((edge) =>
    edge.role === "call" && edge.line < line && edge.evidence !== "name"
  );
  for (const { to: decorator, evidence } of decorators.sort((a, b) => b.offset - a.offset)) {
    // A decorator that takes arguments returns the function that takes the decorated one.
    const calls = within(index, decorator).map((taker) => parameterCalls(index, taker)).findLast(({ length }) =>
      length > 0
    );
    if (calls) return calls.map((call) => ({ ...call, to: symbol, role: "call", evidence, via: decorator }));
  }
  return [];
}
