// What the quality verbs know of each language's surface: enough to cut text into tokens without a parser, which is
// some thirty times faster and works on any slice of a file.

import { alternatives } from "../common/text.ts";
import { languageById } from "../registry.ts";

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

function sticky(...patterns: RegExp[]): RegExp {
  return new RegExp(alternatives(...patterns), "y");
}

const SLASHES = [/\/\/[^\n]*/, /\/\*[^]*?(?:\*\/|$)/];
const HASH = /#[^\n]*/;
const DOUBLE = /"(?:\\\r\n|\\[^]|[^"\\\n])*"?/;
const SINGLE = /'(?:\\\r\n|\\[^]|[^'\\\n])*'?/;
const LONG_DOUBLE = /"(?:\\[^]|[^"\\])*"?/;
const LONG_SINGLE = /'(?:\\[^]|[^'\\])*'?/;
const CHAR = /'(?:\\[^\n][^'\n]{0,8}|[^'\\\n][\udc00-\udfff]?)'/;
const TRIPLE = /"""[^]*?(?:"""|$)/;
const TEMPLATE = /`(?:\\[^]|\$\{(?:[^{}`]|`[^`]{0,400}`|\{[^{}]{0,400}\}){0,400}\}|[^`\\])*`?/;
const REGEX =
  /(?<=(?:[=(,:;!&|?[{~]|=>|\breturn)\s{0,40})\/(?![ >=])(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\\n[]){1,400}\//;
const HEREDOC = /<<[-~<]? ?["']?([A-Z][A-Z_\d]*)\b[^]*?(?:\n[ \t]*\1\b|$)/;

const EMPTY_CATCH = /(?<![.\w])catch\b\s*(?:\([^(){}]{0,200}\)\s*|[\w .]{1,60})?\{[\s;]*\}/g;

const braced = { comment: sticky(...SLASHES), masking: [EMPTY_CATCH] } as const;
const cLike = { ...braced, ternary: true, assignsInConditions: true, looseBitwise: true } as const;
const jvm = { ...braced, string: sticky(TRIPLE, DOUBLE, CHAR) } as const;

/** By language, or else by family. */
const LEXICONS: Readonly<Record<string, Lexicon>> = {
  script: {
    ...cLike,
    string: sticky(DOUBLE, SINGLE, TEMPLATE, REGEX),
    masking: [
      EMPTY_CATCH,
      /\.catch\(\s*(?:(?:\(\s*\w*\s*\)|\w+)\s*=>|function\s*\(\s*\w*\s*\))\s*\{\s*\}\s*,?\s*\)/g,
    ],
  },
  python: {
    comment: sticky(HASH),
    string: sticky(/"""(?:\\[^]|[^\\])*?(?:"""|$)/, /'''(?:\\[^]|[^\\])*?(?:'''|$)/, DOUBLE, SINGLE),
    open: true,
    masking: [/\bexcept\b[^:]{0,200}:\s*(?:pass\b|\.\.\.)/g, /\bsuppress\(\s*(?:Base)?Exception\b/g],
  },
  go: {
    ...braced,
    string: sticky(DOUBLE, CHAR, /`[^`]*`?/),
    masking: [/\berr\s*!=\s*nil\s*\{\s*\}/g, /(?<![\w,] ?)_\s*=\s*(?:err\b|recover\(\))/g],
  },
  rust: {
    ...braced,
    string: sticky(LONG_DOUBLE, CHAR),
    prefixed: /b?r(#*)"[^]*?(?:"\1|$)/y,
    masking: [
      /\bErr\(\s*_\w*\s*\)\s*=>\s*(?:\{\s*\}|\(\s*\))/g,
      /[;{}]\s*(?!let\b|return\b)\w[^;={}]{0,200}\.ok\(\);/g,
    ],
  },
  c: {
    ...cLike,
    string: sticky(DOUBLE, CHAR),
    prefixed: /R"(\w{0,16})\([^]*?(?:\)\1"|$)/y,
    open: true,
    preprocessor: true,
  },
  java: { ...cLike, ...jvm },
  jvm: { ...jvm, open: true, masking: [EMPTY_CATCH, /\bcatch\s*\{\s*case\b[^={}]{0,100}=>\s*(?:\(\)\s*)?\}/g] },
  csharp: { ...cLike, string: sticky(TRIPLE, /(?<=@\$?)"(?:""|[^"])*"?/, DOUBLE, CHAR), preprocessor: true },
  swift: { ...braced, string: sticky(TRIPLE, DOUBLE), preprocessor: true, ternary: true },
  ruby: {
    comment: sticky(HASH, /(?<=^|\n)=begin[^]*?(?:\n=end|$)/),
    string: sticky(DOUBLE, SINGLE, HEREDOC, REGEX),
    open: true,
    ternary: true,
    masking: [/\brescue\b[^\n;]{0,200}[\n;]\s*(?:nil\s+)?end\b|\brescue[ \t]+nil\b/g],
  },
  php: {
    ...cLike,
    comment: sticky(...SLASHES, /#(?!\[)[^\n]*/),
    string: sticky(LONG_DOUBLE, LONG_SINGLE, HEREDOC),
    open: true,
    masking: [EMPTY_CATCH, /(?<![\w"'])@\\?[a-z_]+\(/g],
  },
  lua: {
    comment: sticky(/--\[(=*)\[[^]*?(?:\]\1\]|$)/, /--[^\n]*/),
    string: sticky(DOUBLE, SINGLE, /\[(=*)\[[^]*?(?:\]\1\]|$)/),
    open: true,
    flatLogic: true,
    masking: [/(?<![=(,]\s{0,40})^[ \t]*pcall\(/gm],
  },
  bash: {
    comment: sticky(/(?<=^|\s)#[^\n]*/),
    string: sticky(/(?<!\\)"(?:\\[^]|[^"\\])*"?/, /(?<!\\)'[^']*'?/, HEREDOC),
    open: true,
    flatLogic: true,
    masking: [/\|\|\s*(?:true\b|:(?=[\s;]|$))/g],
  },
};

/** The lexicon of a language of the manifest; undefined for prose and data. */
export function lexiconOf(language: string): Lexicon | undefined {
  return LEXICONS[language] ?? LEXICONS[languageById(language)?.family ?? ""];
}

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
