// How Go finds names: in the files of a package, in imported packages, and through embedded fields.

import { Flag } from "../../base/model.ts";
import { dirname } from "../../base/path.ts";
import { words } from "../common/text.ts";
import { AliasFlag } from "../../facts/builders.ts";
import type { Namespace } from "../../facts/expr.ts";
import { found, type Instance, type Resolver, type Rules, type Value } from "../rules.ts";
import type { Unit } from "../../facts/unit.ts";
import { embeddedIn, implied } from "./interfaces.ts";
import { importable } from "./operations.ts";
import { definedIn, folderOf, IMPORTED, isTestFile, PACKAGE, packageOf, UNDERLYING } from "./packages.ts";

const BUILT_IN = words(
  "any append bool byte cap close copy delete error float32 float64 int int8 int16 int32 int64 len make new panic",
  "recover rune string uint uint8 uint16 uint32 uint64 uintptr",
);

/** An import whose package is not named as its path suggests. */
function importNamed(r: Resolver, unit: Unit, name: string): Value | undefined {
  const imports = r.memo(unit, PACKAGE, () =>
    new Map(
      r.project.aliases(unit.module, IMPORTED, AliasFlag.Inside).flatMap((expr) => {
        const value = r.evaluate(unit, expr);
        const first = value.is === "module" && importable(r, value.folder!)[0];
        return first ? [[packageOf(r, first), value]] : [];
      }),
    ));
  return imports?.get(name);
}

function inOwnPackage(r: Resolver, unit: Unit, name: string): Value | undefined {
  const defs = definedIn(r.project, dirname(unit.path), name).filter((def) =>
    (isTestFile(unit) || !isTestFile(def.unit)) && packageOf(r, def.unit) === packageOf(r, unit)
  );
  return found(defs, "scope") ?? (BUILT_IN.has(name) ? undefined : importNamed(r, unit, name));
}

function inImportedPackage(r: Resolver, folder: string, name: string): Value | undefined {
  const seesTests = dirname(r.unit.path) === folder;
  const defs = definedIn(r.project, folder, name).filter((def) =>
    (seesTests || !isTestFile(def.unit)) && !/^main$|_test$/.test(packageOf(r, def.unit))
  );
  return found(defs, "import");
}

/** A member of an embedded field, or a field of the type that this one is declared as. */
function promoted(r: Resolver, owner: Instance, name: string, namespace: Namespace): Value | undefined {
  const { type } = owner;
  const inner = [
    ...embeddedIn(r.project, type).map((field) =>
      r.typeOf({ is: "defs", defs: [field], evidence: "type", receiver: owner, holder: owner })
    ),
    ...r.project.aliases(type, UNDERLYING, AliasFlag.Exported).map((expr) => r.evaluate(type.unit, expr)),
  ];
  // The shallowest member wins. The memo ends a cycle of types that embed each other.
  const members = r.memo(
    owner.args.length > 0 ? owner : type,
    `^${name}`,
    () => inner.map((value) => ({ value, member: r.member(value, name, namespace) })).filter(({ member }) => member),
  );
  const direct = members?.find(({ value, member }) => member?.is === "defs" && member.receiver === value);
  const library = inner.find((value) => value.is === "external");
  return (direct ?? members?.[0])?.member ?? (library && { is: "external", name, args: [], of: library });
}

/** A method that the usual lookup passes over: its type is defined once for each platform, or has a very common name. */
function methodInFolder({ project }: Resolver, owner: Instance, name: string): Value | undefined {
  const { type } = owner;
  if (type.parent !== 0) return undefined;
  const byFolder = project.cached(
    `go method ${type.name} ${name}`,
    () => Map.groupBy(project.held(type.name, name).filter((def) => def.owner !== 0), ({ unit }) => dirname(unit.path)),
  );
  const defs = byFolder.get(dirname(type.unit.path));
  return defs && { is: "defs", defs, evidence: "type", receiver: owner, holder: owner };
}

/** Go's rules for the resolver. */
export const rules: Rules = {
  outOfLineMembers: true,
  strictArity: true,
  staticModules: true,
  commonMembers: words(
    "Error String Close Read Write Lock Unlock RLock RUnlock Add Done Wait Len Name Bytes Reset Load Store",
  ),
  library: { Load: "first" },
  implied,

  module({ project }, scope, path) {
    const from = dirname(scope.unit.path);
    const folder = project.cached(`go import ${from} ${path}`, () => folderOf(project, from, path));
    // Its members are found by name, which is cheaper than asking each file.
    return folder === undefined ? undefined : { is: "module", units: [], folder };
  },

  global: (r, { unit }, name) => r.memo(unit, `.${name}`, () => inOwnPackage(r, unit, name)),

  missingMember(r, owner, name, namespace) {
    if (owner.is === "module") return owner.folder === undefined ? undefined : inImportedPackage(r, owner.folder, name);
    if (owner.is === "instance") return methodInFolder(r, owner, name) ?? promoted(r, owner, name, namespace);
    if (owner.is !== "external" || !owner.name.startsWith("struct ")) return undefined;
    return owner.args[owner.name.split(" ").indexOf(name, 1) - 1];
  },

  visible: (from, def) => (def.flags & Flag.Public) !== 0 || dirname(from.path) === dirname(def.unit.path),
};
