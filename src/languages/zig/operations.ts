// Zig's operations. A type is a value like any other, and a file is a struct, so a value of a file's type is that module.

import { isCallable, isType } from "../../base/model.ts";
import { substitute } from "../generics.ts";
import { defineOperations } from "../operations.ts";
import { either, external, NOTHING, optionsOf, type Resolver, type Value } from "../rules.ts";

/** A value of the type that an expression gives. */
function typed(r: Resolver, written: Value): Value {
  const type = r.typeOf(written);
  const each = (option: Value) =>
    option.is === "defs" && option.defs.some(({ kind }) => isCallable(kind))
      ? NOTHING
      : option.is === "module"
      ? option
      : r.instance(option);
  return either(optionsOf(type).map(each), type.cut);
}

export const operations = defineOperations("zig", {
  typed: (r, [type]: [Value]) => typed(r, type),
  /** What any field of a union holds. */
  anyField(r, [union]: [Value]): Value {
    const type = r.typeOf(union);
    const fields = type.is === "instance"
      ? r.project.allChildren(type.type).filter(({ kind }) => kind === "field")
      : [];
    return either(fields.map((field) => r.typeOf({ is: "defs", defs: [field], evidence: "type" })));
  },
  /** The result of a call whose arguments may be types. `given` holds them all. */
  applied(r, [callee, result, given]: [Value, Value, Value]): Value {
    const args = given.is === "external" ? given.args.map((argument) => typed(r, argument)) : [];
    if (callee.is === "external") {
      if (/^[A-Z]/.test(callee.name)) return external(callee.name, args.slice(0, 2));
      if (/^(?:create|zeroes|zeroInit)$/.test(callee.name)) return args[0] ?? result;
      return /^(?:alloc|dupe)/.test(callee.name) ? external("slice", args.slice(0, 1)) : result;
    }
    const def = callee.is === "defs" ? callee.defs[0] : undefined;
    if (def && isType(def.kind)) return result.is === "instance" ? { ...result, args } : result;
    return substitute(result, new Map(def?.generics.slice(0, args.length).map((name, at) => [name, args[at]])));
  },
});
