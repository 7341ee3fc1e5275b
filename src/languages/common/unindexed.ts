// Tests in languages that have no grammar here. They can still be selected by name and history, and run.

import { byPath, from } from "./runners.ts";
import type { Testing } from "../profile.ts";

/** Dart, Zig, Perl and Tcl. */
export const UNINDEXED: Testing = {
  runners: [
    {
      endings: "dart",
      file: byPath("pubspec.yaml", (_, text) => [text.includes("flutter_test") ? "flutter" : "dart", "test"]),
    },
    { endings: "zig", file: (path) => ["", "zig", "test", from("", path)], suite: () => [] },
    { endings: "t", file: (path) => ["", "prove", "-l", from("", path)] },
    { endings: "tcl", file: () => undefined },
  ],
  manifests: ["pubspec.yaml"],
  testPath: /(?:^|\/)(?:tests?|t)\/.*\.(?:tcl|t)$/,
};
