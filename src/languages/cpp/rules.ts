// How C++ finds its names, and what its operators make of a value.

import { Flag, isType } from "../../base/model.ts";
import { rules as c } from "../c/linkage.ts";
import { Namespace } from "../../facts/expr.ts";
import {
  either,
  EXTERNAL,
  external,
  found,
  NOTHING,
  optionsOf,
  type Resolver,
  type Rules,
  type Value,
} from "../rules.ts";
import { definitionsOf } from "./bodies.ts";
import { COMMON_MEMBERS, dereferenced, fits, indexed, itemOf, libraryResult } from "./library.ts";
import { global, missingMember, overloadSet } from "./lookup.ts";

/** The result of one of a class's own methods or operators; undefined when it has none such. */
function result(r: Resolver, owner: Value, name: string, args: readonly Value[] = []): Value | undefined {
  const method = r.member(owner, name, Namespace.Call);
  const takes = method?.is === "defs" && method.defs.some((def) => def.parameters.length === args.length);
  return takes ? r.call(method, args) : undefined;
}

/** Pointers are not told from what they point to, so an operator that a class lacks must be a pointer's. */
function operate(r: Resolver, operator: string, value: Value, index: Value): Value {
  if (operator === "&") return value.is === "external" && value.name === "char" ? external("char*") : value;
  if (value.is === "external") {
    if (operator === "each") return itemOf(value);
    return operator === "[]" ? indexed(value) : dereferenced(value);
  }
  if (value.is !== "instance") return value;
  if (operator !== "each") return result(r, value, `operator${operator}`, operator === "[]" ? [index] : []) ?? value;
  const iterator = result(r, value, "begin");
  if (iterator) return operate(r, "*", iterator, index);
  const container = r.bases(value).find((base) => base.is === "external" && base.args.length > 0);
  return container ? operate(r, operator, container, index) : value;
}

/** The class whose constructor makes a value. A plain record has none to call. */
function constructed(r: Resolver, value: Value): Value {
  const types = optionsOf(value).flatMap((option) => option.is === "instance" ? option.type : []);
  const classes = types.filter((type) =>
    type.kind === "cls" || (type.kind === "struct" && r.project.allChildren(type).some((def) => def.kind === "method"))
  );
  return found(classes, classes[0]?.unit === r.unit ? "scope" : "import") ?? EXTERNAL;
}

/** The result of a call whose template arguments are written out. */
function specialized([value, callee, ...args]: readonly Value[]): Value {
  if (callee.is !== "defs") {
    return value.is === "external" && value.args.length === 0 ? external(value.name, args) : value;
  }
  const [def] = callee.defs;
  if (isType(def.kind)) return value.is === "instance" ? { ...value, args } : value;
  const fill = (part: Value): Value => part.is === "parameter" ? args[def.generics.indexOf(part.name)] ?? part : part;
  return value.is === "instance" || value.is === "external" ? { ...value, args: value.args.map(fill) } : fill(value);
}

export const rules: Rules = {
  implicitSelf: true,
  outOfLineMembers: true,
  overloads: true,
  strictArity: true,
  callMembers: ["operator()"],
  commonMembers: COMMON_MEMBERS,
  module: c.module,
  global,
  definitionsOf,
  fits,
  libraryCall: (_, callee, args) => libraryResult(callee, args),
  visible: (_, def) => !(def.flags & Flag.Local),

  missingMember(r, owner, name, namespace) {
    const isPair = owner.is === "external" && owner.name === "pair";
    return isPair ? owner.args[["first", "second"].indexOf(name)] : missingMember(r, owner, name, namespace);
  },

  custom(r, scope, text, operands) {
    const [first = NOTHING, second = NOTHING] = operands;
    if (text.startsWith("overloads ")) return overloadSet(r, text.slice("overloads ".length), first, operands.slice(1));
    if (text === "definition") return found(definitionsOf(r, scope), "import") ?? NOTHING;
    if (text === "<>") return specialized(operands);
    // The type of a library's iterator does not say what it points to, but its first value does.
    if (text === "iterator") return first.is === "instance" ? first : r.typeOf(second);
    if (text === "new") return constructed(r, first);
    // A constructor's initializer names a field, a base, or another constructor.
    if (text === "field") return first.is === "defs" && first.defs[0].kind === "field" ? first : EXTERNAL;
    if (text === "base") {
      return first.is === "defs" && isType(first.defs[0].kind) ? constructed(r, r.instance(first)) : EXTERNAL;
    }
    return either(optionsOf(r.typeOf(first)).map((option) => operate(r, text, option, r.typeOf(second))));
  },
};
