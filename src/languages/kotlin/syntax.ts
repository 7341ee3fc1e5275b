// What Kotlin's grammar calls things.

import type { Syntax } from "../../facts/syntax.ts";

export const syntax: Syntax = {
  names: ["identifier"],
  members: { navigation_expression: [0, -1] },
  spreads: ["spread_expression"],
  assignments: { assignment: ["left", "right"] },
  wrappers: {
    parenthesized_expression: 0,
    parenthesized_type: -1,
    nullable_type: -1,
    non_nullable_type: 0,
    type_projection: -1,
    annotated_lambda: -1,
    annotated_expression: -1,
    labeled_expression: -1,
    spread_expression: 0,
    function_body: 0,
  },
  literals: {
    string_literal: "String",
    multiline_string_literal: "String",
    character_literal: "char",
    is_expression: "boolean",
    in_expression: "boolean",
  },
  blocks: ["block", "for_statement", "catch_block", "when_expression", "setter"],
  closures: ["lambda_literal", "anonymous_function"],
  decorators: ["annotation"],
  flow: {
    if_expression: "if",
    for_statement: "loop",
    while_statement: "loop",
    do_while_statement: "loop",
    when_expression: "switch",
    when_entry: "case",
    try_expression: "try",
    catch_block: "catch",
    finally_block: "finally",
    binary_expression: "logic",
    return_expression: "return",
    throw_expression: "throw",
  },
};
