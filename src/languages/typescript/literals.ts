// How TypeScript and JavaScript write strings, collections and decorators.

import type { LiteralSyntax } from "../../facts/literals/collect.ts";
import { collection, concatenation, decorator, inner, pair, quoted } from "../../facts/literals/forms.ts";

export const literals: LiteralSyntax = {
  forms: {
    string: quoted,
    template_string: quoted,
    binary_expression: concatenation("+"),
    array: collection,
    object: collection,
    pair,
    shorthand_property_identifier: (_, node) => ({ is: "pair", key: node, value: node }),
    method_definition: (tree, node) =>
      tree.type(tree.parent(node)) === "object"
        ? { is: "pair", key: tree.child(node, "name"), value: node }
        : undefined,
    as_expression: inner(0),
    await_expression: inner(0),
    decorator,
  },
};
