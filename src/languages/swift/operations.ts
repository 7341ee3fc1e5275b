// Swift's operations: callees chosen by their labels, properties, closures' parameters and patterns.

import { Flag, isCallable, isType } from "../../base/model.ts";
import { defineOperations } from "../operations.ts";
import { EXTERNAL, external, found, NOTHING, type Resolver, type Value } from "../rules.ts";
import type { Def } from "../../facts/unit.ts";
import { choose, chosen, COMMON, parameterType, payloadOf } from "./calls.ts";
import { nearest } from "./modules.ts";
import { CAPS } from "../../facts/caps.ts";

/** What `owner.name` means when it is not called. With `onType`, only a case or a static member will do. */
function property(r: Resolver, member: Value, owner: Value | undefined, name: string, onType: boolean): Value {
  const fits = (def: Def) => !onType || (def.flags & (Flag.Static | Flag.Constructor)) !== 0;
  if (member.is === "defs") {
    const defs = member.defs.filter(fits);
    const stored = owner ? defs.filter(({ kind }) => !isCallable(kind)) : [];
    return defs.length > 0 ? { ...member, defs: chosen(r, member, stored.length > 0 ? stored : defs) } : external(name);
  }
  if (member.is !== "unknown" || !owner || r.typeOf(owner).is !== "unknown" || COMMON.has(name)) return member;
  const guesses = r.project.named(name, CAPS.namesakes).filter((def) => def.kind === "field" && fits(def));
  const near = nearest(r.project, r.unit, guesses);
  return found(near.length === 1 ? near : [], "name") ?? member;
}

export const operations = defineOperations("swift", {
  callee: (r, [candidates, ...args]: [Value, ...Value[]], name: string, labels: readonly string[]) =>
    choose(r, candidates, name, labels, args),
  property: (r, [member, owner]: [Value, Value], name: string, onType: boolean) =>
    property(r, member, owner, name, onType),
  /** The callee of `.name(…)`: a case, an initializer or a static method. */
  implicitCallee: (r, [member]: [Value]) => property(r, member, undefined, "", true),
  parameter: (r, [callee]: [Value], argument: number, labels: readonly string[]) =>
    parameterType(r, callee, argument, labels),
  /** The other files that define a type. */
  file(r, [type]: [Value]) {
    const defs = type.is === "defs" ? type.defs.filter((def) => isType(def.kind) && def.unit !== r.unit) : [];
    return { is: "module", units: defs.map(({ unit }) => unit) };
  },
  /** What a pattern binds at a position: a case's payload, or else `part` of the subject. */
  payload(r, [variant, _subject, part]: [Value, Value, Value], position: number) {
    if (variant.is === "defs") return payloadOf(r, variant, position);
    return variant.is === "external" && variant.name !== "success" ? EXTERNAL : part;
  },
  /** A parameter of the closure type that is expected. */
  passed(r, [expected]: [Value], position: number) {
    const type = r.typeOf(expected);
    return type.is === "function" ? type.parameter(position) : NOTHING;
  },
  /** The `result` of our own type's subscript, or else a collection's `item`. */
  subscripted: (r, [whole, item, result]: [Value, Value, Value]) => r.typeOf(whole).is === "instance" ? result : item,
  /** One of a closure's several parameters. `{ key, value in … }` takes a single tuple apart. */
  spread(r, [first, own]: [Value, Value], position: number) {
    const type = r.typeOf(first);
    return type.is === "external" && type.name === "tuple" ? type.args[position] ?? NOTHING : own;
  },
  /** The type that is expected of an array literal's items. */
  element(r, [expected]: [Value]) {
    const type = r.typeOf(expected);
    return type.is === "external" ? type.args[0] ?? type : type;
  },
});
