// Objective-C's messages, and the variables that its blocks, loops and handlers bind.

import { declaratorOf } from "../c/declarator.ts";
import type { Flavor } from "../c/flavor.ts";
import { parametersOf } from "../c/functions.ts";
import { UNKNOWN } from "../../facts/expr.ts";
import type { Declarers } from "../language.ts";
import { operations } from "./operations.ts";
import { methodOf, partsOf, sent, typeOf } from "./values.ts";

/** How Objective-C declares what C also has. */
export const flavor: Flavor = {
  typeOf,
  // A C function or variable between `@implementation` and `@end` belongs to the file.
  define: (x, spec) => x.define(x.scope.def.kind === "ext" ? { ...spec, parent: x.module } : spec),
};

/** What binds a variable or makes a reference. */
export const statements: Declarers = {
  message_expression(x, node) {
    const { labels, args } = partsOf(x.tree, node);
    for (const label of labels) x.skip(label);
    x.refer(labels[0], "call", () => methodOf(x, node), args);
  },
  assignment_expression(x, node) {
    const target = x.tree.child(node, "left");
    if (x.tree.text(x.tree.child(target, "operator")) !== ".") return;
    // Writing a property calls its setter, where one is written.
    const name = x.tree.child(target, "field");
    const selector = `set${x.tree.text(name).replace(/^./, (first) => first.toUpperCase())}:`;
    const setter = () =>
      x.exprs.custom(operations.setter, [sent(x, selector, x.value(x.tree.child(target, "argument")))]);
    x.refer(name, "call", setter, [x.tree.child(node, "right")]);
  },
  selector_expression(x, node) {
    const selector = x.tree.text(node).replace(/^[^(]*|[()\s]/g, "");
    x.refer(node, "read", () => sent(x, selector, UNKNOWN));
  },
  block_literal: (x, node) => void parametersOf(x, flavor, x.tree.find(node, "parameter_list"), x.scope),
  for_statement(x, node) {
    const type = x.tree.child(node, "type");
    if (type) x.bind(declaratorOf(x.tree, x.tree.next(type)).name, { type: () => typeOf(x, type) });
  },
  catch_clause(x, node) {
    const type = x.tree.find(node, "type_name");
    const variable = x.tree.child(type, 1);
    if (variable) x.bind(declaratorOf(x.tree, variable).name, { type: () => typeOf(x, type) });
  },
};
