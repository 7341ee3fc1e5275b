// How C# writes strings, arrays and attributes.

import type { LiteralSyntax } from "../../facts/literals/collect.ts";
import { annotation, call, collection, concatenation, inner, pair, quoted } from "../../facts/literals/forms.ts";

export const literals: LiteralSyntax = {
  forms: {
    string_literal: quoted,
    verbatim_string_literal: quoted,
    interpolated_string_expression: quoted,
    binary_expression: concatenation("+"),
    invocation_expression(tree, node) {
      if (tree.text(tree.child(node, "function")) !== "nameof") return call("function", "argument_list")(tree, node);
      return { is: "text", parts: [/(\w*)\W*$/.exec(tree.text(node))![1]] };
    },
    implicit_array_creation_expression: inner(-1),
    initializer_expression: collection,
    argument: pair,
    attribute_argument: pair,
    typeof_expression: inner("type"),
    await_expression: inner(0),
    object_creation_expression: call("type", "argument_list"),
    attribute: annotation("name", "attribute_argument_list"),
  },
};
