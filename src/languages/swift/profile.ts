// What is known of Swift without parsing it.

import { braced, DOUBLE, sticky, TRIPLE } from "../common/lexicon.ts";
import { above, stem } from "../common/runners.ts";
import type { Profile } from "../profile.ts";
import { formats } from "./traces.ts";
import { FLOW } from "../common/naming.ts";

/** The profile of Swift. */
export const profile: Profile = {
  lexicon: { ...braced, string: sticky(TRIPLE, DOUBLE), preprocessor: true, ternary: true },
  testing: {
    runners: [{
      endings: "swift",
      file: (path, files) => [above(path, files, "Package.swift") ?? "", "swift", "test", "--filter", stem(path)],
      suite: (words) => words.slice(0, 2),
    }],
    manifests: ["Package.swift"],
    testName: /[a-z\d](?:Tests?|IT|TestCase)\.swift$/,
  },
  traces: { formats, installed: /\.build\/checkouts|SourcePackages\/checkouts/, builtIn: /Swift\/(?=\w+\.swift)/ },
  statements: { binding: /import\b(?!\s*["'])/ },
  switches: { map: /\.environment/ },
  naming: {
    reserved: `${FLOW} as case catch class default defer deinit do enum extension false func guard import in init ` +
      "inout internal is let nil operator private protocol public repeat self Self static struct subscript super " +
      "switch throw throws true try typealias var where",
    topLevel: "folder",
  },
};
