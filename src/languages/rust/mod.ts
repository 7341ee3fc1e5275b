import type { Language } from "../language.ts";
import { definitions } from "./definitions.ts";
import { macros, unwrapItems } from "./macros.ts";
import { bindings } from "./patterns.ts";
import { rules } from "./rules.ts";
import { syntax } from "./syntax.ts";
import { evaluate } from "./values.ts";
import { literals } from "./literals.ts";

/** Rust, with Cargo's workspaces and the calls inside macros. */
export const language: Language = {
  syntax,
  literals,
  prepare: unwrapItems,
  declare: { ...definitions, ...bindings, ...macros },
  evaluate,
  rules,
};
