// PHP, with the types in its doc comments, and PHPUnit's and Pest's tests.

import type { Language } from "../language.ts";
import { definitions } from "./definitions.ts";
import { rules } from "./rules.ts";
import { syntax } from "./syntax.ts";
import { evaluate } from "./values.ts";
import { variables } from "./variables.ts";
import { literals } from "./literals.ts";
import { combined } from "../common/implicit.ts";
import { callables } from "./callables.ts";

export const language: Language = {
  syntax,
  literals,
  declare: combined(definitions, variables, callables),
  evaluate,
  rules,
};
