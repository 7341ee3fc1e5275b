// The identifiers of a text, in any language.

/** The distinct identifiers of a text. */
export function wordsOf(text: string): Set<string> {
  return new Set(text.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu));
}

const WORD_PART = /[\p{L}\p{M}\p{N}_]/u;
const ASCII_PART = new Uint8Array(128).fill(1, 48, 58).fill(1, 65, 91).fill(1, 95, 96).fill(1, 97, 123);

/** Whether a UTF-16 unit can be part of a word. Sigils such as `$` and `@` cannot. */
export function isWordPart(code: number): boolean {
  return code < 128 ? ASCII_PART[code] === 1 : code >= 128 && WORD_PART.test(String.fromCharCode(code));
}

/** The offsets at which a name stands in a text without being part of a longer word. */
export function offsetsOfName(text: string, name: string): number[] {
  const joins = (at: number) => isWordPart(text.charCodeAt(at - 1)) && isWordPart(text.charCodeAt(at));
  const found: number[] = [];
  for (let at = name === "" ? -1 : text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    if (!joins(at) && !joins(at + name.length)) found.push(at);
  }
  return found;
}

/** Whether a name has several words, so that two authors are unlikely to choose it by chance. */
export function isCompound(name: string): boolean {
  return /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[^\W_][_-]+[^\W_]/.test(name);
}
