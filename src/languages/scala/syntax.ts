// What Scala's grammar calls things.

import type { Syntax } from "../../facts/syntax.ts";

export const syntax: Syntax = {
  names: ["identifier"],
  typeNames: ["type_identifier"],
  members: { field_expression: ["value", "field"], stable_type_identifier: [0, -1], stable_identifier: [0, -1] },
  assignments: { assignment_expression: ["left", "right"] },
  wrappers: {
    parenthesized_expression: 0,
    generic_function: "function",
    generic_type: "type",
    lazy_parameter_type: "type",
    annotated_type: 0,
    compound_type: "base",
  },
  literals: {
    string: "String",
    interpolated_string_expression: "String",
    character_literal: "char",
    boolean_literal: "boolean",
  },
  blocks: ["block", "indented_block", "for_expression", "case_clause", "extension_definition"],
  closures: ["lambda_expression"],
  decorators: ["annotation"],
  ignored: ["access_qualifier"],
  flow: {
    if_expression: "if",
    for_expression: "loop",
    while_expression: "loop",
    do_while_expression: "loop",
    match_expression: "switch",
    case_clause: "case",
    try_expression: "try",
    catch_clause: "catch",
    finally_clause: "finally",
    infix_expression: "logic",
    return_expression: "return",
    throw_expression: "throw",
  },
};
