// What C++'s grammar calls things.

import { syntax as c } from "../c/syntax.ts";
import type { Syntax } from "../../facts/syntax.ts";

export const syntax = {
  ...c,
  spreads: ["parameter_pack_expansion"],
  wrappers: { ...c.wrappers, template_function: "name", template_type: "name" },
  literals: {
    string_literal: "char*",
    raw_string_literal: "char*",
    concatenated_string: "char*",
    char_literal: "char",
    true: "bool",
    false: "bool",
    sizeof_expression: "size_t",
    null: "null",
  },
  blocks: [...c.blocks, "for_range_loop", "if_statement", "while_statement", "switch_statement", "catch_clause"],
  closures: ["lambda_expression"],
  ignored: [...c.ignored, "template_parameter_list", "destructor_name", "requires_clause"],
  flow: {
    ...c.flow,
    for_range_loop: "loop",
    try_statement: "try",
    catch_clause: "catch",
    throw_statement: "throw",
    co_return_statement: "return",
  },
} as const satisfies Syntax;
