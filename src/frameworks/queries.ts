// What the signatures of query builders share.

import { external, type Instance, NOTHING, type Value } from "../languages/rules.ts";

/** A library's method that gives a value, whatever it is passed. */
export function giving(result: Value): Value {
  return { is: "function", parameter: () => NOTHING, result: () => result };
}

/** A model's method that is really one of its query, such as `User.where`. */
export function queryMethod(query: string, model: Value, name: string): Value {
  return { ...external(name), of: external(query, [model]) };
}

/** An instance's type, as the value that its name has. */
export function typeValue({ type }: Instance): Value {
  return { is: "defs", defs: [type], evidence: "type" };
}
