// The chain of calls from one definition to another. Finding none proves nothing, so the other way is tried too.

import type { Answer } from "../../base/answer.ts";
import { isType } from "../../base/model.ts";
import { select } from "../../graph/select.ts";
import { partsOf, reach, type Reached } from "../../graph/walk.ts";
import type { Index, Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { countOf, isAuxiliary, type Proof, proofOf, rowOf, type SymbolRow } from "./rows.ts";

/** A link of the chain, with the evidence for the step to it. */
export interface PathRow extends SymbolRow, Partial<Proof> {
  /** The line of the row above that leads here. */
  site?: number;
  /** It is read there, not called. */
  passed?: boolean;
}

/** The shortest chain of calls between two definitions. */
export interface PathResult {
  from: string;
  to: string;
  /** How many definitions an end names, when several. */
  from_definition_count?: number;
  to_definition_count?: number;
  reachable: boolean;
  hops: number;
  by_name?: number;
  /** With no chain this way: the length of the one from `to` to `from`. */
  reverse_hops?: number;
  counts_floor?: true;
  chain: PathRow[];
}

/** A type stands for its members too. */
export function chainBetween(index: Index, sources: readonly Sym[], targets: readonly Sym[]): Reached[] {
  const widen = ({ kind, number }: Sym) => isType(kind) ? partsOf(index, number) : [number];
  const goals = new Set(targets.flatMap(widen));
  const until = ({ symbol }: Reached) => goals.has(symbol);
  const reached = reach(index, sources.flatMap(widen), { direction: "out", until });
  const chain: Reached[] = [];
  for (let at = reached.values().find(until); at; at = at.step && reached.get(at.step.from)) chain.push(at);
  return chain.reverse();
}

/** How one definition comes to call another. */
export async function run(
  workspace: Workspace,
  { from, to }: { from: string; to: string },
): Promise<Answer<PathResult>> {
  const index = await workspace.index();
  const [sources, targets] = [select(index, from), select(index, to)];
  // Of namesakes, such as every `main`, the product's own are meant first.
  const [ownSources, ownTargets] = [sources, targets].map((all) =>
    all.every(isAuxiliary) ? all : all.filter((one) => !isAuxiliary(one))
  );
  const own = chainBetween(index, ownSources, ownTargets);
  const narrowed = ownSources.length < sources.length || ownTargets.length < targets.length;
  const chain = own.length === 0 && narrowed ? chainBetween(index, sources, targets) : own;
  const rows = chain.map(({ symbol, step }): PathRow => ({
    ...rowOf(index.symbol(symbol)),
    ...step && { site: step.line, passed: step.role !== "call" || undefined, ...proofOf(index, step) },
  }));
  const rest = rows.length > 0
    ? { hops: rows.length - 1, by_name: countOf(rows, ({ evidence }) => evidence === "name") }
    : { hops: 0, reverse_hops: chainBetween(index, targets, sources).at(-1)?.depth, counts_floor: true as const };
  const [from_definition_count, to_definition_count] = [sources, targets].map(({ length }) =>
    length > 1 ? length : undefined
  );
  return {
    tag: "path",
    data: { from, to, from_definition_count, to_definition_count, reachable: rows.length > 0, ...rest, chain: rows },
  };
}
