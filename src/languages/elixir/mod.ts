// Elixir, with ExUnit's tests.

import type { Language } from "../language.ts";
import { calls, evaluate } from "./calls.ts";
import { definitions } from "./definitions.ts";
import { literals } from "./literals.ts";
import { modules } from "./modules.ts";
import { reshaping } from "./reshaping.ts";
import { rules } from "./rules.ts";
import { syntax } from "./syntax.ts";

export const language: Language = {
  reshaping,
  syntax,
  declare: { ...modules, ...definitions, ...calls },
  evaluate,
  literals,
  rules,
};
