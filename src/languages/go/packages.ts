// Where Go's packages are, and what they hold. A package is the files of one folder that share a package clause.

import { remember } from "../../base/collections.ts";
import { ancestors, dirname, join } from "../../base/path.ts";
import { closest, type Filed, filePaths, sole } from "../common/nearby.ts";
import { AliasFlag } from "../../facts/builders.ts";
import type { Project, Resolver } from "../rules.ts";
import type { Def, Unit } from "../../facts/unit.ts";

// These aliases are named by keywords, so no code can mean them.
/** Holds the name in a file's package clause. */
export const PACKAGE = "package";
/** Holds each import that the file does not name. */
export const IMPORTED = "import";
/** Holds the `B` of `type A B`. */
export const UNDERLYING = "type";

/** Where a module path leads. */
interface Homes {
  /** By the folder of each manifest that says so. */
  readonly declared: ReadonlyMap<string, string>;
  readonly all: Filed<string>;
}

/** The module path and the folder that a `module` line gives, or a `replace` line that names a folder. */
function mappingOn(line: string, manifestFolder: string): { name: string; home: string } | undefined {
  const own = /^module\s+(\S+)/.exec(line);
  if (own) return { name: own[1], home: manifestFolder };
  const replaced = /^(?:replace\s+)?([^\s/]\S*)\s+(?:v\S+\s+)?=>\s*(\.\S*)/.exec(line);
  return replaced ? { name: replaced[1], home: join(manifestFolder, replaced[2]) } : undefined;
}

function modules(project: Project): ReadonlyMap<string, Homes> {
  return project.cached("go modules", () => {
    const byName = new Map<string, Map<string, string>>();
    for (const path of [...project.pathsNamed("go.mod"), ...project.pathsNamed("go.work")]) {
      for (const line of (project.read(path) ?? "").split(/[\r\n]+/)) {
        const mapping = mappingOn(line.replaceAll('"', "").trim(), dirname(path));
        if (mapping) remember(byName, mapping.name, () => new Map()).set(dirname(path), mapping.home);
      }
    }
    return new Map(
      [...byName].map(([name, declared]) => [name, { declared, all: filePaths(new Set(declared.values())) }]),
    );
  });
}

/** The Go files directly in a folder. */
export function unitsIn(project: Project, folder: string): readonly Unit[] {
  return project.cached(
    `go files ${folder}`,
    () => project.pathsIn(folder).flatMap((path) => path.endsWith(".go") ? project.unitAt(path) ?? [] : []),
  );
}

/** The folder that an import path means in a file of `from`; undefined when the package is external. */
export function folderOf(project: Project, from: string, path: string): string | undefined {
  const holdsGo = (folder: string) => project.pathsIn(folder).some((file) => file.endsWith(".go"));
  if (path.startsWith(".")) return [join(from, path)].find(holdsGo);
  const known = modules(project);
  const above = ancestors(from);
  const candidates = ancestors(path).flatMap((prefix) => {
    const homes = known.get(prefix);
    if (!homes) return [];
    const within = (home: string) => [join(home, path.slice(prefix.length + 1))].find(holdsGo);
    const around = above.flatMap((folder) => homes.declared.get(folder) ?? []);
    return around.values().map(within).find((folder) => folder !== undefined) ??
      sole(closest(homes.all, from, within)) ?? [];
  });
  // The standard library's own module leaves its name out of import paths.
  for (const home of known.get("std")?.declared.values() ?? []) candidates.push(join(home, path));
  if (path.includes(".")) candidates.push(...above.map((folder) => join(folder, "vendor", path)));
  if (known.size === 0 && path.includes("/")) {
    // With no manifest, the repository is a GOPATH or lies in one as host/owner/name.
    const below = path.split("/").slice(path.includes(".") ? 3 : 1).join("/");
    candidates.push(join("src", path));
    if (below && /^(?:[^/]*\.|.*\/internal\b)/.test(path)) candidates.push(below);
  }
  return candidates.find(holdsGo);
}

/** The name in a file's package clause. */
export function packageOf(r: Resolver, unit: Unit): string {
  const [expr] = r.project.aliases(unit.module, PACKAGE, AliasFlag.Inside);
  const value = expr && r.evaluate(unit, expr);
  return value && value.is === "external" ? value.name : "";
}

/** Whether only `go test` compiles a file. */
export function isTestFile(unit: Unit): boolean {
  return unit.path.endsWith("_test.go");
}

/** The top-level definitions of a name in a folder's files. */
export function definedIn(project: Project, folder: string, name: string): readonly Def[] {
  const byFolder = project.cached(
    `go name ${name}`,
    () => Map.groupBy(project.inPackage("", name), (def) => dirname(def.unit.path)),
  );
  return byFolder.get(folder) ?? [];
}
