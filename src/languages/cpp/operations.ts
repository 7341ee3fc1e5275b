// C++'s operations: overload sets, operators, constructors and template arguments.

import { isType } from "../../base/model.ts";
import { Namespace } from "../../facts/expr.ts";
import { defineOperations } from "../operations.ts";
import { either, EXTERNAL, external, found, NOTHING, optionsOf, type Resolver, type Value } from "../rules.ts";
import { dereferenced, indexed, itemOf } from "./library.ts";
import { overloadSet } from "./lookup.ts";

/** `each` is what a range `for` does. */
export type Operator = "&" | "*" | "->" | "[]" | "each";

/** The result of one of a class's own methods or operators; undefined when it has none such. */
function result(r: Resolver, owner: Value, name: string, args: readonly Value[] = []): Value | undefined {
  const method = r.member(owner, name, Namespace.Call);
  const takes = method?.is === "defs" && method.defs.some((def) => def.parameters.length === args.length);
  return takes ? r.call(method, args) : undefined;
}

/** Pointers are not told from what they point to, so an operator that a class lacks must be a pointer's. */
function operate(r: Resolver, operator: Operator, value: Value, index: Value): Value {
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

export const operations = defineOperations("cpp", {
  overloads: (r, [named, ...args]: [Value, ...Value[]], name: string) => overloadSet(r, name, named, args),
  specialized: (_, operands: [result: Value, callee: Value, ...args: Value[]]) => specialized(operands),
  /** The type of a library's iterator does not say what it points to, but its first value does. */
  iterator: (r, [type, initial]: [Value, Value]) => type.is === "instance" ? type : r.typeOf(initial),
  new: (r, [value]: [Value]) => constructed(r, value),
  /** The field that a constructor's initializer names. */
  field: (_, [named]: [Value]) => named.is === "defs" && named.defs[0].kind === "field" ? named : EXTERNAL,
  /** The base, or the class itself, that a constructor's initializer names. */
  base: (r, [named]: [Value]) =>
    named.is === "defs" && isType(named.defs[0].kind) ? constructed(r, r.instance(named)) : EXTERNAL,
  operator: (r, [operand, index = NOTHING]: [Value] | [Value, Value], operator: Operator) =>
    either(optionsOf(r.typeOf(operand)).map((option) => operate(r, operator, option, r.typeOf(index)))),
});
