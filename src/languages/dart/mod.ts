// Dart, with Flutter's widgets.

import { blank } from "../common/text.ts";
import type { Language } from "../language.ts";
import { definitions } from "./definitions.ts";
import { directives } from "./directives.ts";
import { reshaping } from "./reshaping.ts";
import { rules } from "./rules.ts";
import { statements } from "./statements.ts";
import { syntax } from "./syntax.ts";
import { evaluate } from "./values.ts";

/** The grammar lacks deferred imports, unnamed libraries and extension types, which are read as classes. */
function prepare(text: string): string {
  // It also takes a statement that starts with the name `get` or `set` for an accessor.
  return text.replace(/(?<=[;{}]\s{0,80})([gs])et(?=[.(<[])/g, "$1$$t").replace(
    /^library;|(?<=["']\s{1,20})deferred(?=\s+as\b)/gm,
    blank,
  ).replace(
    /^(extension type(?: const)?)( \w+(?:<[^(\n]{1,200}>)?)((?:\.\w+)?\([^()]{1,200}\))/gm,
    (_, keywords: string, name: string, representation: string) =>
      "class".padEnd(keywords.length) + name + blank(representation),
  );
}

export const language: Language = {
  prepare,
  reshaping,
  syntax,
  declare: { ...directives, ...definitions, ...statements },
  evaluate,
  rules,
};
