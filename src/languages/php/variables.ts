// PHP's variables. A function has its own, and sees an outer one only through `global`, `use` or an arrow.

import { nodesIn } from "../common/nodes.ts";
import { borrow, isBorrowed } from "../common/variables.ts";
import type { Lazy } from "../../facts/builders.ts";
import { ITERATED } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Declarers } from "../language.ts";
import type { Node } from "../../facts/tree.ts";

function declareOuter(x: Extractor, list: Node): void {
  borrow(x, nodesIn(x.tree, list, "variable_name"));
}

/** Whether the function being visited has a variable, or takes it from outside. */
function isKnown(x: Extractor, name: string): boolean {
  const { home } = x.scope;
  if (home.bindings?.has(name)) return true;
  const closure = home === home.def.scope ? x.tree.parent(home.def.spec.body ?? 0) : home.node;
  const seesOutside = home.kind !== "function" || x.tree.type(closure) === "arrow_function" ||
    isBorrowed(x, name);
  return seesOutside && x.bindingOf(name, home.node) !== undefined;
}

function assignTo(x: Extractor, target: Node, value: Lazy): void {
  const { tree } = x;
  const type = tree.type(target);
  if (type === "variable_name") {
    if (isKnown(x, tree.text(target))) x.mark(target, "write");
    else x.bind(target, { scope: x.scope.home });
    x.assign(target, value);
  } else if (type === "list_literal" || type === "by_ref") {
    tree.children(target).forEach((item) => assignTo(x, item, type === "by_ref" ? value : 0));
  } else if (type === "pair") tree.children(target).forEach((item, i) => assignTo(x, item, i === 1 ? value : 0));
  else if (type === "member_access_expression" && tree.text(tree.child(target, "object")) === "$this") {
    const holder = x.typeAround(target);
    x.later(() => {
      const field = holder?.scope.own(tree.text(tree.child(target, "name")), 0)?.def;
      if (field?.kind === "field") field.values.push(value);
    });
  }
}

/** The handlers that bind variables. */
export const variables: Declarers = {
  global_declaration: declareOuter,
  anonymous_function_use_clause: declareOuter,
  assignment_expression: (x, node) => assignTo(x, x.tree.child(node, "left"), x.tree.child(node, "right")),
  foreach_statement: (x, node) =>
    assignTo(x, x.tree.child(node, 1), () => x.exprs.part(x.value(x.tree.child(node, 0)), ITERATED)),
  catch_clause: (x, node) => assignTo(x, x.tree.child(node, "name"), x.typed(x.tree.child(node, "type"))),
  return_statement: (x, node) => x.returns(x.tree.child(node, 0)),
  variable_name(x, node) {
    const { home } = x.scope;
    const name = x.tree.text(node);
    x.skip(x.tree.child(node, 0));
    // One that is read before any assignment is still the function's own.
    const isOwn = home.kind === "function" && name !== "$this" && !isBorrowed(x, name);
    if (isOwn && !isKnown(x, name)) x.bind(name, { scope: home });
  },
};
