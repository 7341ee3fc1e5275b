// What the rows of the navigating verbs have in common.

import { EVIDENCE, type Evidence, type Kind } from "../../base/model.ts";
import { select, trySelect } from "../../graph/select.ts";
import { holderName, isTestCode, qualified } from "../../graph/symbols.ts";
import type { Step } from "../../graph/walk.ts";
import type { Index, Sym } from "../../store/index.ts";
import { type Place, placeOf } from "../place.ts";

const MOST_DEFINITIONS = 8;

/** A definition. */
export interface SymbolRow extends Place {
  kind: Kind;
  name: string;
  /** The type or function that it belongs to. */
  scope?: string;
}

/** How some references are known. */
export interface Proof {
  evidence: Evidence;
  /** The C++ tool's mark for an edge from a SCIP index. */
  provenance?: "scip";
  /** The base method that the reference names; at run time it may or may not arrive here. */
  via?: string;
  /** How many candidates share the reference. */
  candidate_count?: number;
}

/** One of the several definitions that a selector names. Other rows refer to it by its `ordinal`, which counts from 1. */
export interface DefinitionRow {
  ordinal: number;
  kind: Kind;
  id: string;
  line: number;
}

/** A definition's row. A test has no scope, since its own title is enough to identify it. */
export function rowOf(symbol: Sym): SymbolRow {
  const scope = symbol.kind === "test" ? "" : holderName(symbol);
  return { kind: symbol.kind, name: symbol.name, ...placeOf(symbol), scope: scope || undefined };
}

/** Whether it is a test, an example, or code that was generated or brought in. */
export function isAuxiliary(symbol: Sym): boolean {
  return isTestCode(symbol) || symbol.file.flags !== 0;
}

/** A sort key for steps: 0 for a direct reference, 1 for dynamic dispatch, 2 for a match by name alone. */
export function uncertainty({ evidence, via }: Step): number {
  return evidence === "name" ? 2 : via === undefined ? 0 : 1;
}

/** The step with the strongest evidence. */
export function strongest(steps: readonly Step[]): Step {
  const weaker = (a: Step, b: Step) =>
    uncertainty(a) - uncertainty(b) || a.split - b.split || EVIDENCE.indexOf(a.evidence) - EVIDENCE.indexOf(b.evidence);
  return steps.reduce((best, step) => weaker(step, best) < 0 ? step : best);
}

/** What a row says about the step behind it. */
export function proofOf(index: Index, { evidence, via, split }: Step): Proof {
  return {
    evidence,
    provenance: evidence === "scip" ? evidence : undefined,
    via: via === undefined ? undefined : qualified(index.symbol(via)),
    candidate_count: split > 1 ? split : undefined,
  };
}

/** Distinct numbers in ascending order. */
export function ascending(numbers: Iterable<number>): number[] {
  return [...new Set(numbers)].sort((a, b) => a - b);
}

/** The first few of a selector's definitions when it names several, so that a reader can narrow it. */
export function definitionRows(symbols: readonly Sym[]): DefinitionRow[] | undefined {
  if (symbols.length < 2) return undefined;
  // In a list of selectors, each name keeps a row.
  return symbols.flatMap(({ kind, id, line, name }, at) =>
    at < MOST_DEFINITIONS || name !== symbols[at - 1].name ? { ordinal: at + 1, kind, id, line } : []
  );
}

/** How many items pass a test; undefined for none, so that the attribute is left out. */
export function countOf<Item>(items: readonly Item[], test: (item: Item) => unknown): number | undefined {
  return items.filter(test).length || undefined;
}

/** What a selector names, or each of several with commas between them. */
export function selectEach(index: Index, given: string): Sym[] {
  const list = given.split(",").map((selector) => selector.trim()).filter(Boolean);
  if (list.length < 2) return select(index, given);
  return [...new Set(selectorsIn(index, list).flatMap((selector) => select(index, selector)))];
}

/** Selectors in a list, where one may itself hold a comma, as a test's title can. */
export function selectorsIn(index: Index, list: readonly string[]): readonly string[] {
  const whole = list.length > 1 ? [list.join(", "), list.join(",")] : [];
  const one = whole.find((text) => !text.startsWith("@") && trySelect(index, text).length > 0);
  return one === undefined ? list : [one];
}
