// `--connect`: how definitions are related when none calls another, as when they share a caller.

import type { Answer } from "../../base/answer.ts";
import { connect, type Group } from "../../graph/connect.ts";
import { select, selectOne } from "../../graph/select.ts";
import type { Index } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { signatureOf } from "../signature.ts";
import { placeOf, rowOf, type SymbolRow } from "./rows.ts";

const USUAL_RADIUS = 6;
/** A selector that names more than this is too vague to stand for all of them. */
const MOST_NAMESAKES = 4;

/** Terminals `t`, the symbols `s` that join them, and the calls `e` from `f` to `t`. */
export interface GroupRow {
  t: SymbolRow[];
  s: (SymbolRow & { sig: string })[];
  e: { f: string; t: string; ev?: "name"; dispatch?: boolean }[];
}

/** How some definitions hang together. */
export interface Connect {
  terminals: number;
  nodes: number;
  edges: number;
  radius: number;
  groups: number;
  g: GroupRow[];
  unconnected?: { t: SymbolRow[] };
}

function groupRow(workspace: Workspace, index: Index, { terminals, links }: Group): GroupRow {
  const all = [...new Set([...terminals, ...links.flatMap(({ from, to }) => [from, to])])].map((at) =>
    index.symbol(at)
  );
  const label = (number: number) => {
    const symbol = index.symbol(number);
    const shared = all.some((other) => other.name === symbol.name && other.number !== number);
    return shared ? `${placeOf(symbol)}:${symbol.name}` : symbol.name;
  };
  return {
    t: all.slice(0, terminals.length).map(rowOf),
    s: all.slice(terminals.length).map((symbol) => ({
      ...rowOf(symbol),
      sig: signatureOf(workspace, index, symbol, 120),
    })),
    e: links.map(({ from, to, byName, dispatch }) => ({
      f: label(from),
      t: label(to),
      ev: byName ? "name" : undefined,
      dispatch: dispatch || undefined,
    })),
  };
}

/** The few calls that join some definitions, whichever way they point. */
export async function run(
  workspace: Workspace,
  { symbols, radius = USUAL_RADIUS }: { symbols: readonly string[]; radius?: number },
): Promise<Answer<Connect>> {
  const index = await workspace.index();
  const terminals = new Set(symbols.flatMap((selector) => {
    const named = select(index, selector);
    return (named.length > MOST_NAMESAKES ? [selectOne(index, selector)] : named).map(({ number }) => number);
  }));
  const rows = connect(index, [...terminals], radius).map((group) => groupRow(workspace, index, group));
  const g = rows.filter(({ e }) => e.length > 0);
  const alone = rows.filter(({ e }) => e.length === 0).flatMap(({ t }) => t);
  return {
    tag: "connect",
    data: {
      terminals: terminals.size,
      nodes: rows.reduce((sum, { t, s }) => sum + t.length + s.length, 0),
      edges: g.reduce((sum, { e }) => sum + e.length, 0),
      radius,
      groups: g.length,
      g,
      unconnected: alone.length > 0 ? { t: alone } : undefined,
    },
  };
}
