// What the rules for JavaScript ask alike of arguments, classes and files.

import { FileFlag, isCallable } from "../../base/model.ts";
import { Op } from "../../facts/expr.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import type { Argument, Call, Wiring } from "../framework.ts";
import { definitionId } from "../helpers.ts";

export const isTest = (unit: Unit): boolean => (unit.file.flags & FileFlag.Test) !== 0;

export function isFunction(value: Argument): boolean {
  return value.closureIn !== undefined || value.definitions.some(({ kind }) => isCallable(kind));
}

/** What runs when a value is called: what it names, or else the function that made it, as in `auth("admin")`. */
export function codeOf(value: Argument): readonly Def[] {
  const { definitions } = value;
  return (definitions.length > 0 ? definitions : value.call?.callees ?? []).filter(({ kind }) => kind !== "module");
}

/** A listener, or the definition that holds it when it is a closure. A test's closures are its own business. */
export function listenerOf(value: Argument, wiring: Wiring): readonly Def[] {
  const { closureIn, definitions } = value;
  return definitions.length > 0 || !closureIn || isTest(wiring.unit) ? definitions : [closureIn];
}

/** The key that a value gives: its text, or else the constant, class or getter that stands for it. */
export function keyOf(value: Argument): string | undefined {
  const { text, call } = value;
  if (text !== undefined || value.isParameter) return text;
  const [def] = call?.args.length === 0 && value.definitions.length === 0 ? call.callees : value.definitions;
  return def && (def.kind !== "field" || /^[A-Z]/.test(def.name)) ? definitionId(def) : undefined;
}

/** An option that may be given alone or in a map, as in `@Process("a")` and `@Process({ name: "a" })`. */
export function optionOf(given: Argument, name: string): Argument {
  return given.entries.length > 0 ? given.entry(name) : given;
}

/** The items of a list, or a map by itself. */
export function oneOrMany(given: Argument): readonly Argument[] {
  return given.entries.length > 0 ? [given] : given.items;
}

/** The specifier of the module that a file imports a name from. */
export function importedFrom(unit: Unit, name: string): string | undefined {
  for (let expr: number | undefined = unit.aliases.get(name)?.[0].expr; expr;) {
    const [op, first, second] = unit.operation(expr);
    if (op === Op.Module) return unit.text(first);
    expr = op === Op.Member ? first : op === Op.Custom ? unit.list(second)[0] : undefined;
  }
  return undefined;
}

/** The annotations of a definition itself whose names match. */
export function annotated(def: Def, name: RegExp, wiring: Wiring): Call[] {
  return wiring.annotations(def).filter((one) => one.annotates === "definition" && name.test(one.name));
}

/** Of some files, those that share the most folders with the one being wired. */
export function nearest(units: readonly Unit[], wiring: Wiring): Unit[] {
  const folders = wiring.unit.path.split("/").slice(0, -1);
  const shared = ({ path }: Unit) => [...folders, ""].findIndex((folder, at) => folder !== path.split("/")[at]);
  const most = Math.max(...units.map(shared));
  return units.filter((unit) => shared(unit) === most);
}
