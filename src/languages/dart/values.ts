// What Dart's expressions and types stand for.

import type { Lazy } from "../../facts/builders.ts";
import { type Expr, INDEXED, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import { selfAt, superAt, typeAt } from "../common/values.ts";
import type { Evaluators } from "../language.ts";
import { operations } from "./operations.ts";

const TYPE = /^(?:type_identifier|qualified_type|generic_type|function_type|record_type|void_type)$/;

/** The binary expressions whose value is what a type's own operator gives. */
export const BINARY: readonly string[] = [
  "additive",
  "multiplicative",
  "shift",
  "bitwise_and",
  "bitwise_or",
  "bitwise_xor",
]
  .map((name) => `${name}_expression`);

/** The children of a node that are types. */
export function typesIn(tree: Tree, node: Node): Node[] {
  return tree.children(node).filter((child) => TYPE.test(tree.type(child)));
}

/** A value of the type that is written directly in a node. `dynamic` says nothing. */
export function declaredIn(x: Extractor, node: Node): Lazy {
  const [type = 0] = typesIn(x.tree, node);
  return x.tree.text(type) === "dynamic" ? () => UNKNOWN : x.typed(type);
}

function typeArguments(x: Extractor, node: Node): Expr[] {
  return x.tree.children(x.tree.find(node, "type_arguments")).map((type) => typeAt(x, type));
}

/** What the sections of a cascade are applied to. */
function cascaded(x: Extractor, node: Node): Expr {
  return x.receiver(x.tree.child(x.tree.enclosing(node, "cascade"), 0));
}

function collection(x: Extractor, node: Node, name: string): Expr {
  const written = typeArguments(x, node);
  const items = x.tree.children(node);
  const pairs = items.filter((item) => x.tree.type(item) === "pair");
  if (written.length > 0) return x.exprs.external(written.length > 1 ? "Map" : name, written);
  return pairs.length > 0
    ? x.exprs.external("Map", ["key", "value"].map((part) => x.anyOf(pairs.map((pair) => x.tree.child(pair, part)))))
    : x.exprs.external(name, [x.anyOf(items)]);
}

function operated(x: Extractor, node: Node): Expr {
  return x.exprs.custom(operations.operated, [x.value(node + 1)], x.tree.text(x.tree.next(node + 1)));
}

/** What each kind of node stands for. */
export const evaluate: Evaluators = {
  ...Object.fromEntries(BINARY.map((type) => [type, operated])),
  this: selfAt,
  super: superAt,
  generic_type: (x, node) => x.exprs.instance(x.value(x.tree.child(node, 0)), typeArguments(x, node)),
  void_type: (x) => x.exprs.external("void"),
  record_type: (x, node) =>
    x.exprs.external("tuple", x.tree.children(node).map((field) => x.value(declaredIn(x, field)))),
  function_type(x, node) {
    const listed = x.tree.findAll(x.tree.find(node, "parameter_type_list"), "normal_parameter_type");
    const parameters = listed.map((one) => x.value(declaredIn(x, x.tree.find(one, "typed_identifier") || one)));
    return x.exprs.function(parameters, x.value(declaredIn(x, node)));
  },
  function_expression: (x, node) => x.exprs.function([], x.anyOf(x.scopeAt(node).results ?? [])),
  invocation(x, node) {
    const { tree, exprs } = x;
    const written = tree.child(node, 0);
    const result = x.call(x.calleeOf(node), tree.child(node, 1));
    const applied = tree.type(written) === "member_access" ? tree.child(written, 0) : written;
    if (tree.type(applied) !== "instantiation") return result;
    return exprs.custom(operations.applied, [x.value(applied), result, exprs.external("", typeArguments(x, applied))]);
  },
  cascade_selector(x, node) {
    const name = x.tree.find(node, "identifier");
    return name ? x.exprs.member(cascaded(x, node), x.tree.text(name)) : x.exprs.part(cascaded(x, node), INDEXED);
  },
  index_access: (x, node) => x.exprs.custom(operations.indexed, [x.value(x.tree.child(node, 0))]),
  await_expression: (x, node) => x.exprs.awaited(x.value(x.tree.child(node, 0))),
  type_cast_expression: (x, node) => x.value(declaredIn(x, x.tree.find(node, "type_cast"))),
  conditional_expression: (x, node) => x.anyOf(x.tree.children(node).slice(1)),
  if_null_expression: (x, node) => x.anyOf(x.tree.children(node)),
  switch_expression: (x, node) => x.anyOf(x.tree.children(node, "body").map((arm) => x.tree.child(arm, -1))),
  list_literal: (x, node) => collection(x, node, "List"),
  set_or_map_literal: (x, node) => collection(x, node, "Set"),
  record_literal: (x, node) =>
    x.exprs.external("tuple", x.tree.children(node).map((field) => x.value(x.tree.child(field, -1)))),
};
