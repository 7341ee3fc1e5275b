// What every check of `--quality-delta` reports, in one shape for its rows and for SARIF.

import { isTestCode } from "../../graph/symbols.ts";
import type { Sym } from "../../store/index.ts";
import { isOwnCode } from "../scope.ts";

/** The kinds of regression, each with what it means. */
export const DELTA_KINDS = {
  "complexity": "Cognitive complexity grew, and is above 15",
  "verbosity": "The lines of code grew, and are above 60",
  "nesting": "Nesting grew, and is deeper than 4",
  "params": "The parameters grew, and are more than 5",
  "duplication": "A function now copies another",
  "new-clone-of-reused-helper": "A function copies a helper that has three or more users",
  "dead-code": "Nothing refers to a function",
  "api-surface": "The public surface grew",
  "error-masking": "More errors are dropped unseen",
  "short-horizon-churn": "A function is edited again after two or more commits in 14 days",
} as const;
export type DeltaKind = keyof typeof DELTA_KINDS;

/** One thing that got worse. */
export interface Finding {
  readonly kind: DeltaKind;
  readonly symbol: Sym;
  readonly was?: number;
  readonly now?: number;
  readonly minor: boolean;
  /** It concerns only code that the base version did not have. */
  readonly fresh: boolean;
  /** For a clone: what it copies. */
  readonly copies?: { readonly of: readonly Sym[]; readonly tokens: number; readonly type: number };
  readonly commits?: readonly string[];
}

/** Whether findings about a symbol are reported: tests, generated and vendored code have none. */
export function isJudged(symbol: Sym): boolean {
  return isOwnCode(symbol.file) && !isTestCode(symbol);
}
