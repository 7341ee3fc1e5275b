import type { Extractor } from "../kit/extractor.ts";
import type { Language } from "../kit/language.ts";
import type { Node } from "../kit/tree.ts";
import { spreadTestMarks } from "../managed/marks.ts";
import { lookOutside, openPackage } from "../managed/packages.ts";
import { definitions } from "./definitions.ts";
import { rules } from "./rules.ts";
import { statements } from "./statements.ts";
import { syntax } from "./syntax.ts";
import { evaluate } from "./values.ts";

function definePackage(x: Extractor, node: Node): void {
  openPackage(x, node, x.tree.child(node, "name"), x.tree.child(node, "body"));
}

/** Scala 2 and 3. A package object is its package, and a method with no parameter list is read like a field. */
export const language: Language = {
  syntax,
  declare: {
    ...definitions,
    ...statements,
    package_clause: definePackage,
    package_object: definePackage,
    extends_clause: lookOutside,
  },
  evaluate,
  // The grammar knows no trailing commas.
  prepare: (text) => text.replace(/,(?=[ \t]*(?:\/\/.{0,400})?\r?\n\s*[)\]}])/g, " "),
  finish: spreadTestMarks,
  typedArguments: true,
  rules,
};
