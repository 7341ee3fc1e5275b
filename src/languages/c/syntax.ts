import type { Syntax } from "../../facts/syntax.ts";

/** The tables that C shares with the languages that grew from it. */
export const syntax = {
  names: ["identifier"],
  typeNames: ["type_identifier"],
  members: { field_expression: ["argument", "field"] },
  calls: { call_expression: ["function", "arguments"] },
  assignments: { assignment_expression: ["left", "right"], update_expression: ["argument"] },
  // A pointer or an array is taken for what it holds.
  wrappers: { parenthesized_expression: 0, pointer_expression: "argument", subscript_expression: "argument" },
  blocks: ["compound_statement", "for_statement"],
  decorators: ["attribute_specifier", "attribute_declaration", "ms_declspec_modifier"],
  ignored: [
    "string_literal",
    "attribute_specifier",
    "attribute_declaration",
    "ms_declspec_modifier",
    "preproc_call",
    "preproc_params",
  ],
  flow: {
    if_statement: "if",
    else_clause: "else",
    conditional_expression: "ternary",
    for_statement: "loop",
    while_statement: "loop",
    do_statement: "loop",
    switch_statement: "switch",
    case_statement: "case",
    binary_expression: "logic",
    break_statement: "jump",
    continue_statement: "jump",
    goto_statement: "jump",
    return_statement: "return",
  },
} as const satisfies Syntax;
