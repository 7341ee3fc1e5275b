// Lua, with busted's tests.

import type { Language } from "../language.ts";
import { definitions } from "./definitions.ts";
import { rules } from "./rules.ts";
import { syntax } from "./syntax.ts";
import { evaluate } from "./values.ts";

export const language: Language = {
  syntax,
  declare: definitions,
  evaluate,
  rules,
};
