// Objective-C, with XCTest's tests.

import { declarations } from "../c/declarations.ts";
import { dialect } from "../c/dialect.ts";
import { preprocessor } from "../c/preprocessor.ts";
import { designators, values } from "../c/values.ts";
import type { Language } from "../language.ts";
import { classes } from "./classes.ts";
import { prepare } from "./prepare.ts";
import { rules } from "./rules.ts";
import { flavor, statements } from "./statements.ts";
import { syntax } from "./syntax.ts";
import { evaluate } from "./values.ts";

export const language: Language = {
  // A `.mm` file that defines no class of its own is mostly C++.
  dialect,
  prepare,
  syntax,
  declare: {
    ...declarations(flavor),
    ...preprocessor,
    ...designators,
    ...classes,
    ...statements,
  },
  evaluate: {
    ...values(flavor),
    ...evaluate,
  },
  rules,
};
