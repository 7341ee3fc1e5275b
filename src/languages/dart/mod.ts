// Dart, with Flutter's widgets.

import type { Language } from "../language.ts";
import { definitions } from "./definitions.ts";
import { directives } from "./directives.ts";
import { prepare } from "./prepare.ts";
import { reshaping } from "./reshaping.ts";
import { rules } from "./rules.ts";
import { statements } from "./statements.ts";
import { syntax } from "./syntax.ts";
import { evaluate } from "./values.ts";

export const language: Language = {
  prepare,
  reshaping,
  syntax,
  declare: { ...directives, ...definitions, ...statements },
  evaluate,
  rules,
};
