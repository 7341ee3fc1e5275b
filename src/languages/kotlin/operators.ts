// The functions that Kotlin's operators call.

import { callImplicitly } from "../common/implicit.ts";
import type { Declarers } from "../language.ts";
import { Namespace } from "../../facts/expr.ts";

const BINARY = new Map(Object.entries({
  "+": "plus",
  "-": "minus",
  "*": "times",
  "/": "div",
  "%": "rem",
  "==": "equals",
  "!=": "equals",
  "<": "compareTo",
  "<=": "compareTo",
  ">": "compareTo",
  ">=": "compareTo",
}));
const UNARY = new Map(Object.entries({ "-": "unaryMinus", "+": "unaryPlus", "!": "not", "++": "inc", "--": "dec" }));

export const operators: Declarers = {
  binary_expression(x, node) {
    const [left, operator, right] = ["left", "operator", "right"].map((field) => x.tree.child(node, field));
    if (x.tree.text(right) !== "null") callImplicitly(x, operator, left, BINARY.get(x.tree.type(operator)), [right]);
  },
  assignment(x, node) {
    const [left, operator, right] = ["left", "operator", "right"].map((field) => x.tree.child(node, field));
    const name = BINARY.get(x.tree.type(operator).slice(0, -1));
    callImplicitly(x, operator, left, name && [`${name}Assign`, name], [right]);
  },
  unary_expression(x, node) {
    const operator = x.tree.child(node, "operator");
    // The grammar reads `!a.f()` as `(!a).f()`.
    if (x.tree.parent(node) + 1 === node && /^(?:navigation|call|index)_/.test(x.tree.type(node - 1))) return;
    callImplicitly(x, operator, x.tree.child(node, "argument"), UNARY.get(x.tree.type(operator)), []);
  },
  call_expression(x, node) {
    const isVariable = x.tree.type(node + 1) === "identifier" && x.bindingOf(x.tree.text(node + 1), node)?.node;
    if (isVariable) callImplicitly(x, node + 1, () => x.lookup(x.tree.text(node + 1), node, Namespace.Value), "invoke");
  },
  in_expression: (x, node) =>
    callImplicitly(x, x.tree.next(node + 1), x.tree.child(node, "right"), "contains", [x.tree.child(node, "left")]),
  index_expression(x, node) {
    const { tree } = x;
    const [whole, ...args] = tree.children(node);
    const isSet = tree.fieldName(node) === "left" && tree.type(tree.next(node)) === "=";
    if (isSet) args.push(tree.child(tree.parent(node), "right"));
    callImplicitly(x, tree.find(node, "["), whole, isSet ? "set" : "get", args);
  },
};
