// Search terms. Text is cut into the words of its identifiers, each lower-cased, stemmed and hashed, without allocating
// strings.

import { charCodeAt } from "./hash.ts";

const FNV_BASIS = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;
const MAX_WORD = 40;

enum Class {
  Other,
  Lower,
  Upper,
  Digit,
  Joiner,
  Ideograph,
}

const ASCII = new Uint8Array(128).fill(Class.Digit, 48, 58).fill(Class.Upper, 65, 91).fill(Class.Lower, 97, 123)
  .fill(Class.Joiner, 95, 96);

/** The class of a letter beyond ASCII. */
function classOf(code: number): Class {
  if ((code >= 0x3040 && code <= 0x9fff) || (code >= 0x0e00 && code <= 0x0e7f)) return Class.Ideograph;
  return /[\p{L}\p{M}]/u.test(String.fromCharCode(code)) ? Class.Lower : Class.Other;
}

const word = new Uint16Array(MAX_WORD);

/** The last three letters of the first `length` in `word`, a byte each. */
const ending = (length: number) => word[length - 3] << 16 | word[length - 2] << 8 | word[length - 1];
const letters = (text: string) => [...text].reduce((packed, char) => packed << 8 | char.charCodeAt(0), 0);
const [ING, ION, ED, ER, OR, AT] = ["ing", "ion", "ed", "er", "or", "at"].map(letters);

/** Hashes `word` without its common endings, so that "validate", "validators" and "validation" are one term. */
function stemmed(length: number): number {
  if (length > 3 && word[length - 1] === 115 && word[length - 2] !== 115) length--;
  if (length > 5 && ending(length) === ING) length -= 3;
  else if (length > 4 && (ending(length) & 0xffff) === ED) length -= 2;
  else if (length > 3 && word[length - 1] === 101) length--;
  if (length > 5) {
    const end = ending(length);
    if (length > 7 && end === ION) length -= 3;
    else if ((end & 0xffff) === ER || (end & 0xffff) === OR) length -= 2;
    if (length > 6 && (ending(length) & 0xffff) === AT) length -= 2;
  }
  if (length > 3 && word[length - 1] === word[length - 2]) length--;
  if (length > 3 && word[length - 1] === 121) word[length - 1] = 105;
  let hash = FNV_BASIS;
  for (let i = 0; i < length; i++) hash = Math.imul(hash ^ word[i], FNV_PRIME);
  return hash;
}

/**
 * Emits the terms of `text[start..end]`: each word of two letters or more, then an identifier of several words as a
 * whole, and pairs of neighbours in scripts that have no spaces.
 */
export function eachTerm(text: string, start: number, end: number, emit: (term: number) => void): void {
  let length = 0;
  let words = 0;
  let whole = 0;
  let last: Class = Class.Other;
  for (let at = start; at <= end; at++) {
    const code = at < end ? charCodeAt.call(text, at) : 32;
    // Most characters go on with a word, or with white space.
    if (code >= 97 && code <= 122) {
      if (length < MAX_WORD) word[length] = code;
      length++;
      whole = Math.imul(whole ^ code, FNV_PRIME);
      last = Class.Lower;
      continue;
    }
    if (code < 48 && last === Class.Other) continue;
    const kind: Class = code < 128 ? ASCII[code] : classOf(code);
    if (kind === last && kind === Class.Other) continue;
    const letter = kind === Class.Lower || kind === Class.Upper || kind === Class.Digit;
    const hump = kind === Class.Upper &&
      (last !== Class.Upper || (at + 1 < end && ASCII[charCodeAt.call(text, at + 1)] === Class.Lower));
    if (length > 0 && (!letter || hump)) {
      if (length > 1 && length <= MAX_WORD && (ASCII[word[0]] !== Class.Digit || length < 5)) emit(stemmed(length));
      words++;
      length = 0;
    }
    if (letter) {
      const lower = kind === Class.Upper
        ? code + 32
        : code < 128
        ? code
        : String.fromCharCode(code).toLowerCase().charCodeAt(0);
      if (length < MAX_WORD) word[length] = lower;
      length++;
      whole = Math.imul(whole ^ lower, FNV_PRIME);
    } else if (kind !== Class.Joiner) {
      if (words > 1) emit(whole);
      if (kind === Class.Ideograph && last === Class.Ideograph) {
        emit(Math.imul(text.charCodeAt(at - 1) << 16 | code, FNV_PRIME));
      }
      words = whole = 0;
    }
    last = kind;
  }
}

/** A posting's counts: in the body (16 bits), in the signature and doc (8), and in the name (7). */
export enum Count {
  body = 1,
  head = 1 << 16,
  name = 1 << 24,
}
