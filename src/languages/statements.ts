// What test selection must know of languages and the graph does not hold, judged from a line or a name.

import { alternatives, words } from "./common/text.ts";

/** `binding`: it imports or exports names. `inert`: a comment, or code that runs only when the file is the program. */
export type StatementKind = "binding" | "inert" | "effect";

const BINDING = new RegExp(
  "^(?:" + alternatives(
    /import\b(?!\s*["'])/,
    /from\s+\S+\s+import\b/,
    /export\s+(?:type\s+)?[{*]|export\s+default\s+[\w$]+;?$/,
    /(?:module\.)?exports(?:\.[\w$]+)?\s*=\s*(?:\{|[\w$]+;?$)/,
    /(?:const|let|var|local)\b.*\brequire\s*\(/,
    /__all__\b|if\s+(?:\w+\.)?TYPE_CHECKING\b/,
    /(?:pub(?:\([^)]*\))?\s+)?(?:use|mod|extern\s+crate)\s/,
    /#\s*(?:include|import)\b|(?:using|package|require|require_relative|alias)\s/,
  ) + ")",
);
const INERT =
  /^(?:\/\/(?!go:)|\/\*|\*|#(?:\s|$|!\/)|--|"""|'''|if\s+__name__\b|if\s*\(\s*(?:import\.meta\.main|require\.main))/;

/** The kind of the top-level statement that holds a line. Lines count from 0. */
export function statementKind(lines: readonly string[], line: number): StatementKind {
  if (/^\s*(?:\/\/(?!go:)|\/\*|\*[ /]|\*$|# )/.test(lines[line] ?? "")) return "inert";
  let first = line;
  while (first > 0 && /^(?:[\s)\]}]|$)/.test(lines[first] ?? "")) first--;
  const head = (lines[first] ?? "").trim();
  return BINDING.test(head) ? "binding" : INERT.test(head) ? "inert" : "effect";
}

const KEYWORDS = words("import from export type as const let var require use pub crate self super module exports");

/** Whether a word of a binding statement is part of its syntax, and so names nothing. */
export function isBindingKeyword(word: string): boolean {
  return KEYWORDS.has(word);
}

/** Whether a call with too few or too many arguments is legal in the file at `path`. */
export function takesAnyArguments(path: string): boolean {
  return /\.(?:[cm]?jsx?|lua|sh|bash)$/.test(path);
}

const PROTOCOL_METHODS = words(
  "dumps loads toJSON toString valueOf String Error Unwrap MarshalJSON UnmarshalJSON ServeHTTP Read Write Close",
  "Len Less Swap to_s",
);

/** Whether standard libraries call a method of this name on whatever object they are handed. */
export function isProtocolMethod(name: string): boolean {
  return PROTOCOL_METHODS.has(name);
}

const FIRST_BASE = /\bclass\s+[\w$]+\s*(?:<.*>|\[.*\])?\s*(?:\(|extends\s|implements\s|<\s|:\s*(?=\w))\s*([\w.]+)/s;
const INERT_BASE =
  /(?:^|\.)(?:object|ABC|Generic|Protocol|metaclass|NamedTuple|dict|list|set|tuple|Map|Array|Enum|Error|Exception)$/;

/** Whether the head of a class names a base that may call back into it, which containers and errors do not. */
export function namesBase(head: string): boolean {
  const base = FIRST_BASE.exec(head)?.[1];
  return base !== undefined && !INERT_BASE.test(base);
}
