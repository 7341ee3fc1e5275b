// What one file can say of a Swift call: its name, its labels, and the type that its place expects. calls.ts chooses
// among the candidates.

import { selfAt, typeAt } from "../common/values.ts";
import { type Expr, Namespace, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node, Tree } from "../../facts/tree.ts";
import { operations } from "./operations.ts";
import { nameAt, typeIn } from "./types.ts";

const OPERATION =
  /^(?:additive|multiplicative|comparison|equality|conjunction|disjunction|nil_coalescing|range|infix|ternary|try|await|open_start_range)_expression$|^bitwise_operation$/;

/** Whether a node is `.name`, a member of whatever type is expected there. */
export function isImplicitMember(tree: Tree, node: Node): boolean {
  return tree.type(node) === "prefix_expression" && tree.type(node + 1) === ".";
}

/** What a suffix after a node applies to. The grammar reads `a + b.c()` as `(a + b).c()`. */
export function operandOf(tree: Tree, node: Node): Node {
  while (
    OPERATION.test(tree.type(node)) || (tree.type(node) === "prefix_expression" && !isImplicitMember(tree, node))
  ) {
    node = tree.child(node, -1);
  }
  return node;
}

/** The arguments of a call: those in brackets, and then its trailing closures. */
export function argumentsOf(tree: Tree, call: Node): Node[] {
  const suffix = tree.child(call, -1);
  return [...tree.children(tree.find(suffix, "value_arguments")), ...tree.findAll(suffix, "lambda_literal")];
}

/** An argument's label: `_` for none, and `{` for the first trailing closure, which leaves its label out. */
function labelOf(tree: Tree, argument: Node): string {
  if (tree.type(argument) !== "lambda_literal") {
    return nameAt(tree, tree.child(argument, "name")) || "_";
  }
  const colon = tree.previous(argument);
  return tree.type(colon) === ":" ? tree.text(tree.previous(colon)) : "{";
}

/** Whether a call has square brackets. */
export function isSubscript(tree: Tree, call: Node): boolean {
  return tree.source[tree.start(tree.child(call, -1))] === "[";
}

/** The node that names what a call calls; 0 when it is the result of another expression. */
export function calledName(tree: Tree, call: Node): Node {
  if (isSubscript(tree, call)) return 0;
  const callee = operandOf(tree, tree.child(call, 0));
  const type = tree.type(callee);
  if (type === "navigation_expression") return tree.child(tree.child(callee, "suffix"), 0);
  if (type === "user_type") return tree.findAll(callee, "type_identifier").at(-1) ?? 0;
  return type === "simple_identifier" ? callee : isImplicitMember(tree, callee) ? tree.child(callee, "target") : 0;
}

/** The type that an expression must have, by where it stands. */
export function expectedAt(x: Extractor, node: Node): Expr {
  const { tree } = x;
  const outer = tree.parent(node);
  const { def } = x.scopeAt(node);
  const result = () => x.scopeAt(node).home === def.scope.home ? x.value(def.type) : UNKNOWN;
  switch (tree.type(outer)) {
    case "call_expression":
    case "navigation_expression":
    case "try_expression":
    case "ternary_expression":
      return expectedAt(x, outer);
    case "value_argument":
      return parameterFor(x, tree.parent(tree.parent(tree.parent(outer))), outer);
    case "array_literal":
      return x.exprs.custom(operations.element, [expectedAt(x, outer)]);
    case "assignment":
    case "equality_expression":
    case "nil_coalescing_expression":
      return tree.child(outer, 0) === node ? UNKNOWN : x.value(operandOf(tree, tree.child(outer, 0)));
    case "property_declaration":
      return typeAt(x, tree.find(outer, "type_annotation"));
    case "control_transfer_statement":
      return tree.type(outer + 1) === "return" ? result() : UNKNOWN;
    case "statements":
      return result();
    default:
      return tree.fieldName(node) === "default_value"
        ? typeAt(x, typeIn(tree, tree.previous(tree.previous(node))))
        : UNKNOWN;
  }
}

/** The type of the parameter that an argument of a call is passed to. */
export function parameterFor(x: Extractor, call: Node, argument: Node): Expr {
  const args = argumentsOf(x.tree, call);
  const labels = args.map((each) => labelOf(x.tree, each));
  return x.exprs.custom(operations.parameter, [calleeOf(x, call)], args.indexOf(argument), labels);
}

/** What a call's name can mean, whatever its labels. */
function candidatesOf(x: Extractor, call: Node, labelled: boolean): Expr {
  const { tree, exprs } = x;
  const callee = operandOf(tree, tree.child(call, 0));
  const name = calledName(tree, call);
  const text = nameAt(tree, name);
  if (isSubscript(tree, call)) return exprs.member(x.value(callee), "subscript", Namespace.Call);
  if (!name || tree.type(callee) === "user_type") return x.value(callee);
  if (name !== callee) {
    if (isImplicitMember(tree, callee)) {
      return exprs.custom(operations.implicitCallee, [exprs.member(expectedAt(x, call), text, Namespace.Call)]);
    }
    return exprs.member(x.value(operandOf(tree, tree.child(callee, "target"))), text, Namespace.Call);
  }
  if (text === "Self") return exprs.member(selfAt(x, call), "init", Namespace.Call);
  // A closure takes no labels, so a variable does not hide a function that does.
  const isHidden = labelled && !x.bindingOf(text, name)?.def;
  return isHidden ? exprs.free(text, x.scopeAt(call).def.index, Namespace.Call) : x.lookup(text, name, Namespace.Call);
}

/** What a call calls, chosen by its labels and, among overloads, by its arguments. */
export function calleeOf(x: Extractor, call: Node): Expr {
  const { tree } = x;
  const args = argumentsOf(tree, call);
  const labels = args.map((argument) => labelOf(tree, argument));
  const candidates = candidatesOf(x, call, labels.some((label) => label !== "_" && label !== "{"));
  const name = nameAt(tree, calledName(tree, call)) || "_";
  const hints = args.slice(0, 4).map((argument) => hintOf(x, argument));
  return x.exprs.custom(operations.callee, [candidates, ...hints], name, labels);
}

/** An argument's value, unless that would rest on the callee. */
export function plainValue(x: Extractor, argument: Node): Expr {
  const value = x.tree.child(argument, "value");
  return /^[.{[]/.test(x.tree.source[x.tree.start(value)]) ? UNKNOWN : x.value(value);
}

/** What tells overloads apart: an argument's value, the name in `.name`, or `{` and a closure's count of parameters. */
function hintOf(x: Extractor, argument: Node): Expr {
  const { tree } = x;
  const value = tree.child(argument, "value") || argument;
  const start = tree.start(value);
  const member = /^\.\w+/.exec(tree.source.slice(start, start + 80));
  if (member) return x.exprs.external(member[0]);
  if (tree.type(value) !== "lambda_literal") return plainValue(x, argument);
  const parameters = tree.children(tree.find(tree.child(value, "type"), "lambda_function_type_parameters"));
  return x.exprs.external(`{${parameters.length}`);
}
