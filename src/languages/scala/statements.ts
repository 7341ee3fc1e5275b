// Scala's local variables, and the references that its syntax tables cannot describe.

import { typeAt } from "../common/values.ts";
import { Namespace } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { defineAnonymous } from "../managed/anonymous.ts";
import { constructorsFor } from "../managed/values.ts";
import { mixed } from "./definitions.ts";
import { importPaths } from "./imports.ts";
import { bindPattern } from "./patterns.ts";
import { defineCalledTest, defineInfixTest } from "./suites.ts";
import { argumentsOf, createdType, givenTo } from "./values.ts";

function bindClosure(x: Extractor, closure: Node, list: Node): void {
  const { tree } = x;
  const parameters = tree.type(list) === "bindings" ? tree.children(list) : [list];
  // The grammar ends `{ a => f(a); g(a) }` at the semicolon.
  const scope = tree.type(tree.parent(closure)) === "block" ? x.scopeAt(tree.parent(closure)) : x.scope;
  parameters.forEach((parameter, i) => {
    const name = tree.child(parameter, "name") || parameter;
    const type = x.typed(tree.child(parameter, "type")) || (() => givenTo(x, closure, i, parameters.length));
    if (tree.type(name) === "identifier") x.bind(name, { type, scope });
  });
}

function markCall(x: Extractor, node: Node): void {
  const { tree } = x;
  defineCalledTest(x, node);
  const args = argumentsOf(x, node);
  const open = args.some((arg) => tree.source[tree.end(arg) - 1] === "*");
  x.mark(tree.child(node, "function"), "call", open ? 0 : args);
  for (const arg of args) {
    if (tree.type(arg) === "assignment_expression") x.skip(tree.find(arg, "identifier") === arg + 1 ? arg + 1 : 0);
  }
}

function markInfix(x: Extractor, node: Node): void {
  const { tree } = x;
  defineInfixTest(x, node);
  const [left, operator, right] = ["left", "operator", "right"].map((field) => tree.child(node, field));
  const name = tree.text(operator);
  x.skip(operator);
  if (/^[-+*/%|&]+=$/.test(name)) x.mark(left, "write");
  if (/^(?:[=!]=|&&|\|\|)$/.test(name)) return;
  const [receiver, argument] = name.endsWith(":") ? [right, left] : [left, right];
  const args = tree.type(argument) === "tuple_expression" ? argument : [argument];
  x.refer(operator, "call", () => x.exprs.member(x.value(receiver), name, Namespace.Call), args);
}

/** What binds a variable or makes a reference. */
export const statements: Declarers = {
  import_declaration: importPaths,
  call_expression: markCall,
  infix_expression: markInfix,
  lambda_expression: (x, node) => bindClosure(x, node, x.tree.child(node, "parameters")),
  colon_argument(x, node) {
    if (!x.tree.find(node, "=>")) return;
    x.open("function");
    bindClosure(x, node, x.tree.child(node, 0));
  },
  interpolated_string_expression: (x, node) => x.skip(x.tree.child(node, "interpolator")),
  identifier(x, node) {
    if (/^(?:this|super)$/.test(x.tree.text(node)) && x.namespaceAt(node) !== Namespace.Call) x.skip(node);
  },
  enumerator: (x, node) => bindPattern(x, x.tree.child(node, 0), node),
  case_clause(x, node) {
    const cases = x.tree.parent(node);
    const match = x.tree.parent(cases);
    const subject = x.tree.type(match) === "match_expression"
      ? x.tree.child(match, "value")
      : () => givenTo(x, cases, 0, 1);
    bindPattern(x, x.tree.child(node, "pattern"), subject);
  },
  instance_expression(x, node) {
    const { tree } = x;
    const type = createdType(x, node);
    const body = tree.find(node, "template_body");
    const bases = mixed(x, type ? [type] : []);
    if (!body) return x.mark(type, "call", tree.child(node, "arguments") || []);
    for (const base of bases) x.mark(base, "extends");
    const args = tree.child(node, "arguments");
    if (args) x.refer(args, "call", () => constructorsFor(x, typeAt(x, type)), args);
    defineAnonymous(x, node, body, tree.text(bases[0] ?? 0), bases.map((base) => x.typed(base)));
  },
};
