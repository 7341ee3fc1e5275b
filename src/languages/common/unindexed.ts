// Tests in languages that have no grammar here. They can still be selected by name and history, and run.

import { from } from "./runners.ts";
import type { Testing } from "../profile.ts";

/** Perl and Tcl. */
export const UNINDEXED: Testing = {
  runners: [
    { endings: "t", file: (path) => ["", "prove", "-l", from("", path)] },
    { endings: "tcl", file: () => undefined },
  ],
  manifests: [],
  testPath: /(?:^|\/)(?:tests?|t)\/.*\.(?:tcl|t)$/,
};
