// The folders that a workspace covers, and how its paths name their files.

import { nearest } from "../base/nearest.ts";
import { compareText } from "../base/order.ts";
import { basename, dirname, inside, isAbsolute, join, resolve, slashed } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import type { Host } from "../host/host.ts";
import type { Root } from "./workspace.ts";

/** Exists in a root only while several of its files are being written. */
export const JOURNAL_FILE = ".ripwire_journal";

export const MAX_ROOTS = 16;

function realFolder(host: Host, given: string): string {
  const wanted = resolve(host.cwd(), slashed(given, host.windows));
  const real = given.includes("\0") ? undefined : host.reader.realPath(wanted);
  if (real === undefined) {
    const siblings = (given.includes("\0") ? [] : host.reader.list(dirname(wanted)) ?? []).filter(({ kind }) =>
      kind === "folder"
    );
    const near = nearest(basename(wanted), siblings.map(({ name }) => name), 3).map((name) =>
      join(dirname(given), name)
    );
    throw new Refusal("not-found", `the root ${given} does not exist`, { retry: near });
  }
  if (host.reader.stat(real)?.kind !== "folder") {
    throw new Refusal("argument", `the root ${given} is not a folder`, { retry: [dirname(given) || "."] });
  }
  return real;
}

/** Real folders in the order of their labels. A label is the folder's name, with as many above it as tell it apart. */
export function resolveRoots(host: Host, given: readonly string[]): Root[] {
  if (given.length > MAX_ROOTS) {
    throw new Refusal("argument", `at most ${MAX_ROOTS} roots make one graph, not ${given.length}`);
  }
  const paths = [...new Set((given.length > 0 ? given : ["."]).map((root) => realFolder(host, root)))].sort();
  if (paths.length === 1) return [{ path: paths[0], label: "" }];
  return paths.map((path) => {
    const others = paths.filter((other) => other !== path);
    const outer = others.find((other) => inside(other, path) !== undefined);
    if (outer) throw new Refusal("argument", `the root ${path} lies inside the root ${outer}; name one of them`);
    const tail = (folder: string, count: number) => folder.split("/").slice(-count).join("-");
    let count = 1;
    while (count < 64 && others.some((other) => tail(other, count) === tail(path, count))) count++;
    return { path, label: tail(path, count) };
  }).sort((a, b) => compareText(a.label, b.label));
}

/** Whether a real folder is the user's home, or lies above it. */
export function isHome(host: Host, folder: string): boolean {
  const home = slashed(host.env(host.windows ? "USERPROFILE" : "HOME") ?? "", host.windows);
  try {
    return isAbsolute(home) && inside(folder, host.reader.realPath(home) ?? home) !== undefined;
  } catch {
    // A read grant for the folder would have covered a home inside it.
    return false;
  }
}

/** The root of a workspace path, and the path within it. */
export function splitPath(roots: readonly Root[], path: string): [Root, string] {
  for (const root of roots) {
    const rest = inside(root.label, path);
    if (rest !== undefined) return [root, rest];
  }
  const retry = roots.map(({ label }) => `${label}/${path}`);
  throw new Refusal("not-found", `with several roots, ${path} must start with a root's label`, { retry });
}

/** Where the crawl found a path. The crawl follows no symlink, so the result is inside the root. */
export function locationOf(roots: readonly Root[], path: string): string {
  if (roots.length === 1) return `${roots[0].path}/${path}`;
  const [root, rest] = splitPath(roots, path);
  return `${root.path}/${rest}`;
}
