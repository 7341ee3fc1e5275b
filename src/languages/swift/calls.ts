// Which function a Swift call means. Labels decide most; the arguments' types decide the rest.

import { Flag, isCallable, isType } from "../../base/model.ts";
import { returning } from "../common/resolved.ts";
import { words } from "../common/text.ts";
import { Namespace } from "../../facts/expr.ts";
import {
  type Definitions,
  either,
  EXTERNAL,
  type External,
  external,
  found,
  NOTHING,
  optionsOf,
  type Resolver,
  type Value,
} from "../rules.ts";
import type { Def } from "../../facts/unit.ts";
import { nearest, topLevel } from "./modules.ts";
import { CAPS } from "../../facts/caps.ts";

/** Members of the standard library's types that take no telling label. */
export const COMMON: ReadonlySet<string> = words(
  "init subscript append insert remove removeAll contains map flatMap compactMap filter reduce forEach sorted joined first",
  "last count isEmpty keys values description encode decode data get set add update resume cancel sync async lock unlock",
  "send write read close success failure some none rawValue",
);

/** A function's labels, with `_` for none. */
export function labelsOf(def: Def): string[] {
  return def.parameters.map(({ name, passing }) => passing === "position" ? "_" : name);
}

function typeOf(r: Resolver, def: Def, position: number): Value {
  const wrapped = r.evaluate(def.unit, def.parameters[position].type);
  return wrapped.is === "external" ? wrapped.args[0] : NOTHING;
}

/** The parameter that each argument goes to; undefined when the labels do not fit. `{` is a trailing closure. */
function match(r: Resolver, def: Def, labels: readonly string[]): number[] | undefined {
  const { parameters } = def;
  const own = labelsOf(def);
  const takesClosure = (at: number) =>
    typeOf(r, def, at).is === "function" || !parameters[at].optional || at === parameters.length - 1;
  const positions: number[] = [];
  let at = 0;
  for (const label of labels) {
    if (label === "_" && parameters[at - 1]?.passing === "rest") at--;
    else {
      const fits = () =>
        label === "{" ? takesClosure(at) : own[at] === label || (label === "_" && parameters[at].passing === "rest");
      // A trailing closure passes over closures with defaults when a later one needs it.
      const isNeededLater = () =>
        label === "{" && label === labels.at(-1) && parameters.slice(at + 1).some(({ optional }) => !optional);
      while (at < own.length && parameters[at].optional && (!fits() || isNeededLater())) at++;
      if (at === own.length || !fits()) return undefined;
    }
    positions.push(at++);
  }
  return parameters.slice(at).every(({ optional }) => optional) ? positions : undefined;
}

/** A value's type and all that it inherits or conforms to. */
export function ancestryOf(r: Resolver, value: Value): Value[] {
  const types = [...optionsOf(value.is === "parameter" ? value.bound : value)];
  for (const type of types) if (type.is === "instance" && types.length < 64) types.push(...r.bases(type));
  return types;
}

/** The protocols of ours that extensions make a library's type conform to. */
function conformances(r: Resolver, { name }: External): Value[] {
  const extensions = name ? r.project.named(name, 400).filter(({ kind }) => kind === "ext") : [];
  return extensions.flatMap((def) =>
    def.bases.flatMap((base) => ancestryOf(r, r.instance(r.evaluate(def.unit, base))))
  );
}

/** How well an argument, or the hint that stands for it, suits a parameter: from -2, not at all, to 2, exactly. */
function fit(r: Resolver, argument: Value, parameter: Value): number {
  if (argument.is === "union") return Math.min(...argument.options.map((option) => fit(r, option, parameter)));
  const expected = parameter.is === "parameter" ? parameter.bound : parameter;
  const hint = argument.is === "external" ? argument.name : "";
  if (hint.startsWith(".")) return r.member(expected, hint.slice(1), Namespace.Any)?.is === "defs" ? 2 : 0;
  if (hint.startsWith("{")) {
    if (expected.is !== "function") return -2;
    const count = Number(hint.slice(1));
    return count === 0 || (expected.parameter(count - 1).is !== "unknown" && expected.parameter(count).is === "unknown")
      ? 2
      : 0;
  }
  if (argument.is !== "instance" && !(argument.is === "external" && hint)) return 0;
  const types = argument.is === "external" ? [argument, ...conformances(r, argument)] : ancestryOf(r, argument);
  const distance = types.findIndex((type) =>
    type.is === "instance"
      ? expected.is === "instance" && expected.type === type.type
      : type.is === "external" && expected.is === "external" && type.name === expected.name
  );
  return distance === 0 ? 2 : distance > 0 ? 1 : expected.is === "instance" || expected.is === "function" ? -2 : 0;
}

/** The functions that take these labels and suit these arguments best. */
function best(r: Resolver, defs: readonly Def[], labels: readonly string[], args: readonly Value[]): Def[] {
  const fitting = defs.flatMap((def) => {
    const positions = def.flags & Flag.Private && def.unit !== r.unit ? undefined : match(r, def, labels);
    return positions ? { def, positions } : [];
  });
  if (fitting.length < 2) return fitting.map(({ def }) => def);
  const scores = fitting.map(({ def, positions }) =>
    args.reduce((sum, argument, i) => sum + fit(r, r.typeOf(argument), typeOf(r, def, positions[i])), 0)
  );
  const top = Math.max(...scores);
  const tied = fitting.filter((_, i) => scores[i] === top).map(({ def }) => def);
  if (top <= 0 && args.length > 0) return tied;
  // Of those known to fit, the compiler takes the least generic, and then the one that needs the fewest defaults.
  const cost = (def: Def) => def.generics.length * 100 + def.parameters.length;
  const least = Math.min(...tied.map(cost));
  return tied.filter((def) => cost(def) === least);
}

/**
 * Of members that fit alike, those of the nearest module. Of a protocol's requirement and its default, a value of the
 * protocol uses the first and any other the second.
 */
export function chosen(r: Resolver, callee: Definitions, defs: readonly Def[]): readonly Def[] {
  if (defs.length < 2) return defs;
  const isConcrete = callee.receiver?.is === "instance" && callee.receiver.type.kind !== "iface";
  const kept = defs.filter((def) => isConcrete === !(def.flags & Flag.Declaration));
  const fitting = kept.length > 0 ? kept : defs;
  const near = nearest(r.project, r.unit, fitting);
  return near.length > 0 ? near : fitting;
}

function narrowed(r: Resolver, callee: Value, name: string, labels: readonly string[], args: readonly Value[]): Value {
  if (callee.is !== "defs") return callee;
  if (callee.defs.every(({ kind }) => isType(kind))) {
    const initializers = r.member(r.instance(callee), "init", Namespace.Call);
    return { ...callee, constructors: initializers?.is === "defs" ? best(r, initializers.defs, labels, args) : [] };
  }
  const functions = callee.defs.filter(({ kind }) => isCallable(kind));
  if (functions.length === 0) return callee;
  const defs = chosen(r, callee, best(r, functions, labels, args));
  if (defs.length > 0) return { ...callee, defs };
  // An overload in another file may fit, and if none does it is a library's.
  const others = callee.receiver ? [] : topLevel(r.project, r.unit, name).filter(({ kind }) => kind === "fn");
  return found(nearest(r.project, r.unit, best(r, others, labels, args)), "import") ??
    (name === "init" ? returning(() => callee.receiver ?? NOTHING) : EXTERNAL);
}

/** What a call means, of the things that have its name. */
export function choose(
  r: Resolver,
  callee: Value,
  name: string,
  labels: readonly string[],
  args: readonly Value[],
): Value {
  if (callee.is !== "unknown") {
    return either(optionsOf(callee).map((option) => narrowed(r, option, name, labels, args)));
  }
  const isLabelled = labels.some((label) => label !== "_" && label !== "{");
  if (name === "init" || (COMMON.has(name) && !isLabelled)) return callee;
  const members = r.project.named(name, CAPS.namesakes).filter((def) =>
    def.kind === "method" || (def.kind === "field" && def.parameters.length > 0)
  );
  const guesses = nearest(r.project, r.unit, best(r, members, labels, args));
  return found(guesses.length > CAPS.guesses ? [] : guesses, "name") ?? callee;
}

/** A type that a member declares, with the type arguments of what the member was asked of. */
function filled(member: Definitions, type: Value): Value {
  const { holder, receiver } = member;
  if (type.is === "function") return { ...type, parameter: (position) => filled(member, type.parameter(position)) };
  if (type.is !== "parameter") return type;
  return (type.name === "Self" ? receiver : holder?.args[holder.type.generics.indexOf(type.name)]) ?? type;
}

/** The type of the parameter that receives a call's argument number `argument`. */
export function parameterType(r: Resolver, callee: Value, argument: number, labels: readonly string[]): Value {
  if (callee.is === "function") return callee.parameter(argument);
  if (callee.is === "external") {
    // A library's collection hands its items to a closure. Whatever else a library expects is its own.
    const held = callee.of?.args ?? [];
    if (held.length === 0) return EXTERNAL;
    const item = held.length === 2 && !callee.name.endsWith("Values") ? external("tuple", held) : held.at(-1)!;
    if (/^(?:append|insert|contains)$/.test(callee.name) && labels[argument] === "_") return item;
    const parameter = (position: number) => callee.name === "reduce" && position === 0 ? NOTHING : item;
    return { is: "function", parameter, result: () => NOTHING };
  }
  if (callee.is !== "defs") return NOTHING;
  const [def] = callee.constructors ?? callee.defs;
  if (!def) {
    // The initializer that the compiler writes takes the stored properties.
    return r.typeOf(r.member(r.instance(callee), labels[argument], Namespace.Value) ?? NOTHING);
  }
  const position = match(r, def, labels)?.[argument];
  return position === undefined ? NOTHING : filled(callee, typeOf(r, def, position));
}

/** What an enum's case carries at a position. */
export function payloadOf(r: Resolver, variant: Definitions, position: number): Value {
  const [def] = variant.defs;
  return position < def.parameters.length ? filled(variant, typeOf(r, def, position)) : NOTHING;
}
