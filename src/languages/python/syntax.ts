// What Python's grammar calls things.

import type { Syntax } from "../../facts/syntax.ts";

export const syntax: Syntax = {
  names: ["identifier"],
  typeContexts: ["type"],
  members: { attribute: ["object", "attribute"] },
  calls: { call: ["function", "arguments"] },
  keywordArguments: { keyword_argument: "name" },
  spreads: ["list_splat", "dictionary_splat"],
  assignments: {
    augmented_assignment: ["left", "right"],
    assignment: ["left", "right"],
    named_expression: ["name", "value"],
  },
  wrappers: { parenthesized_expression: 0, type: 0, keyword_argument: "value" },
  literals: { concatenated_string: "str", integer: "int", float: "float", true: "bool", false: "bool", none: "null" },
  blocks: ["list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression"],
  closures: ["lambda"],
  decorators: ["decorator"],
  flow: {
    if_statement: "if",
    elif_clause: "elif",
    else_clause: "else",
    conditional_expression: "ternary",
    for_statement: "loop",
    while_statement: "loop",
    for_in_clause: "loop",
    if_clause: "elif",
    match_statement: "switch",
    case_clause: "case",
    try_statement: "try",
    except_clause: "catch",
    finally_clause: "finally",
    boolean_operator: "logic",
    break_statement: "jump",
    continue_statement: "jump",
    return_statement: "return",
    raise_statement: "throw",
  },
};
