// What C#'s expressions and types stand for.

import { selfAt, superAt, typeAt } from "../common/values.ts";
import type { Lazy } from "../../facts/builders.ts";
import { type Expr, Namespace, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Evaluators } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { builtinName } from "../managed/builtins.ts";
import {
  arrayOf,
  binary,
  closureValue,
  firstKnown,
  indexed,
  methodOf,
  numberLiteral,
  specialised,
} from "../managed/values.ts";
import { argumentsOf } from "./extensions.ts";
import { identifierOf } from "./names.ts";
import { operations } from "./operations.ts";

/** The name of every indexer. */
export const INDEXER = "this[]";

/** The value that a written type gives; none for `var`. */
export function declaredType(x: Extractor, type: Node): Lazy {
  return x.tree.type(type) === "implicit_type" ? 0 : x.typed(type);
}

function typeArgumentNodes(x: Extractor, name: Node): Node[] {
  return x.tree.children(x.tree.find(x.tree.parent(identifierOf(x, name)), "type_argument_list"));
}

function typeArguments(x: Extractor, name: Node): Expr[] {
  return typeArgumentNodes(x, name).map((arg) => typeAt(x, arg));
}

/** Types of one name differ by their number of type parameters. */
export function ofArity(x: Extractor, type: Expr, name: Node): Expr {
  return x.exprs.custom(operations.arity, [type], typeArgumentNodes(x, name).length);
}

/** The type that the place where an expression stands asks of it. */
export function expectedType(x: Extractor, node: Node): Expr {
  const { tree } = x;
  const parent = tree.parent(node);
  switch (tree.type(parent)) {
    case "variable_declarator":
      return x.value(declaredType(x, tree.child(tree.parent(parent), "type")));
    case "property_declaration":
    case "cast_expression":
    case "parameter":
      return x.value(declaredType(x, tree.child(parent, "type")));
    case "assignment_expression":
    case "binary_expression":
      return tree.fieldName(node) === "right" ? x.value(tree.child(parent, "left")) : UNKNOWN;
    case "arrow_expression_clause":
    case "return_statement": {
      const { home, def } = x.scopeAt(parent);
      return home === def.scope ? x.exprs.awaited(x.value(def.type)) : UNKNOWN;
    }
    default:
      return UNKNOWN;
  }
}

/** The object whose member a name sets or tests, in an initializer or a pattern. */
function initialised(x: Extractor, name: Node): Expr | undefined {
  const { tree } = x;
  const parent = tree.parent(name);
  if (parent + 1 !== name) return undefined;
  const list = tree.parent(parent);
  const subject = tree.parent(list);
  if (tree.type(parent) === "with_initializer") return x.value(list);
  if (tree.type(parent) === "subpattern" && tree.next(name)) {
    return x.value(declaredType(x, tree.child(subject, "type")) || tree.child(tree.parent(subject), "expression"));
  }
  if (tree.type(parent) !== "assignment_expression" || tree.type(list) !== "initializer_expression") return undefined;
  return x.value(subject);
}

function identifier(x: Extractor, node: Node): Expr {
  const name = x.tree.text(node);
  const namespace = x.namespaceAt(node);
  if (namespace === Namespace.Type) {
    if (name === "dynamic") return UNKNOWN;
    const binding = x.bindingOf(name, node);
    // Only a type parameter can hide a type.
    if (binding && !binding.node) return x.lookup(name, node);
    return ofArity(x, x.exprs.free(name, x.scopeAt(node).def.index, namespace), node);
  }
  const object = initialised(x, node);
  return object === undefined ? x.lookup(name, node) : x.exprs.member(object, name, Namespace.Value);
}

/** The value of any expression. `this` and `base` are keywords, which the tables do not reach. */
export function operand(x: Extractor, node: Node): Expr {
  const type = x.tree.type(node);
  if (type === "this") return selfAt(x, node);
  return type === "base" ? superAt(x, node) : x.value(node);
}

function memberOf(x: Extractor, owner: Expr, node: Node): Expr {
  const namespace = x.namespaceAt(node);
  const name = x.tree.text(identifierOf(x, node));
  if (namespace === Namespace.Call) {
    const args = x.tree.child(x.tree.enclosing(node, "invocation_expression"), "arguments");
    return methodOf(x, owner, name, x.tree.children(args).length);
  }
  const member = x.exprs.member(owner, name, namespace);
  return namespace === Namespace.Type ? ofArity(x, member, node) : member;
}

/** A value of a type that may be generic. `Func` and `Action` are function types. */
function applied(x: Extractor, type: Expr, name: Node): Expr {
  const { tree, exprs } = x;
  const args = typeArguments(x, name);
  if (args.length === 0) return type;
  const text = tree.text(identifierOf(x, name));
  if (text === "Func") return exprs.function(args.slice(0, -1), args.at(-1)!);
  if (text === "Action" || text === "Predicate") return exprs.function(args, UNKNOWN);
  return text === "Expression" && args.length === 1 ? args[0] : exprs.instance(type, args);
}

const tuple: Evaluators[string] = (x, node) =>
  x.exprs.external("ValueTuple", x.tree.children(node).slice(0, 8).map((item) => x.value(item)));
const typed = (child: string): Evaluators[string] => (x, node) => typeAt(x, x.tree.child(node, child));

/** What each kind of node stands for. */
export const evaluate: Evaluators = {
  identifier,
  integer_literal: numberLiteral,
  real_literal: numberLiteral,
  null_literal: (x) => x.exprs.external("null"),
  predefined_type: (x, node) => x.exprs.external(builtinName(x.tree.text(node)) ?? x.tree.text(node)),
  generic_name(x, node) {
    const head = x.tree.child(node, 0);
    return x.namespaceAt(head) === Namespace.Call ? x.value(head) : applied(x, x.value(head), node);
  },
  qualified_name: (x, node) => applied(x, memberOf(x, x.value(x.tree.child(node, "qualifier")), node), node),
  alias_qualified_name: (x, node) => memberOf(x, x.exprs.package(""), node),
  member_access_expression: (x, node) => memberOf(x, operand(x, x.tree.child(node, "expression")), node),
  member_binding_expression: (x, node) => memberOf(x, x.value(x.tree.child(x.tree.parent(node), "condition")), node),
  element_binding_expression: (x, node) => indexed(x, x.value(x.tree.child(x.tree.parent(node), "condition")), INDEXER),
  element_access_expression: (x, node) => indexed(x, operand(x, x.tree.child(node, "expression")), INDEXER),
  array_type: (x, node) => arrayOf(x, typeAt(x, x.tree.child(node, "type"))),
  tuple_type: tuple,
  tuple_expression: tuple,
  tuple_element: typed("type"),
  cast_expression: typed("type"),
  as_expression: typed("right"),
  default_expression: typed("type"),
  declaration_expression: typed("type"),
  object_creation_expression: typed("type"),
  array_creation_expression: typed("type"),
  implicit_object_creation_expression: expectedType,
  collection_expression: (x) => arrayOf(x, UNKNOWN),
  implicit_array_creation_expression: (x, node) => arrayOf(x, x.value(x.tree.child(x.tree.child(node, 0), 0))),
  argument(x, node) {
    const name = x.tree.child(node, "name");
    const value = operand(x, x.tree.find(node, "this") || x.tree.child(node, -1));
    return name && x.tree.type(x.tree.parent(node)) === "argument_list"
      ? x.exprs.named(x.tree.text(name), value)
      : value;
  },
  invocation_expression(x, node) {
    const callee = x.calleeOf(node);
    const result = x.call(callee, argumentsOf(x, node));
    return specialised(x, result, callee, typeArguments(x, x.tree.child(node, "function")));
  },
  await_expression: (x, node) => x.exprs.awaited(x.value(x.tree.child(node, 0))),
  binary_expression: binary,
  prefix_unary_expression: (x, node) =>
    x.tree.find(node, "!") ? x.exprs.external("boolean") : x.value(x.tree.child(node, 0)),
  assignment_expression: (x, node) => x.value(x.tree.child(node, "left")),
  conditional_expression: (x, node) =>
    firstKnown(x, ["consequence", "alternative"].map((arm) => x.tree.child(node, arm))),
  switch_expression: (x, node) =>
    firstKnown(x, x.tree.findAll(node, "switch_expression_arm").slice(0, 4).map((arm) => x.tree.child(arm, -1))),
  lambda_expression(x, node) {
    const list = x.tree.child(node, "parameters");
    const arity = x.tree.type(list) === "implicit_parameter" ? 1 : x.tree.children(list).length;
    return closureValue(x, node, x.tree.child(node, "body"), arity);
  },
  anonymous_method_expression: (x) => x.exprs.function([], UNKNOWN),
};
