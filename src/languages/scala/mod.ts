// Scala 2 and 3. A package object is its package, and a method with no parameter list is read like a field.

import type { Extractor } from "../../facts/extractor.ts";
import type { Language } from "../language.ts";
import type { Node } from "../../facts/tree.ts";
import { spreadTestMarks } from "../managed/marks.ts";
import { lookUpInOuterScope, openPackage } from "../managed/packages.ts";
import { definitions } from "./definitions.ts";
import { rules } from "./rules.ts";
import { statements } from "./statements.ts";
import { syntax } from "./syntax.ts";
import { evaluate } from "./values.ts";

/** The grammar knows none. */
const TRAILING_COMMA = /,(?=[ \t]*(?:\/\/.{0,400})?\r?\n\s*[)\]}])/g;

function definePackage(x: Extractor, node: Node): void {
  openPackage(x, node, x.tree.child(node, "name"), x.tree.child(node, "body"));
}

export const language: Language = {
  syntax,
  declare: {
    ...definitions,
    ...statements,
    package_clause: definePackage,
    package_object: definePackage,
    extends_clause: lookUpInOuterScope,
  },
  evaluate,
  prepare: (text) => text.replace(TRAILING_COMMA, " "),
  finish: spreadTestMarks,
  typedArguments: true,
  rules,
};
