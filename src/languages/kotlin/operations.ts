// Kotlin's operations: implicit receivers, trailing lambdas and destructuring.

import { Namespace } from "../../facts/expr.ts";
import { defineOperations } from "../operations.ts";
import { external, NOTHING, optionsOf, type Resolver, type Value } from "../rules.ts";
import { commonMembers } from "../managed/library.ts";
import { constructorsOf, held } from "../managed/members.ts";
import { RECEIVER } from "./types.ts";

function implicitMember(
  r: Resolver,
  [plain, ...receivers]: [Value, ...Value[]],
  name: string,
  namespace: Namespace,
): Value {
  for (const receiver of receivers.map((each) => held(r, each))) {
    if (receiver.is === "unknown") continue;
    const member = r.member(receiver, name, namespace);
    if (member && optionsOf(member)[0].is === "defs") return member;
    if (receiver.is === "external" && commonMembers.has(name)) return { ...external(name), of: receiver };
  }
  return plain;
}

/** A trailing lambda goes to the last parameter, whatever defaults it passes over. */
function trailing(r: Resolver, passed: Value, callee: Value, parameter: number): Value {
  if (callee.is !== "defs") return parameter === RECEIVER && callee.is === "external" ? NOTHING : passed;
  if (passed.is !== "unknown") return passed;
  const callable = callee.defs.flatMap((def) => def.kind === "cls" ? constructorsOf(r, def) : def);
  for (const { unit, parameters } of callable.slice(0, 8)) {
    const last = parameters.at(-1);
    const type = last && r.evaluate(unit, last.type);
    if (type?.is === "function") return type.parameter(parameter);
  }
  return NOTHING;
}

/** What destructuring gives: a data class's property, or a pair's or list's item. */
function component(r: Resolver, whole: Value, position: number): Value {
  if (whole.is === "external") return whole.args[whole.args.length > 1 ? position : 0] ?? NOTHING;
  if (whole.is !== "instance") return NOTHING;
  const name = constructorsOf(r, whole.type)[0]?.parameters[position]?.name;
  return name && r.member(whole, name, Namespace.Value) || NOTHING;
}

export const operations = defineOperations("kotlin", {
  implicit: implicitMember,
  /** The innermost of the receivers whose type is known. */
  receiver: (_, receivers: Value[]) => receivers.find((value) => value.is !== "unknown") ?? NOTHING,
  trailing: (r, [passed, callee]: [Value, Value], parameter: number) => trailing(r, passed, callee, parameter),
  component: (r, [whole]: [Value], position: number) => component(r, held(r, whole), position),
});
