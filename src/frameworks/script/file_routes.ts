// What the frameworks that take their routes from the paths of files share.

import { isCallable } from "../../base/model.ts";
import { join } from "../../base/path.ts";
import { AliasFlag, MODULE_VALUE } from "../../facts/builders.ts";
import { Namespace } from "../../facts/expr.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import { optionsOf, type Value } from "../../languages/rules.ts";
import type { RouteSpec, Wiring } from "../framework.ts";
import { METHODS } from "../web/clients.ts";
import { isTest } from "./values.ts";

const EXTENSIONS = ["ts", "tsx", "js", "jsx", "mjs", "mts"];

function definitionsOf(value: Value | undefined): Def[] {
  return value ? optionsOf(value).flatMap((option) => option.is === "defs" ? option.defs : []) : [];
}

/** What a file exports under any of some names. */
export function exported(unit: Unit | undefined, names: readonly string[], { resolver }: Wiring): Def[] {
  if (!unit) return [];
  return names.flatMap((name) => definitionsOf(resolver.member({ is: "module", units: [unit] }, name, Namespace.Any)));
}

/** A file's default export. When that is no definition, as with `export default wrap(…)`, the file stands for it. */
export function defaultExport(unit: Unit | undefined, { resolver }: Wiring): Def[] {
  if (!unit) return [];
  if (/\.(?:vue|svelte|astro)$/.test(unit.path)) return [unit.module];
  const [expr] = ["default", MODULE_VALUE].flatMap((name) =>
    resolver.project.aliases(unit.module, name, AliasFlag.Exported)
  );
  if (expr === undefined) return [];
  const named = definitionsOf(resolver.evaluate(unit, expr));
  return named.length > 0 ? named : [unit.module];
}

/** The script at a path that lacks its extension. */
export function scriptAt(folder: string, stem: string, { resolver }: Wiring): Unit | undefined {
  return EXTENSIONS.values().map((end) => resolver.project.unitAt(join(folder, `${stem}.${end}`))).find(Boolean);
}

/** A file's place in an application. */
export interface Place {
  /** The application's folder. */
  readonly root: string;
  /** The conventional folder that it lies in, from the repository's root. */
  readonly folder: string;
  /** The folders between that and the file. */
  readonly folders: readonly string[];
  /** Its name without the extension. */
  readonly stem: string;
}

/**
 * Where the file being wired lies, if that is below a conventional folder of an application. An application's root is
 * the folder that holds its configuration, or a manifest that names its package.
 */
export function placeIn(conventional: string, config: string, dependency: string, wiring: Wiring): Place | undefined {
  const { path } = wiring.unit;
  if (/\.(?:test|spec|d)\.\w+$/.test(path) || (isTest(wiring.unit) && path.includes("__tests__"))) return undefined;
  for (const { index, 1: name } of path.matchAll(new RegExp(`(?<=^|/)(?=(${conventional})/)`, "g"))) {
    const root = path.slice(0, Math.max(index - 1, 0));
    const manifest = () => wiring.resolver.project.read(join(root, "package.json"));
    if (!scriptAt(root, config, wiring) && !manifest()?.includes(`"${dependency}":`)) continue;
    const folders = path.slice(index + name.length + 1).split("/");
    return { root, folder: join(root, name), folders, stem: folders.pop()!.replace(/\.\w+$/, "") };
  }
  return undefined;
}

/** The conventional folder, and each below it down to the file's. */
export function foldersDown({ folder, folders }: Place): string[] {
  return [folder, ...folders.map((_, at) => join(folder, folders.slice(0, at + 1).join("/")))];
}

/** The path of some segments. A `(group)` and an `index` at the end are no part of it. */
export function pathOfSegments(segments: readonly string[]): string {
  return `/${segments.filter((segment) => !/^\(.*\)$/.test(segment)).join("/")}`.replace(/\/index$/, "") || "/";
}

/** Adds a route at its handler, or at the top of the file when the handler is written elsewhere. */
export function addFileRoute(route: RouteSpec, wiring: Wiring): void {
  if (route.handlers.length === 0) return;
  const from = route.handlers.find(({ unit }) => unit === wiring.unit) ?? wiring.unit.module;
  wiring.route({ from, line: from.line, offset: from.span.start }, route);
}

/** Adds a route for each export that is named after a method. */
export function addMethodExports(route: Omit<RouteSpec, "handlers">, wiring: Wiring): void {
  for (const method of METHODS.toUpperCase().split("|")) {
    addFileRoute({ ...route, methods: [method], handlers: exported(wiring.unit, [method], wiring) }, wiring);
  }
}

/** The functions that an object holds. */
export function functionsIn(object: Def, { resolver }: Wiring): Def[] {
  return resolver.project.allChildren(object).filter(({ kind }) => isCallable(kind));
}
