// `--situ`: a change at a glance, as data and as a plain report. Each list is cut short, and its own verb has the rest.

import type { Answer } from "../../base/answer.ts";
import { compareText } from "../../base/order.ts";
import { dirname } from "../../base/path.ts";
import { readChange } from "../../impact/change.ts";
import { Corpus } from "../../impact/corpus.ts";
import { gateOf } from "../../impact/gate/gate.ts";
import { historiesOf } from "../../history/history.ts";
import { hotspotsOf } from "../../history/hotspots.ts";
import type { FileDiff } from "../../impact/symbol_changes.ts";
import { type DecisionList, decisionsGoverning } from "../../memory/join.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type NotedRow, notedRows } from "../noted.ts";
import { formatPlace } from "../place.ts";
import {
  forgotten,
  type PartnerRow,
  type ScopeRow,
  scopeRows,
  subjectsOf,
  type TestRow,
  testRow,
  type WideRow,
  wideRow,
} from "./rows.ts";

/** Where a change stands: what it reaches, the tests for it, and what it may have forgotten. */
export interface SituResult {
  at?: string;
  history_cut?: true;
  /** The whole length of each list, of which the first `limit` rows are shown. */
  totals: Record<
    "changed_files" | "blast_radius" | "tests_to_run" | "forgotten" | "hotspot_alert" | "untested",
    number
  >;
  counts_floor: true;
  /** `symbols` are names, with `+` before a new one and `-` before a deleted one. */
  changed_files: { path: string; status: FileDiff["status"]; from?: string; symbols: string[]; more?: number }[];
  /** Files with affected code, nearest first. */
  blast_radius: { path: string; symbols: number; nearest: string }[];
  tests_to_run: TestRow[];
  wide?: WideRow;
  scopes?: ScopeRow[];
  noted?: NotedRow[];
  forgotten: PartnerRow[];
  hotspot_alert: { path: string; rank: number; churn: number; cognitive_complexity: number }[];
  modules_touched: string[];
  decisions?: DecisionList;
}

const ROWS = 10;
const NAMES_A_FILE = 8;
/** A changed file raises an alert when it is in this share of the ranked hotspots. */
const HOT_SHARE = 0.1;
const MARKS = { added: "+", deleted: "-", modified: "" };

function changedRow({ path, status, from, symbols }: FileDiff): SituResult["changed_files"][number] {
  const names = symbols.flatMap((one) => {
    const definition = one.after ?? one.before;
    const whole = status === "added" || status === "deleted";
    if (!definition || (whole && definition.parent !== 0)) return [];
    return MARKS[one.status] + (definition.parent < 0 ? "(top level)" : definition.localId);
  });
  const more = names.length > NAMES_A_FILE ? names.length - NAMES_A_FILE : undefined;
  return { path, status, from, symbols: names.slice(0, NAMES_A_FILE), more };
}

function wideLine({ tests, via, ...place }: WideRow): string {
  const where = formatPlace(place);
  const how = via === undefined ? `load ${where}, whose top level is affected` : `get there through ${via} (${where})`;
  return `That is most of the suite: ${tests} of them ${how}.`;
}

function report(data: SituResult): string {
  const { totals } = data;
  const section = (title: string, total: number, rows: string[]) =>
    total === 0 ? [] : [
      `${title} (${rows.length < total ? `${rows.length} of ${total}; --limit shows more` : total})`,
      ...rows.map((row) => `  ${row.replaceAll("\n", " ")}`),
    ];
  const at = data.at ? ` at ${data.at}` : "";
  if (totals.changed_files === 0) return `No changes${at}.`;
  const notes = (data.noted ?? []).flatMap(({ id, notes }) => notes.map(({ text }) => `${id}: ${text}`));
  const decisions = data.decisions?.rows ?? [];
  return [
    ...section(
      `Changed${at}`,
      totals.changed_files,
      data.changed_files.map(({ path, status, from, symbols, more }) =>
        `${path}${status === "modified" ? "" : ` (${status}${from ? ` from ${from}` : ""})`}` +
        `${symbols.length > 0 ? `: ${symbols.join(", ")}` : ""}${more ? ` and ${more} more` : ""}`
      ),
    ),
    ...section(
      "Reaches, at least",
      totals.blast_radius,
      data.blast_radius.map(({ path, symbols, nearest }) =>
        `${path}: ${nearest}${symbols > 1 ? ` and ${symbols - 1} more` : ""}`
      ),
    ),
    ...section(
      "Tests to run",
      totals.tests_to_run,
      data.tests_to_run.map(({ path, why, via, run }) =>
        `${run?.includes(path) ? run : [path, run].filter(Boolean).join(": ")}  # ${why}${via ? ` ${via}` : ""}`
      ),
    ),
    ...data.wide ? [wideLine(data.wide)] : [],
    ...(data.scopes ?? []).map(({ why, via, tests, run, ...place }) =>
      `The effect of ${via ? `${via} at ` : ""}${formatPlace(place)} cannot be followed (${why}), so run ` +
      `${tests === 1 ? "1 test file" : `all ${tests} test files`}${run ? `: ${run}` : ""}`
    ),
    ...totals.tests_to_run === 0 && !data.scopes ? ["No test was found for it."] : [],
    ...totals.untested > 0
      ? [`Affected functions that no test reaches: ${totals.untested}; --test-gate lists them.`]
      : [],
    ...section(
      `Usually changed too${data.history_cut ? ", in a history that is cut" : ""}`,
      totals.forgotten,
      data.forgotten.map((row) => `${row.path}: in ${Math.round(row.degree * 100)}% of the commits to ${row.with}`),
    ),
    ...section(
      "Hotspots",
      totals.hotspot_alert,
      data.hotspot_alert.map(({ path, rank, churn, cognitive_complexity: ccx }) =>
        `${path}: rank ${rank}, ${churn} commits, complexity ${ccx}`
      ),
    ),
    ...section("Notes", notes.length, notes),
    ...section(
      "Decisions",
      data.decisions?.total ?? decisions.length,
      decisions.map((row) => Object.values(row).filter((value) => typeof value === "string").join("  ")),
    ),
  ].join("\n");
}

/** Where a change stands: what it reaches, the tests for it, and what it may have forgotten. */
export async function run(
  workspace: Workspace,
  args: { files?: readonly string[]; diff?: string; limit?: number },
): Promise<Answer<SituResult>> {
  const { limit = ROWS } = args;
  const index = await workspace.index();
  const { files, repositories, at } = await readChange(workspace, "--situ", args);
  const histories = files.length > 0 ? await historiesOf(repositories) : [];
  const gate = gateOf(new Corpus(workspace, index), files, histories);
  const radius = [...Map.groupBy(gate.impacted, ({ symbol }) => symbol.file.path)]
    .map(([path, group]) => ({ path, symbols: group.length, nearest: group[0].symbol.name }));
  const scopes = scopeRows(gate);
  const partners = forgotten(index, histories, files);
  const changed = new Set(files.map(({ path }) => path));
  const ranked = hotspotsOf(index, histories).filter(({ churn }) => churn > 1);
  const hot = ranked.slice(0, Math.ceil(ranked.length * HOT_SHARE))
    .flatMap(({ path, churn, cognitive_complexity: ccx }, i) =>
      changed.has(path) ? { path, rank: i + 1, churn, cognitive_complexity: ccx } : []
    );
  const data: SituResult = {
    at,
    history_cut: histories.some(({ cut }) => cut) || undefined,
    totals: {
      changed_files: files.length,
      blast_radius: radius.length,
      tests_to_run: gate.tests.length,
      forgotten: partners.length,
      hotspot_alert: hot.length,
      untested: gate.untested.length,
    },
    counts_floor: true,
    changed_files: files.slice(0, limit * 3).map(changedRow),
    blast_radius: radius.slice(0, limit),
    tests_to_run: gate.tests.slice(0, limit).map((test) => testRow(gate, test)),
    wide: wideRow(gate),
    scopes: scopes.length > 0 ? scopes : undefined,
    noted: await notedRows(workspace, subjectsOf(index, files)),
    forgotten: partners.slice(0, limit),
    hotspot_alert: hot.slice(0, limit),
    modules_touched: [...new Set(files.slice(0, limit * 3).map(({ path }) => dirname(path) || "."))].sort(compareText),
    decisions: await decisionsGoverning(workspace, subjectsOf(index, files)),
  };
  return { tag: "situ", data, document: report(data) };
}
