// The calls of a fluent chain, such as `Route::get(…)->name(…)->middleware(…)`.

import type { Call, Wiring } from "../framework.ts";

/** Every kept call of the chain that a call is in, from its start. */
export function chainOf(call: Call, wiring: Wiring): Call[] {
  const { unit } = call.site.from;
  const following = wiring.resolver.memo(unit, "chains", () =>
    new Map(
      wiring.calls(unit).flatMap((next) => {
        const before = previous(next);
        return before ? [[before.site.offset, next] as const] : [];
      }),
    ))!;
  const chain = [call];
  for (let before = previous(call); before; before = previous(before)) chain.unshift(before);
  for (let next = following.get(call.site.offset); next; next = following.get(next.site.offset)) chain.push(next);
  return chain;
}

function previous({ receiver, site }: Call): Call | undefined {
  const before = receiver.written === "" ? receiver.call : undefined;
  return before?.site.from.unit === site.from.unit && before.site.offset < site.offset ? before : undefined;
}
