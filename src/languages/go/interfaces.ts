// A Go type implements every interface whose methods it has, without saying so.

import { append } from "../../base/collections.ts";
import { Flag, isType, type Role } from "../../base/model.ts";
import { dirname } from "../../base/path.ts";
import { AliasFlag } from "../../facts/builders.ts";
import type { Project, Resolver, Value } from "../rules.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import { definedIn, IMPORTED, isTestFile, unitsIn } from "./packages.ts";
import { CAPS } from "../../facts/caps.ts";

interface Folder {
  /** Methods, by the name of their type. */
  methods: Map<string, Def[]>;
  /** Structs, by the name of a type that they embed. */
  embedders: Map<string, Def[]>;
  /** Interfaces that only embed others. */
  compounds: Def[];
}

function folderAround(project: Project, def: Def): Folder {
  const path = dirname(def.unit.path);
  return project.cached(`go types ${path}`, () => {
    const folder: Folder = { methods: new Map(), embedders: new Map(), compounds: [] };
    for (const def of unitsIn(project, path).flatMap((unit) => project.allChildren(unit.module))) {
      if (def.kind === "method") append(folder.methods, def.holder, def);
      else if (def.kind === "struct") {
        for (const { name } of embeddedIn(project, def)) append(folder.embedders, name, def);
      } else if (def.kind === "iface" && def.bases.length > 0 && project.allChildren(def).length === 0) {
        folder.compounds.push(def);
      }
    }
    return folder;
  });
}

/** The embedded fields of a struct. */
export function embeddedIn(project: Project, type: Def): readonly Def[] {
  return type.kind === "struct" ? project.allChildren(type).filter((field) => field.flags & Flag.Implicit) : [];
}

/** The methods of a type by name, with those that embedding promotes. */
function methodSet(r: Resolver, type: Def): ReadonlyMap<string, Def> {
  return r.memo(type, "methods", () => {
    const methods = new Map<string, Def>();
    const types = new Set([type]);
    for (const each of types) {
      const isInterface = each.kind === "iface";
      const own = isInterface ? r.project.allChildren(each) : folderAround(r.project, each).methods.get(each.name);
      for (const method of own ?? []) if (!methods.has(method.name)) methods.set(method.name, method);
      const embedded = isInterface
        ? r.bases({ is: "instance", type: each, args: [] })
        : embeddedIn(r.project, each).map((field) => r.evaluate(each.unit, field.type));
      for (const inner of embedded) {
        if (inner.is === "instance" && types.size < CAPS.ancestors) types.add(inner.type);
      }
    }
    return methods;
  }) ?? new Map();
}

/** Whether two types are the same, as far as is known. */
function agree(a: Value, b: Value): boolean {
  const isOpen = (value: Value) => value.is === "unknown" || value.is === "parameter" || value.is === "union";
  if (isOpen(a) || isOpen(b)) return true;
  if (a.is === "instance" && b.is === "instance") return a.type === b.type;
  if (a.is !== "external" || b.is !== "external") return a.is === b.is;
  return a.name === b.name && a.args.length === b.args.length && a.args.every((arg, i) => agree(arg, b.args[i]));
}

function canStandFor(r: Resolver, method: Def | undefined, expected: Def): boolean {
  if (!method || method.parameters.length !== expected.parameters.length || !method.type !== !expected.type) {
    return false;
  }
  if (!(expected.flags & Flag.Public) && dirname(method.unit.path) !== dirname(expected.unit.path)) return false;
  const types = (def: Def) => [def.type, ...def.parameters.map(({ type }) => type)];
  const theirs = types(expected);
  return types(method).every((type, i) => agree(r.evaluate(method.unit, type), r.evaluate(expected.unit, theirs[i])));
}

/** The folders of a file's package and of those that it imports. */
function foldersSeenBy(r: Resolver, unit: Unit): string[] {
  const imports = r.project.aliases(unit.module, IMPORTED, AliasFlag.Inside).map((expr) => r.evaluate(unit, expr));
  return [dirname(unit.path), ...imports.flatMap((value) => value.is === "module" ? value.folder ?? [] : [])];
}

/** The interfaces with a method of this name that a type is tried against. */
function interfacesWith(r: Resolver, type: Def, name: string): readonly Def[] {
  const { all, byFolder } = r.project.cached(`go interfaces ${name}`, () => {
    const all = r.project.named(name, Infinity, "interface").map(({ outer }) => outer!);
    return { all, byFolder: Map.groupBy(all, ({ unit }) => dirname(unit.path)) };
  });
  return all.length > CAPS.interfaces
    ? foldersSeenBy(r, type.unit).flatMap((folder) => byFolder.get(folder) ?? [])
    : all;
}

function interfacesOf(r: Resolver, type: Def): readonly Def[] {
  return r.memo(type, "interfaces", () => {
    const methods = methodSet(r, type);
    const isMet = (iface: Def) => {
      if (isTestFile(iface.unit) && dirname(iface.unit.path) !== dirname(type.unit.path)) return false;
      if (!r.project.allChildren(iface).every(({ name }) => methods.has(name))) return false;
      const expected = [...methodSet(r, iface).values()];
      return expected.length > 0 && expected.every((method) => canStandFor(r, methods.get(method.name), method));
    };
    const met = [...new Set([...methods.keys()].flatMap((name) => interfacesWith(r, type, name)))].filter(isMet);
    const compounds = new Set(met.flatMap((iface) => folderAround(r.project, iface).compounds));
    // One that embeds a library's interface asks for methods that we cannot see.
    const isKnown = (iface: Def) =>
      r.bases({ is: "instance", type: iface, args: [] }).every(({ is }) => is === "instance");
    return [...met, ...[...compounds].filter((iface) => isKnown(iface) && isMet(iface))];
  }) ?? [];
}

/** The interface methods that a method answers for: through its own type, or one of its package that embeds it. */
function overridden(r: Resolver, method: Def): Def[] {
  const { project } = r;
  const { embedders } = folderAround(project, method);
  const types = new Set(
    definedIn(project, dirname(method.unit.path), method.holder).filter(({ kind }) => isType(kind)),
  );
  const targets = new Set<Def>();
  for (const type of types) {
    if (methodSet(r, type).get(method.name)?.holder !== method.holder) continue;
    for (const iface of interfacesOf(r, type)) {
      const target = methodSet(r, iface).get(method.name);
      if (target) targets.add(target);
    }
    for (const outer of embedders.get(type.name) ?? []) if (types.size < CAPS.ancestors) types.add(outer);
  }
  return [...targets];
}

/** The `extends` edges of a type and the `overrides` edges of a method. */
export function implied(r: Resolver, def: Def): { role: Role; target: Def }[] {
  if (def.kind === "method" && def.owner !== 0) {
    return overridden(r, def).map((target) => ({ role: "overrides", target }));
  }
  const isConcrete = def.kind === "struct" || (def.kind === "type" && def.type === 0);
  return isConcrete && def.parent === 0 ? interfacesOf(r, def).map((target) => ({ role: "extends", target })) : [];
}
