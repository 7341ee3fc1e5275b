// Choosing among namesakes by where they lie. A monorepo can define one name in thousands of folders, so they are
// filed once under every folder above them, and a lookup costs only the depth of its own path.

import { append } from "../../base/collections.ts";
import { ancestors, dirname } from "../../base/path.ts";
import type { Project } from "../rules.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import { CAPS } from "../../facts/caps.ts";

/** The items in or below each folder. */
export type Filed<T> = ReadonlyMap<string, readonly T[]>;

function fileUnderFolders<T>(items: Iterable<T>, pathOf: (item: T) => string): Filed<T> {
  const filed = new Map<string, T[]>();
  for (const item of items) for (const folder of ancestors(pathOf(item))) append(filed, folder, item);
  return filed;
}

/** Prepares the paths of files or folders for `closest`. Memoize the result with `Project.cached`. */
export function filePaths(paths: Iterable<string>): Filed<string> {
  return fileUnderFolders(paths, (path) => path);
}

/** What `find` makes of the paths nearest to a folder for which it finds anything. Several results are a tie. */
export function closest<T>(
  paths: Filed<string> | undefined,
  folder: string,
  find: (path: string) => T | undefined,
): T[] {
  for (const up of ancestors(folder)) {
    const near = paths?.get(up) ?? [];
    if (near.length > CAPS.places) break;
    const results = near.map(find).filter((result) => result !== undefined);
    if (results.length > 0) return results;
  }
  return [];
}

/** The only item of a list; undefined when it has none or several. */
export function sole<T>(items: readonly T[]): T | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/**
 * The definitions that `list` gives or, when they are too many, those in the widest folder around a file that holds few
 * enough. `key` names the list.
 */
export function fewAround(project: Project, from: Unit, key: string, list: () => readonly Def[]): readonly Def[] {
  const all = project.cached(`few ${key}`, list);
  if (all.length <= CAPS.globals) return all;
  const filed = project.cached(`filed ${key}`, () => fileUnderFolders(all, ({ unit }) => dirname(unit.path)));
  return ancestors(dirname(from.path)).map((up) => filed.get(up) ?? [])
    .findLast(({ length }) => length <= CAPS.globals) ?? [];
}

/** The members that can be a declaration's body: those of its name in any type with the name of its own. */
export function heldAround(project: Project, { unit, name, outer }: Def): readonly Def[] {
  return fewAround(project, unit, `held ${outer!.name} ${name}`, () => project.held(outer!.name, name));
}
