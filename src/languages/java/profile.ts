// What is known of Java without parsing it.

import { braced, CHAR, cLike, DOUBLE, sticky, TRIPLE } from "../common/lexicon.ts";
import type { Profile } from "../profile.ts";
import { jvmRunner } from "../managed/runners.ts";

/** The profile of Java. */
export const profile: Profile = {
  lexicon: { ...cLike, ...braced, string: sticky(TRIPLE, DOUBLE, CHAR) },
  testing: {
    runners: [jvmRunner("java groovy")],
    manifests: ["pom.xml", "build.gradle"],
    startup: {
      code: /@(?:SpringBootApplication|Configuration)\b/,
      tests: /@(?:SpringBootTest|WebMvcTest|WebFluxTest|Data\w+Test|ContextConfiguration|SpringJUnit\w*Config)\b/,
    },
    buildFile:
      /settings\.gradle(?:\.kts)?|gradle(?:-wrapper)?\.(?:properties|lockfile)|libs\.versions\.toml|build\.sbt/,
    testName: /[a-z\d](?:Tests?|IT|TestCase)\.java$/,
  },
  traces: {
    formats: [
      {
        name: "java",
        pattern:
          /^at (?:[^\s(]*\/)?(?<name>[^\s(/]+)\((?:(?<path>[\w$-]+\.\w+)(?::(?<line>\d+))?|Unknown Source|Native Method)\)/,
        packaged: true,
      },
    ],
  },
  statements: { binding: /import\b(?!\s*["'])|package\s/, protocolMethods: "toString" },
  switches: {},
};
