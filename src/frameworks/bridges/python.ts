// Python's side of an extension module, whichever language that is written in.

import { isCompound } from "../../base/identifiers.ts";
import { Op } from "../../facts/expr.ts";
import type { Def } from "../../facts/unit.ts";
import { isExtension, isInExtension } from "../../languages/python/extensions.ts";
import { languageById } from "../../languages/registry.ts";
import { isOpaque, optionsOf, type Resolver, type Value } from "../../languages/rules.ts";
import type { Wiring } from "../framework.ts";

/** Stands for any class in a key. */
const ANY = "*";

function keyOf(holder: string, name: string): string {
  return `python ${holder}.${name}`;
}

/** Exports a member of a class or, with no `holder`, of the module. */
export function exportToPython(wiring: Wiring, holder: string, name: string, defs: readonly Def[]): void {
  wiring.exports(keyOf(holder, name), defs);
  if (holder !== "" && isCompound(name)) wiring.exports(keyOf(ANY, name), defs);
}

/** The keys under which an extension may have what a value names: directly, or through its stub file. */
function keysOf({ project }: Resolver, value: Value): string[] {
  if (value.is === "external" && value.of) {
    if (isInExtension(project, value) && !/^[A-Z]/.test(value.of.name)) return [keyOf("", value.name)];
    return /^[A-Z]/.test(value.of.name) ? [keyOf(value.of.name, value.name)] : [];
  }
  const stubs = value.is === "defs" ? value.defs.filter(({ unit }) => unit.path.endsWith(".pyi")) : [];
  return stubs.filter(({ unit }) => isExtension(project, unit.path.split("/").slice(-2).join(".")))
    .map(({ holder, name }) => keyOf(holder, name));
}

/** Joins a Python file's uses to what extension modules export. */
export function importFromExtensions(wiring: Wiring): void {
  const { unit, resolver } = wiring;
  if (languageById(unit.file.language)?.family !== "python") return;
  for (const use of wiring.references()) {
    const value = resolver.evaluate(unit, use.subject);
    const keys = new Set(optionsOf(value).flatMap((option) => keysOf(resolver, option)));
    for (const key of keys) wiring.imports(key, use);
    const [op, , name] = unit.operation(use.subject);
    if (keys.size === 0 && op === Op.Member && isOpaque(value) && isCompound(unit.text(name))) {
      wiring.imports(keyOf(ANY, unit.text(name)), use, true);
    }
  }
}
