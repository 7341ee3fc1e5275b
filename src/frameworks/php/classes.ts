// The classes and the methods that PHP's strings and arrays name.

import { isCallable, isType } from "../../base/model.ts";
import { Namespace } from "../../facts/expr.ts";
import type { Def } from "../../facts/unit.ts";
import { optionsOf, type Resolver } from "../../languages/rules.ts";
import { type Argument, HOLE, type Wiring } from "../framework.ts";

const MOST_NAMESAKES = 64;

/** The class of a name with backslashes. One that is only the end of a full name takes the shortest that has it. */
export function classNamed(written: string, { project }: Resolver): Def | undefined {
  const parts = written.split("\\").filter(Boolean);
  const name = parts.pop() ?? "";
  const space = parts.join(".");
  const exact = project.inPackage(space, name).find(({ kind }) => isType(kind));
  return exact ?? project.named(name, MOST_NAMESAKES)
    .filter((def) => isType(def.kind) && (space === "" || `.${def.space}`.endsWith(`.${space}`)))
    .sort((a, b) => a.space.length - b.space.length)[0];
}

/** The class that a definition is, or is in. */
export function classAround(def: Def | undefined): Def | undefined {
  return !def || isType(def.kind) ? def : classAround(def.outer);
}

/** The classes that a value names, as `A::class`, as an instance or in a string. */
export function classesIn(given: Argument, { resolver }: Wiring): readonly Def[] {
  const { types } = given;
  const name = types.length === 0 && given.exactText;
  return name ? [classNamed(name, resolver) ?? []].flat() : types;
}

/** A class's methods of the first of these names that it has. */
export function methodsOf(type: Def, names: readonly string[], { resolver }: Wiring): Def[] {
  for (const name of names) {
    const value = resolver.member({ is: "instance", type, args: [] }, name, Namespace.Call);
    const defs = value ? optionsOf(value).flatMap((option) => option.is === "defs" ? option.defs : []) : [];
    if (defs.some(({ kind }) => isCallable(kind))) return defs;
  }
  return [];
}

/** What a class's field is given, or what its method returns. */
export function settingOf(type: Def, name: string, wiring: Wiring): readonly Argument[] {
  return wiring.members(type, name).flatMap((def) => wiring.values(def));
}

/** The class and the method of `[A::class, "m"]`, `"A@m"` or `"A::m"`; or only the class. */
export function callableParts(given: Argument, wiring: Wiring, namespace = ""): [readonly Def[], string | undefined] {
  const [owner, method] = given.items;
  if (method) {
    const own = owner.written === "__CLASS__" && classAround(owner.site?.from);
    return [own ? [own] : classesIn(owner, wiring), method.text ?? HOLE];
  }
  if (given.exactText === undefined) return [given.types, undefined];
  const [name, member] = given.exactText.split(/@|::/);
  const type = classNamed(name.startsWith("\\") ? name : `${namespace}\\${name}`, wiring.resolver);
  return [type ? [type] : [], member];
}

/** The methods that a callable names. Of a class alone, they are those of the first of `usual` that it has. */
export function callableOf(given: Argument, usual: readonly string[], wiring: Wiring): Def[] {
  const [types, method] = callableParts(given, wiring);
  return types.flatMap((type) => methodsOf(type, method ? [method] : usual, wiring));
}
