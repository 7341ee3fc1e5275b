// What the work tree is compared with: a commit, or a pinned baseline.

import type { Measures } from "../measure.ts";
import type { Print } from "../clones/print.ts";

/** A definition at the floor. */
export interface Earlier extends Measures {
  /** Its file's path now, if the file was renamed. */
  readonly path: string;
  /** Where the floor has its text. */
  readonly past?: {
    readonly path: string;
    readonly text: string;
    print(): Print;
  };
  /** The baseline records that it was a clone. */
  readonly cloned?: boolean;
}

export interface Floor {
  readonly label: string;
  /** The files that differ and exist now. */
  readonly changed: readonly string[];
  /** The definitions that the files that differ had, those of deleted files included. */
  readonly earlier: readonly Earlier[];
  /** Symbols of the index that were in use in the base version, and may have lost a user. */
  readonly onceUsed: readonly number[];
}
