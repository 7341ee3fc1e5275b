// What checking a document's claim can find. A claim that may be about another project is neither true nor false.

/** Why a claim is false. */
export interface Drift {
  readonly why: "missing-file" | "past-eof" | "line-moved" | "undefined" | "const-value" | "array-extent";
  /** What is true instead. */
  readonly actual?: string;
  /** Where that can be seen. */
  readonly seen_at?: string;
  /** Where a name that is gone was defined. */
  readonly was?: string;
}

/** A claim holds, or is false, or is not known to be about this repository. */
export type Verdict = "holds" | "unchecked" | Drift;
