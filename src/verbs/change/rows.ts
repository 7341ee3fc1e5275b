// Rows that several verbs of this group share.

import { remember } from "../../base/collections.ts";
import { compareText } from "../../base/order.ts";
import type { Gate, SelectedTest, Why } from "../../impact/gate/gate.ts";
import type { History } from "../../history/history.ts";
import { hundredths } from "../../history/owners.ts";
import type { FileDiff } from "../../impact/symbol_changes.ts";
import type { BlindSpot } from "../../impact/gate/scopes.ts";
import type { Index, Sym } from "../../store/index.ts";
import { positionOf } from "../place.ts";

export interface TestRow {
  path: string;
  why: Why;
  via?: string;
  hops?: number;
  /** How many of its cases reach the change. */
  cases?: number;
  run?: string;
  /** The nearest of those cases. */
  nearest_cases?: { name: string; line: number }[];
}

/** Why most of the suite is selected: that many tests load the file `path`, or call their way through `via`. */
export interface WideRow {
  tests: number;
  why: "import" | "calls";
  via?: string;
  path: string;
  line?: number;
}

/** Tests to run because the gate cannot see which of them a change affects. */
export interface ScopeRow {
  why: BlindSpot["why"];
  via?: string;
  path: string;
  line?: number;
  /** How many other places call for the same tests. */
  more?: number;
  tests: number;
  run?: string;
}

export interface PartnerRow {
  path: string;
  /** The changed file that it usually changes with. */
  with: string;
  together: number;
  degree: number;
}

/** A partner is missed when it shared this much of a changed file's commits. */
const USUAL_DEGREE = 0.3;

/** A test as a row, with up to `most` of its cases by name. */
export function testRow(gate: Gate, { path, why, via, hops, cases, caseCount }: SelectedTest, most = 0): TestRow {
  return {
    path,
    why,
    via: via?.name,
    hops: hops !== undefined && hops > 1 ? hops : undefined,
    cases: caseCount || undefined,
    run: gate.command(path),
    nearest_cases: most > 0 && cases.length > 0
      ? cases.slice(0, most).map(({ name, line }) => ({ name, line }))
      : undefined,
  };
}

/** Undefined unless the gate selects most of the suite. */
export function wideRow({ wide }: Gate): WideRow | undefined {
  if (!wide) return undefined;
  const { symbol, tests } = wide;
  if (symbol.kind === "module") return { tests, why: "import", path: symbol.file.path };
  return { tests, why: "calls", via: symbol.name, ...positionOf(symbol) };
}

/** One row for each suite that a blind spot calls for, with the first such spot. */
export function scopeRows(gate: Gate): ScopeRow[] {
  const rows = new Map<string | undefined, { spot: BlindSpot; spots: number; tests: Set<string> }>();
  const commands = new Map<string, string | undefined>();
  for (const spot of gate.blind) {
    // After `wide` the list itself holds every test, with its command.
    const commandOf = (path: string) =>
      spot.why === "wide" ? undefined : remember(commands, path, () => gate.suiteCommand(path));
    const suites = Map.groupBy(gate.scopeOf(spot), commandOf);
    for (const [run, paths] of suites) {
      const row = remember(rows, run, () => ({ spot, spots: 0, tests: new Set<string>() }));
      row.spots++;
      for (const path of paths) row.tests.add(path);
    }
  }
  return [...rows].map(([run, { spot: { why, path, symbol }, spots, tests }]) => ({
    why,
    via: symbol?.name,
    path,
    line: symbol?.line,
    more: spots - 1 || undefined,
    tests: tests.size,
    run,
  }));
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
      .map((partner) => ({
        path: partner.path,
        with: path,
        together: partner.together,
        degree: hundredths(partner.degree),
      }))
  ).sort((a, b) => b.degree - a.degree || b.together - a.together || compareText(a.path, b.path));
  return rows.filter(({ path }) => open.delete(path));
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
