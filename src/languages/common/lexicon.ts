// The token patterns that lexicons are built from. A lexicon is enough to tokenize text without a parser, which is
// some thirty times faster and works on any slice of a file.

import { alternatives } from "./text.ts";

export interface Lexicon {
  /** Sticky. */
  readonly comment: RegExp;
  /** Sticky. It may start at a quote, a slash, a bracket or a `<`. */
  readonly string: RegExp;
  /** Sticky: a literal that starts with a letter, such as a raw string. */
  readonly prefixed?: RegExp;
  /** Global, over code without comments and strings: ways to drop an error unseen. */
  readonly masking: readonly RegExp[];
  /** A definition is public unless it says otherwise, so being public is no sign that outsiders use it. */
  readonly open?: boolean;
  /** It has `#if`. */
  readonly preprocessor?: boolean;
  /** It has `a ? b : c`. */
  readonly ternary?: boolean;
  /** `=` is an expression, and so can hide in a condition. */
  readonly assignsInConditions?: boolean;
  /** `==` binds tighter than `&`. */
  readonly looseBitwise?: boolean;
  /** `&&` and `||` are customarily chained in place of an `if`. */
  readonly flatLogic?: boolean;
}

export function sticky(...patterns: RegExp[]): RegExp {
  return new RegExp(alternatives(...patterns), "y");
}

export const SLASHES = [/\/\/[^\n]*/, /\/\*[^]*?(?:\*\/|$)/];
export const HASH = /#[^\n]*/;
export const DOUBLE = /"(?:\\\r\n|\\[^]|[^"\\\n])*"?/;
export const SINGLE = /'(?:\\\r\n|\\[^]|[^'\\\n])*'?/;
export const LONG_DOUBLE = /"(?:\\[^]|[^"\\])*"?/;
export const LONG_SINGLE = /'(?:\\[^]|[^'\\])*'?/;
export const CHAR = /'(?:\\[^\n][^'\n]{0,8}|[^'\\\n][\udc00-\udfff]?)'/;
export const TRIPLE = /"""[^]*?(?:"""|$)/;
export const TEMPLATE = /`(?:\\[^]|\$\{(?:[^{}`]|`[^`]{0,400}`|\{[^{}]{0,400}\}){0,400}\}|[^`\\])*`?/;
export const REGEX =
  /(?<=(?:[=(,:;!&|?[{~]|=>|\breturn)\s{0,40})\/(?![ >=])(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\\n[]){1,400}\//;
export const HEREDOC = /<<[-~<]? ?["']?([A-Z][A-Z_\d]*)\b[^]*?(?:\n[ \t]*\1\b|$)/;

export const EMPTY_CATCH = /(?<![.\w])catch\b\s*(?:\([^(){}]{0,200}\)\s*|[\w .]{1,60})?\{[\s;]*\}/g;

export const braced = { comment: sticky(...SLASHES), masking: [EMPTY_CATCH] } as const;
export const cLike = { ...braced, ternary: true, assignsInConditions: true, looseBitwise: true } as const;

/** Words that give code its form in some language. Renaming leaves them alone. */
export const KEYWORDS: readonly string[] = (
  "if else elif elsif elseif unless then fi for foreach while until do done loop repeat in of switch case default match " +
  "when select break continue goto return yield await async try catch except rescue finally ensure raise throw defer " +
  "go guard with as is not and or new delete del typeof instanceof sizeof let var val const local mut def fn func fun " +
  "function lambda class struct end begin pass true false True False null nil None NULL nullptr undefined this self " +
  "super range assert unsafe"
).split(" ");

/** Words that open a condition. */
export const CONDITION_WORDS: ReadonlySet<string> = new Set(["if", "elif", "elsif", "elseif", "unless"]);
