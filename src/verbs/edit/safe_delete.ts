// `--safe-delete`: whether a definition can go, and what would die with it. It writes nothing.

import type { Answer } from "../../base/answer.ts";
import { Flag, type Role } from "../../base/model.ts";
import { chooseDefinition, type Target } from "../../edit/target.ts";
import { isTestCode, qualified } from "../../graph/symbols.ts";
import { unresolvedUses } from "../../graph/unresolved/mod.ts";
import { partsOf, symbolAt } from "../../graph/walk.ts";
import { isJudged, type Kept, Usage } from "../../quality/dead/usage.ts";
import type { Edge, Index, Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type Maybes, maybesOf, withSource } from "../navigate/maybe.ts";
import { page, type PageArgs, type PageInfo } from "../page.ts";
import { type DeadRow, deadRow } from "./dead_code.ts";
import { filesOutside } from "./outside.ts";

const ROWS = 20;

/** A line that uses the definition. */
export interface UseRow {
  path: string;
  line: number;
  enclosing?: string;
  role: Role;
  /** It rests on a name alone. */
  guess?: true;
  text?: string;
}

export interface SafeDeleteResult extends DeadRow, PageInfo, Maybes {
  /** `tests`: only tests use it. `unsure`: nothing is known to, but something may. */
  verdict: "safe" | "unsure" | "tests" | "used";
  /** Why it may be used with no edge to it. */
  kept?: Kept | "field";
  /** Files of the repository, outside the root, that spell its name. */
  outside?: number;
  uses: number;
  use: UseRow[];
  dying: number;
  /** What only it keeps in use. */
  dies: DeadRow[];
}

/** The definitions that are in use now and would not be without `parts`. */
async function dyingWith(usage: Usage, parts: ReadonlySet<number>): Promise<Sym[]> {
  const { index } = usage;
  const reached = new Set(parts);
  for (const at of reached) {
    for (const { to } of index.edgesFrom(at)) {
      if (!reached.has(to) && isJudged(index.symbol(to))) partsOf(index, to).forEach((part) => reached.add(part));
    }
  }
  const dying = reached.difference(parts);
  await usage.spread(dying, (symbol) => parts.has(symbol), true);
  return [...dying].sort((a, b) => a - b).map((number) => index.symbol(number))
    .filter((symbol) => !dying.has(symbol.parent) && isJudged(symbol));
}

/** One edge for each line outside `parts` that leads into them, the proven and those outside tests first. */
function usesOf(index: Index, parts: ReadonlySet<number>): Edge[] {
  const rank = ({ evidence, from }: Edge) => (evidence === "name" ? 2 : 0) + Number(isTestCode(index.symbol(from)));
  const edges = [...parts].flatMap((part) => index.edgesInto(part)).filter(({ from }) => !parts.has(from))
    .sort((a, b) => rank(a) - rank(b) || index.fileOf(a.from) - index.fileOf(b.from) || a.offset - b.offset);
  return Array.from(
    Map.groupBy(edges, ({ from, line }) => `${index.fileOf(from)} ${line}`).values(),
    ([first]) => first,
  );
}

/** Says whether a definition can be deleted. */
export async function run(workspace: Workspace, args: Target & PageArgs): Promise<Answer<SafeDeleteResult>> {
  const index = await workspace.index();
  const symbol = chooseDefinition(workspace, index, args);
  const usage = new Usage(workspace, index);
  const parts = new Set(partsOf(index, symbol.number));
  const uses = usesOf(index, parts);
  const open = unresolvedUses(index, workspace, [symbol]);
  const sites = open.sites.filter(({ file, offset }) => !file || !parts.has(symbolAt(index, file, offset).number));
  const isRun = (part: number) => index.isWired(part) || index.symbol(part).flags & Flag.Entry;
  const kept = await usage.keptBy(symbol) ??
    ([...parts].some(isRun) ? "framework" : symbol.kind === "field" ? "field" : undefined);
  const outside = await filesOutside(workspace, symbol);
  // A prototype goes with its definition, so it is listed and decides nothing.
  const real = uses.filter(({ role }) => role !== "declares");
  const proven = real.filter(({ evidence }) => evidence !== "name");
  const isOffered = usage.isOffered(symbol);
  const inDoubt = real.length > proven.length || sites.length + open.unsearched + outside > 0 || !open.searchable ||
    kept !== undefined || isOffered;
  const isUsed = proven.some(({ from }) => !isTestCode(index.symbol(from)));
  const dying = await dyingWith(usage, parts);
  const { rows, info } = page(uses, args, ROWS);
  const use = rows.map(({ from, line, role, evidence, offset }) => {
    const user = index.symbol(from);
    const enclosing = user.kind === "module" ? undefined : qualified(user);
    return { path: user.file.path, line, enclosing, role, guess: evidence === "name" || undefined, offset };
  });
  return {
    tag: "safe-delete",
    data: {
      ...deadRow(symbol),
      verdict: isUsed || (proven.length > 0 && inDoubt)
        ? "used"
        : proven.length > 0
        ? "tests"
        : inDoubt
        ? "unsure"
        : "safe",
      kept,
      public: isOffered || undefined,
      outside: outside || undefined,
      uses: uses.length,
      ...info,
      use: withSource(workspace, index, use, {}, (row) => row).map(({ offset: _, ...row }) => row),
      ...maybesOf(workspace, index, { ...open, sites }, args),
      dying: dying.length,
      dies: dying.slice(0, args.limit ?? ROWS).map(deadRow),
    },
  };
}
