// What test selection must know and the graph does not hold, judged from a line or a name. The patterns of all
// languages are merged, and applied to every file.

import { words } from "../languages/common/text.ts";
import { anyOf, PROFILES } from "../languages/profiles.ts";

/** `binding`: it imports or exports names. `inert`: a comment, or code that runs only when the file is the program. */
export type StatementKind = "binding" | "inert" | "effect";

const ALL = PROFILES.map(({ statements }) => statements);
const COMMENT = /\/\/(?!go:)|\/\*|\*|#(?:\s|$|!\/)/;
const BINDING = new RegExp(`^${anyOf(ALL.map(({ binding }) => binding))}`);
const INERT = new RegExp(`^${anyOf([COMMENT, ...ALL.map(({ inert }) => inert)])}`);
const KEYWORDS = words(...ALL.flatMap(({ bindingKeywords }) => bindingKeywords ?? []));
const PROTOCOL_METHODS = words(...ALL.flatMap(({ protocolMethods }) => protocolMethods ?? []));
const INERT_BASES = words(...ALL.flatMap(({ inertBases }) => inertBases ?? []));

/** The kind of the top-level statement that holds a line. Lines count from 0. */
export function statementKind(lines: readonly string[], line: number): StatementKind {
  if (/^\s*(?:\/\/(?!go:)|\/\*|\*[ /]|\*$|# )/.test(lines[line] ?? "")) return "inert";
  let first = line;
  while (first > 0 && /^(?:[\s)\]}]|$)/.test(lines[first] ?? "")) first--;
  const head = (lines[first] ?? "").trim();
  return BINDING.test(head) ? "binding" : INERT.test(head) ? "inert" : "effect";
}

/** Whether a word of a binding statement is part of its syntax, and so names nothing. */
export function isBindingKeyword(word: string): boolean {
  return KEYWORDS.has(word);
}

/** Whether a call with too few or too many arguments is legal in a language. */
export function takesAnyArguments(language: string): boolean {
  return ALL.some(({ anyArity }) => anyArity?.includes(language));
}

/** Whether standard libraries call a method of this name on whatever object they are handed. */
export function isProtocolMethod(name: string): boolean {
  return PROTOCOL_METHODS.has(name);
}

const FIRST_BASE = /\bclass\s+[\w$]+\s*(?:<.*>|\[.*\])?\s*(?:\(|extends\s|implements\s|<\s|:\s*(?=\w))\s*([\w.]+)/s;

/** Whether the head of a class names a base that may call back into it, which containers and errors do not. */
export function namesBase(head: string): boolean {
  const base = FIRST_BASE.exec(head)?.[1];
  return base !== undefined && !INERT_BASES.has(base.slice(base.lastIndexOf(".") + 1));
}
