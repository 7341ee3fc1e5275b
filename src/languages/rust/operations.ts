// Rust's operations: the starts of paths, patterns, indexing and conversions.

import { Namespace } from "../../facts/expr.ts";
import { defineOperations } from "../operations.ts";
import { EXTERNAL, external, NOTHING, type Resolver, type Value } from "../rules.ts";
import type { Def } from "../../facts/unit.ts";
import { unguarded } from "./library.ts";
import { associated, derefOf } from "./members.ts";
import { atRoot, childOf, crateAt, resolveHead, superOf } from "./modules.ts";

/** A field of a tuple struct or variant, with the type arguments of the value that holds it. */
function declaredField(r: Resolver, def: Def, whole: Value, position: number): Value {
  const parameter = def.parameters[position];
  if (!parameter) return NOTHING;
  const { generics } = def.kind === "field" ? def.outer! : def;
  const filled = (type: Value, depth: number): Value => {
    if (whole.is !== "instance" || depth > 3) return type;
    if (type.is === "parameter") return whole.args[generics.indexOf(type.name)] ?? type;
    return "args" in type && type.args.length > 0
      ? { ...type, args: type.args.map((arg) => filled(arg, depth + 1)) }
      : type;
  };
  return filled(r.evaluate(def.unit, parameter.type), 0);
}

function fieldOf(r: Resolver, whole: Value, shape: Value, position: number): Value {
  if (shape.is === "defs") return declaredField(r, shape.defs[0], whole, position);
  if (shape.is === "external") {
    const side = ["Left", "Right"].indexOf(shape.name);
    return whole.is !== "external" ? NOTHING : whole.args.length === 0 ? EXTERNAL : whole.args[side] ?? NOTHING;
  }
  if (whole.is === "instance") return declaredField(r, whole.type, whole, position);
  if (whole.is !== "external") return NOTHING;
  if (whole.name === "Guard") return whole;
  return whole.args.length === 0 ? EXTERNAL : whole.args[position] ?? NOTHING;
}

function indexed(r: Resolver, whole: Value, index: Value): Value {
  if (whole.is === "external") {
    // An arena's index carries the type of what it points to.
    const held = unguarded(whole).args.at(-1);
    return held ?? (index.is === "external" && index.args.length === 1 ? index.args[0] : EXTERNAL);
  }
  if (whole.is !== "instance") return NOTHING;
  const method = conversion(r, r.member(whole, "index", Namespace.Call) ?? NOTHING, index);
  if (method.is === "defs") {
    return method.defs.length === 1 ? associated(r, whole, "index", "Output") ?? NOTHING : NOTHING;
  }
  const target = derefOf(r, whole);
  return target?.is === "external" ? indexed(r, target, index) : NOTHING;
}

/** Of several trait methods of one name, those whose parameter has the argument's type. */
function conversion(r: Resolver, callee: Value, argument: Value): Value {
  // A library's type has conversions of its own beside those that we add.
  const isAdded = callee.is === "defs" && callee.receiver?.is === "external";
  if (callee.is !== "defs" || (callee.defs.length < 2 && !isAdded)) return callee;
  const typeOf = (def: Def) => def.parameters[0] ? r.evaluate(def.unit, def.parameters[0].type) : NOTHING;
  const same = callee.defs.filter((def) => {
    const type = typeOf(def);
    return type.is === "instance"
      ? argument.is === "instance" && argument.type === type.type
      : type.is === "external" && argument.is === "external" && argument.name === type.name;
  });
  if (same.length > 0) return { ...callee, defs: same };
  const built: Value = { is: "function", parameter: () => NOTHING, result: () => callee.receiver ?? NOTHING };
  return isAdded || callee.defs.length > 4 ? built : { ...callee, evidence: "name" };
}

/** The result of a call that names a type, as in `parse::<T>()`. */
function given(name: string, result: Value, type: Value): Value {
  if (/^(?:collect|sum|product|transmute)$/.test(name)) {
    return type.is === "external" && type.args.some(({ is }) => is === "unknown") ? result : type;
  }
  if (result.is === "parameter") return type;
  if (result.is === "external" && result.args[0]?.is === "parameter") return { ...result, args: [type] };
  return /^(?:parse|from_\w+|downcast\w*)$/.test(name) && result.is !== "instance"
    ? external("Result", [type])
    : result;
}

/** How much a value tells: one of our types most. */
function weight(value: Value): number {
  if (value.is === "external") return value.args.length > 0 ? 1 + Math.max(...value.args.map(weight)) / 2 : 1;
  return value.is === "unknown" || value.is === "defs" ? 0 : 3;
}

export const operations = defineOperations("rust", {
  /** The first name of a path. */
  head: (r, _: [], scope: Def, name: string) => resolveHead(r, scope, name, false),
  /** The same, in a `use` that imports that very name. */
  hidden: (r, _: [], scope: Def, name: string) => resolveHead(r, scope, name, true),
  /** `::name`, or `extern crate name`. */
  crate: (r, _: [], module: Def, name: string) =>
    crateAt(r, module.unit, name) ?? atRoot(r, module, name) ?? external(name),
  super: (r, [module]: [Value]) => superOf(r, module),
  child: (r, [module]: [Value], name: string) => childOf(r, module, name),
  /** A bound or an implemented trait, when it is one of ours. */
  trait: (_, [type]: [Value]) => type.is === "instance" ? type : NOTHING,
  conversion: (r, [callee, argument]: [Value, Value]) => conversion(r, callee, r.typeOf(argument)),
  otherwise(r, [first, fallback]: [Value, Value]) {
    const value = r.typeOf(first);
    return value.is === "unknown" ? fallback : value;
  },
  /** The value of a struct expression. */
  built: (r, [type]: [Value]) => r.instance(r.typeOf(type)),
  field: (r, [whole, shape]: [Value, Value], position: number) => fieldOf(r, r.typeOf(whole), shape, position),
  /** What a loop over `whole` gives. */
  item(r, [whole, item]: [Value, Value]) {
    const value = r.typeOf(whole);
    return value.is === "external" && value.args.length === 0 ? EXTERNAL : item;
  },
  indexed: (r, [whole, index]: [Value, Value]) => indexed(r, r.typeOf(whole), r.typeOf(index)),
  sliced(r, [whole]: [Value]) {
    const value = r.typeOf(whole);
    return value.is === "instance" ? derefOf(r, value) ?? NOTHING : value;
  },
  given: (r, [result, type]: [Value, Value], name: string) => given(name, r.typeOf(result), type),
  /** The most informative of the values of an `if` or a `match`. */
  branches: (r, branches: Value[]) =>
    branches.map((branch) => r.typeOf(branch)).reduce((best, next) => weight(next) > weight(best) ? next : best),
});
