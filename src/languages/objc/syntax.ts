// What Objective-C's grammar calls things.

import { syntax as c } from "../c/syntax.ts";
import type { Syntax } from "../../facts/syntax.ts";

export const syntax: Syntax = {
  ...c,
  blocks: [...c.blocks, "catch_clause"],
  closures: ["block_literal"],
  ignored: [...c.ignored, "class_declaration", "protocol_forward_declaration", "property_implementation"],
  flow: {
    ...c.flow,
    try_statement: "try",
    catch_clause: "catch",
    finally_clause: "finally",
    throw_statement: "throw",
  },
};
