// The operations that Java, Kotlin, Scala and C# share.

import { Flag, isType } from "../../base/model.ts";
import { AliasFlag } from "../../facts/builders.ts";
import { Namespace } from "../../facts/expr.ts";
import { substitute, unify } from "../generics.ts";
import { defineOperations } from "../operations.ts";
import { either, EXTERNAL, type External, external, NOTHING, optionsOf, type Resolver, type Value } from "../rules.ts";
import type { Def } from "../../facts/unit.ts";
import { promoted, typeNameOf } from "./builtins.ts";
import { constructorsOf, held, taking } from "./members.ts";

/** What a library's method passes to a closure: its receiver's items, or a map's keys and values. */
function passedByLibrary({ name, of }: External, parameter: number, arity: number): Value {
  const items = of?.args ?? [];
  if (items.length === 2) {
    if (arity === 2 || /^(?:compute|GetOrAdd|getOrPut)/.test(name)) return items[parameter] ?? NOTHING;
    return external("Entry", items);
  }
  const last = /Indexed$|^fold|^Aggregate$/.test(name);
  const gets = last ? parameter === arity - 1 : parameter === 0 || /^(?:sort|Sort|max|min|reduce)/.test(name);
  return gets ? items[0] ?? NOTHING : NOTHING;
}

/** What a callee passes to a closure, with the type parameters that the earlier arguments fix. */
function passed(
  r: Resolver,
  [callee, declared, ...earlier]: [Value, Value, ...Value[]],
  parameter: number,
  arity: number,
): Value {
  if (callee.is === "external") return passedByLibrary(callee, parameter, arity);
  if (callee.is !== "defs") return declared;
  const [type] = callee.defs;
  if (type.kind === "iface") {
    // `Listener { event -> … }` implements the interface's one method.
    const method = r.project.allChildren(type).find(({ flags }) => flags & Flag.Declaration);
    return method?.parameters[parameter] ? r.evaluate(type.unit, method.parameters[parameter].type) : NOTHING;
  }
  const types = new Map<string, Value>();
  for (const def of callee.defs.filter(({ generics }) => generics.length > 0).slice(0, 4)) {
    if (!isType(def.kind) && def.bases.length > 0) {
      unify(r.evaluate(def.unit, def.bases[0]), callee.receiver, types, true);
    }
    def.parameters.slice(0, earlier.length).forEach(({ type }, i) =>
      unify(r.evaluate(def.unit, type), held(r, earlier[i]), types, true)
    );
  }
  return substitute(declared, types);
}

/** The result of a call whose type arguments are written out. */
function specialised(r: Resolver, [result, callee, ...types]: [Value, Value, ...Value[]]): Value {
  if (callee.is === "defs") {
    if (isType(callee.defs[0].kind)) return r.instance(result, types);
    const { generics = [] } = callee.defs.find((def) => def.generics.length === types.length) ?? {};
    const given = new Map(generics.map((name, i) => [name, types[i]]));
    return either(optionsOf(result).map((each) => substitute(each, given)));
  }
  const name = callee.is === "external" || callee.is === "package" ? callee.name.replace(/^.*\./, "") : "";
  if (/^(?:Get|Create|Resolve|Deserialize|For$|Of$|mock|spyk$|inject$|get$|asInstanceOf$|decodeFrom)/.test(name)) {
    return name.endsWith("s") ? external("", types) : types[0];
  }
  return result.is === "external" || result.is === "unknown" ? external(typeNameOf(result), types) : result;
}

/** The constructors of a type itself, as `this(…)` and `super(…)` call them. */
function constructors(r: Resolver, self: Value): Value {
  const type = self.is === "instance" && self.super ? r.bases(self)[0] : self;
  if (type?.is !== "instance") return EXTERNAL;
  const own = constructorsOf(r, type.type);
  return own.length > 0 ? { is: "defs", defs: own, evidence: "type", exact: true } : EXTERNAL;
}

function definedIn(r: Resolver, owner: Value, name: string): Value | undefined {
  const member = r.member(owner, name, Namespace.Any);
  return member?.is === "defs" ? member : undefined;
}

/** What a package or a type has under a name. */
function heldByScope(r: Resolver, scope: Def, name: string): Value | undefined {
  if (isType(scope.kind)) return definedIn(r, r.self(scope), name);
  if (scope.index === 0) return r.member({ is: "package", name: "" }, name, Namespace.Any);
  if (scope.kind !== "package") return undefined;
  return r.member(
    { is: "package", name: scope.space ? `${scope.space}.${scope.name}` : scope.name },
    name,
    Namespace.Any,
  );
}

function startOfPath(r: Resolver, from: Def, name: string): Value | undefined {
  for (let scope: Def | undefined = from; scope; scope = scope.outer) {
    const [alias] = r.project.aliases(scope, name, AliasFlag.Inside);
    const known = heldByScope(r, scope, name) ?? (alias ? r.evaluate(scope.unit, alias) : NOTHING);
    if (known.is !== "unknown") return known;
  }
  return undefined;
}

/** What a dotted path means in a scope. One that leaves the repository gives a package that holds nothing. */
function pathValue(r: Resolver, scope: Def, [first, ...rest]: readonly string[], opened: readonly Value[]): Value {
  const root: Value = { is: "package", name: first === "_root_" || first === "global" ? "" : first };
  return rest.reduce<Value>(
    (owner, name) =>
      r.member(owner, name, Namespace.Any) ??
        (owner.is === "package"
          ? { is: "package", name: owner.name ? `${owner.name}.${name}` : name }
          : external(name)),
    startOfPath(r, scope, first) ?? opened.values().map((each) => definedIn(r, each, first)).find(Boolean) ?? root,
  );
}

export const operations = defineOperations("managed", {
  /** The first meaning of a name that is a definition, or else the last. */
  defined: (_, meanings: readonly Value[]) =>
    meanings.find((value) => optionsOf(value)[0].is === "defs") ?? meanings.at(-1)!,
  /** The most informative of several values that are not null. */
  known(r, options: Value[]) {
    const values = options.map((value) => held(r, value)).filter((value) => typeNameOf(value) !== "null");
    const ours = values.filter((value) => value.is === "instance");
    return ours.length > 0 ? either(ours) : values.find(typeNameOf) ?? values[0] ?? NOTHING;
  },
  arithmetic(r, sides: [Value, Value]) {
    const [left, right] = sides.map((value) => held(r, value));
    const name = promoted(left, right);
    if (name) return external(name);
    return left.is === "instance" || (left.is === "external" && left.args.length > 0) ? left : EXTERNAL;
  },
  /** The result of a type's own indexing method, or else a container's item. */
  indexed: (r, [method, item]: [Value, Value]) => method.is === "defs" ? r.call(method, [], -1) : item,
  taking: (r, [owner]: [Value], name: string, count: number) => taking(r, owner, name, count),
  path: (r, opened: Value[], scope: Def, path: readonly string[]) => pathValue(r, scope, path, opened),
  passed,
  specialised,
  constructors: (r, [self]: [Value]) => constructors(r, self),
});
