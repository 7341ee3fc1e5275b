// Kotlin's calls, and what they hand to their lambdas.

import { selfAt } from "../common/values.ts";
import { type Expr, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { parameterOf, passedTo, specialised } from "../managed/values.ts";
import { operations } from "./operations.ts";
import { declaredType, RECEIVER, typeArguments } from "./types.ts";

/** The standard library's scope functions: whether the lambda gets the subject as `this`, and whether it is the result. */
const SCOPE_FUNCTIONS = new Map<string, [asThis: boolean, returned: boolean]>([
  ["apply", [true, true]],
  ["run", [true, false]],
  ["with", [true, false]],
  ["also", [false, true]],
  ["takeIf", [false, true]],
  ["takeUnless", [false, true]],
  ["let", [false, false]],
  ["use", [false, false]],
]);

/** The parts of a call. */
export interface Call {
  callee: Node;
  /** The node that holds its type arguments. */
  head: Node;
  args: Node[];
}

/** Whether a call is the `f(a)` of `f(a) { … }`, which the grammar nests. */
export function isHead({ tree }: Extractor, node: Node): boolean {
  const parent = tree.parent(node);
  return tree.type(node) === "call_expression" && tree.type(parent) === "call_expression" && parent + 1 === node &&
    !tree.find(parent, "value_arguments") && !tree.find(node, "annotated_lambda");
}

/** The parts of the call at a node, with its trailing lambda among the arguments. */
export function callAt(x: Extractor, node: Node): Call {
  const { tree } = x;
  const head = isHead(x, node + 1) ? node + 1 : node;
  const args = [...tree.children(tree.find(head, "value_arguments")), ...tree.findAll(node, "annotated_lambda")];
  // A spread stands for its argument, so that the count is known to be open.
  return { callee: head + 1, head, args: args.map((arg) => tree.find(arg, "spread_expression") || arg) };
}

/** The subject of a scope function, and how the function treats it. */
function scoped(
  x: Extractor,
  { callee, args }: Call,
): { subject: Expr; asThis: boolean; returned: boolean } | undefined {
  const { tree } = x;
  const dotted = tree.type(callee) === "navigation_expression";
  const name = tree.text(dotted ? tree.child(callee, -1) : tree.type(callee) === "identifier" ? callee : 0);
  const form = SCOPE_FUNCTIONS.get(name);
  if (!form || args.length !== (name === "with" ? 2 : 1) || tree.type(args.at(-1)!) !== "annotated_lambda") return;
  const subject = name === "with" ? x.value(args[0]) : dotted ? x.value(callee + 1) : thisAt(x, callee);
  return { subject, asThis: form[0], returned: form[1] };
}

/** What a lambda is given for one of its parameters, or as its RECEIVER. */
export function givenTo(x: Extractor, lambda: Node, parameter: number, arity: number): Expr {
  const { tree, exprs } = x;
  const argument = tree.parent(lambda);
  const trailing = tree.type(argument) === "annotated_lambda";
  let node = trailing ? tree.parent(argument) : tree.parent(tree.parent(argument));
  if (tree.type(node) !== "call_expression" || !(trailing || tree.type(argument) === "value_argument")) {
    return parameterOf(x, x.value(declaredType(x, tree.find(argument, "variable_declaration"))), parameter);
  }
  if (isHead(x, node)) node = tree.parent(node);
  const call = callAt(x, node);
  const scope = scoped(x, call);
  if (scope) return scope.asThis === (parameter === RECEIVER) ? scope.subject : UNKNOWN;
  const callee = x.value(call.callee);
  const passed = passedTo(x, { callee, args: call.args, position: call.args.indexOf(argument) }, parameter, arity);
  return trailing && callee ? exprs.custom(operations.trailing, [passed, callee], parameter) : passed;
}

/** The receivers of the lambdas and extensions around a node, innermost first, as far as the nearest type. */
export function receiversAt(x: Extractor, node: Node): Expr[] {
  const receivers: Expr[] = [];
  for (let scope = x.scopeAt(node); scope.kind !== "container" && receivers.length < 6; scope = scope.outer!) {
    const isLambda = x.tree.type(scope.node) === "lambda_literal";
    let receiver = UNKNOWN;
    if (scope === scope.def.scope) receiver = x.value(scope.def.bases[0]);
    else if (isLambda) receiver = givenTo(x, scope.node, RECEIVER, 0);
    if (receiver) receivers.push(receiver);
  }
  return receivers;
}

/** What a bare `this` means. */
export function thisAt(x: Extractor, node: Node): Expr {
  const receivers = receiversAt(x, node);
  const self = selfAt(x, node);
  return receivers.length > 0 ? x.exprs.custom(operations.receiver, [...receivers, self]) : self;
}

/** What a call gives. */
export function callValue(x: Extractor, node: Node): Expr {
  const call = callAt(x, node);
  const scope = scoped(x, call);
  if (scope) return scope.returned ? scope.subject : x.exprs.call(x.value(call.args.at(-1)), [], -1);
  const callee = x.value(call.callee);
  return specialised(x, x.call(callee, call.args), callee, typeArguments(x, call.head));
}
