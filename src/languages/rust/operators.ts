// The trait methods that Rust's operators call, and the `From` behind `into()`.

import { Flag } from "../../base/model.ts";
import { type Expr, Namespace, UNKNOWN, WHOLE_ARGUMENT } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { protocol } from "../common/implicit.ts";
import type { Declarers } from "../language.ts";
import { defineOperations } from "../operations.ts";
import { EXTERNAL, type Value } from "../rules.ts";
import { operations } from "./operations.ts";
import { typeAt } from "./values.ts";

const BINARY = new Map(Object.entries({
  "+": "add",
  "-": "sub",
  "*": "mul",
  "/": "div",
  "%": "rem",
  "&": "bitand",
  "|": "bitor",
  "^": "bitxor",
  "<<": "shl",
  ">>": "shr",
  "==": "eq",
  "!=": "eq",
  "<": "partial_cmp",
  "<=": "partial_cmp",
  ">": "partial_cmp",
  ">=": "partial_cmp",
}));
const UNARY = new Map([["-", "neg"], ["!", "not"]]);

const { implemented } = defineOperations("rust.operators", {
  /** A method that implements a trait. One of the type's own that has the same name is no operator. */
  implemented: (_, [method]: [Value]) =>
    method.is === "defs" && method.defs[0].flags & Flag.Override ? method : EXTERNAL,
});

function callTrait(x: Extractor, token: Node, receiver: () => Expr, name: string | undefined, argument: Node): void {
  if (!name) return;
  x.refer(token, "call", () => {
    const method = protocol(x, receiver(), [name]);
    return method && x.exprs.custom(implemented, [x.exprs.custom(operations.conversion, [method, x.value(argument)])]);
  });
}

/** The type that an expression's place expects of it. */
function expectedOf(x: Extractor, node: Node): Expr {
  const { tree } = x;
  const parent = tree.parent(node);
  const { def, home } = x.scopeAt(node);
  const returned = () => home === def.scope ? x.value(def.type) : UNKNOWN;
  switch (tree.type(parent)) {
    case "let_declaration":
      return typeAt(x, tree.child(parent, "type"));
    case "assignment_expression":
      return x.value(tree.child(parent, "left"));
    case "arguments":
      return x.value(x.callbackParameter(node, WHOLE_ARGUMENT));
    case "field_initializer":
      return x.exprs.member(
        x.value(tree.parent(tree.parent(parent))),
        tree.text(tree.child(parent, "field")),
        Namespace.Value,
      );
    case "return_expression":
      return returned();
    default:
      return parent === def.spec.body ? returned() : UNKNOWN;
  }
}

function binary(name: (operator: string) => string | undefined): Declarers[string] {
  return (x, node) => {
    const [left, operator, right] = ["left", "operator", "right"].map((field) => x.tree.child(node, field));
    callTrait(x, operator, () => x.value(left), name(x.tree.type(operator)), right);
  };
}

export const operators: Declarers = {
  binary_expression: binary((operator) => BINARY.get(operator)),
  compound_assignment_expr: binary((operator) => `${BINARY.get(operator.slice(0, -1))}_assign`),
  unary_expression: (x, node) =>
    callTrait(x, node + 1, () => x.value(x.tree.child(node, 0)), UNARY.get(x.tree.type(node + 1)), 0),
  index_expression(x, node) {
    const [whole, index] = x.tree.children(node);
    const isTarget = x.tree.fieldName(node) === "left" && /assignment/.test(x.tree.type(x.tree.parent(node)));
    callTrait(x, x.tree.find(node, "["), () => x.value(whole), isTarget ? "index_mut" : "index", index);
  },
  call_expression(x, node) {
    const name = x.tree.child(node + 1, "field");
    if (x.tree.text(name) === "into") {
      callTrait(
        x,
        name,
        () => expectedOf(x, node),
        "from",
        x.tree.child(node + 1, "value"),
      );
    }
  },
};
