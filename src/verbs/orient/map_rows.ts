// The rows of the map, for any verb that answers in its shape.

import { parsedCount, unreadSource } from "../../graph/coverage.ts";
import { isCallable, type Kind } from "../../base/model.ts";
import type { Index, Sym } from "../../store/index.ts";

/** A symbol on the map. */
export interface MapRow {
  kind: Kind;
  name: string;
  /** Left out when it is just `path::name`. */
  id?: string;
  /** Its rank. */
  importance?: number;
  /** Its calls that were split among candidates. */
  ambiguous_calls?: number;
  overloads?: number;
  /** How many callees it has, when not all are listed. */
  calls?: number;
  callees: { name: string; provenance?: "scip" }[];
}

/** A file's rows. */
export interface MapFile<Row = MapRow> {
  path: string;
  symbols: Row[];
}

const MOST_CALLEES = 4;

/** A symbol's id, unless its path and name already spell it. */
export function idUnlessPlain({ id, name, file }: Sym): string | undefined {
  return id === `${file.path}::${name}` || id === file.path ? undefined : id;
}

/** A symbol's row, with its proven callees: those that `rank` puts highest, or else the first in its body. */
export function mapRow(index: Index, symbol: Sym, importance?: number, rank?: ArrayLike<number>): MapRow {
  const calls = index.edgesFrom(symbol.number).filter(({ role }) => role === "call");
  const proven = new Set(
    calls.filter(({ evidence, to }) => evidence !== "name" && to !== symbol.number).map((e) => e.to),
  );
  const callees = [...proven].sort((a, b) => rank ? rank[b] - rank[a] : 0);
  const listed = new Map(callees.slice(0, MOST_CALLEES).map((callee) => [index.symbol(callee).name, callee]));
  const isPrecise = (callee: number) => calls.some(({ to, evidence }) => to === callee && evidence === "scip");
  return {
    kind: symbol.kind,
    name: symbol.name,
    id: idUnlessPlain(symbol),
    importance: importance === undefined ? undefined : Number(importance.toFixed(4)),
    ambiguous_calls: new Set(calls.filter(({ split }) => split > 1).map(({ offset }) => offset)).size || undefined,
    overloads: undefined,
    calls: callees.length > MOST_CALLEES ? callees.length : undefined,
    callees: [...listed].map(([name, callee]) => isPrecise(callee) ? { name, provenance: "scip" } : { name }),
  };
}

/** What overloads of one function share; for anything else, its own id. */
export function overloadKey({ id, kind, file, scope, name }: Sym): string {
  return isCallable(kind) ? `${file.path}::${scope}::${name}` : id;
}

/** Rows under their files, each file where its first row was. */
export function byFile<Row>(rows: readonly { symbol: Sym; row: Row }[]): MapFile<Row>[] {
  return [...Map.groupBy(rows, ({ symbol }) => symbol.file.path)]
    .map(([path, group]) => ({ path, symbols: group.map(({ row }) => row) }));
}

/** The counts in the comment above a map. */
export interface MapHeader {
  files: number;
  symbols: number;
  edges: number;
  shown: number;
  ambiguous: number;
  unresolved: number;
  /** The calls that come from a SCIP index, when one was given. */
  precise?: number;
  /** Source files in languages that are not parsed. */
  unread?: number;
}

export function mapHeader(index: Index, shown: number): MapHeader {
  const { edges, ambiguous, unresolved, precise } = index.totals;
  return {
    files: parsedCount(index),
    symbols: index.symbolCount - index.fileCount,
    edges,
    shown,
    ambiguous,
    unresolved,
    precise,
    unread: unreadSource(index).length || undefined,
  };
}
