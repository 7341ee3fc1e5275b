import type { Language } from "../language.ts";
import { definitions } from "./definitions.ts";
import { macros } from "./macros.ts";
import { bindings } from "./patterns.ts";
import { rules } from "./rules.ts";
import { syntax } from "./syntax.ts";
import { evaluate } from "./values.ts";
import { literals } from "./literals.ts";
import { combined } from "../common/implicit.ts";
import { operators } from "./operators.ts";
import { unwrapBranches, unwrapItems } from "./prepare.ts";

/** Rust, with Cargo's workspaces and the calls inside macros. */
export const language: Language = {
  syntax,
  literals,
  prepare: (text) => unwrapItems(unwrapBranches(text)),
  declare: combined(definitions, bindings, macros, operators),
  evaluate,
  rules,
};
