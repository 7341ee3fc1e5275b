import type { Language } from "../language.ts";
import { declarations } from "./declarations.ts";
import { dialect } from "./dialect.ts";
import type { Flavor } from "./flavor.ts";
import { rules } from "./linkage.ts";
import { endMacroHeads, prepare } from "./prepare.ts";
import { preprocessor } from "./preprocessor.ts";
import { syntax } from "./syntax.ts";
import { designators, typeOf, values } from "./values.ts";
import { combined } from "../common/implicit.ts";
import { functionPointers } from "./pointers.ts";

const INDENTED_CALL = /\n[ \t]+(?!if\b|for\b|while\b)(\w+) ?\((?=[^\n;]*\{|[^\n;]*\)\r?\n)/g;

const flavor: Flavor = { typeOf, define: (x, spec) => x.define(spec) };

/** C, read without running the preprocessor: macros are symbols, and every branch of an `#if` counts. */
export const language: Language = {
  dialect,
  prepare: (text) => prepare(text, (code) => endMacroHeads(code, INDENTED_CALL)),
  syntax,
  declare: combined(declarations(flavor), preprocessor, designators, functionPointers(flavor)),
  evaluate: values(flavor),
  rules,
};
