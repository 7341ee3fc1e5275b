// Finishes the custom expressions of values.ts, once other files can be seen.

import { Flag, isType } from "../../base/model.ts";
import { AliasFlag } from "../../facts/draft.ts";
import { Namespace } from "../../facts/expr.ts";
import { either, EXTERNAL, type External, external, NOTHING, optionsOf, type Resolver, type Value } from "../rules.ts";
import type { Def } from "../../facts/unit.ts";
import { promoted, typeNameOf } from "./builtins.ts";
import { constructorsOf, held, taking } from "./members.ts";

/** A value with its type parameters replaced. */
function withTypes(value: Value, types: ReadonlyMap<string, Value>, depth = 0): Value {
  if (value.is === "parameter") return types.get(value.name) ?? value;
  if ((value.is !== "instance" && value.is !== "external") || depth > 3) return value;
  return { ...value, args: value.args.map((arg) => withTypes(arg, types, depth + 1)) };
}

/** Notes what the type parameters in `pattern` stand for in `actual`. */
function learn(pattern: Value, actual: Value | undefined, types: Map<string, Value>): void {
  if (!actual || actual.is === "unknown") return;
  if (pattern.is === "parameter") types.set(pattern.name, types.get(pattern.name) ?? actual);
  else if ("args" in pattern && "args" in actual) pattern.args.forEach((arg, i) => learn(arg, actual.args[i], types));
}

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
  [callee, declared, ...earlier]: readonly Value[],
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
    if (!isType(def.kind) && def.bases.length > 0) learn(r.evaluate(def.unit, def.bases[0]), callee.receiver, types);
    def.parameters.slice(0, earlier.length).forEach(({ type }, i) =>
      learn(r.evaluate(def.unit, type), held(r, earlier[i]), types)
    );
  }
  return withTypes(declared, types);
}

/** The result of a call whose type arguments are written out. */
function specialised(r: Resolver, [result, callee, ...types]: readonly Value[]): Value {
  if (callee.is === "defs") {
    if (isType(callee.defs[0].kind)) return r.instance(result, types);
    const { generics = [] } = callee.defs.find((def) => def.generics.length === types.length) ?? {};
    const given = new Map(generics.map((name, i) => [name, types[i]]));
    return either(optionsOf(result).map((each) => withTypes(each, given)));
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
function pathValue(r: Resolver, scope: Def, path: string, opened: readonly Value[]): Value {
  const [first, ...rest] = path.split(".");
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

/** The values of the custom expressions in values.ts. */
export function custom(r: Resolver, scope: Def, text: string, operands: readonly Value[]): Value {
  const [operation, ...details] = text.split(" ");
  switch (operation) {
    case "defined":
      return operands.find((value) => optionsOf(value)[0].is === "defs") ?? operands.at(-1)!;
    case "known": {
      const values = operands.map((value) => held(r, value)).filter((value) => typeNameOf(value) !== "null");
      const ours = values.filter((value) => value.is === "instance");
      return ours.length > 0 ? either(ours) : values.find(typeNameOf) ?? values[0] ?? NOTHING;
    }
    case "arithmetic": {
      const [left, right] = operands.map((value) => held(r, value));
      const name = promoted(left, right);
      if (name) return external(name);
      return left.is === "instance" || (left.is === "external" && left.args.length > 0) ? left : EXTERNAL;
    }
    case "indexed":
      return operands[0].is === "defs" ? r.call(operands[0], [], -1) : operands[1];
    case "taking":
      return taking(r, operands[0], details[1], Number(details[0]));
    case "path":
      return pathValue(r, scope, details[0], operands);
    case "passed":
      return passed(r, operands, Number(details[0]), Number(details[1]));
    case "specialised":
      return specialised(r, operands);
    case "constructors":
      return constructors(r, operands[0]);
    default:
      return NOTHING;
  }
}
