// How names resolve in Java, Kotlin, Scala and C#, where they agree.

import { isType } from "../../base/model.ts";
import { ancestors, dirname } from "../../base/path.ts";
import { type Definitions, found, type Rules } from "../rules.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import { fits } from "./builtins.ts";
import { commonMembers, library, libraryField, libraryResult } from "./library.ts";
import { held, impliedMember, isSingleton } from "./members.ts";

/** Those of some definitions that pass a test, or all of them when none does. */
export function preferring(value: Definitions, test: (def: Def) => boolean): Definitions {
  return { ...value, ...found(value.defs.filter(test), value.evidence) };
}

/** Of types that several modules of a build each define, those whose folder is nearest to a file's. */
function nearest({ path }: Unit, defs: readonly Def[]): readonly Def[] {
  if (!defs.every((def) => isType(def.kind) && def.generics.length === defs[0].generics.length)) return defs;
  const folders = ancestors(dirname(path));
  const distances = defs.map(({ unit }) => folders.findIndex((up) => up === "" || unit.path.startsWith(`${up}/`)));
  const least = Math.min(...distances);
  return defs.filter((_, i) => distances[i] === least);
}

/** The rules that each language starts from. */
export const managedRules: Rules = {
  implicitSelf: true,
  separateCallables: true,
  overloads: true,
  strictArity: true,
  commonMembers,
  library,
  libraryCall: (r, callee, args) => libraryResult(callee, args.map((arg) => held(r, arg))),
  fits(argument, parameter) {
    // An object that is named is its own value.
    const singleton = argument.is === "defs" && argument.defs.some(isSingleton);
    if (singleton && parameter.is === "external") {
      return fits({ is: "instance", type: argument.defs[0], args: [] }, parameter);
    }
    return fits(argument.is === "external" && libraryField(argument) || argument, parameter);
  },
  missingMember: impliedMember,
  amongNamesakes: nearest,
  global: (r, _, name, namespace) => r.member({ is: "package", name: "" }, name, namespace),
};
