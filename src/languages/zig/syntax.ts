// What Zig's grammar calls things, once it is reshaped.

import type { Syntax } from "../../facts/syntax.ts";

export const syntax: Syntax = {
  names: ["identifier"],
  members: { field_expression: ["object", "member"] },
  calls: { call_expression: ["function", 1] },
  assignments: { assignment_expression: [0, 1] },
  // A pointer, an optional and an error union have the members of what they hold, or are unwrapped before any use.
  wrappers: {
    parenthesized_expression: 0,
    try_expression: 0,
    catch_expression: 0,
    comptime_expression: 0,
    dereference_expression: 0,
    null_coercion_expression: 0,
    unary_expression: "argument",
    pointer_type: -1,
    nullable_type: -1,
    error_union_type: -1,
  },
  literals: { string: "string", multiline_string: "string", integer: "number", float: "number", builtin_type: "builtin" },
  blocks: [
    "block",
    "if_statement",
    "if_expression",
    "for_statement",
    "for_expression",
    "while_statement",
    "while_expression",
    "switch_case",
    "catch_expression",
    "errdefer_statement",
    "function_signature",
  ],
  ignored: ["block_label", "break_label", "error_type", "error_set_declaration"],
  flow: {
    if_statement: "if",
    if_expression: "if",
    else_clause: "else",
    for_statement: "loop",
    for_expression: "loop",
    while_statement: "loop",
    while_expression: "loop",
    switch_expression: "switch",
    switch_case: "case",
    catch_expression: "catch",
    binary_expression: "logic",
    break_expression: "jump",
    continue_expression: "jump",
    return_expression: "return",
  },
};
