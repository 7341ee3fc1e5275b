// Dart's operations: type arguments, subscripts and operators.

import { isType } from "../../base/model.ts";
import { Namespace } from "../../facts/expr.ts";
import { substitute } from "../generics.ts";
import { defineOperations } from "../operations.ts";
import { external, NOTHING, type Resolver, type Value } from "../rules.ts";

/** The functions of service locators and providers, which give a value of their type argument. */
const LOCATOR = /^(?:of|read|watch|get|find|getIt|locator|sl|I|instance|state|widget|findAncestor\w+OfType)$/;

/** The result of an operator, where the operand is of a type of ours that defines it. */
function operated(r: Resolver, operand: Value, operator: string): Value | undefined {
  const method = r.member(r.typeOf(operand), operator, Namespace.Call);
  return method?.is === "defs" ? r.call(method, [], -1) : undefined;
}

export const operations = defineOperations("dart", {
  /** The result of a call that has type arguments, which `types` holds. */
  applied(_, [callee, result, types]: [Value, Value, Value]): Value {
    const args = types.is === "external" ? types.args : [];
    if (callee.is === "external") {
      if (LOCATOR.test(callee.name)) return args[0] ?? result;
      return /^[A-Z]/.test(callee.name) ? external(callee.name, args) : result;
    }
    const def = callee.is === "defs" ? callee.defs[0] : undefined;
    if (!def) return result;
    if (isType(def.kind)) return result.is === "instance" ? { ...result, args } : result;
    if (def.kind === "var" && result.is === "external") return args[0] ?? result;
    return substitute(result, new Map(def.generics.slice(0, args.length).map((name, at) => [name, args[at]])));
  },
  indexed(r, [whole]: [Value]): Value {
    const type = r.typeOf(whole);
    return type.is === "external" ? type.args.at(-1) ?? NOTHING : operated(r, type, "[]") ?? NOTHING;
  },
  operated: (r, [operand]: [Value], operator: string): Value => operated(r, operand, operator) ?? NOTHING,
});
