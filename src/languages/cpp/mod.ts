// C++, with GoogleTest's, Catch2's, doctest's and Boost's tests.

import { prepare } from "../c/prepare.ts";
import type { Language } from "../language.ts";
import { declarers, flavor } from "./declarers.ts";
import { grammarPatches } from "./patches.ts";
import { rules } from "./rules.ts";
import { syntax } from "./syntax.ts";
import { evaluators } from "./values.ts";
import { combined } from "../common/implicit.ts";
import { functionPointers } from "../c/pointers.ts";
import { operators } from "./operators.ts";

export const language: Language = {
  prepare: (text) => prepare(text, grammarPatches),
  syntax,
  declare: combined(declarers, operators, functionPointers(flavor)),
  evaluate: evaluators(flavor),
  typedArguments: true,
  rules,
};
