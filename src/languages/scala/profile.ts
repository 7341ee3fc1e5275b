// What is known of Scala without parsing it.

import { profile as kotlin } from "../kotlin/profile.ts";
import type { Profile } from "../profile.ts";
import { profile as java } from "../java/profile.ts";
import { jvmRunner } from "../managed/runners.ts";

/** The profile of Scala. */
export const profile: Profile = {
  // The same object, so that clones are found between the two.
  lexicon: kotlin.lexicon,
  testing: { runners: [jvmRunner("scala")], manifests: [], testName: /[a-z\d](?:Tests?|IT|TestCase)\.scala$/ },
  traces: java.traces,
  statements: java.statements,
  switches: { getter: /(?<=sys\.)env\.(?:get|has|getOrElse)/ },
};
