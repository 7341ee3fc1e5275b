// Lua's operations: tables as objects.

import { defineOperations } from "../operations.ts";
import { NOTHING, type Resolver, type Value } from "../rules.ts";

function objectOf(r: Resolver, value: Value): Value {
  const object = r.typeOf(value);
  return object.is === "instance" ? object : NOTHING;
}

export const operations = defineOperations("lua", {
  /** The table that a variable is defined as. */
  table: (r, [named]: [Value]) =>
    named.is === "defs" ? { is: "instance", type: named.defs[0], args: [] } : objectOf(r, named),
  object: (r, [value]: [Value]) => objectOf(r, value),
});
