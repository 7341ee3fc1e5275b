// What is known of Kotlin without parsing it.

import { braced, CHAR, DOUBLE, EMPTY_CATCH, sticky, TRIPLE } from "../common/lexicon.ts";
import type { Profile } from "../profile.ts";
import { profile as java } from "../java/profile.ts";
import { jvmRunner } from "../managed/runners.ts";
import { FLOW } from "../common/naming.ts";

/** The profile of Kotlin. */
export const profile: Profile = {
  lexicon: {
    ...braced,
    string: sticky(TRIPLE, DOUBLE, CHAR),
    open: true,
    masking: [EMPTY_CATCH, /\bcatch\s*\{\s*case\b[^={}]{0,100}=>\s*(?:\(\)\s*)?\}/g],
  },
  testing: {
    runners: [jvmRunner("kt")],
    manifests: ["build.gradle.kts"],
    testName: /[a-z\d](?:Tests?|IT|TestCase)\.kt$/,
  },
  traces: java.traces,
  statements: java.statements,
  switches: {},
  naming: {
    reserved: `${FLOW} as class do false fun in interface is null object package super this throw true try typealias ` +
      "typeof val var when",
    marksOverrides: true,
  },
};
