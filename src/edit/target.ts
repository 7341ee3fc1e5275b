// Which definition an edit means. A wrong guess would change the wrong code, so an ambiguous selector is refused.

import { inside, isAbsolute, join, normalize, slashed } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import { selectOne } from "../graph/select.ts";
import { languageOfPath } from "../languages/registry.ts";
import type { Index, Sym } from "../store/index.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** A selector, and a file or part of a path that narrows it. */
export interface Target {
  symbol: string;
  file?: string;
}

/** Selectors that say where they are: `@FILE:LINE`, a handle, `FILE:NAME`, or an id that starts with a path. */
const LOCATED = /^(?:@|sym#)|(?<!:):(?!:)|^[^:]*[./][^:]*::/;

/** A workspace path, or part of one, from what the user gave as `file`. */
function pathOf({ host, roots }: Workspace, file: string): string {
  const path = normalize(slashed(file, host.windows));
  if (!isAbsolute(path) && !/^\.\.(?:\/|$)/.test(path)) return path;
  for (const root of isAbsolute(path) ? roots : []) {
    const rest = inside(root.path, host.reader.realPath(path) ?? path);
    if (rest !== undefined) return join(root.label, rest);
  }
  throw new Refusal("denied", `${file} leads outside the root`);
}

/** Refuses a notebook. Its code lies in JSON strings, beside outputs that an edit would leave stale. */
export function checkWritable(path: string): void {
  if (languageOfPath(path)?.cells) {
    throw new Refusal("argument", `${path} is a notebook, which ripwire reads but does not edit; nothing was written`);
  }
}

/** The one definition that a target names. */
export function chooseDefinition(workspace: Workspace, index: Index, { symbol, file }: Target): Sym {
  const path = file ? pathOf(workspace, file) : "";
  // A selector that already names its file is checked against `file`, and any other is narrowed by it.
  const chosen = selectOne(index, path && !LOCATED.test(symbol) ? `${path}:${symbol}` : symbol);
  if (index.fileAt(path) ? chosen.file.path !== path : !chosen.file.path.includes(path)) {
    throw new Refusal("not-found", `${symbol} is not defined in ${file}`, { retry: [chosen.id] });
  }
  if (chosen.kind === "module") throw new Refusal("argument", `${symbol} names a whole file; name a definition in it`);
  checkWritable(chosen.file.path);
  return chosen;
}
