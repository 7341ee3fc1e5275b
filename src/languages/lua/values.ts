// What Lua's expressions stand for.

import { anyOf } from "../common/values.ts";
import { type Expr, INDEXED, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Evaluators } from "../language.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import { operations } from "./operations.ts";

/** The module that `require "x"` names. */
export function requiredBy(tree: Tree, call: Node): string | undefined {
  if (tree.type(call) !== "function_call" || tree.text(tree.child(call, "name")) !== "require") return undefined;
  return tree.text(tree.child(tree.child(tree.child(call, "arguments"), 0), "content")) || undefined;
}

/** An instance of what a metatable sends missing members to. */
export function metatable(x: Extractor, node: Node): Expr {
  const index = x.tree.children(node).find((field) => x.tree.text(x.tree.child(field, "name")) === "__index");
  return x.exprs.custom(operations.object, [x.value(index ? x.tree.child(index, "value") : node)]);
}

/** What each kind of node stands for. */
export const evaluate: Evaluators = {
  function_call(x, node) {
    const { tree } = x;
    const specifier = requiredBy(tree, node);
    if (specifier) return x.exprs.module(specifier);
    const args = tree.child(node, "arguments");
    if (tree.text(tree.child(node, "name")) !== "setmetatable") return x.call(x.calleeOf(node), args);
    // At the top it sets a module up; in a function it makes an object.
    return x.scopeAt(node).home.kind === "container" ? x.value(tree.child(args, 0)) : metatable(x, tree.child(args, 1));
  },
  function_definition(x, node) {
    const scope = x.scopeAt(node);
    return scope === scope.def.scope ? x.exprs.defined(scope.def) : x.exprs.function([], x.value(scope.results?.[0]));
  },
  bracket_index_expression: (x, node) => x.exprs.part(x.value(x.tree.child(node, "table")), INDEXED),
  binary_expression: (x, node) => x.tree.find(node, "or") ? anyOf(x, x.tree.children(node)) : UNKNOWN,
};
