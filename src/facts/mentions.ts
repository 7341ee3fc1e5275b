// A mention is a word of a source file that may be a use of a definition. Ingest keeps every word that it cannot
// explain from the file alone, and the linker then drops those that it resolves. What is left is shown as unresolved.

import { hashText, mix } from "../base/hash.ts";
import { assertFits, bitsFor, maskOf } from "./bits.ts";

/** Words of a mention's row. `key` is the `hashText` of the word, or a `qualifiedKey`. */
export enum M {
  key = 0,
  offset = 1,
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
const LINE_SHIFT = KIND_BITS + 7;
assertFits("a mention's info", LINE_SHIFT + 22, 32);

/** A mention's `info`, from the low bits up: its kind, five flags, its lead and its line. */
export const MentionBit = {
  kind: maskOf(KIND_BITS),
  /** The file has a reference here. */
  referenced: 1 << KIND_BITS,
  called: 2 << KIND_BITS,
  assigned: 4 << KIND_BITS,
  /** A built-in type has a member of this name, or it is only a part of its string. */
  weak: 8 << KIND_BITS,
  /** By the rules of its language, it cannot mean a member where it is free, or anything else where it is a member. */
  strict: 16 << KIND_BITS,
  /** How far before the word its reference starts, as with `@name`. */
  leadShift: KIND_BITS + 5,
  lead: 3,
  lineShift: LINE_SHIFT,
} as const;

/** The key of a name that can be ours only if a type, file or folder of ours is called `qualifier`. */
export function qualifiedKey(qualifier: string, key: number): number {
  return mix(mix(0x3c6ef372, hashText(qualifier)), key);
}

/** `info` with another kind. */
export function withKind(info: number, kind: MentionKind): number {
  return info & ~MentionBit.kind | MENTION_KINDS.indexOf(kind);
}
