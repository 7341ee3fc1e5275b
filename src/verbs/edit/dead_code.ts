// `--dead-code`: what nothing reaches from an entry point, a route, a public interface or a test.

import type { Answer } from "../../base/answer.ts";
import type { Kind } from "../../base/model.ts";
import { isTestCode, qualified } from "../../graph/symbols.ts";
import { partsOf } from "../../graph/walk.ts";
import { isJudged, Usage } from "../../quality/dead/usage.ts";
import type { Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { page, type PageArgs, type PageInfo } from "../page.ts";
import { positionOf } from "../place.ts";

const ROWS = 50;

/** A definition that can go. */
export interface DeadRow {
  kind: Kind;
  name: string;
  path: string;
  line: number;
  line_count: number;
  /** Other dead code uses it, and must go with it. */
  chained?: true;
  /** Other projects may use it. */
  public?: true;
}

/** The two lists are paged as one, the dead first. */
export interface DeadCodeResult extends PageInfo {
  count: number;
  line_count: number;
  test_only_count: number;
  dead: DeadRow[];
  test_only: DeadRow[];
}

/** A row for a definition, which stands for all that is inside it. */
export function deadRow(symbol: Sym): DeadRow {
  return {
    kind: symbol.kind,
    name: qualified(symbol),
    ...positionOf(symbol),
    line_count: symbol.endLine - symbol.line + 1,
  };
}

/** Lists the definitions that nothing needs, and those that only tests do. */
export async function run(
  workspace: Workspace,
  args: PageArgs & { public?: boolean },
): Promise<Answer<DeadCodeResult>> {
  const index = await workspace.index();
  const usage = new Usage(workspace, index);
  const all = index.files().flatMap(({ number }) => index.symbolsIn(number));
  const tests = new Set(all.filter(isTestCode).map(({ number }) => number));
  const unneeded = new Set(
    all.filter(({ kind, number }) => kind !== "module" && !tests.has(number)).map(({ number }) => number),
  );
  await usage.spread(unneeded, (symbol) => tests.has(symbol), !args.public);
  const dead = new Set(unneeded);
  await usage.spread(dead, () => false, !args.public);

  const outermost = (some: ReadonlySet<number>) =>
    all.filter((symbol) => some.has(symbol.number) && !some.has(symbol.parent) && isJudged(symbol));

  const rowOf = (symbol: Sym): DeadRow => ({
    ...deadRow(symbol),
    chained:
      dead.has(symbol.number) && !usage.users(symbol.number).isSubsetOf(new Set(partsOf(index, symbol.number))) ||
      undefined,
    public: usage.isOffered(symbol) || undefined,
  });
  const [unreached, testOnly] = [outermost(dead), outermost(unneeded.difference(dead))];
  const { rows, info } = page([...unreached, ...testOnly], args, ROWS);
  return {
    tag: "dead-code",
    data: {
      count: unreached.length,
      line_count: unreached.reduce((sum, symbol) => sum + deadRow(symbol).line_count, 0),
      test_only_count: testOnly.length,
      ...info,
      dead: rows.filter(({ number }) => dead.has(number)).map(rowOf),
      test_only: rows.filter(({ number }) => !dead.has(number)).map(rowOf),
    },
  };
}
