// Rust's tree of modules. It is climbed from the file at hand, so that no file depends on all the others of its crate.

import { Flag } from "../../base/model.ts";
import { ancestors, basename, dirname, join } from "../../base/path.ts";
import { AliasFlag } from "../../facts/builders.ts";
import { type Expr, Namespace, Op } from "../../facts/expr.ts";
import { external, found, NOTHING, type Project, type Resolver, type Value } from "../rules.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import { crateNamed, isFirstEdition, libraryOf, packageAround } from "./cargo.ts";
import { CAPS } from "../../facts/caps.ts";

const STANDARD = new Set(["std", "core", "alloc"]);
/** A folder with more files than this is not searched for one that declares a module in an unusual way. */
const MAX_NEIGHBOURS = 64;
const MAX_DEPTH = 32;

/** The name of the aliases for the modules that are declared with `#[macro_use]`. */
export const MACRO_USE = "#[macro_use]";

/** The name of the aliases that say which module declares a file: for each, the file and then that module. */
export function declarationOf(fileName: string): string {
  return `mod ${fileName}`;
}

function moduleValue(scope: Def): Value {
  return scope.index === 0 ? { is: "module", units: [scope.unit] } : { is: "defs", defs: [scope], evidence: "scope" };
}

function scopeOf(value: Value): Def | undefined {
  return value.is === "module" ? value.units[0].module : value.is === "defs" ? value.defs[0] : undefined;
}

function moduleAround(scope: Def): Def {
  while (scope.outer && scope.kind !== "ns") scope = scope.outer;
  return scope;
}

/** The file of `mod name;`, or for `=path` that of a `#[path]`. */
export function fileOf({ project }: Pick<Resolver, "project">, scope: Def, specifier: string): Value {
  const { path } = scope.unit;
  const inline = scope.index === 0 ? "" : scope.localId.replace(/#.*/, "").replaceAll("::", "/");
  const explicit = specifier.startsWith("=");
  // Only a crate's root and `mod.rs` keep their children beside them, and a root can have any name.
  const beside = /(?:^|\/)(?:mod|lib|main)\.rs$/.test(path) || (explicit && inline === "");
  for (const folder of beside ? [dirname(path)] : [path.slice(0, -3), dirname(path)]) {
    for (const file of explicit ? [specifier.slice(1)] : [`${specifier}.rs`, `${specifier}/mod.rs`]) {
      const unit = project.unitAt(join(folder, inline, file));
      if (unit) return moduleValue(unit.module);
    }
  }
  return NOTHING;
}

/** The files that could declare one in a folder, likeliest first. */
function* declarers(project: Project, folder: string): Generator<string> {
  const folders = ancestors(folder).slice(0, 3);
  for (const up of folders) yield* [`${up}.rs`, ...["lib.rs", "mod.rs", "main.rs"].map((name) => join(up, name))];
  for (const up of folders) {
    const paths = project.pathsIn(up);
    if (paths.length <= MAX_NEIGHBOURS) yield* paths.filter((path) => path.endsWith(".rs"));
    if (paths.includes(join(up, "Cargo.toml"))) return;
  }
}

function declarer(project: Project, unit: Unit): Def | undefined {
  const name = basename(unit.path);
  if (name === "lib.rs" || name === "main.rs") return undefined;
  const place = name === "mod.rs" ? dirname(unit.path) : unit.path.slice(0, -3);
  const keys = [...new Set([`${basename(place)}.rs`, name])].map(declarationOf);
  for (const path of declarers(project, dirname(place))) {
    const other = project.unitAt(path);
    if (!other || other === unit) continue;
    for (const expr of keys.flatMap((key) => project.aliases(other.module, key, AliasFlag.Inside))) {
      const [op, specifier, at] = other.operation(expr);
      if (op !== Op.Module) continue;
      const scope = other.def(at);
      if (scopeOf(fileOf({ project }, scope, other.text(specifier))) === unit.module) return moduleAround(scope);
    }
  }
  return undefined;
}

function parentOf(r: Resolver, module: Def): Def | undefined {
  if (module.outer) return moduleAround(module.outer);
  const { unit } = module;
  return r.memo(module, "parent", () => r.project.cached(`rust parent ${unit.path}`, () => declarer(r.project, unit)));
}

/** What `super` means behind a module. */
export function superOf(r: Resolver, value: Value): Value {
  const module = scopeOf(value);
  const parent = module && parentOf(r, module);
  return parent ? moduleValue(parent) : NOTHING;
}

function rootOf(r: Resolver, scope: Def): Def {
  let module = scope.unit.module;
  for (let up = parentOf(r, module), depth = 0; up && depth < MAX_DEPTH; up = parentOf(r, up), depth++) module = up;
  const { path } = module.unit;
  if (/(?:^|\/)(?:lib|main)\.rs$|\/bin\//.test(path) || !/(?:^|\/)src\//.test(path)) return module;
  // Nothing that we can read declares this file, so a macro does.
  const home = packageAround(r.project, dirname(path));
  return (home === undefined ? undefined : libraryOf(r.project, home)?.module) ?? module;
}

/** A crate that the code in a file can name. */
export function crateAt({ project }: Resolver, unit: Unit, name: string): Value | undefined {
  const home = packageAround(project, dirname(unit.path));
  const crate = home === undefined
    ? home
    : project.cached(`crate ${home} ${name}`, () => crateNamed(project, home, name));
  return typeof crate === "object"
    ? moduleValue(crate.module)
    : crate || STANDARD.has(name)
    ? external(name)
    : undefined;
}

/** A name that only the crate's root has: an `extern crate`, or in the first edition anything. */
export function atRoot(r: Resolver, scope: Def, name: string): Value | undefined {
  const home = packageAround(r.project, dirname(scope.unit.path));
  const root = rootOf(r, scope);
  if (root === moduleAround(scope)) return undefined;
  const value = r.member(moduleValue(root), name, Namespace.Type);
  const isCrate = value?.is === "module" && basename(value.units[0].path) === "lib.rs";
  return isCrate || home === undefined || isFirstEdition(r.project, home) ? value : undefined;
}

/** A module or enum that a module declares itself, found without a look at its imports. */
function declaredIn(r: Resolver, module: Def, name: string): Value | undefined {
  const { project } = r;
  const inline = found(project.children(module, name).filter(({ kind }) => kind === "ns" || kind === "enum"), "scope");
  if (inline) return inline;
  const declared = project.aliases(module.unit.module, declarationOf(`${name}.rs`), AliasFlag.Inside);
  const isOurs = declared.length === 2 && scopeOf(r.evaluate(module.unit, declared[1])) === module;
  return isOurs ? r.evaluate(module.unit, declared[0]) : undefined;
}

/** What `owner::name` means in the middle of a path that imports that same name. */
export function childOf(r: Resolver, owner: Value, name: string): Value {
  if (owner.is === "external") return external(name);
  const module = scopeOf(owner);
  return (module && declaredIn(r, module, name)) ?? r.member(owner, name, Namespace.Type) ?? NOTHING;
}

/** The module or crate that starts a path. With `hidden`, the scope's own import of that name does not count. */
export function resolveHead(r: Resolver, scope: Def, name: string, hidden: boolean): Value {
  const { project } = r;
  const module = moduleAround(scope);
  if (name === "self") return moduleValue(module);
  if (name === "super") return superOf(r, moduleValue(module));
  if (name === "crate") return moduleValue(rootOf(r, module));
  const declared = declaredIn(r, module, name);
  if (declared) return declared;
  const imported = !hidden && project.aliases(module, name, AliasFlag.Inside).length > 0;
  // Crates come before glob imports, whose own paths start with them.
  const crate = imported ? undefined : crateAt(r, module.unit, name);
  if (crate) return crate;
  return hidden && scope === module
    ? atRoot(r, module, name) ?? external(name)
    : r.lookup(module, name, Namespace.Type);
}

/** A `macro_rules` macro, which is seen by the order of the text and not by path. */
export function macroNamed(r: Resolver, scope: Def, name: string): Value | undefined {
  const { project } = r;
  const all = project.named(name, CAPS.parts, "macro").filter(({ outer }) => outer!.kind !== "fn");
  if (all.length === 0) return undefined;
  const home = (def: Def) => packageAround(project, dirname(def.unit.path));
  const around = new Set([moduleAround(scope)]);
  for (const module of around) around.add(parentOf(r, module) ?? module);
  const isSeen = (module: Def, depth: number): boolean => {
    if (around.has(module)) return true;
    const parent = depth < MAX_DEPTH ? parentOf(r, module) : undefined;
    const spreads = (expr: Expr) => scopeOf(r.evaluate(parent!.unit, expr)) === module;
    return parent !== undefined &&
      (module.kind === "ns" || project.aliases(parent, MACRO_USE, AliasFlag.Inside).some(spreads)) &&
      isSeen(parent, depth + 1);
  };
  const isImported = (def: Def) => {
    const crate = basename(home(def) ?? "").replaceAll("-", "_");
    return (def.flags & Flag.Public) !== 0 && project.aliases(rootOf(r, scope), crate, AliasFlag.Inside).length > 0;
  };
  return found(all.filter(({ unit }) => unit === scope.unit), "scope") ??
    found(
      all.filter((def) => def.flags & Flag.Public ? rootOf(r, def) === rootOf(r, scope) : isSeen(def.unit.module, 0)),
      "import",
    ) ??
    found(all.filter(isImported), "import");
}

/** A `#[macro_export]` macro, which is a member of its crate's root wherever it is written. */
export function exportedMacro(r: Resolver, root: Unit, name: string): Value | undefined {
  const macros = r.project.named(name, CAPS.parts, "macro").filter((def) => rootOf(r, def) === root.module);
  return found(macros, "import");
}
