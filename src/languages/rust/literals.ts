// How Rust writes strings, arrays, macro calls and attributes.

import type { LiteralSyntax } from "../../facts/literals/collect.ts";
import { annotation, call, collection, inner, quoted } from "../../facts/literals/forms.ts";

export const literals: LiteralSyntax = {
  tailValues: true,
  forms: {
    string_literal: quoted,
    raw_string_literal: quoted,
    array_expression: collection,
    await_expression: inner(0),
    try_expression: inner(0),
    macro_invocation: call("macro", "token_tree"),
    attribute: annotation(0, "token_tree"),
  },
};
