// `--around`: a small map centred on one definition. The nearest and surest rows are the last that a budget cuts.

import type { Answer } from "../../base/answer.ts";
import { isType, type Kind } from "../../base/model.ts";
import { estimateTokens } from "../../base/tokens.ts";
import { select } from "../../graph/select.ts";
import { isTestCode } from "../../graph/symbols.ts";
import { calleesOf, callersOf, partsOf } from "../../graph/walk.ts";
import type { Index, Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { idUnlessPlain } from "../orient/map_rows.ts";
import { doubt, surest } from "./rows.ts";

const USUAL = { depth: 2, fanout: 32, budget: 2500 } as const;
/** The other callers of a helper, or callees of a caller, say something only when they are few. */
const MOST_SIBLINGS = 3;

type Relation = "caller" | "callee" | "sibling";

/** A row as the map has it. `k` halves with each step from the centre, and `c` are its callees among the rows. */
export interface NeighbourRow {
  t: Kind;
  n: string;
  l: number;
  id?: string;
  k: number;
  rel?: Relation;
  ev?: "name";
  c: { n: string }[];
}

/** The neighbourhood of a definition, by file. */
export interface Around {
  of: string;
  depth: number;
  shown: number;
  /** How many were met, shown or not. */
  total: number;
  capped: boolean;
  counts_floor: true;
  f: { p: string; s: NeighbourRow[] }[];
}

interface Neighbour {
  symbol: Sym;
  depth: number;
  rel?: Relation;
  byName?: boolean;
}

/** The symbols one call away, surest first. */
function beside(index: Index, { symbol, depth, rel }: Neighbour, way: "caller" | "callee"): Neighbour[] {
  const inner = depth === 0 && isType(symbol.kind) ? partsOf(index, symbol.number) : [symbol.number];
  const steps = inner.flatMap((at) => way === "caller" ? callersOf(index, at) : calleesOf(index, at));
  return [...Map.groupBy(steps, (step) => way === "caller" ? step.from : step.to)]
    .map(([number, calls]) => ({ symbol: index.symbol(number), doubt: doubt(surest(calls)) }))
    .sort((a, b) =>
      a.doubt - b.doubt || Number(isTestCode(a.symbol)) - Number(isTestCode(b.symbol)) ||
      a.symbol.number - b.symbol.number
    )
    .map(({ symbol, doubt }) => ({
      symbol,
      depth: depth + 1,
      rel: !rel || rel === way ? way : "sibling",
      byName: doubt === 2,
    }));
}

/** The callers and callees of a definition, and theirs. */
export async function run(
  workspace: Workspace,
  args: { symbol: string; depth?: number; fanout?: number; max_tokens?: number },
): Promise<Answer<Around>> {
  const { depth = USUAL.depth, fanout = USUAL.fanout, max_tokens: budget = USUAL.budget } = args;
  const index = await workspace.index();
  const found = new Map<number, Neighbour>(
    select(index, args.symbol).map((symbol) => [symbol.number, { symbol, depth: 0 }]),
  );
  const met = new Set(found.keys());
  for (const at of found.values()) {
    // A guess is shown, but nothing is built on it.
    if (at.depth >= depth || at.byName) continue;
    const ways = (["callee", "caller"] as const).map((way) => beside(index, at, way))
      .filter((list) => list[0]?.rel !== "sibling" || list.length <= MOST_SIBLINGS + 1)
      .map((list) => list.filter(({ symbol }) => !found.has(symbol.number)));
    const inTurn = ways.flatMap((list) => list.map((one, turn) => ({ one, turn }))).sort((a, b) => a.turn - b.turn);
    for (const [position, { one }] of inTurn.entries()) {
      met.add(one.symbol.number);
      if (position < fanout && !found.has(one.symbol.number)) found.set(one.symbol.number, one);
    }
  }

  const rowOf = ({ symbol, depth, rel, byName }: Neighbour, among: { has(symbol: number): boolean }): NeighbourRow => {
    const calls = calleesOf(index, symbol.number).filter(({ to, evidence }) =>
      among.has(to) && (evidence !== "name" || byName || found.get(to)?.byName)
    );
    return {
      t: symbol.kind,
      n: symbol.name,
      l: symbol.line,
      id: symbol.kind === "test" ? undefined : idUnlessPlain(symbol),
      k: 2 ** -depth,
      rel,
      ev: byName ? "name" : undefined,
      c: [...new Set(calls.map(({ to }) => index.symbol(to).name))].map((n) => ({ n })),
    };
  };
  const remoteness = ({ symbol, depth, rel, byName }: Neighbour) =>
    depth * 8 + (byName ? 4 : 0) + (rel === "sibling" ? 2 : 0) + Number(isTestCode(symbol));
  const kept: Neighbour[] = [];
  const files = new Set<string>();
  let left = budget - 50;
  for (const one of [...found.values()].sort((a, b) => remoteness(a) - remoteness(b))) {
    const { path } = one.symbol.file;
    left -= estimateTokens(rowOf(one, found)) + (files.has(path) ? 0 : estimateTokens({ p: path }) + 3);
    if (left < 0 && kept.length > 0) break;
    files.add(path);
    kept.push(one);
  }
  const shown = new Set(kept.map(({ symbol }) => symbol.number));
  const f = Array.from(
    Map.groupBy(kept, ({ symbol }) => symbol.file.path),
    ([p, rows]) => ({ p, s: rows.map((one) => rowOf(one, shown)) }),
  );
  const counts = { shown: shown.size, total: met.size, capped: shown.size < met.size, counts_floor: true } as const;
  return { tag: "r", data: { of: args.symbol, depth, ...counts, f } };
}
