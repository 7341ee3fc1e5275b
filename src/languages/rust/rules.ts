// How Rust finds names, and the values that take more than one file to work out.

import { Flag } from "../../base/model.ts";
import { dirname } from "../../base/path.ts";
import { Namespace } from "../../facts/expr.ts";
import { EXTERNAL, external, NOTHING, type Resolver, type Rules, type Value } from "../rules.ts";
import type { Def } from "../../facts/unit.ts";
import { COMMON, library, libraryCall, TRANSPARENT, unguarded } from "./library.ts";
import { associated, derefOf, memberBeyond, prefer } from "./members.ts";
import { atRoot, childOf, crateAt, exportedMacro, fileOf, macroNamed, resolveHead, superOf } from "./modules.ts";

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

function custom(r: Resolver, scope: Def, text: string, operands: readonly Value[]): Value {
  const space = text.indexOf(" ");
  const kind = space < 0 ? text : text.slice(0, space);
  const detail = text.slice(space + 1);
  if (kind === "head" || kind === "hidden") return resolveHead(r, scope, detail, kind === "hidden");
  if (kind === "crate") return crateAt(r, scope.unit, detail) ?? atRoot(r, scope, detail) ?? external(detail);
  const [first, second] = operands;
  if (kind === "super") return superOf(r, first);
  if (kind === "child") return childOf(r, first, detail);
  if (kind === "trait") return first.is === "instance" ? first : NOTHING;
  if (kind === "conversion") return conversion(r, first, r.typeOf(second));
  const value = r.typeOf(first);
  switch (kind) {
    case "otherwise":
      return value.is === "unknown" ? second : value;
    case "built":
      return r.instance(value);
    case "field":
      return fieldOf(r, value, second, Number(detail));
    case "item":
      return value.is === "external" && value.args.length === 0 ? EXTERNAL : second;
    case "indexed":
      return indexed(r, value, r.typeOf(second));
    case "sliced":
      return value.is === "instance" ? derefOf(r, value) ?? NOTHING : value;
    case "given":
      return given(detail, value, second);
    default:
      return operands.map((operand) => r.typeOf(operand)).reduce((best, next) =>
        weight(next) > weight(best) ? next : best
      );
  }
}

/** Rust's rules for the resolver. */
export const rules: Rules = {
  separateCallables: true,
  sealedNamespaces: true,
  outOfLineMembers: true,
  strictArity: true,
  commonMembers: COMMON,
  transparent: TRANSPARENT,
  futures: new Set(["Future", "BoxFuture", "LocalBoxFuture"]),
  library,
  libraryCall,
  custom,
  prefer,
  module: fileOf,

  global(r, scope, name, namespace) {
    if (namespace === Namespace.Macro) return r.memo(scope.unit, `!${name}`, () => macroNamed(r, scope, name));
    if (name === "None") return NOTHING;
    return namespace === Namespace.Type && /^[a-z]/.test(name)
      ? crateAt(r, scope.unit, name) ?? atRoot(r, scope, name)
      : undefined;
  },

  missingMember: (r, owner, name, namespace) =>
    owner.is === "module" ? exportedMacro(r, owner.units[0], name) : memberBeyond(r, owner, name, namespace),

  visible({ path }, def) {
    const home = /(?:^|\/)(?:mod|lib|main)\.rs$/.test(def.unit.path)
      ? dirname(def.unit.path)
      : def.unit.path.slice(0, -3);
    return !(def.flags & Flag.Static) && ((def.flags & Flag.Public) !== 0 || path.startsWith(home));
  },
};
