// C#'s operations: generic arity, `out` variables and target-typed `new`.

import { defineOperations } from "../operations.ts";
import { found, NOTHING, type Resolver, type Value } from "../rules.ts";
import { preferring } from "../managed/rules.ts";

/** What a call writes to the `out` variable that is one of its arguments. */
function written(r: Resolver, callee: Value, position: number, count: number): Value {
  if (callee.is === "external") return callee.of?.args.at(-1) ?? NOTHING;
  const def = callee.is === "defs" ? callee.defs.find(({ parameters }) => parameters.length === count) : undefined;
  return def?.parameters[position] ? r.evaluate(def.unit, def.parameters[position].type) : NOTHING;
}

export const operations = defineOperations("csharp", {
  /** Of the types of one name, those with a number of type parameters. */
  arity: (_, [type]: [Value], count: number) =>
    type.is === "defs" ? preferring(type, (def) => def.generics.length === count) : type,
  out: (r, [callee]: [Value], position: number, count: number) => written(r, callee, position, count),
  /** The definition of a value's type. */
  typeof(r, [value]: [Value]) {
    const made = r.typeOf(value);
    return made.is === "instance" ? found([made.type], "type")! : made;
  },
});
