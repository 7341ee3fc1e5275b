// What Scala's expressions and types stand for.

import { selfAt, superAt, typeAt } from "../common/values.ts";
import { type Expr, ITERATED, Namespace, Op, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Evaluators } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { anonymousValue } from "../managed/anonymous.ts";
import { builtinName } from "../managed/builtins.ts";
import {
  arrayOf,
  binary,
  constructorsFor,
  enclosingType,
  firstKnown,
  numberLiteral,
  passedTo,
  specialised,
} from "../managed/values.ts";
import { operations } from "./operations.ts";

/** Operators of the built-in types, which no unknown receiver should match by name. */
const OPERATOR = /^(?:[-+*/%&|^<>]|[=!<>]=|&&|\|\||<<|>>>?)$/;

/** A call's arguments: a list, or one block. */
export function argumentsOf({ tree }: Extractor, call: Node): Node[] {
  const list = tree.child(call, "arguments");
  return tree.type(list) === "arguments" ? tree.children(list) : [list];
}

/** A class and its companion share a name, and a use means one of them. */
function chosen(x: Extractor, named: Expr, name: string, namespace: Namespace): Expr {
  const op = x.exprs.op(named);
  const names = op === Op.Name || op === Op.Member || op === Op.Defined;
  if (!names || (namespace !== Namespace.Type && !/^\p{Lu}/u.test(name))) return named;
  if (namespace === Namespace.Call) return x.exprs.custom(operations.applied, [named]);
  return x.exprs.custom(operations.classOrObject, [named], namespace !== Namespace.Type);
}

/** A parameter's type is named from outside its definition, whose body may import that very parameter's members. */
function typeNamed(x: Extractor, node: Node): Expr {
  const { tree } = x;
  const name = tree.text(node);
  let list = tree.parent(node);
  while (/type|parameter$/.test(tree.type(list))) list = tree.parent(list);
  if (!tree.type(list).endsWith("parameters") || x.bindingOf(name, node)) return x.lookup(name, node, Namespace.Type);
  let { def } = x.scopeAt(node);
  while (def.parent && def.spec.node >= tree.parent(list)) def = def.parent;
  return x.exprs.free(name, def.index, Namespace.Type);
}

function member(x: Extractor, node: Node): Expr {
  const { tree, exprs } = x;
  const name = tree.text(tree.child(node, -1));
  if (name === "this") return exprs.self(enclosingType(x, node, tree.text(node + 1)));
  const namespace = x.rule(tree.child(node, -1)).typeName ? Namespace.Type : x.namespaceAt(node);
  return chosen(x, exprs.member(x.value(node + 1), name, namespace), name, namespace);
}

/** What the closure at `closure`, perhaps alone in a block, is given for a parameter. */
export function givenTo(x: Extractor, closure: Node, parameter: number, arity: number): Expr {
  const { tree, exprs } = x;
  const argument = tree.type(tree.parent(closure)) === "block" ? tree.parent(closure) : closure;
  const holder = tree.parent(argument);
  if (tree.type(holder) === "infix_expression" && tree.fieldName(argument) === "right") {
    const callee = exprs.member(x.value(holder + 1), tree.text(tree.child(holder, "operator")), Namespace.Call);
    return passedTo(x, { callee, args: [argument], position: 0 }, parameter, arity);
  }
  const call = tree.type(holder) === "arguments" ? tree.parent(holder) : holder;
  if (tree.type(call) !== "call_expression") return UNKNOWN;
  const args = argumentsOf(x, call);
  const callee = x.value(tree.child(call, "function"));
  return passedTo(x, { callee, args, position: Math.max(args.indexOf(argument), 0) }, parameter, arity);
}

/** The `_` of `xs.map(_.name)` is the parameter of the argument that it starts. */
function placeholder(x: Extractor, node: Node): Expr {
  const { tree } = x;
  let whole = node;
  while (tree.parent(whole) + 1 === whole && tree.type(whole - 1).endsWith("_expression")) whole--;
  return whole === node ? UNKNOWN : givenTo(x, whole, 0, 1);
}

/** The class that `new` names, or the first of them. */
export function createdType({ tree }: Extractor, node: Node): Node {
  const first = tree.child(node, 0);
  return tree.type(first) === "template_body" ? 0 : first;
}

function typeArguments(x: Extractor, node: Node): Expr[] {
  return x.tree.children(x.tree.child(node, "type_arguments")).map((arg) => typeAt(x, arg));
}

const last: Evaluators[string] = (x, node) => x.value(x.tree.child(node, -1));
const tuple: Evaluators[string] = (x, node) =>
  x.exprs.external("Tuple", x.tree.children(node).slice(0, 8).map((item) => typeAt(x, item)));

/** What each kind of node stands for. */
export const evaluate: Evaluators = {
  integer_literal: numberLiteral,
  floating_point_literal: numberLiteral,
  null_literal: (x) => x.exprs.external("null"),
  field_expression: member,
  stable_identifier: member,
  stable_type_identifier: member,
  wildcard: placeholder,
  tuple_type: tuple,
  tuple_expression: tuple,
  indented_block: last,
  identifier(x, node) {
    const name = x.tree.text(node);
    const namespace = x.namespaceAt(node);
    if (name === "super") return superAt(x, node);
    if (name !== "this") return chosen(x, x.lookup(name, node), name, namespace);
    const self = selfAt(x, node);
    return namespace === Namespace.Call ? constructorsFor(x, self) : self;
  },
  type_identifier(x, node) {
    const name = x.tree.text(node);
    const builtin = builtinName(name);
    return builtin ? x.exprs.external(builtin) : chosen(x, typeNamed(x, node), name, Namespace.Type);
  },
  singleton_type: (x, node) => x.value(node + 1),
  generic_type: (x, node) => x.exprs.instance(x.value(x.tree.child(node, "type")), typeArguments(x, node)),
  repeated_parameter_type: (x, node) => arrayOf(x, typeAt(x, x.tree.child(node, "type"))),
  function_type(x, node) {
    const parameters = x.tree.children(x.tree.child(node, "parameter_types")).map((type) => typeAt(x, type));
    return x.exprs.function(parameters, typeAt(x, x.tree.child(node, "return_type")));
  },
  generic_function(x, node) {
    const callee = x.value(x.tree.child(node, "function"));
    return x.tree.fieldName(node) === "function"
      ? callee
      : specialised(x, x.call(callee, 0), callee, typeArguments(x, node));
  },
  call_expression(x, node) {
    const target = x.tree.child(node, "function");
    const callee = x.value(target);
    if (x.tree.find(x.tree.child(node, "arguments"), "using")) return callee;
    return specialised(x, x.call(callee, argumentsOf(x, node)), callee, typeArguments(x, target));
  },
  infix_expression(x, node) {
    const { tree, exprs } = x;
    const operator = tree.text(tree.child(node, "operator"));
    if (OPERATOR.test(operator)) return binary(x, node);
    const [left, right] = [tree.child(node, "left"), tree.child(node, "right")];
    if (operator === "->") return exprs.external("Tuple", [x.value(left), x.value(right)]);
    return operator.endsWith(":")
      ? x.value(right)
      : x.call(exprs.member(x.value(left), operator, Namespace.Call), [right]);
  },
  instance_expression: (x, node) => anonymousValue(x, node) || typeAt(x, createdType(x, node)),
  ascription_expression: (x, node) => typeAt(x, x.tree.child(node, -1)),
  assignment_expression: (x, node) =>
    x.tree.type(x.tree.parent(node)) === "arguments"
      ? x.exprs.named(x.tree.text(node + 1), x.value(x.tree.child(node, "right")))
      : UNKNOWN,
  block(x, node) {
    const first = x.tree.child(node, 0);
    return x.tree.type(first) === "lambda_expression" ? x.value(first) : last(x, node);
  },
  lambda_expression: (x, node) => x.exprs.function([], last(x, node)),
  colon_argument: (x, node) => x.tree.find(node, "=>") ? x.exprs.function([], last(x, node)) : last(x, node),
  case_block: (x, node) => x.exprs.function([], x.value(x.tree.child(x.tree.child(node, 0), -1))),
  if_expression: (x, node) => firstKnown(x, ["consequence", "alternative"].map((arm) => x.tree.child(node, arm))),
  try_expression: (x, node) => x.value(x.tree.child(node, "body")),
  match_expression: (x, node) =>
    firstKnown(x, x.tree.children(x.tree.child(node, "body")).slice(0, 4).map((arm) => x.tree.child(arm, -1))),
  for_expression: (x, node) => x.exprs.external("", [x.value(x.tree.child(node, -1))]),
  enumerator(x, node) {
    const source = x.value(x.tree.child(node, 1));
    return x.tree.find(node, "=") ? source : x.exprs.part(source, ITERATED);
  },
};
