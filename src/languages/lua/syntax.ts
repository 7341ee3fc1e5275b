// What Lua's grammar calls things.

import type { Syntax } from "../../facts/syntax.ts";

export const syntax: Syntax = {
  names: ["identifier"],
  members: { dot_index_expression: ["table", "field"], method_index_expression: ["table", "method"] },
  calls: { function_call: ["name", "arguments"] },
  spreads: ["vararg_expression"],
  assignments: { assignment_statement: [0, 1] },
  wrappers: { parenthesized_expression: 0 },
  literals: { string: "string", number: "number", true: "boolean", false: "boolean", nil: "null" },
  blocks: ["block", "for_statement"],
  closures: ["function_definition"],
  ignored: ["attribute", "label_statement", "goto_statement"],
  flow: {
    if_statement: "if",
    elseif_statement: "elif",
    else_statement: "else",
    for_statement: "loop",
    while_statement: "loop",
    repeat_statement: "loop",
    binary_expression: "logic",
    break_statement: "jump",
    return_statement: "return",
  },
};
