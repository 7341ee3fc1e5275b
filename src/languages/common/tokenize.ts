// Cuts code into tokens by its lexicon.

import type { Lexicon } from "./lexicon.ts";

/** Kinds of token. A mark is an operator or one piece of punctuation. */
export const Token = { word: 0, number: 1, string: 2, mark: 3, comment: 4 } as const;
export type Token = typeof Token[keyof typeof Token];

const OPERATOR = /[=!]==?|[<>+\-*/%&|^:]=|&&|\|\||\+\+|--|->|=>|::|\?[?.]|<<|\.\.\.?/y;
const SPACE = 0, LETTER = 1, DIGIT = 2, SIGN = 3, OPENER = 4, PLAIN = 5;
const CLASSES = Uint8Array.from({ length: 128 }, (_, code) => {
  const char = String.fromCharCode(code);
  if (code <= 32) return SPACE;
  if (/[A-Za-z_$]/.test(char)) return LETTER;
  return /\d/.test(char) ? DIGIT : /["'`/#<[=%\\-]/.test(char) ? OPENER : /[(){}\],;]/.test(char) ? PLAIN : SIGN;
});

const classOf = (code: number) => code < 128 ? CLASSES[code] : LETTER;

/** Where a sticky pattern that matches at `at` ends; 0 when it does not match. */
function endOf(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : 0;
}

/** Emits each token of `text`, comments included, in order. */
export function scan(text: string, lexicon: Lexicon, emit: (kind: Token, start: number, end: number) => void): void {
  const { comment, string, prefixed } = lexicon;
  for (let at = 0, end = 0; at < text.length; at = end) {
    const first = classOf(text.charCodeAt(at));
    end = at + 1;
    if (first === SPACE) continue;
    if (first === LETTER || first === DIGIT) {
      for (; end < text.length; end++) {
        const next = classOf(text.charCodeAt(end));
        if (next !== LETTER && next !== DIGIT) break;
      }
      const raw = prefixed && end - at < 3 ? endOf(prefixed, text, at) : 0;
      emit(raw ? Token.string : first === DIGIT ? Token.number : Token.word, at, end = raw || end);
    } else if (first === PLAIN) emit(Token.mark, at, end);
    else if (first === OPENER && (end = endOf(comment, text, at))) emit(Token.comment, at, end);
    else if (first === OPENER && (end = endOf(string, text, at))) emit(Token.string, at, end);
    else emit(Token.mark, at, end = endOf(OPERATOR, text, at) || at + 1);
  }
}

const blank = (text: string) => text.replace(/[^\n]+/g, (run) => " ".repeat(run.length));

function blanked(text: string, lexicon: Lexicon, strings: boolean): string {
  let code = "";
  let done = 0;
  scan(text, lexicon, (kind, start, end) => {
    if (kind !== Token.comment && (!strings || kind !== Token.string || end - start < 3)) return;
    const kept = kind === Token.string ? 1 : 0;
    code += text.slice(done, start + kept) + blank(text.slice(start + kept, done = end - kept));
  });
  return code + text.slice(done);
}

/** The text with its comments made spaces. Offsets and lines stay as they are. */
export function withoutComments(text: string, lexicon: Lexicon): string {
  return blanked(text, lexicon, false);
}

/** As `withoutComments`, and with all of each string but its two ends made spaces. */
export function codeOnly(text: string, lexicon: Lexicon): string {
  return blanked(text, lexicon, true);
}
