// What Zig's expressions stand for, and the type that is expected of those that name none.

import { isType } from "../../base/model.ts";
import type { DefinitionBuilder, Lazy } from "../../facts/builders.ts";
import { type Expr, INDEXED, UNKNOWN, WHOLE_ARGUMENT } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import { nodesIn } from "../common/nodes.ts";
import type { Evaluators } from "../language.ts";
import { operations } from "./operations.ts";

export const CONTAINERS: readonly string[] = ["struct", "enum", "union", "opaque"].map((name) => `${name}_declaration`);

/** By convention, the names of types and of functions that give one start with a capital. */
const TYPE_NAME = /^@This\(\)$|(?:^|[.*?\]])[A-Z]\w*(?:\(.*\))?$/;

/** A value of the type that is written at a node, for later. */
export function typedAt(x: Extractor, type: Node): Lazy {
  if (!type || /^(?:anytype|type)$/.test(x.tree.text(type))) return 0;
  return () => x.exprs.custom(operations.typed, [x.value(type)]);
}

/** What follows the `=` of a declaration. */
export function initializerOf(tree: Tree, node: Node): Node {
  const equals = tree.find(node, "=");
  return equals ? tree.children(node).find((child) => child > equals) ?? 0 : 0;
}

/** The container around a node, which may be the file. */
export function containerAround(x: Extractor, node: Node): DefinitionBuilder {
  let { def } = x.scopeAt(node);
  while (def.parent && !isType(def.kind)) def = def.parent;
  return def;
}

/** The text of a string. */
export function stringAt(tree: Tree, node: Node): string {
  return tree.type(node) === "string" ? tree.text(node).slice(1, -1) : "";
}

/** A value of the type that the place of a node asks for. */
function expected(x: Extractor, node: Node): Expr {
  const { tree, exprs } = x;
  const parent = tree.parent(node);
  const [first, second] = [tree.child(parent, 0), tree.child(parent, 1)];
  switch (tree.type(parent)) {
    case "variable_declaration":
    case "container_field":
      return x.value(typedAt(x, tree.child(parent, "type")));
    case "return_expression":
      return x.value(typedAt(x, tree.child(tree.enclosing(node, "function_declaration"), "type")));
    case "assignment_expression":
      return node === first ? initialized(x, tree.parent(tree.parent(parent))) : x.value(first);
    case "binary_expression":
      return tree.type(first) === tree.type(second) ? UNKNOWN : x.value(node === first ? second : first);
    case "initializer_list":
      return exprs.part(initialized(x, tree.parent(parent)), INDEXED);
    case "switch_case":
      return node < tree.find(parent, "=>")
        ? x.value(tree.child(tree.parent(parent), 0))
        : expected(x, tree.parent(parent));
    case "arguments": {
      const call = tree.parent(parent);
      if (tree.text(tree.child(call, 0)) === "@as") return x.value(typedAt(x, first));
      const args = tree.children(parent);
      return exprs.callbackParameter(x.calleeOf(call), args.indexOf(node), args.length, WHOLE_ARGUMENT);
    }
    case "call_expression":
    case "try_expression":
    case "catch_expression":
    case "unary_expression":
    case "if_expression":
    case "parenthesized_expression":
      return expected(x, parent);
    default:
      return UNKNOWN;
  }
}

/** The value that `T{…}` or `.{…}` makes. */
function initialized(x: Extractor, node: Node): Expr {
  const { tree } = x;
  if (tree.type(node) === "struct_initializer") return x.value(typedAt(x, tree.child(node, 0)));
  return tree.type(node) === "anonymous_struct_initializer" ? expected(x, node) : UNKNOWN;
}

function builtin(x: Extractor, node: Node): Expr {
  const { tree, exprs } = x;
  const [first = 0, second = 0] = tree.children(tree.find(node, "arguments"));
  switch (tree.text(tree.child(node, 0))) {
    case "@import":
      return exprs.module(stringAt(tree, first));
    case "@cImport":
      return exprs.module("c");
    case "@This": {
      const container = containerAround(x, node);
      return container.parent ? exprs.self(container) : exprs.module("");
    }
    case "@as":
    case "@unionInit":
      return x.value(typedAt(x, first));
    case "@TypeOf":
    case "@constCast":
      return x.value(first);
    case "@field":
      return stringAt(tree, second) ? exprs.member(x.value(first), stringAt(tree, second)) : UNKNOWN;
    default:
      return UNKNOWN;
  }
}

function container(x: Extractor, node: Node): Expr {
  const def = containerAround(x, node);
  return x.tree.parent(def.spec.body ?? 0) === node ? x.exprs.defined(def) : UNKNOWN;
}

function slice(x: Extractor, node: Node): Expr {
  return x.exprs.external("slice", [x.value(typedAt(x, x.tree.child(node, -1)))]);
}

const branches = (x: Extractor, node: Node) =>
  x.anyOf(x.tree.children(node).slice(1).filter((branch) => x.tree.type(branch) !== "payload"));

/** What each kind of node stands for. */
export const evaluate: Evaluators = {
  ...Object.fromEntries(CONTAINERS.map((type) => [type, container])),
  identifier(x, node) {
    // No name is shadowed and none is inherited, so the file alone says what each means.
    const def = x.bindingOf(x.tree.text(node), node, true)?.def;
    return def ? x.exprs.defined(def) : x.lookup(x.tree.text(node), node);
  },
  enum_literal: (x, node) => x.exprs.member(expected(x, node), x.tree.text(x.tree.child(node, "member"))),
  struct_initializer: initialized,
  builtin_function: builtin,
  slice_type: slice,
  array_type: slice,
  call_expression(x, node) {
    const { tree, exprs } = x;
    const [callee, args] = [x.calleeOf(node), tree.children(tree.child(node, 1))];
    const result = x.call(callee, args);
    const isType = (written: Node) =>
      tree.end(written) - tree.start(written) < 200 && TYPE_NAME.test(tree.text(written));
    if (!isType(tree.child(node, "function")) && !args.some(isType)) return result;
    return exprs.custom(operations.applied, [callee, result, exprs.external("", args.map((given) => x.value(given)))]);
  },
  index_expression(x, node) {
    const whole = x.value(x.tree.child(node, "object"));
    return x.tree.type(x.tree.child(node, "index")) === "range_expression" ? whole : x.exprs.part(whole, INDEXED);
  },
  binary_expression: (x, node) => x.tree.find(node, "orelse") ? x.anyOf(x.tree.children(node)) : UNKNOWN,
  if_expression: branches,
  if_type_expression: branches,
  switch_expression: (x, node) => x.anyOf(x.tree.findAll(node, "switch_case").map((arm) => x.tree.child(arm, -1))),
  labeled_type_expression(x, node) {
    const { tree } = x;
    const label = tree.text(tree.child(tree.find(node, "block_label"), 0));
    const breaks = nodesIn(tree, node, "break_label").filter((to) => tree.text(tree.child(to, 0)) === label);
    return x.anyOf(breaks.map((to) => tree.next(to)));
  },
};
