// What a call gives back, and what it passes to the closures that it is handed.

import { Flag, isCallable, isType } from "../../base/model.ts";
import { FIRST_ITEM, INDEXED, ITERATED, Namespace, WHOLE_ARGUMENT } from "../../facts/expr.ts";
import {
  type Definitions,
  derived,
  either,
  eitherOf,
  EXTERNAL,
  type External,
  external,
  NOTHING,
  OPAQUE,
  type Value,
} from "../../languages/rules.ts";
import type { Def } from "../../facts/unit.ts";
import type { Engine } from "./engine.ts";
import { type Bindings, bindingsOf, substitute, unify } from "../../languages/generics.ts";
import { linearize } from "./members.ts";
import { chooseOverloads, parameterAt } from "./overloads.ts";
import { moduleValue } from "./scopes.ts";
import { CAPS } from "../../facts/caps.ts";

export type Arguments = () => readonly Value[];

const SCALAR = /^(?:str|[Ss]tring|bytes|int|Integer|[Ff]loat|number|bool|boolean|Symbol|RegExp|Regexp)$/;
const CONSTRUCTED = /^(?:[A-Z]|(?:str|string|bytes|bytearray|int|float|bool|list|dict|set|frozenset|tuple|range|len)$)/;

/** What the type parameters around a member stand for, given what it was asked of. */
export function memberBindings(r: Engine, { holder, receiver }: Definitions, def: Def): Bindings {
  // An extension function keeps the type that it extends as its base.
  if (receiver && !holder && !isType(def.kind) && def.bases.length > 0) {
    const bindings: Bindings = new Map();
    unify(r.evaluate(def.unit, def.bases[0]), receiver, bindings);
    return bindings;
  }
  const actual = holder ?? receiver;
  const generic = (actual?.is === "instance" || actual?.is === "external") && actual.args.length > 0;
  const bindings = generic ? bindingsOf(r.self(def.owner !== 0 ? def : def.outer!), actual) : new Map();
  if (receiver) {
    bindings.set("Self", receiver.is === "instance" && receiver.super ? { ...receiver, super: false } : receiver);
  }
  return bindings;
}

/** A type argument or item of a container. */
export function partOf(r: Engine, whole: Value, position: number): Value {
  return derived(itemOf(r, whole, position), whole);
}

function itemOf(r: Engine, whole: Value, position: number): Value {
  if (whole.is === "union") return either(whole.options.map((option) => partOf(r, option, position)));
  if (whole.is === "parameter") return partOf(r, whole.bound, position);
  if (whole.is === "instance") {
    const container = linearize(r, whole).find((base) => base.is === "external" && base.args.length > 0);
    if (container) return partOf(r, container, position);
  } else if (whole.is !== "external") return NOTHING;
  const { args } = whole;
  if (args.length === 0) return NOTHING;
  if (position >= 0) return args[position] ?? args[0];
  if (
    whole.is === "external" && r.rules.transparent?.has(whole.name) && args[0].is === "external" &&
    args[0].args.length > 0
  ) {
    return partOf(r, args[0], position);
  }
  if (whole.is === "external" && whole.name === "tuple") {
    return args[FIRST_ITEM - position] ?? either(args);
  }
  if (position !== ITERATED) return args[args.length - 1];
  const pairs = args.length === 2 && whole.is === "external" && !r.rules.iteratesKeys;
  return pairs ? external("tuple", args) : args[0];
}

function libraryResult(r: Engine, callee: External, args: Arguments): Value {
  const { library, libraryCall } = r.rules;
  const own = libraryCall?.(r, callee, args());
  if (own) return own;
  const receiver = callee.of ?? EXTERNAL;
  const held = (position: number) => receiver.args.at(position) ?? NOTHING;
  switch (library && Object.hasOwn(library, callee.name) ? library[callee.name] : undefined) {
    case "receiver":
      return receiver;
    case "first":
      return held(0);
    case "last":
      return held(-1);
    case "firsts":
      return external("", [held(0)]);
    case "lasts":
      return external("", [held(-1)]);
    case "mapped":
      return external("", [r.call(args()[0] ?? NOTHING, [], -1)]);
    case "argument":
      return args()[0] ?? NOTHING;
    case "wrapped":
      return external(callee.of?.name ?? callee.name, [args()[0] ?? NOTHING]);
    case "instance":
      return r.instance(args()[0] ?? NOTHING);
    case "unknown":
      return NOTHING;
    default:
      // A capitalized name that is called is most often a type being constructed, and a string makes nothing of ours.
      if (callee.of) {
        return /^[A-Z]/.test(callee.name) && receiver.named || SCALAR.test(receiver.name) ? EXTERNAL : OPAQUE;
      }
      return { ...callee, named: false, opaque: callee.opaque || !CONSTRUCTED.test(callee.name) };
  }
}

/** The member that makes an instance callable: the language's own, or an interface's only method. */
export function callMember(r: Engine, instance: Value & { is: "instance" }): Value {
  for (const name of r.rules.callMembers ?? []) {
    const member = r.member(instance, name, Namespace.Call);
    if (member?.is === "defs") return member;
  }
  if (instance.type.kind !== "iface") return NOTHING;
  const methods = r.project.allChildren(instance.type).filter((def) =>
    isCallable(def.kind) && def.flags & Flag.Declaration
  );
  return methods.length === 1 ? { is: "defs", defs: methods, evidence: "type", holder: instance } : NOTHING;
}

function definitionResult(r: Engine, callee: Definitions, def: Def, args: Arguments, count: number): Value {
  const alone: Definitions = callee.defs.length === 1 ? callee : { ...callee, defs: [def] };
  if (isType(def.kind)) return r.instance(alone);
  if (!isCallable(def.kind) || def.flags & Flag.Property) {
    const held = r.typeOf(alone);
    return def.outer?.kind === "enum" || held === alone ? held : resultOf(r, held, args, count);
  }
  if (def.flags & Flag.Constructor && def.type === 0) {
    return callee.receiver ?? r.self(def.owner !== 0 ? def : def.outer!);
  }
  const result = r.typeOf(r.evaluate(def.unit, def.type));
  if (result.is === "unknown" || ((result.is === "instance" || result.is === "external") && result.args.length === 0)) {
    return result;
  }
  const bindings = memberBindings(r, callee, def);
  if (def.generics.length > 0) {
    args().forEach((argument, position) => {
      const parameter = parameterAt(def, position);
      if (parameter) unify(r.evaluate(def.unit, parameter.type), argument, bindings);
    });
  }
  return substitute(result, bindings);
}

export function resultOf(r: Engine, callee: Value, args: Arguments, count: number): Value {
  if (!r.descend()) return NOTHING;
  let result = NOTHING;
  const value = moduleValue(r, callee);
  if (value.is === "defs") {
    const chosen = chooseOverloads(r, value.defs, args, count);
    result = eitherOf(chosen, CAPS.overloads, (def) => definitionResult(r, value, def, args, count));
  } else if (value.is === "function") result = r.typeOf(value.result());
  else if (value.is === "external") result = libraryResult(r, value, args);
  else if (value.is === "package") {
    result = libraryResult(r, external(value.name.slice(value.name.lastIndexOf(".") + 1)), args);
  } else if (value.is === "instance") result = resultOf(r, callMember(r, value), args, count);
  else if (value.is === "parameter") result = resultOf(r, value.bound, args, count);
  else if (value.is === "union") result = either(value.options.map((option) => resultOf(r, option, args, count)));
  r.ascend();
  return derived(result, value);
}

/** Each type that something callable may take at a position. */
function parameterTypes(r: Engine, callee: Value, position: number, count: number, depth = 0): Value[] {
  const again = (value: Value) => depth > CAPS.typeNesting ? [] : parameterTypes(r, value, position, count, depth + 1);
  switch (callee.is) {
    case "function":
      return [callee.parameter(position)];
    case "union":
      return callee.options.flatMap(again);
    case "parameter":
      return again(callee.bound);
    case "instance":
      return again(callMember(r, callee));
    case "external":
      // A library's function type lists its parameters first.
      return callee.args.length > 0 ? [callee.args[position] ?? NOTHING] : [];
    case "defs":
      return chooseOverloads(r, callee.defs, () => [], count).slice(0, CAPS.overloads).flatMap((def) => {
        if (isType(def.kind)) return [];
        if (!isCallable(def.kind)) return again(r.typeOf({ ...callee, defs: [def] }));
        const parameter = parameterAt(def, position);
        const type = parameter
          ? substitute(r.evaluate(def.unit, parameter.type), memberBindings(r, callee, def))
          : NOTHING;
        return parameter?.passing === "rest" && type.is === "external" ? partOf(r, type, INDEXED) : type;
      });
    default:
      return [];
  }
}

/** What `callee` passes as `parameter` to the closure that is its argument number `argument`. */
export function callbackParameter(r: Engine, callee: Value, argument: number, count: number, parameter: number): Value {
  if (callee.is === "external") {
    // A library container hands its items to the closure.
    return callee.of && parameter === 0 && !/reduce|fold/.test(callee.name) ? partOf(r, callee.of, ITERATED) : NOTHING;
  }
  if (parameter === WHOLE_ARGUMENT) return either(parameterTypes(r, callee, argument, count));
  for (const closure of parameterTypes(r, callee, argument, count)) {
    const value = either(parameterTypes(r, closure, parameter, -1));
    if (value.is !== "unknown") return value;
  }
  return NOTHING;
}
