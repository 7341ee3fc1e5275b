// How Go writes strings and composite literals.

import type { LiteralSyntax } from "../../facts/literals/collect.ts";
import { collection, concatenation, inner, pair, quoted } from "../../facts/literals/forms.ts";

export const literals: LiteralSyntax = {
  forms: {
    interpreted_string_literal: quoted,
    raw_string_literal: quoted,
    binary_expression: concatenation("+"),
    unary_expression: inner("operand"),
    expression_list: inner(0),
    composite_literal: inner("body"),
    literal_value: collection,
    keyed_element: pair,
  },
};
