// Go's operations: imported files, indexing, instantiation and the keys of composite literals.

import { Namespace } from "../../facts/expr.ts";
import { defineOperations } from "../operations.ts";
import { EXTERNAL, NOTHING, type Resolver, type Value } from "../rules.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import { isTestFile, packageOf, unitsIn } from "./packages.ts";

/** The files that an import of a folder compiles. */
export function importable(r: Resolver, folder: string): Unit[] {
  return unitsIn(r.project, folder).filter((unit) => !isTestFile(unit) && packageOf(r, unit) !== "main");
}

/** What a key in a composite literal means: a field, or else a constant. */
function keyOf(r: Resolver, scope: Def, literal: Value, name: string): Value {
  const isKeyed = literal.is === "instance"
    ? literal.type.bases.length > 0
    : literal.is === "external" && literal.name === "map";
  return isKeyed ? r.lookup(scope, name, Namespace.Value) : r.member(literal, name, Namespace.Value) ?? EXTERNAL;
}

export const operations = defineOperations("go", {
  /** The files of an imported package. */
  files(r, [imported]: [Value]) {
    const value = r.typeOf(imported);
    return value.is === "module" ? { is: "module", units: importable(r, value.folder!) } : EXTERNAL;
  },
  /** `whole[…]`, which is `part` unless it instantiates something generic. */
  part(r, [whole, part]: [Value, Value]) {
    const value = r.typeOf(whole);
    if (value.is === "external" && value.args.length === 0) return EXTERNAL;
    return value.is === "defs" && value.defs[0].generics.length > 0 ? value : part;
  },
  /** The result of a call whose type arguments are written out. */
  instantiated(r, [result, ...types]: [Value, ...Value[]]) {
    const value = r.typeOf(result);
    if (value.is === "parameter") return types[0] ?? NOTHING;
    return value.is === "instance" && value.args.length === types.length ? { ...value, args: types } : value;
  },
  key: (r, [literal]: [Value], module: Def, name: string) => keyOf(r, module, r.typeOf(literal), name),
});
