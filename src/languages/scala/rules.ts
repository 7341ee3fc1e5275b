// How Scala tells a class from its companion, and what applying or matching one means.

import { Flag, isType } from "../../base/model.ts";
import { Namespace } from "../../facts/expr.ts";
import { NOTHING, type Resolver, type Rules, type Value } from "../rules.ts";
import { custom } from "../managed/custom.ts";
import { commonMembers } from "../managed/library.ts";
import { constructorsOf, extendedMember, held, isSingleton } from "../managed/members.ts";
import { managedRules, preferring } from "../managed/rules.ts";

/** `Name(…)` calls its companion's `apply`, or else constructs the class. */
function applied(r: Resolver, named: Value): Value {
  if (named.is !== "defs" || !isType(named.defs[0].kind)) return named;
  const object = named.defs.find(isSingleton);
  const apply = object && r.member(r.self(object), "apply", Namespace.Call);
  const type = preferring(named, (def) => !isSingleton(def));
  if (apply?.is !== "defs") return type;
  const generated = constructorsOf(r, type.defs[0]).filter(({ flags }) => flags & Flag.Static);
  return { is: "defs", defs: [...apply.defs, ...generated], evidence: named.evidence, exact: true };
}

/** What the pattern `Type(…)` takes out of a value at a position. */
function extracted(r: Resolver, type: Value, whole: Value, position: number): Value {
  if (type.is === "external" && whole.is === "external") {
    return whole.args.at(type.name === "Right" ? -1 : 0) ?? NOTHING;
  }
  const parameter = type.is === "defs" ? constructorsOf(r, type.defs[0])[0]?.parameters[position] : undefined;
  return parameter && r.member(r.instance(type), parameter.name, Namespace.Value) || NOTHING;
}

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
  custom(r, scope, text, operands) {
    const [operation, position] = text.split(" ");
    const [first, second] = operands;
    if (operation === "applied") return applied(r, first);
    if (operation === "extracted") return extracted(r, first, held(r, second), Number(position));
    if (operation !== "class" && operation !== "object") return custom(r, scope, text, operands);
    return first.is === "defs" ? preferring(first, (def) => isSingleton(def) === (operation === "object")) : first;
  },
};
