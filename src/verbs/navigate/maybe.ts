// The `<maybe>` rows, and the line of source that a row carries.

import { qualified } from "../../graph/symbols.ts";
import type { Site, Unresolved, Why } from "../../graph/unresolved/mod.ts";
import { symbolAt } from "../../graph/walk.ts";
import type { Index } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { PageArgs } from "../page.ts";
import { formatPlace } from "../place.ts";
import { windowOf } from "../signature.ts";

const DEFAULT_ROWS = 5;
const WIDTH = 120;

/** A line that may use a definition. */
export interface MaybeRow {
  path: string;
  line: number;
  enclosing?: string;
  why: Why;
  text: string;
}

/** The possible uses that have no edge. */
export interface Maybes {
  /** How many lines hold one. Absent for a name that no text search can find, such as an operator's. */
  unresolved?: number;
  /** How many of them `maybe` holds, when that is not all. */
  unresolved_shown?: number;
  /** Text files that are too large to search, or cannot be read. */
  unsearched?: number;
  maybe?: MaybeRow[];
}

/** The line around an offset without its indentation, or of a long one a part. Little more than that is read. */
function lineAround(workspace: Workspace, index: Index, path: string, offset: number): string {
  const file = index.fileAt(path);
  const [start, end] = [Math.max(0, offset - WIDTH * 2), offset + WIDTH * 2];
  const text = file
    ? workspace.excerpt(file, start, Math.min(end, file.bytes))
    : workspace.readText(path)?.text.slice(start, end) ?? "";
  const before = text.slice(0, offset - start).split(/[\r\n]/).at(-1)!;
  return windowOf(before + text.slice(offset - start).split(/[\r\n]/, 1)[0], before.length, WIDTH);
}

/** The rows, with their source on those that a page will show. `siteOf` says where in a row's file that is. */
export function withSource<Row extends { path: string }>(
  workspace: Workspace,
  index: Index,
  rows: readonly Row[],
  { limit = Infinity, offset = 0 }: PageArgs,
  siteOf: (row: Row) => Pick<Site, "offset"> | undefined,
): (Row & { text?: string })[] {
  return rows.map((row, at) => {
    const site = at >= offset && at < offset + limit ? siteOf(row) : undefined;
    return site ? { ...row, text: lineAround(workspace, index, row.path, site.offset) } : row;
  });
}

/** A row for each line, the likeliest first. They are paged beside the verb's own rows. */
export function maybesOf(workspace: Workspace, index: Index, found: Unresolved, args: PageArgs = {}): Maybes {
  const { limit = DEFAULT_ROWS, offset = 0 } = args;
  const all = Array.from(Map.groupBy(found.sites, formatPlace).values(), ([first]) => first);
  const maybe = all.slice(offset, offset + limit).map((site): MaybeRow => {
    const { path, line, why, file } = site;
    const around = file && symbolAt(index, file, site.offset);
    const titled = around?.kind === "test" || around?.kind === "sec";
    const enclosing = !around || around.kind === "module" ? undefined : titled ? around.name : qualified(around);
    return { path, line, enclosing, why, text: lineAround(workspace, index, path, site.offset) };
  });
  return {
    unresolved: found.searchable || all.length > 0 ? all.length : undefined,
    unresolved_shown: maybe.length < all.length ? maybe.length : undefined,
    unsearched: found.unsearched || undefined,
    maybe: maybe.length > 0 ? maybe : undefined,
  };
}
