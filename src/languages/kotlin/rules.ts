// How Kotlin finds names, where it differs from its family.

import type { Rules } from "../rules.ts";
import { extendedMember } from "../managed/members.ts";
import { managedRules } from "../managed/rules.ts";

/** The resolver's hooks for Kotlin. */
export const rules: Rules = {
  ...managedRules,
  sealedNamespaces: true,
  callMembers: ["invoke"],
  missingMember: extendedMember,
};
