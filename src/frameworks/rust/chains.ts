// Builders, which both of Rust's web frameworks and their test clients are made of.

import type { Def } from "../../facts/unit.ts";
import type { Call, Wiring } from "../framework.ts";
import { METHODS, request } from "../web/clients.ts";

export const METHOD = new RegExp(`^(?:${METHODS})$`);

/** A call and those before it in its chain, last first. */
export function chainOf(call: Call | undefined): Call[] {
  return call ? [call, ...chainOf(call.receiver.call)] : [];
}

/** The function in `from_fn(f)` or `from_fn_with_state(state, f)`. */
export function middlewareIn(call: Call): readonly Def[] {
  const made = call.arg(0).call;
  return made?.name.startsWith("from_fn") ? made.arg(-1).definitions : [];
}

/** `TestRequest::post().uri(…)`, or `Request::builder().method(…).uri(…)`. */
export function builtRequest(call: Call, wiring: Wiring): void {
  const words = chainOf(call).map((link) => link.name === "method" ? link.arg(0).word.toLowerCase() : link.name);
  request(call, wiring, words.find((word) => METHOD.test(word)), call.arg(0));
}
