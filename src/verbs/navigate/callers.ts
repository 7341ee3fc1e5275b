// `--callers`: who needs a definition. In a long list each test file gets one row, so that tests hide no other caller.

import type { Answer } from "../../base/answer.ts";
import { Flag } from "../../base/model.ts";
import { basename } from "../../base/path.ts";
import { select } from "../../graph/select.ts";
import { callersOf } from "../../graph/walk.ts";
import { FileFlag, type Index } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { PageArgs } from "../page.ts";
import { type Hop, hop, type HopRow } from "./hop.ts";
import { ascending, countOf } from "./rows.ts";

/** A list is folded when it is longer than `over` and then fits `page`; a test file, when it has `least` callers. */
const FOLD = { over: 20, page: 100, least: 3, sites: 6 } as const;

/** Callers, and how often the definition is used without being called, as when it is passed as a callback. */
export interface Callers extends Hop {
  other_uses?: number;
  /** The callers in test files that share a row. Any `limit` gives each its own. */
  folded?: number;
  capped?: boolean;
  /** `callers` counts those that a test file's row stands for. */
  s: (HopRow & { callers?: number })[];
}

/** One row for the many callers in each test file that are known in the same way. */
function fold(index: Index, rows: readonly HopRow[]): Callers["s"] {
  const pathOf = ({ p }: HopRow) => p.replace(/:\d+$/, "");
  const groups = Map.groupBy(
    rows,
    (row) =>
      (index.fileAt(pathOf(row))?.flags ?? 0) & FileFlag.Test
        ? JSON.stringify([pathOf(row), row.ev, row.via, row.amb, row.def])
        : row,
  );
  return [...groups.values()].flatMap((same): Callers["s"] => {
    if (same.length < FOLD.least) return same;
    const p = pathOf(same[0]);
    const sites = ascending(same.flatMap((row) => row.sites)).slice(0, FOLD.sites);
    return [{ ...same[0], t: "module", n: basename(p), p, scope: undefined, sites, callers: same.length }];
  });
}

/** Who calls a definition. */
export async function run(workspace: Workspace, args: { symbol: string } & PageArgs): Promise<Answer<Callers>> {
  const index = await workspace.index();
  const symbols = select(index, args.symbol);
  const uses = symbols.flatMap(({ number, flags }) => flags & Flag.Property ? [] : index.edgesInto(number));
  const other_uses = countOf(uses, ({ role }) => ["read", "write", "extends", "type"].includes(role));
  const data = { ...hop(index, args.symbol, symbols, (symbol) => callersOf(index, symbol), "from"), other_uses };
  const plain = data.count <= FOLD.over || args.limit !== undefined || args.offset !== undefined;
  const s = plain ? [] : fold(index, data.s);
  const folded = s.reduce((sum, { callers = 0 }) => sum + callers, 0);
  return { tag: "callers", data: folded > 0 && s.length <= FOLD.page ? { ...data, folded, capped: true, s } : data };
}
