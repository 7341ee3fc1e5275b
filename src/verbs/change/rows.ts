// Rows that several verbs of this group share.

import { compareText } from "../../base/order.ts";
import { locationOf } from "../../graph/symbols.ts";
import type { Gate, SelectedTest, Why } from "../../impact/gate/gate.ts";
import type { History } from "../../history/history.ts";
import { hundredths } from "../../history/owners.ts";
import type { FileDiff } from "../../impact/symbol_changes.ts";
import type { Index, Sym } from "../../store/index.ts";

export interface TestRow {
  p: string;
  why: Why;
  via?: string;
  hops?: number;
  /** How many of its cases reach the change. */
  cases?: number;
  run?: string;
  /** The nearest of those cases. */
  c?: { n: string; l: number }[];
}

/** Why most of the suite is selected: that many tests load the file `p`, or call their way through `via`. */
export interface WideRow {
  tests: number;
  why: "import" | "calls";
  via?: string;
  p: string;
}

export interface PartnerRow {
  p: string;
  /** The changed file that it usually changes with. */
  with: string;
  together: number;
  deg: number;
}

/** A partner is missed when it shared this much of a changed file's commits. */
const USUAL_DEGREE = 0.3;

/** A test as a row, with up to `most` of its cases by name. */
export function testRow(gate: Gate, { path, why, via, hops, cases, caseCount }: SelectedTest, most = 0): TestRow {
  return {
    p: path,
    why,
    via: via?.name,
    hops: hops !== undefined && hops > 1 ? hops : undefined,
    cases: caseCount || undefined,
    run: gate.command(path),
    c: most > 0 && cases.length > 0 ? cases.slice(0, most).map(({ name, line }) => ({ n: name, l: line })) : undefined,
  };
}

/** Undefined unless the gate selects most of the suite. */
export function wideRow({ wide }: Gate): WideRow | undefined {
  if (!wide) return undefined;
  const { symbol, tests } = wide;
  if (symbol.kind === "module") return { tests, why: "import", p: symbol.file.path };
  return { tests, why: "calls", via: symbol.name, p: locationOf(symbol) };
}

/** The files that usually change with these, still exist, and are not among `changed`; most usual first. */
export function forgotten(
  index: Index,
  histories: readonly History[],
  diffs: readonly FileDiff[],
  changed: readonly FileDiff[] = diffs,
): PartnerRow[] {
  const open = new Set(index.paths());
  for (const { path } of changed) open.delete(path);
  const rows = diffs.flatMap(({ path, from }) =>
    histories.flatMap((history) => history.partners(from ?? path))
      .filter((partner) => partner.degree >= USUAL_DEGREE && open.has(partner.path))
      .map((partner) => ({ p: partner.path, with: path, together: partner.together, deg: hundredths(partner.degree) }))
  ).sort((a, b) => b.deg - a.deg || b.together - a.together || compareText(a.p, b.p));
  return rows.filter(({ p }) => open.delete(p));
}

/** What decisions are looked up by. */
export function subjectsOf(index: Index, diffs: readonly FileDiff[]): { symbols: Sym[]; files: string[] } {
  return {
    symbols: diffs.flatMap(({ symbols }) =>
      symbols.flatMap(({ symbol }) => symbol === undefined ? [] : index.symbol(symbol))
    ),
    files: diffs.flatMap(({ path, from }) => from === undefined ? [path] : [path, from]),
  };
}
