// The identifiers of a text, in any language.

/** The distinct identifiers of a text. */
export function wordsOf(text: string): Set<string> {
  return new Set(text.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu));
}
