// Symbols for handlers that are written where they are registered. As closures they would belong to the code around
// them, which is often a whole file of routes.

import type { Extractor } from "../../facts/extractor.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import { usedAsValue } from "../../languages/typescript/functions.ts";
import { isClosure, statementOf, stringOf } from "../../languages/typescript/values.ts";

const TEST_CALL = /^[ \t]*(?:describe|it|test|Deno\.test)(?:\.\w+)*\(/m;
const testFiles = new WeakMap<Tree, boolean>();

/** The name that a call is made by: `get` in both `app.get()` and `get()`. */
export function calledName(tree: Tree, call: Node): string {
  const callee = tree.child(call, 0);
  return tree.text(tree.type(callee) === "identifier" ? callee : tree.child(callee, "property"));
}

export function receiverOf(tree: Tree, call: Node): Node {
  return tree.child(tree.child(call, 0), "object");
}

export function argumentsOf(tree: Tree, call: Node): Node[] {
  return tree.children(tree.child(call, "arguments"));
}

/** The value under a key of an object literal. */
export function propertyOf(tree: Tree, object: Node, key: string): Node {
  const pairs = tree.type(object) === "object" ? tree.children(object) : [];
  return tree.child(pairs.find((pair) => tree.text(tree.child(pair, "key")) === key) ?? 0, "value");
}

/** A key as a symbol's name shows it: a string's text, or the name of a constant. */
export function labelOf(tree: Tree, key: Node): string | undefined {
  return stringOf(tree, key) ??
    (/^(?:identifier|member_expression)$/.test(tree.type(key)) ? tree.text(key) : undefined);
}

/** The anonymous closure that a value is, or that a wrapper such as `asyncHandler(…)` is given. */
export function closureAt(tree: Tree, value: Node): Node {
  const closure = tree.type(value) === "call_expression" ? argumentsOf(tree, value).at(-1) ?? 0 : value;
  return isClosure(tree, closure) && !tree.child(closure, "name") ? closure : 0;
}

/** Defines a closure that a call registers. In a test it stays part of its case. */
export function defineHandler(x: Extractor, call: Node, closure: Node, name: string): void {
  const { tree } = x;
  if (!closure) return;
  if (!testFiles.has(tree)) testFiles.set(tree, TEST_CALL.test(tree.source));
  if (testFiles.get(tree)) return;
  const statement = statementOf(tree, call);
  const alone = statement !== call && tree.type(receiverOf(tree, call)) !== "call_expression";
  usedAsValue(x, closure, closure);
  x.define({
    kind: "fn",
    name: name.replace(/\s+/g, " "),
    node: closure,
    outer: alone ? statement : closure,
    body: tree.child(closure, "body"),
    unbound: true,
  });
}
