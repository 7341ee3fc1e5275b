// What the drafts of a bootstrap share. A draft quotes what the repository shows; the reason is a person's to give.

import { ancestors, inside } from "../../base/path.ts";
import { FileFlag } from "../../store/index.ts";

/** The most drafts from each kind of evidence. */
export const MOST_DRAFTS = 3;
/** A convention or a pairing needs this many cases. */
export const LEAST_CASES = 5;
/** How many files or commits a draft cites. */
export const EXAMPLES = 3;
/** Ends the rationale of a draft whose evidence gives none. */
export const NO_REASON = "No reason is on record; add one before promoting this.";

/** Files that say nothing about how the team writes its own code. */
export const ASIDE: number = FileFlag.Test | FileFlag.Generated | FileFlag.Vendored | FileFlag.Example | FileFlag.Doc |
  FileFlag.Data;

/** The deepest folder, or the one file, that holds all of these paths. */
export function commonScope(paths: readonly string[]): string {
  return ancestors(paths[0]).find((folder) => paths.every((path) => inside(folder, path) !== undefined)) ?? "";
}
