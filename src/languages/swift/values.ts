// What Swift's expressions stand for.

import { anyOf, selfAt, superAt, typeAt } from "../common/values.ts";
import { type Expr, INDEXED, Namespace, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Evaluators } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { argumentsOf, calleeOf, expectedAt, isImplicitMember, isSubscript, operandOf, plainValue } from "./callees.ts";
import { operations } from "./operations.ts";
import { nameAt, typeNamed, userType } from "./types.ts";

/** The property, or with `onType` the case or static property, that a name means on an owner. */
export function propertyOf(x: Extractor, owner: Expr, name: Node, onType: boolean): Expr {
  const text = nameAt(x.tree, name);
  return x.exprs.custom(operations.property, [x.exprs.member(owner, text, Namespace.Value), owner], text, onType);
}

function call(x: Extractor, node: Node): Expr {
  const { tree, exprs } = x;
  const callee = operandOf(tree, tree.child(node, 0));
  const args = argumentsOf(tree, node);
  if (/^(?:array|dictionary)_(?:literal|type)$/.test(tree.type(callee)) && !isSubscript(tree, node)) {
    return x.value(callee);
  }
  // Each argument is wrapped as its parameter's type is, so that type parameters are learned from it.
  const values = args.slice(0, 3).map((argument) =>
    exprs.external("", [tree.type(argument) === "lambda_literal" ? x.value(argument) : plainValue(x, argument)])
  );
  const result = exprs.call(calleeOf(x, node), values, -1);
  if (!isSubscript(tree, node)) return result;
  const whole = x.value(callee);
  const isSlice = /range/.test(tree.type(tree.child(args[0] ?? 0, "value")));
  return exprs.custom(operations.subscripted, [whole, isSlice ? whole : exprs.part(whole, INDEXED), result]);
}

function container(name: string): Evaluators[string] {
  return (x, node) => x.exprs.external(name, x.tree.children(node).map((item) => typeAt(x, item)));
}

function tuple(x: Extractor, items: readonly Expr[]): Expr {
  return items.length === 1 ? items[0] : x.exprs.external("tuple", items.slice(0, 8));
}

/** What each kind of node stands for. */
export const evaluate: Evaluators = {
  user_type: userType,
  type_identifier: typeNamed,
  array_type: container("Array"),
  dictionary_type: container("Dictionary"),
  tuple_type: (x, node) => tuple(x, x.tree.children(node).map((item) => typeAt(x, item))),
  protocol_composition_type: (x, node) => x.exprs.union(x.tree.children(node).map((item) => typeAt(x, item))),
  function_type(x, node) {
    const parameters = x.tree.children(x.tree.child(node, "params")).map((item) => typeAt(x, item));
    return x.exprs.function(parameters, typeAt(x, x.tree.child(node, -1)));
  },
  simple_identifier(x, node) {
    const name = nameAt(x.tree, node);
    return name === "Self" ? selfAt(x, node) : x.lookup(name, node, Namespace.Value);
  },
  self_expression: selfAt,
  super_expression: superAt,
  navigation_expression(x, node) {
    const { tree } = x;
    const owner = x.value(operandOf(tree, tree.child(node, "target")));
    const member = tree.child(tree.child(node, "suffix"), 0);
    const name = tree.text(member);
    if (/^\d+$/.test(name)) return x.exprs.part(owner, Number(name));
    return name === "self" ? owner : propertyOf(x, owner, member, false);
  },
  key_path_expression(x, node) {
    const root = x.tree.child(node, 0);
    return root
      ? x.lookup(x.tree.text(root), root, Namespace.Type)
      : x.exprs.custom(operations.passed, [expectedAt(x, node)], 0);
  },
  prefix_expression(x, node) {
    const target = x.tree.child(node, "target");
    if (!isImplicitMember(x.tree, node)) return x.value(target);
    return propertyOf(x, expectedAt(x, node), target, true);
  },
  call_expression: call,
  constructor_expression: (x, node) => typeAt(x, x.tree.child(node, 0)),
  as_expression: (x, node) => typeAt(x, x.tree.child(node, -1)),
  tuple_expression: (x, node) => tuple(x, x.tree.children(node, "value").map((item) => x.value(item))),
  array_literal: (x, node) => x.exprs.external("Array", [x.exprs.instance(anyOf(x, x.tree.children(node)))]),
  dictionary_literal: (x, node) => x.exprs.external("Dictionary", [UNKNOWN, typeAt(x, x.tree.child(node, "value"))]),
  ternary_expression: (x, node) => anyOf(x, ["if_true", "if_false"].map((arm) => x.tree.child(node, arm))),
  nil_coalescing_expression: (x, node) => anyOf(x, x.tree.children(node)),
  additive_expression: (x, node) => x.value(x.tree.child(node, 0)),
  lambda_literal(x, node) {
    const last = x.tree.child(x.tree.find(node, "statements"), -1);
    const returned = x.tree.type(last) === "control_transfer_statement" ? x.tree.child(last, "result") : last;
    return x.exprs.function([], x.value(returned));
  },
};
