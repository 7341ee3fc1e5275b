// How Ruby writes strings, symbols, collections and calls. A block is a call's last argument.

import type { LiteralSyntax } from "../../facts/literals/collect.ts";
import { collection, concatenation, inner, pair, quoted } from "../../facts/literals/forms.ts";

export const literals: LiteralSyntax = {
  bareCalls: true,
  tailValues: true,
  forms: {
    string: quoted,
    simple_symbol: quoted,
    delimited_symbol: quoted,
    bare_string: quoted,
    bare_symbol: quoted,
    binary: concatenation("+"),
    array: collection,
    string_array: collection,
    symbol_array: collection,
    hash: collection,
    pair,
    block_argument: inner(0),
    call(tree, node) {
      const [receiver, callee, list, block] = ["receiver", "method", "arguments", "block"].map((field) =>
        tree.child(node, field)
      );
      if (tree.text(callee) === "freeze") return { is: "inner", node: receiver };
      return { is: "call", callee, receiver, args: [...tree.children(list), block].filter(Boolean) };
    },
  },
};
