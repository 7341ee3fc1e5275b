// The operators and indexers that C#'s expressions call.

import { callImplicitly } from "../common/implicit.ts";
import type { Declarers } from "../language.ts";
import { INDEXER } from "./values.ts";

function binary(symbolOf: (operator: string) => string): Declarers[string] {
  return (x, node) => {
    const [left, operator, right] = ["left", "operator", "right"].map((field) => x.tree.child(node, field));
    const symbol = symbolOf(x.tree.type(operator));
    if (!/^(?:|&&|\|\||\?\?)$/.test(symbol)) callImplicitly(x, operator, left, `operator${symbol}`, [left, right]);
  };
}

export const operators: Declarers = {
  binary_expression: binary((operator) => operator),
  assignment_expression: binary((operator) => operator.slice(0, -1)),
  prefix_unary_expression(x, node) {
    const operand = x.tree.child(node, 0);
    callImplicitly(x, node + 1, operand, `operator${x.tree.type(node + 1)}`, [operand]);
  },
  element_access_expression(x, node) {
    const list = x.tree.child(node, "subscript");
    callImplicitly(x, list, x.tree.child(node, "expression"), INDEXER, list);
  },
};
