// The definitions that Rails' declarations make, found in the walk over a file.

import { Flag } from "../../base/model.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { argumentsOf } from "../../languages/ruby/values.ts";

const CALLBACK = /^(?:(?:prepend_|append_)?(?:before|after|around)_\w+|validate)$/;

/** The name of a call with no receiver in a class's body, or else nothing. */
export function macroName({ tree, scope }: Extractor, node: Node): string {
  return scope.def.kind === "cls" && !tree.child(node, "receiver") ? tree.text(tree.child(node, "method")) : "";
}

/** A callback's block runs on an instance, and only for some actions, so it is a definition apart from its class. */
export function declareCallbackBlock(x: Extractor, node: Node): void {
  const name = macroName(x, node);
  if (!CALLBACK.test(name)) return;
  const [first] = argumentsOf(x, node);
  const body = x.tree.child(node, "block") || (first && x.tree.type(first) === "lambda" ? first : 0);
  if (body) x.define({ kind: "fn", name, node, body, flags: Flag.Implicit, unbound: true });
}
