// How Python writes strings, collections and decorators.

import type { LiteralSyntax } from "../../facts/literals/collect.ts";
import { collection, concatenation, decorator, inner, pair, quoted } from "../../facts/literals/forms.ts";

export const literals: LiteralSyntax = {
  forms: {
    string: quoted,
    concatenated_string: (tree, node) => ({ is: "text", parts: tree.children(node) }),
    binary_operator(tree, node) {
      if (!tree.find(node, "%")) return concatenation("+")(tree, node);
      const [receiver, given] = tree.children(node);
      const args = tree.type(given) === "tuple" ? tree.children(given) : [given];
      return { is: "call", name: "format", callee: 0, receiver, args };
    },
    list: collection,
    tuple: collection,
    set: collection,
    dictionary: collection,
    pair,
    keyword_argument: pair,
    await: inner(0),
    decorator,
  },
};
