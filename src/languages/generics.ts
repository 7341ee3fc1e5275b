// Unification and substitution of type parameters, for the resolver and for languages' operations.

import { either, type Value } from "./rules.ts";
import { CAPS } from "../facts/caps.ts";

export type Bindings = Map<string, Value>;

/**
 * Binds the type parameters in `pattern` to the matching parts of `actual`. The first binding of each wins. With
 * `loose`, one of our types also matches an external one, as a subtype with the same type arguments would.
 */
export function unify(pattern: Value, actual: Value | undefined, bindings: Bindings, loose = false, depth = 0): void {
  if (!actual || actual.is === "unknown" || depth > CAPS.typeNesting) return;
  if (pattern.is === "parameter") {
    const itself = actual.is === "parameter" && actual.name === pattern.name;
    if (!itself && !bindings.has(pattern.name)) bindings.set(pattern.name, actual);
  } else if (pattern.is === "union") {
    for (const option of pattern.options) {
      unify(option, actual, bindings, loose, depth + 1);
    }
  } else if (pattern.is === "function" && actual.is === "function") {
    unify(pattern.result(), actual.result(), bindings, loose, depth + 1);
  } else if ("args" in pattern && "args" in actual && (loose || actual.is === pattern.is)) {
    pattern.args.forEach((arg, i) => unify(arg, actual.args[i], bindings, loose, depth + 1));
  }
}

export function bindingsOf(pattern: Value, actual: Value | undefined): Bindings {
  const bindings: Bindings = new Map();
  if (pattern.is !== "parameter") unify(pattern, actual, bindings);
  return bindings;
}

export function substitute(value: Value, bindings: Bindings, depth = 0): Value {
  if (bindings.size === 0 || depth > CAPS.typeNesting) return value;
  const inner = (part: Value) => substitute(part, bindings, depth + 1);
  switch (value.is) {
    case "parameter":
      return bindings.get(value.name) ?? value;
    case "instance":
    case "external":
      return value.args.length === 0 ? value : { ...value, args: value.args.map(inner) };
    case "union":
      return either(value.options.map(inner), value.cut);
    case "function":
      return {
        is: "function",
        parameter: (position) => inner(value.parameter(position)),
        result: () => inner(value.result()),
      };
    case "record":
      return {
        is: "record",
        member(name) {
          const member = value.member(name);
          return member && inner(member);
        },
      };
    default:
      return value;
  }
}
