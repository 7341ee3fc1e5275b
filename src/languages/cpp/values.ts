// What C++'s expressions stand for.

import type { Flavor } from "../c/flavor.ts";
import { describedType, values } from "../c/values.ts";
import { selfAt } from "../common/values.ts";
import { type Expr, Namespace, Op, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Evaluators } from "../language.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import { named, pathOf, spelling, templateArguments, typeOf } from "./names.ts";
import { operations, type Operator } from "./operations.ts";

const MAKER = /^(?:make_(?:unique|shared|optional)|Make(?:Unique|Shared))$/;
const CAST = /_cast$|^(?:declval|get_if)$/;
const COMPARISON = /^(?:[=!<>]=|[<>]|&&|\|\||and|or)$/;

function numberType(literal: string): string {
  if (/^0x/i.test(literal) || !/[.e]/i.test(literal)) return "int";
  return /f$/i.test(literal) ? "float" : /l$/i.test(literal) ? "long double" : "double";
}

function firstTypeArgument(tree: Tree, callee: Node, pattern: RegExp): Node {
  const { name, args } = pathOf(tree, callee).segments.at(-1)!;
  return args && pattern.test(tree.text(name)) ? tree.child(args, 0) : 0;
}

/** The type that a callee such as `std::make_unique<T>` constructs. */
export function madeType(tree: Tree, callee: Node): Node {
  return firstTypeArgument(tree, callee, MAKER);
}

function member(x: Extractor, node: Node): Expr {
  const { tree, exprs } = x;
  const path = pathOf(tree, tree.child(node, "field"));
  if (path.segments.length > 1) return named(x, path, x.namespaceAt(node));
  const argument = tree.child(node, "argument");
  const owner = x.value(argument);
  const through = tree.text(tree.child(node, "operator")) === "->" && tree.type(argument) !== "this";
  return exprs.member(
    through ? operate(x, "->", [owner]) : owner,
    spelling(tree, path.segments[0].name),
    x.namespaceAt(node),
  );
}

function operate(x: Extractor, operator: Operator, operands: [Expr] | [Expr, Expr]): Expr {
  return operands[0] === UNKNOWN ? UNKNOWN : x.exprs.custom(operations.operator, operands, operator);
}

function call(x: Extractor, flavor: Flavor, node: Node): Expr {
  const { tree, exprs } = x;
  const callee = tree.child(node, "function");
  const made = madeType(tree, callee);
  if (made) return exprs.external("unique_ptr", [describedType(x, flavor, made)]);
  const cast = firstTypeArgument(tree, callee, CAST);
  if (cast) return describedType(x, flavor, cast);
  if (tree.type(callee) === "primitive_type") return typeOf(x, callee);
  const result = x.call(x.calleeOf(node), tree.child(node, "arguments") || []);
  const last = tree.type(callee) === "field_expression" ? tree.child(callee, "field") : callee;
  const { args } = pathOf(tree, last).segments.at(-1)!;
  if (!args || result === UNKNOWN) return result;
  return exprs.custom(operations.specialized, [result, x.calleeOf(node), ...templateArguments(x, args)]);
}

/** A bare name that is called may also mean overloads in other files, and in the namespaces of its arguments. */
function identifier(x: Extractor, node: Node): Expr {
  const { tree, exprs } = x;
  const name = tree.text(node);
  const expr = x.lookup(name, node);
  if (x.namespaceAt(node) !== Namespace.Call || exprs.op(expr) !== Op.Name) return expr;
  const args = tree.children(tree.child(tree.parent(node), "arguments")).slice(0, 3);
  return exprs.custom(operations.overloads, [expr, ...args.map((argument) => x.value(argument))], name);
}

/** The evaluators of C++'s expressions. */
export function evaluators(flavor: Flavor): Evaluators {
  return {
    ...values(flavor),
    identifier,
    field_expression: member,
    call_expression: (x, node) => call(x, flavor, node),
    qualified_identifier: (x, node) => named(x, pathOf(x.tree, node), x.namespaceAt(node)),
    this: selfAt,
    new_expression: (x, node) => typeOf(x, x.tree.child(node, "type")),
    number_literal: (x, node) => x.exprs.external(numberType(x.tree.text(node))),
    pointer_expression(x, node) {
      const value = x.value(x.tree.child(node, "argument"));
      return x.namespaceAt(node) === Namespace.Call
        ? value
        : operate(x, x.tree.type(node + 1) === "&" ? "&" : "*", [value]);
    },
    subscript_expression(x, node) {
      const value = x.value(x.tree.child(node, "argument"));
      return operate(x, "[]", [value, x.value(x.tree.child(x.tree.child(node, "indices"), 0))]);
    },
    update_expression: (x, node) => x.value(x.tree.child(node, "argument")),
    unary_expression: (x, node) =>
      x.tree.type(node + 1) === "!" ? x.exprs.external("bool") : x.value(x.tree.child(node, "argument")),
    binary_expression: (x, node) =>
      COMPARISON.test(x.tree.text(x.tree.child(node, "operator")))
        ? x.exprs.external("bool")
        : x.value(x.tree.child(node, "left")),
    lambda_expression(x, node) {
      const trailing = x.tree.child(x.tree.find(x.tree.child(node, "declarator"), "trailing_return_type"), 0);
      return x.exprs.function(
        [],
        trailing ? describedType(x, flavor, trailing) : x.value(x.scopeAt(node).results?.[0]),
      );
    },
    co_await_expression: (x, node) => x.exprs.part(x.value(x.tree.child(node, "argument")), 0),
  };
}
