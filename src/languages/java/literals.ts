// How Java writes strings, arrays and annotations.

import type { LiteralSyntax } from "../../facts/literals/collect.ts";
import { annotation, call, collection, concatenation, inner, pair, quoted } from "../../facts/literals/forms.ts";

export const literals: LiteralSyntax = {
  forms: {
    string_literal: quoted,
    binary_expression: concatenation("+"),
    element_value_array_initializer: collection,
    array_initializer: collection,
    element_value_pair: pair,
    class_literal: inner(0),
    object_creation_expression: call("type", "argument_list"),
    annotation: annotation("name", "annotation_argument_list"),
    marker_annotation: annotation("name", "annotation_argument_list"),
  },
};
