// What is known of Java without parsing it.

import { braced, CHAR, cLike, DOUBLE, sticky, TRIPLE } from "../common/lexicon.ts";
import type { Profile } from "../profile.ts";
import { jvmRunner } from "../managed/runners.ts";
import { C_WORDS, JVM_MEMBERS, OBJECT_WORDS, WITH_DOLLAR } from "../common/naming.ts";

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
  naming: {
    identifier: WITH_DOLLAR,
    reserved: `${C_WORDS} ${OBJECT_WORDS} abstract assert boolean byte extends final finally implements import ` +
      "instanceof interface native null package strictfp super synchronized throws transient _",
    fixed: JVM_MEMBERS,
    typeFile: "same",
  },
};
