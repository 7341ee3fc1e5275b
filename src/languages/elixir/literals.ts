// How Elixir writes strings, atoms, collections and calls. What is piped into a call is its first argument.

import type { LiteralSyntax } from "../../facts/literals/collect.ts";
import { collection, concatenation, type FormReader, pair, quoted } from "../../facts/literals/forms.ts";
import { argumentsOf, keyOf, operatorOf, pairsIn } from "./nodes.ts";

const delimited: FormReader = (tree, node) => ({
  is: "text",
  parts: tree.children(node).flatMap((part): string | number | [] =>
    tree.type(part) === "interpolation"
      ? tree.child(part, 0)
      : tree.type(part) === "quoted_content"
      ? tree.text(part)
      : []
  ),
});

const operatorText: FormReader = (tree, node) => ({ is: "text", parts: [tree.type(node)] });

export const literals: LiteralSyntax = {
  tailValues: true,
  forms: {
    string: delimited,
    sigil: delimited,
    symbol: quoted,
    keyword: (tree, node) => ({ is: "text", parts: [keyOf(tree, tree.parent(node))] }),
    in: operatorText,
    "not in": operatorText,
    binary_operator(tree, node) {
      const [left, operator, right] = ["left", "operator", "right"].map((field) => tree.child(node, field));
      if (tree.text(operator) === "|>") return { is: "inner", node: right };
      if (tree.text(operator) === "when") return { is: "inner", node: left };
      return tree.text(operator).endsWith("in")
        ? { is: "pair", key: operator, value: right }
        : concatenation("<>")(tree, node);
    },
    list: (tree, node) =>
      tree.find(node, "keywords") ? { is: "collection", members: pairsIn(tree, node) } : collection(tree, node),
    pair,
    call(tree, node) {
      const target = tree.child(node, "target");
      const args = argumentsOf(tree, node).filter((given) => tree.type(given) !== "do_block")
        .flatMap((given) => tree.type(given) === "keywords" ? tree.children(given) : given);
      // A guard such as `when action in [:edit]` follows the last argument, and is read as the option `in`.
      const last = tree.child(args.at(-1) ?? 0, "value") || (args.at(-1) ?? 0);
      if (operatorOf(tree, last) === "when") args.push(tree.child(last, "right"));
      return { is: "call", callee: tree.child(target, "right") || target, receiver: tree.child(target, "left"), args };
    },
  },
};
