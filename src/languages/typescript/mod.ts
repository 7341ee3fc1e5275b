// TypeScript, TSX and JavaScript, whose grammars share their node types.

import type { Language } from "../language.ts";
import { declareAssignment } from "./assignments.ts";
import { calls } from "./calls.ts";
import { declarations } from "./declarations.ts";
import { hideUnexported, modules } from "./modules.ts";
import { prepare } from "./prepare.ts";
import { rules } from "./rules.ts";
import { syntax } from "./syntax.ts";
import { evaluate } from "./values.ts";
import { variables } from "./variables.ts";
import { literals } from "./literals.ts";
import { combined } from "../common/implicit.ts";
import { bundlers } from "./bundlers.ts";
import { inheritance } from "./prototypes.ts";

export const language: Language = {
  syntax,
  literals,
  prepare,
  declare: combined(
    declarations,
    variables,
    modules,
    calls,
    { assignment_expression: declareAssignment },
    inheritance,
    bundlers,
  ),
  evaluate,
  finish: hideUnexported,
  rules,
};
