// How Scala finds names, where it differs from its family.

import type { Rules } from "../rules.ts";
import { commonMembers } from "../managed/library.ts";
import { extendedMember } from "../managed/members.ts";
import { managedRules } from "../managed/rules.ts";

/** The resolver's hooks for Scala. */
export const rules: Rules = {
  ...managedRules,
  // A method can be read and a value called, so one name is one thing.
  separateCallables: false,
  callMembers: ["apply"],
  commonMembers: new Set([
    ...commonMembers,
    ..."+ - * / % & | ^ < > <= >= ++ :: :+ +: += -= ++= -> to until in".split(" "),
  ]),
  missingMember: extendedMember,
};
