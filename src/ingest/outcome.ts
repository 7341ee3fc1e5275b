// The result of ingesting one file. These are the only values that cross between threads.

/** Why a file in a known language is left out. The store holds positions in this list. */
export const SKIP_REASONS = [
  "binary",
  "minified",
  "oversize",
  "bad-name",
  "unreadable",
  "too-complex",
  "crashed",
] as const;
export type SkipReason = typeof SKIP_REASONS[number];

/** A file to read. */
export interface Job {
  readonly path: string;
  readonly location: string;
  readonly size: number;
  /** For a file with no byte order mark. */
  readonly encoding?: string;
}

/** What one file says. */
export interface Facts {
  readonly language: string;
  readonly hash: number;
  /** For a data file: the hashes of each setting's name and value. */
  readonly settings: Int32Array;
  readonly bytes: number;
  readonly lines: number;
  readonly errors: number;
  /** Its UTF-16 offsets equal its byte offsets. */
  readonly ascii: boolean;
  /** Its header says that it is generated. */
  readonly generated: boolean;
  readonly outline: Int32Array;
  readonly references: Int32Array;
  /** Rows of `M`. */
  readonly mentions: Int32Array;
  readonly terms: Int32Array;
}

/** Facts, or why there are none. `foreign` is a file that proved to be in no language, or is gone. */
export type Outcome = Facts | { readonly skipped: SkipReason | "foreign"; readonly cause?: string };

/** Whether the file stopped its parser. */
export function isCrash(outcome: Outcome): boolean {
  return "skipped" in outcome && outcome.skipped === "crashed";
}
