// The terms that the search for unresolved uses shares.

import type { Lines } from "../../base/text.ts";
import type { MentionKind } from "../../facts/mentions.ts";
import type { IndexedFile } from "../../store/index.ts";

/** Why a place may be a use: a kind of mention in source, or else the kind of file that holds it. */
export type Why = MentionKind | "template" | "config" | "language" | "skipped" | "framework";

/** A place that spells a name, and that is neither resolved nor known to mean something else. */
export interface Site {
  readonly path: string;
  /** None for a file that was left out of the index. */
  readonly file?: IndexedFile;
  /** Where the name starts, in UTF-16 units; for `framework` where the key does, and for a bare `super` that word. */
  readonly offset: number;
  /** Where an edge for it would stand, when that is elsewhere: at a sigil or a namespace before the name. */
  readonly edgeOffset?: number;
  readonly line: number;
  readonly why: Why;
  /** MentionBit flags. */
  readonly flags: number;
}

/** The part of a workspace that reads files. */
export interface Texts {
  source(file: IndexedFile): { readonly text: string; readonly lines: Lines };
  readText(path: string): { readonly text: string } | undefined;
}
