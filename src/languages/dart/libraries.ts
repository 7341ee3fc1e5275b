// Dart's libraries: a file with its parts, and the names that imports and exports let it see.

import { hashText } from "../../base/hash.ts";
import { ancestors, basename, dirname, join } from "../../base/path.ts";
import { AliasFlag } from "../../facts/builders.ts";
import { CAPS } from "../../facts/caps.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import type { Project } from "../rules.ts";

/** The names of the aliases under which a file's directives are stored. An import's is followed by its prefix. */
export enum Directive {
  Import = "@import ",
  Export = "@export",
  Part = "@part",
  PartOf = "@part of",
}

/** A directive's text: its URI, then `+name` for each name that it shows and `-name` for each that it hides. */
export function directiveText(uri: string, shown: readonly string[], hidden: readonly string[]): string {
  return [uri, ...shown.map((name) => `+${name}`), ...hidden.map((name) => `-${name}`)].join("\n");
}

/** The key of the files that have a part of this file name. */
export function partKey(path: string): number {
  return hashText(`dart part ${basename(path)}`);
}

type Filter = (name: string) => boolean;

/** The folder of the package of a name. Of several, the nearest. */
function packageFolder(project: Project, from: string, name: string): string | undefined {
  const packages = project.cached(
    "dart packages",
    () =>
      Map.groupBy(
        project.pathsNamed("pubspec.yaml"),
        (path) => /^name:\s*["']?(\w+)/m.exec(project.read(path) ?? "")?.[1],
      ),
  );
  const folders = packages.get(name)?.map(dirname) ?? [];
  return ancestors(dirname(from)).values()
    .map((up) => folders.find((folder) => up === "" || `${folder}/`.startsWith(`${up}/`)))
    .find((folder) => folder !== undefined);
}

/** The file that a URI names; undefined for the SDK's and other packages'. */
export function unitOf(project: Project, from: Unit, uri: string): Unit | undefined {
  const [, name, rest] = /^package:(\w+)\/(.+)/.exec(uri) ?? [];
  if (!name) return uri.includes(":") ? undefined : project.unitAt(join(dirname(from.path), uri));
  const folder = packageFolder(project, from.path, name);
  return folder === undefined ? undefined : project.unitAt(join(folder, "lib", rest));
}

/** The files that a file's directives of one kind name, each with the names that it lets through. */
export function directed(project: Project, from: Unit, directive: string): [Unit, Filter][] {
  return project.aliases(from.module, directive, AliasFlag.Inside).flatMap((expr): [Unit, Filter][] => {
    const [uri, ...names] = from.text(from.operation(expr)[1]).split("\n");
    const shows = names.some((name) => name[0] === "+");
    const unit = unitOf(project, from, uri);
    return unit ? [[unit, (name) => !names.includes(`-${name}`) && (!shows || names.includes(`+${name}`))]] : [];
  });
}

function withParts(project: Project, library: Unit): Unit[] {
  return [library, ...directed(project, library, Directive.Part).map(([part]) => part)];
}

/** The file that a part belongs to. Any other file is its own library. */
export function libraryOf(project: Project, unit: Unit): Unit {
  if (project.aliases(unit.module, Directive.PartOf, AliasFlag.Inside).length === 0) return unit;
  return project.unitsWithKey(partKey(unit.path)).find((owner) => withParts(project, owner).includes(unit)) ?? unit;
}

/** The files whose definitions a library exports, each with a filter for every way that leads to it. */
function exportsOf(project: Project, library: Unit): ReadonlyMap<Unit, Filter[]> {
  return project.cached(`dart exports ${library.path}`, () => {
    const reached = new Map<Unit, Filter[]>();
    const pending: [Unit, Filter][] = [[library, () => true]];
    for (const [unit, filter] of pending) {
      // This also ends a cycle.
      if ((reached.get(unit)?.length ?? 0) >= CAPS.options) continue;
      for (const part of withParts(project, unit)) reached.set(part, [...reached.get(part) ?? [], filter]);
      for (const [next, passes] of directed(project, unit, Directive.Export)) {
        pending.push([next, (name) => passes(name) && filter(name)]);
      }
    }
    return reached;
  });
}

/** Whether a library exports a definition that is at the top of some file. */
export function isExportedBy(project: Project, library: Unit, { unit, name }: Def): boolean {
  return name[0] !== "_" && (exportsOf(project, library).get(unit)?.some((passes) => passes(name)) ?? false);
}

/** The top-level definitions that a name means in a file, after an import prefix or after none. */
export function visibleFrom(project: Project, unit: Unit, prefix: string, name: string): readonly Def[] {
  const all = project.inPackage("", name);
  if (all.length === 0) return all;
  const { parts, imports } = project.cached(`dart imports ${prefix} ${unit.path}`, () => {
    const library = libraryOf(project, unit);
    return { parts: withParts(project, library), imports: directed(project, library, Directive.Import + prefix) };
  });
  const own = prefix ? [] : all.filter((def) => parts.includes(def.unit));
  return own.length > 0
    ? own
    : all.filter((def) => imports.some(([library, passes]) => passes(name) && isExportedBy(project, library, def)));
}
