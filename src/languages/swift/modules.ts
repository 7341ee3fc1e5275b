// Every file of a Swift module sees the names of all the others, and those of the modules that it imports.

import { Flag } from "../../base/model.ts";
import { ancestors, basename, dirname, join } from "../../base/path.ts";
import { fewAround } from "../common/nearby.ts";
import { AliasFlag } from "../../facts/builders.ts";
import { EXPR_WIDTH } from "../../facts/expr.ts";
import type { Project } from "../rules.ts";
import type { Def, Unit } from "../../facts/unit.ts";

/** Starts the name of the alias that notes an import. No code can mean it. */
export const IMPORTED = "import ";
/** The name of the aliases that hold a package's targets, each as its name and its path on two lines. */
export const TARGET = "package target";

const APART = /(?:^|\/)[^/]*(?:Tests?|Examples?|Samples?|Demos?|Benchmarks?)(?=\/)/;

interface Module {
  folder: string;
  /** Known for the targets of a package. */
  name?: string;
}

/** The targets that the manifest in a folder declares. */
function targetsIn(project: Project, home: string): Module[] {
  return project.cached(`swift targets ${home}`, () => {
    const unit = project.unitAt(join(home, "Package.swift"));
    return !unit ? [] : project.aliases(unit.module, TARGET, AliasFlag.Inside).flatMap((expr) => {
      const [name, path] = unit.text(unit.exprs[expr * EXPR_WIDTH + 1]).split("\n");
      const folders = path ? [path] : ["Sources", "Source", "Tests"].map((top) => `${top}/${name}`);
      return folders.map((folder) => ({ name: name.replaceAll("-", "_"), folder: join(home, folder) }));
    });
  });
}

/** A file's target; without one, the folder of tests or examples that it lies in, or else the whole repository. */
function moduleOf(project: Project, { path }: Unit): Module {
  return project.cached(`swift module ${dirname(path)}`, () => {
    const folders = ancestors(dirname(path));
    const targets = folders.flatMap((home) => targetsIn(project, home));
    const apart = APART.exec(path);
    return folders.map((up) => targets.find(({ folder }) => folder === up)).find(Boolean) ??
      { folder: apart ? path.slice(0, apart.index + apart[0].length) : "" };
  });
}

/** The top-level definitions of a name that are worth trying for a file. */
export function topLevel(project: Project, unit: Unit, name: string): readonly Def[] {
  const shared = () => project.inPackage("", name).filter(({ flags }) => !(flags & Flag.Private));
  const own = project.children(unit.module, name).filter(({ flags }) => flags & Flag.Private);
  return [...own, ...fewAround(project, unit, `swift ${name}`, shared)];
}

/** The definitions that a file can name: those of its own module, or else of the others that it may import. */
export function nearest(project: Project, unit: Unit, defs: readonly Def[]): readonly Def[] {
  const own = moduleOf(project, unit).folder;
  const open = defs.filter((def) => def.unit === unit || !(def.flags & Flag.Private));
  const inside = open.filter((def) => moduleOf(project, def.unit).folder === own);
  if (inside.length > 0) return inside;
  const imported = open.filter((def) => {
    const { name, folder } = moduleOf(project, def.unit);
    return project.aliases(unit.module, IMPORTED + (name ?? basename(folder)), AliasFlag.Inside).length > 0;
  });
  if (imported.length > 0) return imported;
  // Xcode projects and re-exports say in ways that we do not read what else can be seen.
  return open.filter((def) => {
    const { name, folder } = moduleOf(project, def.unit);
    return name === undefined ? folder === "" : (def.flags & Flag.Public) !== 0 && !APART.test(def.unit.path);
  });
}
