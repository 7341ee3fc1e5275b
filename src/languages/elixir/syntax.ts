// What Elixir's grammar calls things, once it is reshaped.

import type { Syntax } from "../../facts/syntax.ts";

export const syntax: Syntax = {
  names: ["identifier"],
  calls: { call: ["target", 1] },
  literals: { string: "string", integer: "number", float: "number", boolean: "boolean", nil: "null" },
  blocks: [
    "do_block",
    "clause",
    "further_clause",
    "stab_clause",
    "only_clause",
    "default_clause",
    "selection",
    "comprehension",
    "quotation",
  ],
  closures: ["anonymous_function"],
  decorators: ["annotation"],
  flow: {
    conditional: "if",
    else_block: "else",
    selection: "switch",
    stab_clause: "case",
    default_clause: "else",
    further_clause: "case",
    comprehension: "loop",
    attempt: "try",
    rescue_block: "catch",
    catch_block: "catch",
    after_block: "finally",
    binary_operator: "logic",
  },
};
