// What is known of C# without parsing it.

import { ancestors, dirname } from "../../base/path.ts";
import { CHAR, cLike, DOUBLE, sticky, TRIPLE } from "../common/lexicon.ts";
import type { Command, ProjectFiles } from "../common/runners.ts";
import type { Profile } from "../profile.ts";
import { C_WORDS, OBJECT_WORDS } from "../common/naming.ts";

function testCommand(path: string, files: ProjectFiles): Command | undefined {
  const folder = ancestors(dirname(path)).find((one) => files.names(one).some((name) => /\.(?:cs|fs)proj$/.test(name)));
  // A filter that matches nothing passes, and a class need not be named after its file.
  const declared = (files.text(path) ?? "").matchAll(
    /^[ \t]*(?:\[.*\] *)?(?:(?!private)\w+ )*(?:class|module|type) ([\w.]+)/gm,
  );
  const filter = [...new Set(Array.from(declared, ([, name]) => `FullyQualifiedName~${name}`))].join("|");
  return [folder ?? "", "dotnet", "test", ...filter ? ["--filter", filter] : []];
}

/** The profile of C#. */
export const profile: Profile = {
  lexicon: { ...cLike, string: sticky(TRIPLE, /(?<=@\$?)"(?:""|[^"])*"?/, DOUBLE, CHAR), preprocessor: true },
  testing: {
    runners: [{ endings: "cs fs", file: testCommand, suite: (words) => words.slice(0, 2) }],
    manifests: [],
    manifestName: /\.(?:cs|fs|vb)proj$/,
    buildFile: /.+\.(?:slnx?|props|targets|runsettings)|packages\.lock\.json|global\.json/,
    testName: /[a-z\d](?:Tests?|IT|TestCase)\.cs$/,
  },
  traces: {
    formats: [
      {
        name: "csharp",
        pattern: /^at (?<name>[^\s(]+) ?\([^()]*\)(?: \[0x\w+\])? in (?<path>.+):(?:line )?(?<line>\d+)$/,
      },
      { name: "csharp", pattern: /^at (?<name>[^\s(]+\.[^\s(.]+)\([^():]*\)$/ },
    ],
  },
  statements: { binding: /using\s/ },
  switches: { getter: /GetEnvironmentVariable/ },
  naming: {
    reserved: `${C_WORDS} ${OBJECT_WORDS} abstract as base bool byte checked decimal delegate event explicit extern ` +
      "finally fixed foreach implicit in interface internal is lock namespace null object operator out override " +
      "params readonly ref sealed sizeof string struct typeof uint ulong unsafe using virtual",
  },
};
