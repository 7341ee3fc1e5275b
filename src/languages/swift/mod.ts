// Swift, with calls told apart by their argument labels.

import type { Language } from "../language.ts";
import { bindings } from "./bindings.ts";
import { definitions } from "./definitions.ts";
import { prepare } from "./prepare.ts";
import { references } from "./references.ts";
import { rules } from "./rules.ts";
import { syntax } from "./syntax.ts";
import { evaluate } from "./values.ts";

export const language: Language = {
  syntax,
  prepare,
  declare: { ...definitions, ...bindings, ...references },
  evaluate,
  rules,
};
