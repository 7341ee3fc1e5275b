// Reading Elixir's calls, keyword lists and patterns.

import type { BindOptions } from "../../facts/collector.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node, Tree } from "../../facts/tree.ts";

export function operatorOf(tree: Tree, node: Node): string {
  return tree.text(tree.child(node, "operator"));
}

/** The arguments between a call's parentheses. */
export function writtenArguments(tree: Tree, call: Node): Node[] {
  return tree.children(tree.find(call, "arguments"));
}

/** All that a call is given: what is piped into it, its written arguments, and its `do` block. */
export function argumentsOf(tree: Tree, call: Node): Node[] {
  const pipe = tree.parent(call);
  const piped = tree.fieldName(call) === "right" && operatorOf(tree, pipe) === "|>" ? tree.child(pipe, "left") : 0;
  return [piped, ...writtenArguments(tree, call), tree.find(call, "do_block")].filter(Boolean);
}

/** The pairs of a keyword list, with or without its brackets. */
export function pairsIn(tree: Tree, list: Node): Node[] {
  return tree.children(tree.type(list) === "keywords" ? list : tree.find(list, "keywords"));
}

export function keyOf(tree: Tree, pair: Node): string {
  return tree.text(tree.child(pair, "key")).replace(/:\s*$/, "");
}

/** The value of one of a call's keyword arguments. */
export function optionOf(tree: Tree, call: Node, key: string): Node {
  const pair = pairsIn(tree, writtenArguments(tree, call).at(-1) ?? 0).find((pair) => keyOf(tree, pair) === key);
  return tree.child(pair ?? 0, "value");
}

/** The name of an atom, or nothing for any other node. */
export function atomAt(tree: Tree, node: Node | undefined): string {
  return node && tree.type(node) === "symbol" ? tree.text(node).slice(1) : "";
}

/** What stands before a node's guards. */
export function withoutGuards(tree: Tree, node: Node): Node {
  while (operatorOf(tree, node) === "when") node = tree.child(node, "left");
  return node;
}

/** Whether a part of a pattern is an expression: pinned, a guard, a default, a size, or a macro's name. */
function isEvaluated(tree: Tree, node: Node): boolean {
  const field = tree.fieldName(node);
  if (field === "right") return /^(?:when|\\\\|::|in)$/.test(operatorOf(tree, tree.parent(node)));
  return field === "target" || operatorOf(tree, node) === "^" || tree.type(node) === "attribute_read" ||
    (tree.type(node) === "call" && tree.text(tree.child(node, "target")) === "unquote");
}

/** Declares the variables of a pattern. */
export function bindPattern(x: Extractor, pattern: Node, options?: BindOptions): void {
  const { tree } = x;
  for (let node = pattern; node < tree.after(pattern); node++) {
    if (node !== pattern && isEvaluated(tree, node)) node = tree.after(node) - 1;
    else if (tree.type(node) === "identifier" && tree.text(node) !== "__MODULE__") x.bind(node, options);
  }
}
