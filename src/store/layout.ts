// The rows of a segment, and the keys under which it files definitions. docs/formats.md describes the whole.

import { hashText, mix } from "../base/hash.ts";
import { EVIDENCE, Flag, KINDS } from "../base/model.ts";
import type { Facts } from "../ingest/outcome.ts";
import { assertFits, bitsFor, maskOf } from "../facts/bits.ts";
import { type Def, ROLE_BITS } from "../facts/unit.ts";
import type { FileWiring } from "./wiring.ts";

/** A file's row. The last six are where its part of a section starts; a final row closes them. */
export enum F {
  language = 0,
  flags = 1,
  bytes = 2,
  lines = 3,
  errors = 4,
  hashLow = 5,
  hashHigh = 6,
  ascii = 7,
  generated = 8,
  firstSymbol = 9,
  outlines = 10,
  references = 11,
  fileTerms = 12,
  mentions = 13,
  settings = 14,
  width = 15,
}

/** The sections that hold a part for each file. */
export type FilePart = "outlines" | "references" | "fileTerms" | "mentions" | "settings";

/** A symbol's row. `label` is where its name, scope and tag start, in UTF-16 units; a final row closes it. */
export enum S {
  label = 0,
  line = 1,
  endLine = 2,
  parent = 3,
  kindAndFlags = 4,
  width = 5,
}

/** `kindAndFlags` holds a position in KINDS in this many low bits, and the Flag bits above them. */
export const KIND_BITS = bitsFor(KINDS);
const HIGHEST_FLAG = Math.max(...Object.values(Flag).filter((value) => typeof value === "number"));
assertFits("a symbol's kind and flags", KIND_BITS + Math.log2(HIGHEST_FLAG) + 1);

/** An edge's row under one of its ends: the other end, then the same words as a link. */
export enum E {
  other = 0,
  line = 1,
  offset = 2,
  info = 3,
  width = 4,
}

/** A link's row, as the resolver writes it. `from` counts within the file. */
export enum L {
  from = 0,
  to = 1,
  line = 2,
  offset = 3,
  info = 4,
  width = 5,
}

const EXACT_SHIFT = ROLE_BITS + bitsFor(EVIDENCE);
assertFits("an edge's info", EXACT_SHIFT + 1 + 16);

/** The `info` of an edge or link, from the low bits up: its role, its evidence, `exact`, and its split in 16 or more. */
export const EdgeBit = {
  role: maskOf(ROLE_BITS),
  evidenceShift: ROLE_BITS,
  evidence: maskOf(bitsFor(EVIDENCE)),
  exact: 1 << EXACT_SHIFT,
  splitShift: EXACT_SHIFT + 1,
} as const;

/** A file's row of link totals. `lookups` and `open` are where its parts of those start; a final row closes them. */
export enum T {
  lookups = 0,
  open = 1,
  edges = 2,
  ambiguous = 3,
  unresolved = 4,
  width = 5,
}

/** A file's facts, as the store keeps them. */
export interface FileRecord extends Facts {
  readonly path: string;
  readonly flags: number;
}

/** A file's references, resolved. */
export interface Linked {
  /** In order of source. */
  readonly links: Int32Array;
  /** The keys that resolving them looked up. When an edit invalidates one, the file is resolved again. */
  readonly lookups: Int32Array;
  /** The rows of its mentions that resolving did not explain. */
  readonly open: Int32Array;
  readonly ambiguous: number;
  readonly unresolved: number;
  /** What the frameworks' rules said of it, when it has just been resolved. */
  readonly wiring?: FileWiring;
}

/**
 * The definitions of a name in a type, in a file, or in a package. The arguments are the `hashText` of the type's name,
 * the file's path or the `packageHolder`, and of the name. That of the name alone is the key of all its definitions.
 */
export function heldKey(holder: number, name: number): number {
  return mix(mix(holder, 0x51ed270b), name);
}

export function packageHolder(space: string): number {
  return hashText(space, 0x2e);
}

/** The key under which a definition is filed beside its name. */
export function filingKey({ holder, space, hash }: Def): number {
  return heldKey(holder ? hashText(holder) : packageHolder(space), hash);
}
