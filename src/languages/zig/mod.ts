// Zig.

import type { Language } from "../language.ts";
import { definitions } from "./definitions.ts";
import { reshaping } from "./reshaping.ts";
import { rules } from "./rules.ts";
import { statements } from "./statements.ts";
import { syntax } from "./syntax.ts";
import { evaluate } from "./values.ts";

export const language: Language = {
  reshaping,
  syntax,
  declare: { ...definitions, ...statements },
  evaluate,
  rules,
};
