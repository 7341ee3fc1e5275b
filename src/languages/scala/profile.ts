// What is known of Scala without parsing it.

import { profile as kotlin } from "../kotlin/profile.ts";
import type { Profile } from "../profile.ts";
import { profile as java } from "../java/profile.ts";
import { jvmRunner } from "../managed/runners.ts";
import { JVM_MEMBERS } from "../common/naming.ts";

/** The profile of Scala. */
export const profile: Profile = {
  // The same object, so that clones are found between the two.
  lexicon: kotlin.lexicon,
  testing: { runners: [jvmRunner("scala")], manifests: [], testName: /[a-z\d](?:Tests?|IT|TestCase)\.scala$/ },
  traces: java.traces,
  statements: java.statements,
  switches: { getter: /(?<=sys\.)env\.(?:get|has|getOrElse)/ },
  naming: {
    reserved: "abstract case catch class def do else enum extends false final finally for given if implicit import " +
      "lazy match new null object override package private protected return sealed super then this throw trait true " +
      "try type val var while with yield",
    fixed: `${JVM_MEMBERS} apply unapply`,
  },
};
