// Finding the classes that Python's frameworks connect by name, where no import leads to them.

import { hashText } from "../../base/hash.ts";
import { FileFlag } from "../../base/model.ts";
import { Namespace } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import type { Def } from "../../facts/unit.ts";
import { either, found, NOTHING, optionsOf, type Resolver, type Value } from "../../languages/rules.ts";
import type { Argument, Wiring } from "../framework.ts";
import { instanceTypes } from "../helpers.ts";
import { textOf } from "../signatures.ts";

/** A name that more classes than this have is not followed. */
const MOST_NAMESAKES = 24;

/** Files the current file under a key, by which `classesUnder` finds it. */
export function fileUnder(x: Extractor, key: string): void {
  const hash = hashText(`python ${key}`);
  if (!x.keys.includes(hash)) x.keys.push(hash);
}

/** The top-level classes of the files that are filed under a key. A test's own serve that file alone. */
export function classesUnder(r: Resolver, key: string): Def[] {
  return r.project.unitsWithKey(hashText(`python ${key}`))
    .filter((unit) => unit === r.unit || !(unit.file.flags & FileFlag.Test))
    .flatMap(({ module }) => r.project.allChildren(module)).filter(({ kind }) => kind === "cls");
}

/** For an assignment of a call in a class's body: the class's name, the callee as written, and its named arguments. */
export function fieldCall(
  x: Extractor,
  assignment: Node,
): { holder: string; callee: string; option(name: string): string } | undefined {
  const { tree } = x;
  // The language has already opened the field's own scope.
  const def = x.scope.def.kind === "field" ? x.scope.def.parent! : x.scope.def;
  const call = def.kind === "cls" ? tree.child(assignment, "right") : 0;
  if (tree.type(call) !== "call") return undefined;
  const option = (name: string) => {
    const given = tree.children(tree.child(call, "arguments")).find((one) =>
      tree.text(tree.child(one, "name")) === name
    );
    return tree.text(tree.child(given ?? 0, "value"));
  };
  return { holder: def.name, callee: tree.text(tree.child(call, "function")), option };
}

/** The fields of classes, each with what it is given. No signature has changed that into what it reads as. */
export function fieldsOf(r: Resolver, types: readonly Def[]): { field: Def; value: Value }[] {
  return types.flatMap((type) => r.project.allChildren(type)).filter(({ kind }) => kind === "field")
    .flatMap((field) => optionsOf(r.evaluate(field.unit, field.type)).map((value) => ({ field, value })));
}

export function instanceOf(type: Def): Value {
  return { is: "instance", type, args: [] };
}

/** The names of a class's ancestors in libraries. */
export function baseNames(r: Resolver, type: Def): string[] {
  const types = new Set([type]);
  const names: string[] = [];
  for (const one of types) {
    for (const base of r.bases({ is: "instance", type: one, args: [] })) {
      if (base.is === "external") names.push(base.name);
      for (const ours of instanceTypes(base)) types.add(ours);
    }
  }
  return names;
}

/** What an attribute of a class or of its instances holds. A path such as `Meta.model` is followed. */
export function attribute(r: Resolver, owner: Value | undefined, path: string): Value {
  return path.split(".").reduce(
    (value, name) => r.typeOf(r.member(value, name, Namespace.Value) ?? NOTHING),
    owner ?? NOTHING,
  );
}

/** What a class or an ancestor writes as the value of an attribute. Some `variables` rule must name one that is no text. */
export function classValue(type: Def, name: string, wiring: Wiring): Argument | undefined {
  return wiring.members(type, name).flatMap((def) => wiring.values(def))[0];
}

/** An instance of the class that `"Name"` or `"app.Name"` means in the file of `from`. */
export function classNamed(r: Resolver, from: Def, text: string): Value {
  const [name, app] = text.split(".").reverse();
  const all = r.project.named(name, MOST_NAMESAKES).filter(({ kind, outer, unit }) =>
    kind === "cls" && outer!.index === 0 && (unit === from.unit || !(unit.file.flags & FileFlag.Test))
  );
  const folder = from.unit.path.replace(/(?:models\/)?[^/]*$/, "");
  const preferences = [
    (def: Def) => app !== undefined && `/${def.unit.path}`.includes(`/${app}/`),
    (def: Def) => app === undefined && def.unit === from.unit,
    (def: Def) => /\bmodels\b/.test(def.unit.path),
    (def: Def) => def.unit.path.startsWith(folder),
  ];
  const best = preferences.reduce((left, prefers) => left.some(prefers) ? left.filter(prefers) : left, all);
  return best.length === 1 ? instanceOf(best[0]) : NOTHING;
}

/** An instance of the class that an argument of a field gives, by itself or by its name. */
export function classGiven(r: Resolver, field: Def, given: Value): Value {
  const text = textOf(given);
  return text === undefined ? r.instance(given) : classNamed(r, field, text);
}

/** Whether a value is an instance of a class, or of one that derives from it. A library's is known by name. */
export function isA(r: Resolver, value: Value, type: Value): boolean {
  if (type.is === "external") return value.is === "external" && value.name === type.name;
  const types = new Set(instanceTypes(value));
  for (const one of types) {
    if (type.is === "instance" && one === type.type) return true;
    for (const base of r.bases({ is: "instance", type: one, args: [] }).flatMap(instanceTypes)) types.add(base);
  }
  return false;
}

/** An instance of the class that a file has filed under `key` and that has one of some bases. */
export function classWithBase(r: Resolver, key: string, bases: RegExp): Value {
  const types = classesUnder(r, key).filter((type) => baseNames(r, type).some((name) => bases.test(name)));
  return either(types.map(instanceOf));
}

/** Definitions that a framework's convention leads to. */
export function byConvention(defs: readonly Def[]): Value | undefined {
  return found(defs, "framework");
}
