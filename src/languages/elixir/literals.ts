// How Elixir writes strings, atoms, collections and calls. What is piped into a call is its first argument.

import type { LiteralSyntax } from "../../facts/literals/collect.ts";
import { collection, concatenation, type FormReader, pair, quoted } from "../../facts/literals/forms.ts";
import { argumentsOf, keyOf, operatorOf, pairsIn } from "./nodes.ts";

const delimited: FormReader = (tree, node) => ({
  is: "text",
  parts: tree.children(node).flatMap((part): string | number | [] =>
    tree.type(part) === "interpolation" ? tree.child(part, 0) : tree.type(part) === "quoted_content" ? tree.text(part) : []
  ),
});

export const literals: LiteralSyntax = {
  tailValues: true,
  forms: {
    string: delimited,
    sigil: delimited,
    symbol: quoted,
    keyword: (tree, node) => ({ is: "text", parts: [keyOf(tree, tree.parent(node))] }),
    binary_operator: (tree, node) =>
      operatorOf(tree, node) === "|>" ? { is: "inner", node: tree.child(node, "right") } : concatenation("<>")(tree, node),
    list: (tree, node) => tree.find(node, "keywords") ? { is: "collection", members: pairsIn(tree, node) } : collection(tree, node),
    pair,
    call(tree, node) {
      const target = tree.child(node, "target");
      const args = argumentsOf(tree, node).filter((given) => tree.type(given) !== "do_block")
        .flatMap((given) => tree.type(given) === "keywords" ? tree.children(given) : given);
      return { is: "call", callee: tree.child(target, "right") || target, receiver: tree.child(target, "left"), args };
    },
  },
};
