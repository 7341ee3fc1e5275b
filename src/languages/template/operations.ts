// What a template's names, members, filters and includes mean, once the code that renders it can be seen.

import { FileFlag, Flag, isCallable, isType } from "../../base/model.ts";
import { Namespace } from "../../facts/expr.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import { pascalCase, words } from "../common/text.ts";
import { defineOperations } from "../operations.ts";
import { either, EXTERNAL, found, NOTHING, optionsOf, type Resolver, type Value } from "../rules.ts";
import { blockData, type Offered, offers, renderingsOf } from "./context.ts";
import { nearest, templatesNamed } from "./names.ts";

/** Filters that give what they are given, and those that give what it holds. */
const KEEPING = words("default sort dictsort dictsortreversed slice reverse list safe unique filter select reject");
const UNWRAPPING = words("async first last random");
const APART = FileFlag.Test | FileFlag.Example | FileFlag.Vendored;

function isRun(def: Def): boolean {
  return isCallable(def.kind) && !(def.flags & Flag.Property);
}

/** What a value gives when it is used. Template engines call a method that is named without arguments. */
function used(r: Resolver, value: Value): Value {
  return either(
    optionsOf(value).map((option) => {
      if (option.is === "function") return r.call(option);
      const held = r.typeOf(option);
      return held === option && option.is === "defs" && option.defs.some(isRun) ? r.call(option, [], -1) : held;
    }),
  );
}

function known(value: Value | undefined): Value | undefined {
  return value?.is === "unknown" ? undefined : value;
}

/** A member, which may be read through its getter. */
function property(r: Resolver, owner: Value, name: string, namespace: Namespace): Value | undefined {
  const own = r.member(owner, name, namespace);
  const hidden = own?.is === "defs" && own.defs.every((def) => def.kind === "field" && !(def.flags & Flag.Public));
  if (own?.is === "defs" && !hidden || namespace === Namespace.Call) return own;
  // Blade's code is plain PHP, which calls no getter.
  if (r.unit.file.language === "blade") return own;
  const getters = ["get", "is", "has"].values().map((verb) => r.member(owner, verb + pascalCase(name), Namespace.Call));
  // Only the engines of Java and PHP do this, and in those languages a field and a method are different things.
  const getter = getters.find((value) => value?.is === "defs" && r.rulesOf(value.defs[0]).separateCallables);
  return getter?.is === "defs" ? { ...getter, evidence: "framework" } : own;
}

/** What the code that renders a template passes it under a name. */
export function passed(r: Resolver, template: Unit, name: string): Value | undefined {
  return r.memo(template, `passed ${name}`, () => {
    const values = renderingsOf(r.project, template).flatMap(({ unit, sources }) =>
      sources.values().map((source) => inSource(r, r.evaluate(unit, source), name)).find(Boolean) ?? []
    );
    return known(either(values));
  });
}

function inSource(r: Resolver, source: Value, name: string): Value | undefined {
  const owner = r.typeOf(source);
  if (owner.is !== "record") return known(r.member(owner, name, Namespace.Any));
  const value = owner.member(name);
  return value && known("template" in owner ? value : underAlias(r, value));
}

/** A variable that is passed under a key is not what the template names, though a function is what it calls. */
function underAlias(r: Resolver, value: Value): Value {
  const isFunction = value.is === "defs" && value.defs.every(({ kind }) => kind === "fn");
  return isFunction ? { ...value, evidence: "framework" } : used(r, value);
}

/** What is offered under a name. Of several, the nearest; of several as near, none. */
function offered(r: Resolver, from: Unit, kind: Offered, name: string): Value | undefined {
  const all = offers(r.project, kind, name).filter(({ unit }) => !(unit.file.flags & APART & ~from.file.flags));
  const best = nearest(all, ({ unit }) => unit.path, from.path);
  if (new Set(best.map(({ unit }) => unit)).size !== 1) return undefined;
  const value = r.evaluate(best[0].unit, best[0].expr);
  if (kind === "global") return underAlias(r, value);
  return value.is === "defs" ? { is: "defs", defs: value.defs, evidence: "framework" } : value;
}

/** By convention a variable is named after its type. That is only a guess, and its edge says so. */
export function byConvention(r: Resolver, variable: string, name: string, namespace: Namespace): Value | undefined {
  const types = r.project.named(pascalCase(variable), 8).filter(({ kind, unit, flags }) =>
    isType(kind) && !(unit.file.flags & APART) && !(flags & Flag.Local)
  );
  const members = types.flatMap((type) => {
    const member = property(r, { is: "instance", type, args: [] }, name, namespace);
    return member?.is === "defs" ? member : [];
  });
  return members.length === 1 ? { ...members[0], evidence: "name" } : undefined;
}

/** A template's context as a record. Unlike those of a map, its members are what their names say. */
function contextOf(r: Resolver, template: Unit): Value & { template: Unit } {
  return { is: "record", template, member: (name) => passed(r, template, name) };
}

export const operations = defineOperations("template", {
  /** All that a template is passed, as one value. */
  context: (r, _: [], module: Def) => contextOf(r, module.unit),
  variables(r, _: [], module: Def) {
    return { is: "record", member: (name) => name.startsWith("@") ? passed(r, module.unit, name) : undefined };
  },
  /** The data of a block: its file's own, or else what those that run it give. */
  blockData(r, _: [], module: Def, block: string) {
    if (renderingsOf(r.project, module.unit).some(({ sources }) => sources.length > 0)) {
      return contextOf(r, module.unit);
    }
    if (offers(r.project, "block", block).length > 1) return NOTHING;
    return either(blockData(r.project, block).map(({ unit, expr }) => used(r, r.evaluate(unit, expr))));
  },
  name(r, _: [], module: Def, name: string, namespace: number) {
    const { unit } = module;
    const value = found(r.project.children(module, name).filter(isRun), "scope") ?? passed(r, unit, name) ??
      offered(r, unit, "global", name) ??
      (namespace === Namespace.Call ? offered(r, unit, "function", name) : undefined);
    return value ?? NOTHING;
  },
  used: (r, [value]: [Value]) => used(r, value),
  /** `plain` is the member as the host language finds it, and `variable` the name that its owner goes by. */
  member(r, [owner, plain]: [Value, Value], name: string, namespace: number, variable: string) {
    const holder = used(r, owner);
    if (holder.is === "unknown") return variable && byConvention(r, variable, name, namespace) || NOTHING;
    if (optionsOf(holder).some(({ is }) => is === "record")) {
      return either(optionsOf(holder).map((option) => inSource(r, option, name) ?? NOTHING));
    }
    const value = either(optionsOf(holder).map((option) => property(r, option, name, namespace) ?? NOTHING));
    if (value.is === "unknown") return plain;
    return value.is === "defs" && owner.is === "defs" && owner.evidence === "name"
      ? { ...value, evidence: "name" }
      : value;
  },
  /** Of what a name without arguments means, the part that is run or the part that is read. */
  only(_, [value]: [Value], run: boolean) {
    const options = optionsOf(value).filter((option) => option.is === "defs" && option.defs.some(isRun) === run);
    return options.length > 0 ? either(options) : run || value.is !== "unknown" ? EXTERNAL : NOTHING;
  },
  offered: (r, _: [], module: Def, kind: string, name: string) =>
    offered(r, module.unit, kind as Offered, name) ?? EXTERNAL,
  filtered(r, [input, filter]: [Value, Value], name: string) {
    if (filter.is === "defs") return r.call(filter, [], -1);
    const value = used(r, input);
    if (KEEPING.has(name)) return value;
    return UNWRAPPING.has(name) && (value.is === "external" && value.args[0]) || NOTHING;
  },
  file(r, _: [], module: Def, name: string) {
    const units = templatesNamed(r.project, module.unit, name);
    return found(units.map((unit) => unit.module), "framework") ?? EXTERNAL;
  },
  /** A template as a namespace of its macros. */
  macros(r, _: [], module: Def, name: string) {
    const units = name ? templatesNamed(r.project, module.unit, name) : [module.unit];
    return units.length > 0 ? { is: "module", units } : EXTERNAL;
  },
  /** A member that counts only when it is the repository's, so that it is never matched by its name alone. */
  certain(r, [owner]: [Value], name: string) {
    const member = r.member(r.instance(r.typeOf(owner)), name, Namespace.Any);
    return member?.is === "defs" ? member : EXTERNAL;
  },
});
