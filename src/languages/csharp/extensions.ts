// C#'s extension methods, as far as one file must know them to count a call's arguments.

import type { Extractor } from "../../facts/extractor.ts";
import { type Node, ROOT } from "../../facts/tree.ts";
import { identifierOf } from "./names.ts";

/** For each file, the names that only its extension methods have. */
const extensionNames = new WeakMap<Extractor, Set<string>>();

/** Whether a method's first parameter is marked `this`. */
export function isExtension({ tree }: Extractor, method: Node): boolean {
  const first = tree.child(tree.child(method, "parameters"), 0);
  return tree.findAll(first, "modifier").some((modifier) => tree.text(modifier) === "this");
}

/** Notes the names that only extension methods have. Calls can come before the methods that they mean. */
export function findExtensions(x: Extractor): void {
  const { tree } = x;
  if (!/\(\s*this\s/.test(tree.source)) return;
  const [extensions, others] = [new Set<string>(), new Set<string>()];
  for (let node = ROOT; node < tree.columns.size; node++) {
    if (tree.type(node) !== "method_declaration") continue;
    (isExtension(x, node) ? extensions : others).add(tree.text(tree.child(node, "name")));
  }
  extensionNames.set(x, extensions.difference(others));
}

/**
 * A call's arguments. The receiver is no parameter of an extension method, so where its own class calls it like any
 * static method, the first argument is left out.
 */
export function argumentsOf(x: Extractor, call: Node): Node[] {
  const { tree } = x;
  const callee = tree.child(call, "function");
  const args = tree.children(tree.child(call, "arguments"));
  const owner = tree.text(tree.child(callee, "expression"));
  const direct = /^(?:identifier|generic_name)$/.test(tree.type(callee)) || owner === x.typeAround(call)?.name;
  return direct && extensionNames.get(x)?.has(tree.text(identifierOf(x, callee))) ? args.slice(1) : args;
}
