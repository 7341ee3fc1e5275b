// Deno's path grants follow symlinks, so this is what keeps a repository from leading a read or a write out of itself.

import { ancestors, inside, join, resolve, slashed } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import type { Host, Reader } from "./host.ts";

/** The real location of `path` under the real folder `root`, whether or not it exists yet. */
export function confine(reader: Reader, root: string, path: string): string {
  if (path.includes("\0")) throw new Refusal("argument", "a path cannot hold a NUL character");
  const wanted = resolve(root, path);
  for (const known of ancestors(wanted)) {
    const real = reader.realPath(known);
    // A dangling link has no real path, but a write would still follow it.
    if (real === undefined && reader.stat(known) === undefined) continue;
    if (real === undefined || inside(root, real) === undefined) break;
    return join(real, inside(known, wanted) ?? "");
  }
  throw new Refusal("denied", `${path} leads outside the root`);
}

/** A read grant may cover a root and not the folders above it. */
function realPathIfAllowed(reader: Reader, path: string): string | undefined {
  try {
    return reader.realPath(path);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** The absolute form of a path that the user typed. */
export function typedPath(host: Host, typed: string): string {
  if (typed.includes("\0")) throw new Refusal("argument", "a path cannot hold a NUL character");
  return resolve(host.cwd(), slashed(typed, host.windows));
}

/**
 * Where a path that the user typed leads. It may lie anywhere, but once it has entered one of the real folders `roots`,
 * the links on its way are the repository's, and may not lead it out again.
 */
export function confineTyped(host: Host, roots: readonly string[], typed: string): string {
  const wanted = typedPath(host, typed);
  for (const folder of ancestors(wanted).reverse()) {
    const real = realPathIfAllowed(host.reader, folder);
    if (real === undefined) continue;
    const root = roots.find((one) => inside(one, real) !== undefined);
    if (root !== undefined) return confine(host.reader, root, join(real, inside(folder, wanted) ?? ""));
  }
  return wanted;
}
