// `--connect`: how definitions are related when none calls another, as when they share a caller.

import type { Answer } from "../../base/answer.ts";
import { connect, type Group } from "../../graph/connect.ts";
import { select, selectOne } from "../../graph/select.ts";
import type { Index } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { formatPlace } from "../place.ts";
import { signatureOf } from "../signature.ts";
import { rowOf, type SymbolRow } from "./rows.ts";

const DEFAULT_RADIUS = 6;
/** A selector that names more than this is too vague to stand for all of them. */
const MOST_NAMESAKES = 4;

/** The definitions that were asked about, those that join them, and the calls among both. */
export interface GroupRow {
  terminals: SymbolRow[];
  connectors: (SymbolRow & { signature: string })[];
  /** `from` and `to` are names, or `longLabel`s where two rows share a name. */
  edges: { from: string; to: string; evidence?: "name"; dispatch?: boolean }[];
}

/** How some definitions are connected by calls. */
export interface ConnectResult {
  terminals: number;
  nodes: number;
  edges: number;
  radius: number;
  group_count: number;
  groups: GroupRow[];
  unconnected?: { terminals: SymbolRow[] };
}

/** What an edge calls a definition whose name is not unique in its group. */
export function longLabel(row: SymbolRow): string {
  return `${formatPlace(row)}:${row.name}`;
}

function groupRow(workspace: Workspace, index: Index, { terminals, links }: Group): GroupRow {
  const all = [...new Set([...terminals, ...links.flatMap(({ from, to }) => [from, to])])].map((at) =>
    index.symbol(at)
  );
  const label = (number: number) => {
    const symbol = index.symbol(number);
    const shared = all.some((other) => other.name === symbol.name && other.number !== number);
    return shared ? longLabel(rowOf(symbol)) : symbol.name;
  };
  return {
    terminals: all.slice(0, terminals.length).map(rowOf),
    connectors: all.slice(terminals.length).map((symbol) => ({
      ...rowOf(symbol),
      signature: signatureOf(workspace, index, symbol, 120),
    })),
    edges: links.map(({ from, to, byName, dispatch }) => ({
      from: label(from),
      to: label(to),
      evidence: byName ? "name" : undefined,
      dispatch: dispatch || undefined,
    })),
  };
}

/** The few calls that join some definitions, whichever way they point. */
export async function run(
  workspace: Workspace,
  { symbols, radius = DEFAULT_RADIUS }: { symbols: readonly string[]; radius?: number },
): Promise<Answer<ConnectResult>> {
  const index = await workspace.index();
  const terminals = new Set(symbols.flatMap((selector) => {
    const named = select(index, selector);
    return (named.length > MOST_NAMESAKES ? [selectOne(index, selector)] : named).map(({ number }) => number);
  }));
  const rows = connect(index, [...terminals], radius).map((group) => groupRow(workspace, index, group));
  const groups = rows.filter(({ edges }) => edges.length > 0);
  const alone = rows.filter(({ edges }) => edges.length === 0).flatMap(({ terminals }) => terminals);
  return {
    tag: "connect",
    data: {
      terminals: terminals.size,
      nodes: rows.reduce((sum, { terminals, connectors }) => sum + terminals.length + connectors.length, 0),
      edges: groups.reduce((sum, { edges }) => sum + edges.length, 0),
      radius,
      group_count: groups.length,
      groups,
      unconnected: alone.length > 0 ? { terminals: alone } : undefined,
    },
  };
}
