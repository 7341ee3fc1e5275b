// `--test-gate`: the gate as an answer. Its exit status lets a hook or a script insist that the tests are run.

import type { Answer } from "../../base/answer.ts";
import { type Change, readChange } from "../../impact/change.ts";
import { Corpus } from "../../impact/corpus.ts";
import { type Covered, type Gate, gateOf, type SelectedTest } from "../../impact/gate/gate.ts";
import { keptAnswer } from "../../impact/gate/kept_answer.ts";
import { type Reach, reachOf } from "../../impact/gate/reach.ts";
import { historiesOf } from "../../history/history.ts";
import { isManifest } from "../../impact/runners.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { page, type PageArgs, type PageInfo } from "../page.ts";
import { positionOf } from "../place.ts";
import { type ScopeRow, scopeRows, type TestRow, testRow, type WideRow, wideRow } from "./rows.ts";

/** The tests to run for a change, and the affected code that none reaches. */
export interface TestGateResult extends PageInfo {
  changed: number;
  impacted: number;
  tests: number;
  untested: number;
  /** How many test files there are in all. */
  suite: number;
  /** Changed manifests. */
  manifests: string[];
  shown_untested?: number;
  at?: string;
  history_cut?: true;
  counts_floor: true;
  /** The changed files whose coverage fits none of their recent versions. */
  coverage_stale?: string[];
  wide?: WideRow;
  /** What to run besides, where the gate cannot see. */
  scopes?: ScopeRow[];
  tests_to_run: TestRow[];
  /** The tests after this page, counted by the command that runs their whole suite. */
  rest: { tests: number; run?: string }[];
  untested_symbols: { symbol_name: string; path: string; line: number; cognitive_complexity: number }[];
}

/** Between these, a page holds half the suite: past that, running all of it is simpler than running a list. */
const TEST_ROWS = { least: 10, most: 60 };
const SUITE_ROWS = 4;
const UNTESTED_ROWS = 10;
/** The first rows name their nearest cases. */
const DETAILED_ROWS = 3;
const CASES_A_ROW = 3;

function restOf(gate: Gate, tests: readonly SelectedTest[]): TestGateResult["rest"] {
  const suites = [...Map.groupBy(tests, ({ path }) => gate.suiteCommand(path))]
    .flatMap(([run, { length }]) => run === undefined ? [] : { tests: length, run })
    .sort((a, b) => b.tests - a.tests).slice(0, SUITE_ROWS);
  const others = suites.reduce((left, suite) => left - suite.tests, tests.length);
  return others > 0 ? [...suites, { tests: others }] : suites;
}

/** The tests to run for a change, and the affected code that none reaches. */
export async function run(
  workspace: Workspace,
  args: PageArgs & { files?: readonly string[]; diff?: string; coverage?: string },
): Promise<Answer<TestGateResult>> {
  const index = await workspace.index();
  const change = await readChange(workspace, "--test-gate", args);
  const { files, repositories, at } = change;
  const histories = files.length > 0 ? await historiesOf(repositories) : [];
  const corpus = new Corpus(workspace, index);
  const cut = histories.some(({ cut }) => cut) || undefined;
  const follow = (reach: Reach, coverage?: { covered: Covered; stale: string[] }) =>
    answerOf(corpus, change, gateOf(corpus, files, histories, { reach, covered: coverage?.covered }), args, {
      history_cut: cut,
      coverage_stale: coverage?.stale.length ? coverage.stale : undefined,
    });
  if (args.coverage === undefined) {
    const answer = () => follow(reachOf(corpus, files));
    // A patch says which lines changed, which the two versions of a file do not.
    return args.diff === undefined ? keptAnswer(corpus, files, histories, [args, at], answer) : answer();
  }
  const { coverageOf } = await import("../../impact/coverage/covered.ts");
  const reach = reachOf(corpus, files);
  return follow(reach, await coverageOf(corpus, args.coverage, reach, change, histories));
}

function answerOf(
  { index }: Corpus,
  { files, at }: Change,
  gate: Gate,
  args: PageArgs,
  { history_cut, coverage_stale }: Pick<TestGateResult, "history_cut" | "coverage_stale">,
): Answer<TestGateResult> {
  const scopes = scopeRows(gate);
  const tests = page(gate.tests, args, Math.min(TEST_ROWS.most, Math.max(TEST_ROWS.least, gate.suite >> 1)));
  const untested = page(gate.untested, args, UNTESTED_ROWS);
  const data: TestGateResult = {
    changed: files.length,
    impacted: gate.impacted.length,
    tests: gate.tests.length,
    untested: gate.untested.length,
    suite: gate.suite,
    manifests: files.map(({ path }) => path).filter(isManifest),
    ...tests.info,
    shown_untested: untested.info.capped ? untested.rows.length : undefined,
    at,
    history_cut,
    counts_floor: true,
    coverage_stale,
    wide: wideRow(gate),
    scopes: scopes.length > 0 ? scopes : undefined,
    tests_to_run: tests.rows.map((test, i) => testRow(gate, test, i < DETAILED_ROWS ? CASES_A_ROW : 0)),
    rest: restOf(gate, gate.tests.slice((args.offset ?? 0) + tests.rows.length)),
    untested_symbols: untested.rows.map((one) => ({
      symbol_name: one.name,
      ...positionOf(one),
      cognitive_complexity: index.definition(one.number).ccx,
    })),
  };
  return { tag: "test-gate", data, exit: data.tests + data.untested + scopes.length > 0 ? 4 : undefined };
}
