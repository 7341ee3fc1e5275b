import type * as results from "../results.ts";
import type { Loaded, Verb } from "../verb.ts";

export const indexing = {
  skipped: {
    group: "setup",
    flag: "skipped",
    summary: "Files left out of the index and why, and files that parsed with errors",
    details:
      "<f p why> is a text file, or one in a known language, that is not indexed. why is binary, minified, oversize (with bytes " +
      "and limit), bad-name (not UTF-8), unreadable, too-complex (past the limit on nesting or parse work) or crashed " +
      "(tried again by every call). <partial p errors> is indexed, except for what its syntax errors hide. unread " +
      "counts source in languages that are searched for names but not parsed, and <languages> lists their endings. " +
      "Ignored files, symlinks and lock files are not listed.",
    params: {},
    paged: { key: "partial", rows: 40 },
    load: (): Loaded<results.SkippedResult> => import("../indexing/skipped.ts"),
  },
  index_out: {
    group: "setup",
    flag: "index-out",
    subject: "base",
    summary: "Write the index as artifacts that --cache=FILE can use in another checkout",
    details: "BASE.lean.ripwirecache holds the index. BASE.rich.ripwirecache adds history and whatever else has been " +
      "derived here. Only the same version of ripwire reads them, and it parses again each file whose content differs.",
    params: {
      base: { type: "string", value: "BASE", required: true, cliOnly: true, summary: "Path without its ending" },
    },
    effects: ["write", "git"],
    load: (): Loaded<results.IndexOutResult> => import("../indexing/index_out.ts"),
  },
} as const satisfies Record<string, Verb>;
