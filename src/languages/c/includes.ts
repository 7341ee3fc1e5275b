// Which file an `#include` means, with no search path to go by, and what a file comes to see through them.

import { basename, dirname, join } from "../../base/path.ts";
import { AliasFlag } from "../../facts/builders.ts";
import { EXPR_WIDTH } from "../../facts/expr.ts";
import type { Project, Resolver } from "../rules.ts";
import type { Unit } from "../../facts/unit.ts";
import { CAPS } from "../../facts/caps.ts";

/** The name under which a file's includes are kept among its aliases. No identifier is spelled so. */
export const INCLUDES = "#include";

/** A repository's own file of such a name is a stand-in for some platform. */
const STANDARD =
  /^<(?:\w+|(?:assert|ctype|dirent|endian|errno|fcntl|float|inttypes|limits|locale|malloc|math|memory|poll|pthread|signal|std\w+|strings?|time|unistd|wchar|windows|sys\/\w+)\.h)>$/;

function sharedFolders(a: string, b: string): number {
  let count = 0;
  for (let at = 0; at < a.length && a[at] === b[at]; at++) if (a[at] === "/") count++;
  return count;
}

/** The items that lie nearest to a file in the tree of folders. */
export function nearest<T>(items: readonly T[], to: string, pathOf: (item: T) => string): readonly T[] {
  if (items.length < 2) return items;
  const shared = items.map((item) => sharedFolders(pathOf(item), to));
  const most = shared.reduce((a, b) => Math.max(a, b));
  return items.filter((_, i) => shared[i] === most);
}

/** The file that `"name"` or `<name>` means in another. */
export function includedFile(project: Project, from: Unit, written: string): Unit | undefined {
  if (STANDARD.test(written)) return undefined;
  const path = written.slice(1, -1).replaceAll("\\", "/");
  const beside = written[0] === '"' ? project.unitAt(join(dirname(from.path), path)) : undefined;
  if (beside) return beside;
  const ending = `/${path.replace(/^(?:\.\.?\/)+/, "")}`;
  const namesakes = project.pathsNamed(basename(path)).filter((other) => other !== from.path);
  let candidates = namesakes.filter((other) => `/${other}`.endsWith(ending));
  // Angle brackets do not look beside the file, unless that folder is also on the search path.
  const elsewhere = candidates.filter((other) => dirname(other) !== dirname(from.path));
  if (written[0] === "<" && elsewhere.length > 0 && !path.includes("/")) candidates = elsewhere;
  // A framework's headers are included by its name, wherever in it they lie.
  if (candidates.length === 0 && /^<[A-Z]\w*\/[^/]+$/.test(written)) {
    candidates = namesakes.filter((other) => `/${other}`.includes(`/${dirname(path)}/`));
  }
  const [best] = nearest(candidates, from.path, (other) => other).toSorted((a, b) => a.length - b.length);
  return best === undefined ? undefined : project.unitAt(best);
}

function directIncludes(project: Project, unit: Unit): readonly Unit[] {
  return project.cached(
    `includes ${unit.path}`,
    () =>
      project.aliases(unit.module, INCLUDES, AliasFlag.Inside).flatMap((expr) =>
        includedFile(project, unit, unit.text(unit.exprs[expr * EXPR_WIDTH + 1])) ?? []
      ),
  );
}

/** The file whose includes decide what a file's names mean. For a header, it is the file that includes the header. */
export function contextOf(r: Resolver, unit: Unit): Unit {
  return filesSeenBy(r, r.unit).has(unit) ? r.unit : unit;
}

/** A file and all that it includes, however indirectly. */
export function filesSeenBy(r: Resolver, unit: Unit): ReadonlySet<Unit> {
  const close = () => {
    const seen = new Set([unit]);
    for (const file of seen) {
      if (seen.size < CAPS.includes) { for (const included of directIncludes(r.project, file)) seen.add(included); }
    }
    return seen;
  };
  // Most files are included by no other, and need not be remembered.
  return unit === r.unit ? r.memo(unit, "sees", close)! : r.project.cached(`sees ${unit.path}`, close);
}
