// Kotlin's local variables, and the references that its syntax tables cannot describe.

import { isType } from "../../base/model.ts";
import { ITERATED, Namespace } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { bindFormals } from "../managed/formals.ts";
import { lookUpInOuterScope } from "../managed/packages.ts";
import { constructorsFor, markOperand } from "../managed/values.ts";
import { callAt, givenTo, isHead } from "./calls.ts";
import { bindVariables, formalsOf } from "./definitions.ts";
import { defineMisreadType, TYPE_KEYWORD } from "./misread.ts";
import { declaredType, namedType } from "./types.ts";
import { bareName, KEYWORDS } from "./values.ts";

function skipName(x: Extractor, node: Node): void {
  x.skip(x.tree.find(node, "identifier"));
}

function referToType(x: Extractor, node: Node): void {
  const { tree } = x;
  const segments = tree.findAll(node, "identifier");
  const parent = tree.parent(node);
  const isBase = [parent, tree.parent(parent)].some((up) => tree.type(up) === "delegation_specifier");
  if (isBase) lookUpInOuterScope(x);
  segments.forEach((segment, i) => {
    x.skip(segment);
    if (x.bindingOf(tree.text(segment), node)?.node === 0) return;
    x.refer(
      segment,
      isBase && i === segments.length - 1 ? "extends" : "type",
      () => namedType(x, node, i + 1),
    );
  });
}

/** What binds a variable or makes a reference. */
export const statements: Declarers = {
  user_type: referToType,
  value_argument(x, node) {
    if (x.tree.find(node, "=")) skipName(x, node);
  },
  this_expression: skipName,
  super_expression: skipName,
  parameter: skipName,
  return_expression: (x, node) => x.skip(x.tree.child(node, "label")),
  identifier(x, node) {
    if (KEYWORDS.has(x.tree.text(node))) x.skip(node);
  },
  labeled_expression(x, node) {
    if (/^(?:break|continue)@/.test(x.tree.text(node + 1))) x.skip(node);
  },
  call_expression(x, node) {
    if (isHead(x, node)) return;
    const { callee, args } = callAt(x, node);
    x.mark(x.tree.type(callee) === "unary_expression" ? x.tree.child(callee, "argument") : callee, "call", args);
  },
  infix_expression(x, node) {
    const [left, name, right] = x.tree.children(node);
    if ([left, name].some((word) => TYPE_KEYWORD.test(x.tree.text(word)))) return defineMisreadType(x, node);
    x.skip(name);
    x.refer(name, "call", () => x.exprs.member(x.value(left), x.tree.text(name), Namespace.Call), [right]);
  },
  callable_reference(x, node) {
    skipName(x, node);
    x.refer(x.tree.find(node, "identifier"), "read", node);
  },
  constructor_delegation_call(x, node) {
    const type = x.typeAround(node);
    const target = () => x.tree.find(node, "super") ? x.exprs.super(type) : x.exprs.self(type);
    x.refer(node + 1, "call", () => constructorsFor(x, target()), x.tree.find(node, "value_arguments"));
  },
  unary_expression: markOperand,
  string_content(x, node) {
    // The grammar leaves `$name` as two pieces of text.
    const name = x.tree.text(x.tree.previous(node)) === "$" && /^[\p{L}_][\p{L}\d_]*/u.exec(x.tree.text(node))?.[0];
    if (name && !x.bindingOf(name, node)) x.refer(node, "read", () => bareName(x, name, node, Namespace.Value));
  },
  lambda_literal(x, node) {
    // The body of a misread class is no closure.
    if (x.scope.def.spec.body === node && isType(x.scope.def.kind)) {
      return void (x.scope = x.scope.def.scope);
    }
    const parameters = x.tree.children(x.tree.find(node, "lambda_parameters"));
    parameters.forEach((target, i) => bindVariables(x, target, () => givenTo(x, node, i, parameters.length)));
    if (parameters.length === 0) x.bind("it", { type: () => givenTo(x, node, 0, 1) });
  },
  anonymous_function(x, node) {
    bindFormals(x, formalsOf(x, x.tree.find(node, "function_value_parameters")));
  },
  for_statement(x, node) {
    const [target, source] = x.tree.children(node).filter((child) =>
      !/^(?:label|annotation)$/.test(x.tree.type(child))
    );
    if (source) bindVariables(x, target, () => x.exprs.part(x.value(source), ITERATED), source);
  },
  when_subject(x, node) {
    const target = x.tree.find(node, "variable_declaration");
    if (target) bindVariables(x, target, x.tree.child(node, -1), node);
  },
  catch_block: (x, node) => void x.bind(x.tree.find(node, "identifier"), { type: declaredType(x, node) }),
};
