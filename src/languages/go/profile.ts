// What is known of Go without parsing it.

import { basename, dirname, inside } from "../../base/path.ts";
import { braced, CHAR, DOUBLE, sticky } from "../common/lexicon.ts";
import { above, type Command, type ProjectFiles } from "../common/runners.ts";
import type { Profile } from "../profile.ts";

function testCommand(path: string, files: ProjectFiles): Command | undefined {
  const folder = above(path, files, "go.mod") ?? "";
  return [folder, "go", "test", `./${inside(folder, dirname(path))}`];
}

/** The profile of Go. */
export const profile: Profile = {
  lexicon: {
    ...braced,
    string: sticky(DOUBLE, CHAR, /`[^`]*`?/),
    masking: [/\berr\s*!=\s*nil\s*\{\s*\}/g, /(?<![\w,] ?)_\s*=\s*(?:err\b|recover\(\))/g],
  },
  testing: {
    runners: [{ endings: "go", file: testCommand, suite: () => ["go", "test", "./..."] }],
    manifests: ["go.mod"],
    isFolderFixture: (path, name) => path.endsWith("_test.go") && (name === "TestMain" || name === "init"),
    programs: (path) => basename(path) === "main.go" ? [basename(dirname(path))] : [],
  },
  traces: {
    formats: [
      {
        name: "go",
        pattern: /^(?<path>(?:\w:)?[^:]+\.go):(?<line>\d+)(?: \+0x\w+.*)?$/,
        above: /^(?:created by )?(?<name>\S+?)(?:\([^()]*\)| in goroutine \d+)?$/,
      },
    ],
    installed: /pkg\/mod|(?:local|lib)\/go[\d.-]*\/src/,
  },
  statements: {
    binding: /import\b(?!\s*["'])|package\s/,
    protocolMethods: "String Error Unwrap MarshalJSON UnmarshalJSON ServeHTTP Read Write Close Len Less Swap",
  },
  switches: { getter: /LookupEnv/ },
};
