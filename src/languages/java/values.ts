// What Java's expressions and types stand for.

import { selfAt, superAt, typeAt } from "../common/values.ts";
import type { Lazy } from "../../facts/builders.ts";
import { type Expr, INDEXED, Namespace, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Evaluators } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { anonymousValue } from "../managed/anonymous.ts";
import {
  arrayOf,
  binary,
  closureValue,
  constructorsFor,
  enclosingType,
  firstKnown,
  numberLiteral,
} from "../managed/values.ts";

function withDimensions(x: Extractor, element: Expr, dimensions: Node): Expr {
  return [...x.tree.text(dimensions).matchAll(/\[/g)].reduce((inner) => arrayOf(x, inner), element);
}

/** The value that a written type gives the thing declared at `declarator`; none for `var`. */
export function declaredType(x: Extractor, type: Node, declarator: Node = 0): Lazy {
  if (!type || x.tree.text(type) === "var") return 0;
  return () => withDimensions(x, typeAt(x, type), x.tree.child(declarator, "dimensions"));
}

/** The name in a type, without its annotations and type arguments. */
export function headOf({ tree }: Extractor, type: Node): Node {
  if (tree.type(type) === "annotated_type") type = tree.child(type, -1);
  return tree.type(type) === "generic_type" ? tree.child(type, 0) : type;
}

/** The class that a `new` expression names: `outer.new Inner()` finds it in the outer object. */
export function created(x: Extractor, node: Node): Expr {
  const { tree } = x;
  const head = headOf(x, tree.child(node, "type"));
  const outer = tree.type(node + 1) === "new" ? 0 : x.value(node + 1);
  return outer ? x.exprs.member(outer, tree.text(head), Namespace.Type) : x.value(head);
}

/** What a call node calls. `Outer.super.f()` names the class or interface that it starts from. */
export function calleeOf(x: Extractor, call: Node): Expr {
  const { tree, exprs } = x;
  if (tree.type(call) === "object_creation_expression") return constructorsFor(x, x.value(call));
  const owner = tree.child(call, "object");
  const qualifier = tree.find(call, "super");
  const outer = qualifier && qualifier !== owner ? enclosingType(x, call, tree.text(owner)) : undefined;
  return outer
    ? exprs.member(exprs.super(outer), tree.text(tree.child(call, "name")), Namespace.Call)
    : x.calleeOf(call);
}

/** The method or class that `Owner::name` or `Owner::new` names. */
export function referenced(x: Extractor, node: Node): Expr {
  const { tree } = x;
  const owner = x.value(tree.child(node, 0));
  return tree.find(node, "new") ? owner : x.exprs.member(owner, tree.text(tree.child(node, -1)), Namespace.Call);
}

/** A lambda's parameters, with or without types. */
export function lambdaParameters({ tree }: Extractor, lambda: Node): Node[] {
  const list = tree.child(lambda, "parameters");
  return tree.type(list) === "identifier" ? [list] : tree.children(list);
}

const keyword: Evaluators[string] = (x, node) => x.exprs.external(x.tree.text(node));

/** What each kind of node stands for. */
export const evaluate: Evaluators = {
  this: selfAt,
  super: superAt,
  null_literal: keyword,
  integral_type: keyword,
  floating_point_type: keyword,
  decimal_integer_literal: numberLiteral,
  hex_integer_literal: numberLiteral,
  octal_integer_literal: numberLiteral,
  binary_integer_literal: numberLiteral,
  decimal_floating_point_literal: numberLiteral,
  binary_expression: binary,
  array_type: (x, node) => x.value(declaredType(x, x.tree.child(node, "element"), node)),
  wildcard: (x, node) =>
    x.tree.find(node, "extends") || x.tree.find(node, "super") ? x.value(x.tree.child(node, -1)) : UNKNOWN,
  generic_type(x, node) {
    const args = x.tree.children(x.tree.find(node, "type_arguments"));
    return x.exprs.instance(x.value(x.tree.child(node, 0)), args.map((arg) => x.value(arg)));
  },
  field_access(x, node) {
    const { tree, exprs } = x;
    const owner = tree.child(node, "object");
    const name = tree.text(tree.child(node, "field"));
    if (name === "this") return exprs.self(enclosingType(x, node, tree.text(owner).replace(/^.*\./s, "")));
    return exprs.member(x.value(owner), name, Namespace.Value);
  },
  method_invocation: (x, node) => x.call(calleeOf(x, node), x.tree.child(node, "arguments")),
  object_creation_expression(x, node) {
    const { tree } = x;
    const args = tree.children(tree.find(tree.child(node, "type"), "type_arguments"));
    return anonymousValue(x, node) || x.exprs.instance(created(x, node), args.map((arg) => x.value(arg)));
  },
  array_creation_expression: (x, node) =>
    x.tree.children(node, "dimensions").reduce<Expr>(
      (element, size) => x.tree.type(size) === "dimensions" ? withDimensions(x, element, size) : arrayOf(x, element),
      x.value(declaredType(x, x.tree.child(node, "type"))),
    ),
  array_access: (x, node) => x.exprs.part(x.value(x.tree.child(node, "array")), INDEXED),
  cast_expression: (x, node) => x.value(declaredType(x, x.tree.child(node, "type"))),
  class_literal: (x, node) => x.exprs.external("Class", [x.value(declaredType(x, x.tree.child(node, 0)))]),
  ternary_expression: (x, node) => firstKnown(x, ["consequence", "alternative"].map((arm) => x.tree.child(node, arm))),
  unary_expression: (x, node) =>
    x.tree.find(node, "!") ? x.exprs.external("boolean") : x.value(x.tree.child(node, "operand")),
  assignment_expression: (x, node) => x.value(x.tree.child(node, "left")),
  switch_expression(x, node) {
    const rules = x.tree.findAll(x.tree.child(node, "body"), "switch_rule").slice(0, 4);
    return firstKnown(x, rules.map((rule) => x.tree.child(x.tree.find(rule, "expression_statement"), 0)));
  },
  lambda_expression: (x, node) => closureValue(x, node, x.tree.child(node, "body"), lambdaParameters(x, node).length),
  method_reference: (x, node) => x.exprs.function([], x.exprs.call(referenced(x, node), [], -1)),
};
