// Calls that do not spell their target's name: operators, protocols, computed members and functions held in fields.

import { Flag, isCallable } from "../../base/model.ts";
import type { Lazy } from "../../facts/builders.ts";
import { CAPS } from "../../facts/caps.ts";
import { type Expr, Namespace, Op, UNKNOWN } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import type { Def } from "../../facts/unit.ts";
import type { Declarers } from "../language.ts";
import { defineOperations } from "../operations.ts";
import { derived, either, EXTERNAL, found, NOTHING, optionsOf, type Resolver, type Value } from "../rules.ts";

/** A value and all its bases, nearest first. */
export function ancestry(r: Resolver, value: Value): Value[] {
  const all = [value];
  for (const each of all) if (each.is === "instance" && all.length < CAPS.ancestors) all.push(...r.bases(each));
  return all;
}

/** The first of some methods that a value of one of our types has. Anything else is the language's own operation. */
function protocolMethod(r: Resolver, receiver: Value, names: readonly string[]): Value {
  const methods = optionsOf(r.typeOf(receiver)).flatMap((type) => {
    if (type.is !== "instance" && type.is !== "parameter") return [];
    return names.values().map((name) => r.member(type, name, Namespace.Call)).find((method) => method?.is === "defs") ??
      [];
  });
  return methods.length > 0 ? either(methods) : EXTERNAL;
}

/** The methods of a value whose names start and end in a certain way. */
function matching(r: Resolver, receiver: Value, prefix: string, suffix: string): Value {
  const fits = ({ name, kind }: Def) => isCallable(kind) && name.startsWith(prefix) && name.endsWith(suffix);
  const type = r.typeOf(receiver);
  const holders = type.is === "module"
    ? type.units.map(({ module }) => module)
    : ancestry(r, r.instance(type)).flatMap((base) => base.is === "instance" ? base.type : []);
  const defs = holders.flatMap((holder) => r.project.allChildren(holder).filter(fits));
  const nearest = [...Map.groupBy(defs, ({ name }) => name).values()].map(([def]) => def);
  return found(nearest, "name") ?? NOTHING;
}

const isFunction = (value: Value) => value.is === "defs" && value.defs.every(({ kind }) => isCallable(kind));

const operations = defineOperations("implicit", {
  protocol: (r, [receiver]: [Value], names: readonly string[]) => protocolMethod(r, receiver, names),
  matching: (r, [receiver]: [Value], prefix: string, suffix: string) => matching(r, receiver, prefix, suffix),
  orSubclass: (_, __: [], type: Def): Value => ({ is: "defs", defs: [type], evidence: "scope", orSubclass: true }),
  /** The field, where the value is a function. */
  stored: (_, [value, field]: [Value, Value]) =>
    isFunction(value) && !(value.is === "defs" && value.defs[0].flags & Flag.Property) && field.is === "defs" &&
      field.defs[0].kind === "field"
      ? derived(field, value)
      : EXTERNAL,
});

/** The first of `names` that a receiver has; unknown where it cannot be one of our types. */
export function protocol(x: Extractor, receiver: Expr, names: readonly string[]): Expr {
  const isOurs = receiver !== UNKNOWN && x.exprs.op(receiver) !== Op.External;
  return isOurs ? x.exprs.custom(operations.protocol, [receiver], names) : UNKNOWN;
}

/** Notes that the syntax at `token` calls the first of `names` that the receiver has. It is never matched by name. */
export function callImplicitly(
  x: Extractor,
  token: Node,
  receiver: Lazy,
  names: string | readonly string[] | undefined,
  args: Node | readonly Node[] = 0,
): void {
  if (names) x.refer(token, "call", () => protocol(x, x.value(receiver), [names].flat()), args);
}

/** A member whose name is given by the pieces of a text, between which lie parts that are known only at run time. */
export function computedMember(x: Extractor, receiver: Expr, pieces: readonly string[]): Expr {
  if (pieces.length === 0 || !pieces.every((piece) => /^[\w$?!=]*$/.test(piece))) return UNKNOWN;
  if (pieces.length === 1) return x.exprs.member(receiver, pieces[0]);
  const [prefix, suffix] = [pieces[0], pieces.at(-1)!];
  const tells = receiver !== UNKNOWN && /[a-z]{2}/i.test(prefix + suffix);
  return tells ? x.exprs.custom(operations.matching, [receiver], prefix, suffix) : UNKNOWN;
}

/** A class as its class methods see it, which may be a subclass. */
export function ownClass(x: Extractor, type: { readonly index: number }): Expr {
  return x.exprs.custom(operations.orSubclass, [], type);
}

/**
 * Notes that the name at `value` is stored in a field. Where it is a function, that gives a `link` to the field at the
 * very offset where the function is read, by which the graph's walk joins the field's callers to it.
 */
export function storeInField(x: Extractor, value: Node, field: Lazy): void {
  const { name, member } = x.rule(value);
  if (!name && !member) return;
  x.refer(member ? x.tree.child(value, member[1]) : value, "link", () => {
    const stored = x.unlessVariable(value);
    // A member of a variable of unknown type is data far more often than not.
    const isNamed = stored !== UNKNOWN && (!member || x.value(x.tree.child(value, member[0])) !== UNKNOWN);
    return isNamed ? x.exprs.custom(operations.stored, [stored, x.value(field)]) : UNKNOWN;
  });
}

/** Tables of handlers as one, in which those for the same node run in turn. */
export function combined(...tables: readonly Declarers[]): Declarers {
  const byType = Map.groupBy(tables.flatMap((table) => Object.entries(table)), ([type]) => type);
  return Object.fromEntries([...byType].map(([type, entries]): [string, Declarers[string]] => [
    type,
    entries.length === 1 ? entries[0][1] : (x, node) => entries.forEach(([, declare]) => declare(x, node)),
  ]));
}
