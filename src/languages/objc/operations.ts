// Objective-C's operations: how a message finds its method.

import { Flag } from "../../base/model.ts";
import { returning } from "../common/resolved.ts";
import { Namespace } from "../../facts/expr.ts";
import { defineOperations } from "../operations.ts";
import { either, EXTERNAL, found, NOTHING, optionsOf, type Resolver, type Value } from "../rules.ts";
import type { Def } from "../../facts/unit.ts";
import { CAPS } from "../../facts/caps.ts";

/** Messages of the root class that give back their receiver, or one of its class. */
const SAME_CLASS = /^(?:alloc|new|init|copy|mutableCopy|retain|autorelease|self|class)(?:$|[A-Z])/;
const ITEM = /^(?:firstObject|lastObject|anyObject|objectAtIndex:|objectForKey:)$/;
/** Sent to a receiver of unknown class, these are almost always a framework's. */
const COMMON =
  /^(?:count|length|name|description|hash|cancel|start|stop|resume|suspend|close|open|lock|unlock|isEqual:|addObject:|removeObject:|objectForKey:|setObject:forKey:|valueForKey:|setValue:forKey:)$/;

export function selectorOf({ name, parameters }: Def): string {
  return parameters.filter(({ passing }) => passing !== "rest").map((label) => `${label.name}:`).join("") || name;
}

/** The members of a type, or of its nearest ancestor, that answer to a selector. */
function methods(r: Resolver, type: Value, selector: string, isClass: boolean, depth = 0): Value | undefined {
  const setter = /^set([A-Z])(\w*):$/.exec(selector);
  const member = r.member(type, selector.split(":")[0], Namespace.Any) ??
    (setter ? r.member(type, setter[1].toLowerCase() + setter[2], Namespace.Value) : undefined);
  if (member?.is !== "defs") return undefined;
  const answering = member.defs.filter((def) =>
    def.kind === "method" ? selectorOf(def) === selector : def.kind === "field" && (setter || def.name === selector)
  );
  // A class method and an instance method may share a selector, and a written accessor stands for its property.
  const written = answering.filter((def) => def.kind === "method");
  const sameSide = written.filter((def) => isClass === ((def.flags & Flag.Static) !== 0));
  const defs = [sameSide, written, answering].find((some) => some.length > 0);
  if (defs) return { ...member, defs };
  if (!member.holder || depth > CAPS.ancestors) return undefined;
  const inherited = methods(r, { ...member.holder, super: true }, selector, isClass, depth + 1);
  return inherited?.is === "defs" ? { ...inherited, receiver: member.receiver, exact: member.exact } : inherited;
}

/** Categories on a framework's class also reach its subclasses, of which nothing is known. */
function byName(r: Resolver, selector: string, accept: (def: Def) => boolean): Value | undefined {
  if (COMMON.test(selector)) return undefined;
  const all = r.project.named(selector.split(":")[0], CAPS.globals).filter((def) =>
    def.kind === "method" && def.unit.file.language === "objc" && selectorOf(def) === selector &&
    (def.flags & Flag.Public || def.unit === r.unit) && accept(def)
  );
  return all.length > CAPS.guesses ? undefined : found(all, "name");
}

function send(r: Resolver, selector: string, receiver: Value): Value {
  const value = r.typeOf(receiver);
  const type = value.is === "defs" ? r.instance(value) : value.is === "parameter" ? value.bound : value;
  const own = methods(r, type, selector, value.is === "defs");
  if (own) return own.is === "defs" && value.is === "defs" ? { ...own, exact: true } : own;
  if (SAME_CLASS.test(selector)) {
    const result = type.is === "instance" ? { ...type, super: false } : type;
    return returning(() => result);
  }
  if (type.is === "unknown") return byName(r, selector, () => true) ?? NOTHING;
  const inCategory = (def: Def) => def.outer!.owner !== 0 && r.self(def.outer!).is === "external";
  const item = type.is === "external" && ITEM.test(selector) ? type.args.at(-1) ?? NOTHING : undefined;
  if (item) return returning(() => item);
  return (selector.includes("_") ? byName(r, selector, inCategory) : undefined) ?? EXTERNAL;
}

export const operations = defineOperations("objc", {
  send: (r, [receiver]: [Value], selector: string) =>
    either(optionsOf(receiver).map((option) => send(r, selector, option))),
  /** The method that assigning to a property calls, when one is written out. */
  setter: (_, [method]: [Value]) =>
    method.is === "defs" && method.defs[0].kind === "method" && method.evidence !== "name" ? method : EXTERNAL,
  /** A message's result. One that reads a property gives what the property holds. */
  result(r, [method]: [Value]) {
    const held = r.typeOf(method);
    return held === method ? r.call(method, [], -1) : held;
  },
  item(r, [collection]: [Value]) {
    const whole = r.typeOf(collection);
    return whole.is === "external" ? whole.args.at(-1) ?? NOTHING : whole;
  },
});
