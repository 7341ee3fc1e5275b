// The definitions that Rails' declarations make, found in the walk over a file.

import { Flag } from "../../base/model.ts";
import type { Expr } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import { type Node, ROOT } from "../../facts/tree.ts";
import { argumentsOf } from "../../languages/ruby/values.ts";

const CALLBACK = /^(?:(?:prepend_|append_)?(?:before|after|around)_\w+|validate)$/;

/** The name of a call with no receiver in a class's body, or else nothing. */
export function macroName({ tree, scope }: Extractor, node: Node): string {
  return scope.def.kind === "cls" && !tree.child(node, "receiver") ? tree.text(tree.child(node, "method")) : "";
}

/** The text of a symbol, a string or a key, without its marks. */
export function wordOf({ tree }: Extractor, node: Node): string {
  return tree.text(node).replace(/^:(?!:)/, "").replace(/^(["'])(.*)\1$/s, "$2");
}

export function symbolsIn({ tree }: Extractor, args: readonly Node[]): Node[] {
  return args.filter((arg) => tree.type(arg) === "simple_symbol");
}

/** The value of a call's keyword argument. */
export function optionOf(x: Extractor, call: Node, key: string): Node {
  const { tree } = x;
  const pair = argumentsOf(x, call).find((arg) =>
    tree.type(arg) === "pair" && wordOf(x, tree.child(arg, "key")) === key
  );
  return pair ? tree.child(pair, "value") : 0;
}

/** What a constant's name, such as `Admin::User`, means at a node. */
export function constantAt(x: Extractor, node: Node, name: string): Expr {
  const [first = "", ...rest] = name.split("::").filter(Boolean);
  return rest.reduce((owner, part) => x.exprs.member(owner, part), x.lookup(first, name[0] === ":" ? ROOT : node));
}

/** A callback's block runs on an instance, and only for some actions, so it is a definition apart from its class. */
export function declareCallbackBlock(x: Extractor, node: Node): void {
  const name = macroName(x, node);
  if (!CALLBACK.test(name)) return;
  const [first] = argumentsOf(x, node);
  const body = x.tree.child(node, "block") || (first && x.tree.type(first) === "lambda" ? first : 0);
  if (body) x.define({ kind: "fn", name, node, body, flags: Flag.Implicit, unbound: true });
}
