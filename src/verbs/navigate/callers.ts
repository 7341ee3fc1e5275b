// `--callers`: who needs a definition. In a long list each test file gets one row, so that tests hide no other caller.

import type { Answer } from "../../base/answer.ts";
import { Flag } from "../../base/model.ts";
import { basename } from "../../base/path.ts";
import { wrapperCalls } from "../../graph/decorators.ts";
import { unresolvedUses } from "../../graph/unresolved/mod.ts";
import { callersOf } from "../../graph/walk.ts";
import { FileFlag, type Index } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { PageArgs } from "../page.ts";
import { type Hop, hop, type HopRow } from "./hop.ts";
import { type Maybes, maybesOf, withSource } from "./maybe.ts";
import { ascending, countOf, selectEach } from "./rows.ts";
import { routesOf } from "../../graph/wiring/route_select.ts";

/** A list is folded when it is longer than `over` and then fits `page`; a test file, when it has `least` callers. */
const FOLD = { over: 20, page: 100, least: 3, sites: 6 } as const;
const MOST_ROUTES = 4;

/** Callers, and how often the definition is used without being called, as when it is passed as a callback. */
export interface CallersResult extends Hop, Maybes {
  other_uses?: number;
  /** A framework calls it, so no caller does not mean unused. */
  framework?: true;
  /** The first few routes that it handles. */
  routes?: string[];
  /** The callers in test files that share a row. Any `limit` gives each its own. */
  folded?: number;
  capped?: boolean;
  /** `caller_count` is how many callers a test file's row stands for, and `text` the line of the first call. */
  callers: (HopRow & { caller_count?: number; text?: string })[];
}

/** One row for the many callers in each test file that are known in the same way. */
function fold(index: Index, rows: readonly HopRow[]): CallersResult["callers"] {
  const groups = Map.groupBy(
    rows,
    (row) =>
      (index.fileAt(row.path)?.flags ?? 0) & FileFlag.Test
        ? JSON.stringify([row.path, row.evidence, row.via, row.candidate_count, row.definitions])
        : row,
  );
  return [...groups.values()].flatMap((same): CallersResult["callers"] => {
    if (same.length < FOLD.least) return same;
    const { path } = same[0];
    const sites = ascending(same.flatMap((row) => row.sites)).slice(0, FOLD.sites);
    return [{
      ...same[0],
      kind: "module",
      name: basename(path),
      path,
      line: undefined,
      scope: undefined,
      sites,
      caller_count: same.length,
    }];
  });
}

/** Who calls a definition. */
export async function run(workspace: Workspace, args: { symbol: string } & PageArgs): Promise<Answer<CallersResult>> {
  const index = await workspace.index();
  const symbols = selectEach(index, args.symbol);
  const uses = symbols.flatMap(({ number, flags }) => flags & Flag.Property ? [] : index.edgesInto(number));
  const other_uses = countOf(uses, ({ role }) => ["read", "write", "extends", "type"].includes(role));
  const steps = new Map(
    symbols.map(({ number }) => [number, [...callersOf(index, number), ...wrapperCalls(index, number)]]),
  );
  const { rows, ...summary } = hop(index, args.symbol, symbols, (symbol) => steps.get(symbol)!, "from");
  const plain = summary.count <= FOLD.over || args.limit !== undefined || args.offset !== undefined;
  const callers = plain ? [] : fold(index, rows);
  const folded = callers.reduce((sum, { caller_count = 0 }) => sum + caller_count, 0);
  const folds = folded > 0 && callers.length <= FOLD.page;
  const offsets = new Map(
    [...steps.values()].flat().map(({ from, line, offset }) => [`${index.symbol(from).file.path}:${line}`, offset]),
  );
  const shown = withSource(workspace, index, folds ? callers : rows, { limit: FOLD.page, ...args }, (row) => ({
    offset: offsets.get(`${row.path}:${row.sites[0]}`) ?? 0,
  }));
  const wired = symbols.filter(({ number }) => index.isWired(number)).map(({ number }) => number);
  const routes = wired.length > 0 ? routesOf(index, wired).slice(0, MOST_ROUTES) : [];
  const framework = wired.length > 0
    ? { framework: true as const, routes: routes.length > 0 ? routes : undefined }
    : {};
  const maybes = maybesOf(workspace, index, unresolvedUses(index, workspace, symbols), args);
  return {
    tag: "callers",
    data: { ...summary, callers: shown, other_uses, ...framework, ...maybes, ...folds ? { folded, capped: true } : {} },
  };
}
