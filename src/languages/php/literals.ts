// How PHP writes strings, arrays and attributes.

import type { LiteralSyntax } from "../../facts/literals/collect.ts";
import {
  annotation,
  call,
  collection,
  concatenation,
  conditional,
  type FormReader,
  pair,
  quoted,
} from "../../facts/literals/forms.ts";

const required: FormReader = (tree, node) => ({ is: "call", callee: node, name: "require", args: tree.children(node) });

export const literals: LiteralSyntax = {
  forms: {
    string: quoted,
    encapsed_string: quoted,
    binary_expression: concatenation("."),
    array_creation_expression: collection,
    array_element_initializer: pair,
    argument: pair,
    conditional_expression: conditional,
    require_expression: required,
    require_once_expression: required,
    include_expression: required,
    include_once_expression: required,
    class_constant_access_expression: (tree, node) =>
      tree.text(tree.child(node, 1)) === "class" ? { is: "inner", node: tree.child(node, 0) } : undefined,
    object_creation_expression: call(0, "arguments"),
    attribute: annotation(0, "arguments"),
  },
};
