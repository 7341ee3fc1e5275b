// `--around`: a small map centred on one definition. The nearest and surest rows are the last that a budget cuts.

import type { Answer } from "../../base/answer.ts";
import { isType, type Kind } from "../../base/model.ts";
import { select } from "../../graph/select.ts";
import { isTestCode } from "../../graph/symbols.ts";
import { calleesOf, callersOf, partsOf } from "../../graph/walk.ts";
import { printedTokens } from "../../serialize/wire.ts";
import type { Index, Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { idUnlessPlain } from "../orient/map_rows.ts";
import { strongest, uncertainty } from "./rows.ts";

const DEFAULT = { depth: 2, fanout: 32, budget: 2500 } as const;
/** The other callers of a helper, or callees of a caller, say something only when they are few. */
const MOST_SIBLINGS = 3;

type Relation = "caller" | "callee" | "sibling";

/** A row as the map has it. `importance` halves with each step from the centre, and `callees` are its callees among the rows. */
export interface NeighbourRow {
  kind: Kind;
  name: string;
  line: number;
  id?: string;
  importance: number;
  relation?: Relation;
  evidence?: "name";
  callees: { name: string }[];
}

/** The neighbourhood of a definition, by file. */
export interface AroundResult {
  of: string;
  depth: number;
  shown: number;
  /** How many were met, shown or not. */
  total: number;
  capped: boolean;
  counts_floor: true;
  files: { path: string; symbols: NeighbourRow[] }[];
}

interface Neighbour {
  symbol: Sym;
  depth: number;
  relation?: Relation;
  byName?: boolean;
}

/** The symbols one call away, surest first. */
function neighboursOf(index: Index, { symbol, depth, relation }: Neighbour, way: "caller" | "callee"): Neighbour[] {
  const inner = depth === 0 && isType(symbol.kind) ? partsOf(index, symbol.number) : [symbol.number];
  const steps = inner.flatMap((at) => way === "caller" ? callersOf(index, at) : calleesOf(index, at));
  return [...Map.groupBy(steps, (step) => way === "caller" ? step.from : step.to)]
    .map(([number, calls]) => ({ symbol: index.symbol(number), uncertainty: uncertainty(strongest(calls)) }))
    .sort((a, b) =>
      a.uncertainty - b.uncertainty || Number(isTestCode(a.symbol)) - Number(isTestCode(b.symbol)) ||
      a.symbol.number - b.symbol.number
    )
    .map(({ symbol, uncertainty }) => ({
      symbol,
      depth: depth + 1,
      relation: !relation || relation === way ? way : "sibling",
      byName: uncertainty === 2,
    }));
}

/** The callers and callees of a definition, and theirs. */
export async function run(
  workspace: Workspace,
  args: { symbol: string; depth?: number; fanout?: number; max_tokens?: number },
): Promise<Answer<AroundResult>> {
  const { depth = DEFAULT.depth, fanout = DEFAULT.fanout, max_tokens: budget = DEFAULT.budget } = args;
  const index = await workspace.index();
  const found = new Map<number, Neighbour>(
    select(index, args.symbol).map((symbol) => [symbol.number, { symbol, depth: 0 }]),
  );
  const met = new Set(found.keys());
  for (const at of found.values()) {
    // A match by name alone is listed, but the search does not continue from it.
    if (at.depth >= depth || at.byName) continue;
    const ways = (["callee", "caller"] as const).map((way) => neighboursOf(index, at, way))
      .filter((list) => list[0]?.relation !== "sibling" || list.length <= MOST_SIBLINGS + 1)
      .map((list) => list.filter(({ symbol }) => !found.has(symbol.number)));
    const inTurn = ways.flatMap((list) => list.map((one, turn) => ({ one, turn }))).sort((a, b) => a.turn - b.turn);
    for (const [position, { one }] of inTurn.entries()) {
      met.add(one.symbol.number);
      if (position < fanout && !found.has(one.symbol.number)) found.set(one.symbol.number, one);
    }
  }

  const rowOf = (
    { symbol, depth, relation, byName }: Neighbour,
    among: { has(symbol: number): boolean },
  ): NeighbourRow => {
    const calls = calleesOf(index, symbol.number).filter(({ to, evidence }) =>
      among.has(to) && (evidence !== "name" || byName || found.get(to)?.byName)
    );
    return {
      kind: symbol.kind,
      name: symbol.name,
      line: symbol.line,
      id: symbol.kind === "test" ? undefined : idUnlessPlain(symbol),
      importance: 2 ** -depth,
      relation,
      evidence: byName ? "name" : undefined,
      callees: [...new Set(calls.map(({ to }) => index.symbol(to).name))].map((name) => ({ name })),
    };
  };
  const remoteness = ({ symbol, depth, relation, byName }: Neighbour) =>
    depth * 8 + (byName ? 4 : 0) + (relation === "sibling" ? 2 : 0) + Number(isTestCode(symbol));
  const kept: Neighbour[] = [];
  const files = new Set<string>();
  let left = budget - 50;
  for (const one of [...found.values()].sort((a, b) => remoteness(a) - remoteness(b))) {
    const { path } = one.symbol.file;
    left -= printedTokens(rowOf(one, found)) + (files.has(path) ? 0 : printedTokens({ path }) + 3);
    if (left < 0 && kept.length > 0) break;
    files.add(path);
    kept.push(one);
  }
  const shown = new Set(kept.map(({ symbol }) => symbol.number));
  const groups = Array.from(
    Map.groupBy(kept, ({ symbol }) => symbol.file.path),
    ([path, rows]) => ({ path, symbols: rows.map((one) => rowOf(one, shown)) }),
  );
  const counts = { shown: shown.size, total: met.size, capped: shown.size < met.size, counts_floor: true } as const;
  return { tag: "r", data: { of: args.symbol, depth, ...counts, files: groups } };
}
