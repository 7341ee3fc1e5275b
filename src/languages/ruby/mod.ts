// Ruby, with RSpec's and Minitest's tests.

import type { Language } from "../language.ts";
import { assignments } from "./assignments.ts";
import { calls } from "./calls.ts";
import { definitions } from "./definitions.ts";
import { rules } from "./rules.ts";
import { syntax } from "./syntax.ts";
import { evaluate } from "./values.ts";
import { literals } from "./literals.ts";

export const language: Language = {
  syntax,
  literals,
  declare: { ...definitions, ...assignments, ...calls },
  evaluate,
  rules,
};
