// What Dart's statements and expressions bind and call, and the cases of `package:test`.

import { Flag } from "../../base/model.ts";
import type { Lazy } from "../../facts/builders.ts";
import { ITERATED } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { callImplicitly } from "../common/implicit.ts";
import type { Declarers } from "../language.ts";
import { bindParameters } from "./definitions.ts";
import { BINARY, declaredIn, typesIn } from "./values.ts";

/** A case, a group of cases, or a hook. */
const TEST = /^(?:(test|test[A-Z]\w+|blocTest|patrolTest)|(group)|setUp|setUpAll|tearDown|tearDownAll)$/;

function declareTest(x: Extractor, node: Node): void {
  const { tree } = x;
  const callee = tree.child(node, 0);
  const written = tree.type(callee) === "instantiation" ? tree.child(callee, 0) : callee;
  const [word, isCase, isGroup] = tree.type(written) === "identifier" && TEST.exec(tree.text(written)) || [];
  if (!word) return;
  const args = tree.children(tree.child(node, 1));
  const closure = args.find((given) => /^(?:function_expression|named_argument)$/.test(tree.type(given)));
  const titled = isCase || isGroup;
  if (!closure || (titled && tree.type(args[0]) !== "string_literal")) return;
  const name = titled
    ? tree.text(args[0]).replace(/^r?["']+|["']+$/g, "").replace(/["']\s*\n\s*["']/g, "").trim()
    : word;
  const flags = Flag.Test | (isCase ? Flag.TestCase : isGroup ? 0 : Flag.Fixture);
  x.define({ kind: "test", name, node, body: tree.child(closure, "body") || closure, flags });
}

function declareLocal(x: Extractor, node: Node): void {
  const { tree } = x;
  const type = declaredIn(x, node);
  x.bind(tree.child(node, "name"), { type, value: tree.child(node, "value") });
  for (const more of tree.findAll(node, "initialized_identifier")) {
    x.bind(tree.child(more, 0), { type, value: tree.child(more, 1) });
  }
}

/** Declares the variables of a pattern that matches `value`. In a declaration, a bare name is one too. */
function bindPattern(x: Extractor, pattern: Node, value: Lazy, declares: boolean): void {
  const { tree, exprs } = x;
  const type = tree.type(pattern);
  const name = tree.find(pattern, "identifier");
  if (type === "variable_pattern" || (type === "constant_pattern" && declares)) {
    if (name) x.bind(name, { type: declaredIn(x, pattern), value });
    return;
  }
  const whole = type === "object_pattern" ? declaredIn(x, pattern) : value;
  tree.children(pattern).filter((part) => tree.type(part).endsWith("_pattern")).forEach((part, position) => {
    const colon = tree.type(tree.previous(part)) === ":" ? tree.previous(part) : 0;
    const key = tree.type(tree.previous(colon)) === "identifier" ? tree.previous(colon) : 0;
    const field = colon && (key || tree.find(part, "identifier"));
    const taken: Lazy = field
      ? () => exprs.member(x.value(whole), tree.text(field))
      : () => exprs.part(x.value(whole), type === "record_pattern" ? position : ITERATED);
    x.skip(key);
    if (type === "object_pattern") x.refer(field, "read", taken);
    bindPattern(x, part, /^(?:record|list|object)_/.test(type) ? taken : value, declares);
  });
}

function bindPatternsIn(x: Extractor, node: Node, value: Lazy, declares = false): void {
  for (const part of x.tree.children(node)) {
    if (!x.tree.type(part).endsWith("_pattern")) continue;
    bindPattern(x, part, value, declares);
    const type = declaredIn(x, part);
    if (typeof value === "number" && type) x.narrow(value, type, node);
  }
}

function declareCase(x: Extractor, node: Node): void {
  const { tree } = x;
  const whole = tree.parent(tree.type(node) === "switch_statement_case" ? tree.parent(node) : node);
  bindPatternsIn(x, node, tree.child(tree.child(whole, "condition"), 0));
}

/** After `a is T`, `a` is a `T` in the rest of the condition and in its branch; after `is!`, in what follows. */
function promote(x: Extractor, node: Node): void {
  const { tree } = x;
  const test = tree.find(node, "type_test");
  const isNegated = tree.text(tree.child(test, 0)).endsWith("!");
  let condition = node;
  while (tree.type(tree.parent(condition)) === `logical_${isNegated ? "or" : "and"}_expression`) {
    condition = tree.parent(condition);
  }
  const branching = tree.parent(condition);
  const loop = tree.parent(branching);
  const branches = !isNegated
    ? [tree.child(branching, "consequence"), tree.type(loop) === "while_statement" ? tree.child(loop, "body") : 0]
    : tree.type(branching) === "if_statement" && !tree.child(branching, "alternative")
    ? tree.children(tree.parent(branching)).filter((statement) => statement > branching)
    : [tree.child(branching, "alternative")];
  const after = tree.children(condition).filter((operand) => operand > node && condition !== node);
  for (const within of [...after, ...branches]) x.narrow(tree.child(node, 0), declaredIn(x, test), within);
}

function declareOperator(x: Extractor, node: Node): void {
  const [left, operator, right] = [node + 1, x.tree.next(node + 1), x.tree.child(node, -1)];
  const name = x.tree.text(operator).replace("!=", "==");
  if (x.tree.text(right) !== "null") callImplicitly(x, operator, left, name, [right]);
}

export const statements: Declarers = {
  ...Object.fromEntries(
    [...BINARY, "equality_expression", "relational_expression"].map((type) => [type, declareOperator]),
  ),
  index_access(x, node) {
    const isSet = x.tree.type(x.tree.next(node)) === "=";
    const args = [x.tree.child(node, 1), ...isSet ? [x.tree.child(x.tree.parent(node), 1)] : []];
    callImplicitly(x, x.tree.find(node, "["), node + 1, isSet ? "[]=" : "[]", args);
  },
  invocation: declareTest,
  initialized_variable_definition: declareLocal,
  type_test_expression: promote,
  switch_statement_case: declareCase,
  switch_expression_case: declareCase,
  if_statement: (x, node) => bindPatternsIn(x, node, x.tree.child(node, 0)),
  if_element: (x, node) => bindPatternsIn(x, node, x.tree.child(node, 0)),
  pattern_variable_declaration: (x, node) => bindPatternsIn(x, node, x.tree.child(node, -1), true),
  for_loop_parts(x, node) {
    const [name, source] = [x.tree.child(node, "name"), x.tree.child(node, "value")];
    const value = () => x.exprs.part(x.value(source), ITERATED);
    if (name) x.bind(name, { type: declaredIn(x, node), value, after: node });
    else bindPatternsIn(x, node, value, true);
  },
  catch_clause(x, node) {
    const { tree } = x;
    const type = typesIn(tree, tree.parent(node)).find((written) => tree.next(written) === node) ?? 0;
    tree.children(tree.find(node, "catch_parameters")).forEach((name, at) => {
      x.bind(name, { type: at === 0 ? x.typed(type) : 0, after: node });
    });
  },
  function_expression(x, node) {
    const isPassed = x.tree.type(x.tree.parent(node)) === "arguments";
    bindParameters(x, x.tree.child(node, "parameters"), (at) => isPassed ? x.callbackParameter(node, at) : 0);
  },
  function_expression_body: (x, node) => x.returns(x.tree.find(node, "=>") && x.tree.child(node, 0)),
  function_body: (x, node) => x.returns(x.tree.find(node, "=>") && x.tree.child(node, 0)),
  return_statement: (x, node) => x.returns(x.tree.child(node, 0)),
  typed_identifier: (x, node) => x.skip(x.tree.find(node, "identifier")),
  record_type_field: (x, node) => x.skip(x.tree.find(node, "identifier")),
  cascade_selector(x, node) {
    const { tree } = x;
    const [name, outer] = [tree.find(node, "identifier"), tree.parent(node)];
    const call = tree.type(outer) === "instantiation" ? tree.parent(outer) : outer;
    const args = tree.type(call) === "invocation" ? tree.child(call, 1) : 0;
    x.skip(name);
    x.refer(name, args ? "call" : tree.type(outer) === "assignment_expression" ? "write" : "read", node, args);
  },
};
