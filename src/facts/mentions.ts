// A mention is a word of a source file that may be a use of a definition. Ingest keeps every word that it cannot
// explain from the file alone, and the linker then drops those that it resolves. What is left is shown as unresolved.

import { hashText, mix } from "../base/hash.ts";
import { assertFits, bitsFor, maskOf } from "./bits.ts";

/** Words of a mention's row. `key` is the `hashText` of the word, or a `qualifiedKey`. `withLead` makes `place`. */
export enum M {
  key = 0,
  place = 1,
  info = 2,
  width = 3,
}

/** What a mention is. The store holds positions in this list. */
export const MENTION_KINDS = [
  "receiver", // a member of a value whose type is not known
  "unbound", // a free name that no scope or import defines
  "library", // it seems to be a library's, but the import or the type may be ours
  "string",
  "key", // a keyword argument, or a key of a literal
  "syntax", // in a region with errors
  "unparsed", // in text that the grammar or the extractor does not look into, such as markup or a macro's body
] as const;
export type MentionKind = typeof MENTION_KINDS[number];

const KIND_BITS = bitsFor(MENTION_KINDS);
const LINE_SHIFT = KIND_BITS + 6;
/** Enough for any offset or line in a file that is indexed. */
const OFFSET_BITS = 23;
assertFits("a mention's info", LINE_SHIFT + OFFSET_BITS, 32);
export const MOST_LEAD: number = maskOf(31 - OFFSET_BITS);

/** A mention's `info`, from the low bits up: its kind, six flags and its line. */
export const MentionBit = {
  kind: maskOf(KIND_BITS),
  /** The file has a reference here. */
  referenced: 1 << KIND_BITS,
  called: 2 << KIND_BITS,
  assigned: 4 << KIND_BITS,
  /** A built-in type has a member of this name, or it is only a part of its string. */
  weak: 8 << KIND_BITS,
  /**
   * By the rules of its language, it cannot mean a member where it is free, or anything else where it is a member. On a
   * string: it stands where a name is expected.
   */
  strict: 16 << KIND_BITS,
  /** It stands for a module or a type, as `fmt` does in `fmt::Result` and `str` in `&str`. */
  qualifier: 32 << KIND_BITS,
  lineShift: LINE_SHIFT,
} as const;

/** The key of a name that can be ours only if a type, file or folder of ours is called `qualifier`. */
export function qualifiedKey(qualifier: string, key: number): number {
  return mix(mix(0x3c6ef372, hashText(qualifier)), key);
}

/** A word's offset, and how far before it its reference starts, as with `@name`. */
export function withLead(offset: number, lead: number): number {
  return offset | lead << OFFSET_BITS;
}

export function offsetOf(place: number): number {
  return place & maskOf(OFFSET_BITS);
}

/** Where the reference of a mention at `place` starts. */
export function referenceOffsetOf(place: number): number {
  return offsetOf(place) - (place >> OFFSET_BITS);
}

/** `info` with another kind. */
export function withKind(info: number, kind: MentionKind): number {
  return info & ~MentionBit.kind | MENTION_KINDS.indexOf(kind);
}
