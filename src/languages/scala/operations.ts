// Scala's operations: telling a class from its companion, and applying or matching one.

import { Flag, isType } from "../../base/model.ts";
import { Namespace } from "../../facts/expr.ts";
import { defineOperations } from "../operations.ts";
import { NOTHING, type Resolver, type Value } from "../rules.ts";
import { constructorsOf, held, isSingleton } from "../managed/members.ts";
import { preferring } from "../managed/rules.ts";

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

export const operations = defineOperations("scala", {
  applied: (r, [named]: [Value]) => applied(r, named),
  extracted: (r, [type, whole]: [Value, Value], position: number) => extracted(r, type, held(r, whole), position),
  /** Of a class and its companion object, the one that a use means. */
  classOrObject: (_, [named]: [Value], isObject: boolean) =>
    named.is === "defs" ? preferring(named, (def) => isSingleton(def) === isObject) : named,
});
