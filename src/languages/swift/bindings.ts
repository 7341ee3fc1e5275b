// The variables that Swift's patterns, conditions and closures bind.

import { tokensOf } from "../common/nodes.ts";
import type { Lazy } from "../../facts/builders.ts";
import { ITERATED } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { expectedAt, parameterFor } from "./callees.ts";
import { operations } from "./operations.ts";
import { typeIn } from "./types.ts";
import { propertyOf } from "./values.ts";

const MAX_NESTING = 40;

/** Binds the names of a pattern, given as its tokens, that matches `value`. `declares` holds once `let` has been said. */
export function bindPattern(
  x: Extractor,
  tokens: readonly Node[],
  value: Lazy,
  after: Node,
  declares: boolean,
  depth = 0,
): void {
  const { tree, exprs } = x;
  const cast = tokens.findIndex((token) => tree.type(token) === "as" || tree.type(token) === "type_annotation");
  if (cast >= 0) value = x.typed(tree.type(tokens[cast]) === "as" ? tokens[cast + 1] : tokens[cast]);
  const subject = value;
  let variant: Lazy = 0;
  let position = -1;
  tokens.forEach((token, i) => {
    const type = tree.type(token);
    const at = position;
    if (type === "value_binding_pattern") declares = true;
    else if (type === "(" || type === ",") position++;
    else if (type === "pattern" && depth < MAX_NESTING) {
      const shape = variant;
      const part = () =>
        exprs.custom(operations.payload, [x.value(shape), x.value(subject), exprs.part(x.value(subject), at)], at);
      bindPattern(x, tokensOf(tree, token), at < 0 ? subject : part, after, declares, depth + 1);
    } else if (type !== "simple_identifier") return;
    else if (tree.type(tokens[i - 1] ?? 0) === ".") {
      const owner = tree.isNamed(tokens[i - 2] ?? 0) && tree.type(tokens[i - 2]) === "user_type"
        ? tokens[i - 2]
        : subject;
      x.refer(token, "read", variant = () => propertyOf(x, x.value(owner), token, true));
      x.skip(token);
    } else if (tree.type(tokens[i + 1] ?? 0) === ":") x.skip(token);
    else if (declares && tree.text(token) !== "self") x.bind(token, { value: subject, after });
  });
}

/** Binds what the clauses of an `if`, `guard` or `while` unwrap. */
function bindConditions(x: Extractor, node: Node): void {
  const { tree } = x;
  const clauses: Node[][] = [[]];
  let depth = 0;
  for (const token of tokensOf(tree, node).slice(1)) {
    const type = tree.type(token);
    if (type === "{" || type === "else") break;
    depth += type === "(" ? 1 : type === ")" ? -1 : 0;
    if (type === "," && depth === 0) clauses.push([]);
    else clauses.at(-1)!.push(token);
  }
  for (const clause of clauses) {
    // Without `=`, the name is unwrapped in place and means what it did.
    const equals = clause.findIndex((token) => tree.type(token) === "=");
    if (equals > 0) bindPattern(x, clause.slice(0, equals), clause[equals + 1] ?? 0, clause.at(-1)!, false);
  }
}

function bindClosure(x: Extractor, node: Node): void {
  const { tree } = x;
  const outer = tree.parent(node);
  const isTrailing = /^(?:call|constructor)_suffix$/.test(tree.type(outer));
  const passed = (position: number) => () =>
    x.exprs.custom(
      operations.passed,
      [isTrailing ? parameterFor(x, tree.parent(outer), node) : expectedAt(x, node)],
      position,
    );
  const signature = tree.child(node, "type");
  for (const position of signature ? [] : [0, 1, 2]) x.bind(`$${position}`, { value: passed(position) });
  const parameters = tree.children(tree.find(signature, "lambda_function_type_parameters"));
  parameters.forEach((parameter, position) => {
    const name = tree.findAll(parameter, "simple_identifier").at(-1);
    const each = parameters.length > 1
      ? () => x.exprs.custom(operations.spread, [passed(0)(), passed(position)()], position)
      : passed(0);
    if (name) x.bind(name, { value: x.typed(typeIn(tree, parameter)) || each });
  });
}

/** The handlers that bind names. */
export const bindings: Declarers = {
  if_statement: bindConditions,
  guard_statement: bindConditions,
  while_statement: bindConditions,
  for_statement(x, node) {
    const source = x.tree.child(node, "collection");
    const items = () => x.exprs.part(x.value(source), ITERATED);
    bindPattern(x, [x.tree.child(node, "item")], items, source, !x.tree.find(x.tree.child(node, "item"), "case"));
  },
  switch_pattern(x, node) {
    const subject = x.tree.child(x.tree.parent(x.tree.parent(node)), "expr");
    bindPattern(x, tokensOf(x.tree, node), subject, node, false);
  },
  catch_block(x, node) {
    const pattern = x.tree.child(node, "error");
    if (pattern) bindPattern(x, [pattern], 0, pattern, false);
    else x.bind("error", { value: () => x.exprs.external("Error") });
  },
  lambda_literal: bindClosure,
  capture_list_item(x, node) {
    const value = x.tree.child(node, "value");
    if (value) x.bind(x.tree.child(node, "name"), { value, after: node });
  },
};
