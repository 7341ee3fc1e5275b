// `--cochange`: coupling that only history shows. A pair that the graph does not link is marked as surprising.

import type { Answer } from "../../base/answer.ts";
import { remember } from "../../base/collections.ts";
import { compareText } from "../../base/order.ts";
import { Refusal } from "../../base/refusal.ts";
import { filesUsing } from "../../graph/imports.ts";
import { isCode } from "../../graph/symbols.ts";
import { pathsNamed } from "../../impact/change.ts";
import { COCHANGE_MONTHS, type Partner } from "../../history/history.ts";
import { hundredths } from "../../history/owners.ts";
import { windowsSince } from "../../history/since.ts";
import type { Index } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { page, type PageArgs, type PageInfo } from "../page.ts";
import { type HistoryInfo, requireHistory } from "./past.ts";

interface Coupling {
  together: number;
  degree: number;
  /** Both are code, and neither refers to the other. */
  surprising?: true;
}

/** The files that change together. */
export interface CochangeResult extends PageInfo, HistoryInfo {
  of?: string;
  partners?: number;
  pair_count?: number;
  window: string;
  files?: (Coupling & { path: string })[];
  pairs?: (Coupling & { first: string; second: string })[];
}

const ROWS = 30;

function surprise(index: Index): (first: string, second: string) => true | undefined {
  const users = new Map<number, Set<number>>();
  return (a, b) => {
    const [x, y] = [index.fileAt(a), index.fileAt(b)];
    if (!x || !y || !isCode(x) || !isCode(y)) return undefined;
    const linked = remember(users, x.number, () => filesUsing(index, x)).has(y.number) ||
      remember(users, y.number, () => filesUsing(index, y)).has(x.number);
    return linked ? undefined : true;
  };
}

/** Each pair once, with the larger of its two degrees. */
function pairsOf(partnersOf: (path: string) => Partner[], present: ReadonlySet<string>) {
  const pairs = new Map<string, { first: string; second: string; together: number; degree: number }>();
  for (const path of present) {
    for (const partner of partnersOf(path)) {
      if (!present.has(partner.path)) continue;
      const [first, second] = [path, partner.path].sort(compareText);
      const pair = remember(
        pairs,
        `${first}\0${second}`,
        () => ({ first, second, together: partner.together, degree: 0 }),
      );
      pair.degree = Math.max(pair.degree, hundredths(partner.degree));
    }
  }
  return [...pairs.values()].sort((x, y) =>
    y.together * y.degree - x.together * x.degree || compareText(x.first, y.first) || compareText(x.second, y.second)
  );
}

/** The files that change together. */
export async function run(
  workspace: Workspace,
  args: PageArgs & { file?: string; since?: string },
): Promise<Answer<CochangeResult>> {
  const index = await workspace.index();
  const { repositories, histories, info: past } = await requireHistory(workspace, "--cochange");
  const present = new Set(index.paths());
  const surprising = surprise(index);
  const windows = await windowsSince(repositories, histories, args.since);
  const partnersOf = (path: string) => histories.flatMap((history, i) => history.partners(path, { days: windows[i] }));
  const window = args.since ?? `${COCHANGE_MONTHS}mo`;
  if (!args.file) {
    const pairs = pairsOf(partnersOf, present);
    const { rows, info } = page(pairs, args, ROWS);
    const pair = rows.map((row) => ({ ...row, surprising: surprising(row.first, row.second) }));
    return { tag: "cochange", data: { pair_count: pairs.length, window, ...info, ...past, pairs: pair } };
  }
  const [of, ...others] = pathsNamed(workspace, index.paths(), args.file);
  if (others.length > 0) {
    throw new Refusal("ambiguous", `"${args.file}" is a folder; name one file`, { retry: [of, ...others.slice(0, 9)] });
  }
  const partners = partnersOf(of).filter(({ path }) => present.has(path));
  const { rows, info } = page(partners, args, ROWS);
  const files = rows.map(({ path, together, degree }) => ({
    path,
    together,
    degree: hundredths(degree),
    surprising: surprising(of, path),
  }));
  return { tag: "cochange", data: { of, partners: partners.length, window, ...info, ...past, files } };
}
