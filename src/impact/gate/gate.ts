// Test selection. The graph says which can run the changed code; where it cannot tell, imports, names and
// history are used. The order then weighs all of the evidence, since hundreds of tests may reach one core function.

import { Flag, isCallable, isType } from "../../base/model.ts";
import { compareText } from "../../base/order.ts";
import { dirname } from "../../base/path.ts";
import { isTestCode } from "../../graph/symbols.ts";
import { testCommands } from "../runners.ts";
import { FileFlag, type Sym } from "../../store/index.ts";
import type { Corpus } from "../corpus.ts";
import { type Bottleneck, bottleneckOf } from "./bottleneck.ts";
import type { History } from "../../history/history.ts";
import { type FileHint, type Hints, hintsFor, NO_HINTS } from "./hints.ts";
import type { Link, PathEnd, Reached } from "./search.ts";
import { type BlindSpot, Scopes } from "./scopes.ts";
import { type Reach, reachOf } from "./reach.ts";
import { isInherited, type TestFile } from "./suite.ts";
import type { FileDiff, SymbolChange } from "../symbol_changes.ts";

export type Why = "changed" | "coverage" | Link | "sibling" | "cochange" | "scope";

export interface SelectedTest {
  readonly path: string;
  readonly why: Why;
  /** The references between the test and the change. */
  readonly hops: number | undefined;
  /** The code under test through which it reaches the change. */
  readonly via: Sym | undefined;
  /** The cases that reach the change, nearest first; none when that cannot be told. */
  readonly cases: readonly Sym[];
  readonly caseCount: number;
  readonly score: number;
  /** The last step of its nearest path. */
  readonly previous: Reached | undefined;
}

export interface Gate {
  /** Most relevant first. */
  readonly tests: readonly SelectedTest[];
  /** How many test files there are. */
  readonly suite: number;
  /** The bottleneck, when more than half of a sizeable suite is selected. */
  readonly wide: Bottleneck | undefined;
  /** Definitions outside test code that the change affects without being part of it, nearest first. */
  readonly impacted: readonly Reached[];
  /** Changed or affected functions that no test reaches, nearest and then most complex first. */
  readonly untested: readonly Sym[];
  /** Where the gate cannot see which tests are affected. */
  readonly blind: readonly BlindSpot[];
  /** The paths of the tests that it is safe to run for a blind spot. */
  scopeOf(spot: BlindSpot): string[];
  /** The command that runs a test file. */
  command(path: string): string | undefined;
  /** The command that runs the whole suite to which a test file belongs. */
  suiteCommand(path: string): string | undefined;
}

/** By symbol, the test files that a run saw execute it. */
export type Covered = ReadonlyMap<number, readonly string[]>;

/** Co-change thresholds for selecting a test. They are lower where the graph is more likely to miss an edge. */
const COUPLED = {
  seen: { together: 3, degree: 0.15 },
  unsure: { together: 3, degree: 0.05 },
  unseen: { together: 2, degree: 0.005 },
};

/** No bottleneck is reported for a smaller suite. */
const SIZEABLE_SUITE = 10;

const byCost = (a: Reached, b: Reached) => a.cost - b.cost || a.symbol.number - b.symbol.number;

/** Fitted to replayed commits, then rounded. A test's name keeps some weight for when there is no history. */
const WEIGHT = { nearness: 1.6, breadth: 0.08, coupling: 3.4, words: 1.6, topic: 1.2, sibling: 0.4, folder: 0.15 };
/** The proximity given to a test whose calls the graph lacks, since a missing path is no evidence there. */
const UNSEEN_NEARNESS = 0.35;
/** Above any relevance, so that edited tests come first, and then those that a run saw execute the change. */
const EDITED_SCORE = 100;

function relevance(path: string, best: PathEnd | undefined, cases: readonly Reached[], hints: Hints): number {
  const most = (value: (hint: FileHint) => number) => hints.files.reduce((top, hint) => Math.max(top, value(hint)), 0);
  // It halves with every two calls beyond the first.
  const byPath = best ? 2 ** -Math.max(0, (best.cost - 1) / 2) : 0;
  const nearness = Math.max(byPath, UNSEEN_NEARNESS * most(({ foreign }) => Number(foreign)));
  const breadth = Math.log2(1 + cases.reduce((sum, { cost }) => sum + 2 ** (1 - cost), 0));
  const coupling = Math.sqrt(most(({ degree }) => degree));
  const sibling = most((hint) => hint.sibling);
  const folder = most((hint) => Number(dirname(hint.path) === dirname(path)));
  return WEIGHT.nearness * nearness + WEIGHT.breadth * breadth + WEIGHT.coupling * coupling +
    WEIGHT.words * hints.words + WEIGHT.topic * hints.topic + WEIGHT.sibling * sibling + WEIGHT.folder * folder;
}

/** The changed files in which the graph cannot tell who will use the change. */
interface Unsure {
  /** With a new public definition, which nothing can call yet. */
  readonly grown: ReadonlySet<string>;
  /** With a changed method that no test is seen to reach, which may be a call that was not resolved. */
  readonly unreached: ReadonlySet<string>;
}

function unsureOf(diffs: readonly FileDiff[], tested: ReadonlySet<number>): Unsure {
  const having = (holds: (change: SymbolChange) => boolean) =>
    new Set(diffs.filter(({ symbols }) => symbols.some(holds)).map(({ path }) => path));
  return {
    grown: having(({ status, after }) => status === "added" && ((after?.flags ?? 0) & Flag.Public) !== 0),
    unreached: having(({ symbol = -1, after }) => after?.kind === "method" && !tested.has(symbol)),
  };
}

/** Why a test that the graph does not select is still worth running. */
function fallback(hints: Hints, { grown, unreached }: Unsure): Why | undefined {
  for (const { path, imports, uses, sibling, together, degree, foreign } of hints.files) {
    if (sibling > 0 && (!uses || grown.has(path))) return "sibling";
    if (imports && !uses) return "import";
    const unsure = grown.has(path) || unreached.has(path);
    // It is seen to use only the unchanged parts of the file.
    if (uses && !unsure) continue;
    const least = foreign ? COUPLED.unseen : unsure ? COUPLED.unsure : COUPLED.seen;
    if (together >= least.together && degree >= least.degree) return "cochange";
  }
  return undefined;
}

function select(
  test: TestFile,
  found: {
    reached: Reached[];
    whole: PathEnd | undefined;
    changed: FileDiff | undefined;
    covered: boolean;
    inScope: boolean;
  },
  hints: Hints,
  unsure: Unsure,
): SelectedTest | undefined {
  const { reached, whole, changed, covered, inScope } = found;
  const cases = reached.filter(({ symbol }) => symbol.flags & Flag.TestCase);
  const arrivals: PathEnd[] = [...cases.length > 0 ? cases : reached, ...whole ? [whole] : []];
  const best = arrivals.reduce((a, b) => b.cost < a.cost ? b : a, arrivals[0]) as PathEnd | undefined;
  const edited = changed !== undefined &&
    (!test.file || (test.file.flags & FileFlag.Test) !== 0 || reached.some(({ cost }) => cost === 0));
  const why = edited
    ? "changed"
    : covered
    ? "coverage"
    : best?.link ?? fallback(hints, unsure) ?? (inScope ? "scope" : undefined);
  if (!why) return undefined;
  const everyCase = whole !== undefined || reached.some(({ symbol }) => symbol.kind === "module");
  return {
    path: test.path,
    why,
    hops: edited ? undefined : best?.hops,
    via: edited ? undefined : best?.via,
    cases: cases.map(({ symbol }) => symbol),
    caseCount: everyCase ? test.cases.length : cases.length,
    score: relevance(test.path, best, cases, hints) + (edited ? EDITED_SCORE : covered ? EDITED_SCORE / 2 : 0),
    previous: best?.previous,
  };
}

/** Selects and ranks the tests for a change. */
export function gateOf(
  corpus: Corpus,
  diffs: readonly FileDiff[],
  histories: readonly History[],
  { covered = new Map(), reach = reachOf(corpus, diffs) }: { covered?: Covered; reach?: Reach } = {},
): Gate {
  const { index } = corpus;
  const { search, suite, inTests, whole } = reach;
  const all = [...search.reached.values()].sort(byCost);
  const tested = reach.tested.union(search.runBy(covered.keys()));
  // A run has seen past the place where a walk from covered code ends.
  const isSeen = (step: Reached | undefined): boolean =>
    step !== undefined && (covered.has(step.symbol.number) || isSeen(step.previous));
  const blind = reach.blind.filter(({ symbol }) => !symbol || !isSeen(search.reached.get(symbol.number)));
  const scopes = new Scopes(corpus, suite);
  const scopeOf = (spot: BlindSpot) =>
    (spot.why === "wide" ? suite : scopes.testsFor(spot.path)).map(({ path }) => path);
  const unsure = unsureOf(diffs, tested);
  const hints = hintsFor(corpus, suite, diffs, histories);
  const changed = new Map(diffs.map((diff) => [diff.path, diff]));
  const seen = new Set([...covered.values()].flat());
  const selectWith = (scope: ReadonlySet<string>) =>
    suite.flatMap((test) => {
      const { path } = test;
      const found = {
        reached: (inTests.get(path) ?? []).toSorted(byCost),
        whole: whole.get(path),
        changed: changed.get(path),
        covered: seen.has(path),
        inScope: scope.has(path),
      };
      return select(test, found, hints.get(path) ?? NO_HINTS, unsure) ?? [];
    }).sort((a, b) => b.score - a.score || compareText(a.path, b.path));
  const found = selectWith(new Set(blind.filter(({ why }) => why === "wide").flatMap(scopeOf)));
  const unseen = blind.filter(({ symbol }) => symbol);
  const tests = found.length === 0 && unseen.length > 0 ? selectWith(new Set(unseen.flatMap(scopeOf))) : found;
  // What may be run unseen is not called untested.
  const maybeTested = search.runBy(unseen.flatMap(({ symbol, why }) => why === "route" ? [] : symbol!.number))
    .union(reach.unfollowed);

  const product = all.filter(({ symbol }) => !isTestCode(symbol) && symbol.kind !== "module");
  const ccx = index.column("ccx");
  const untested = product.filter(({ symbol, link }) =>
    isCallable(symbol.kind) && !tested.has(symbol.number) && !maybeTested.has(symbol.number) && link !== "name" &&
    link !== "import" &&
    !(symbol.flags & (Flag.Local | Flag.Declaration)) &&
    !(symbol.file.flags & (FileFlag.Example | FileFlag.Vendored | FileFlag.Generated))
  ).sort((a, b) => a.hops - b.hops || ccx[b.symbol.number] - ccx[a.symbol.number] || byCost(a, b));
  const commandsOf = (path: string) => {
    const project = corpus.projectOf(path);
    return testCommands(project.path, project.files);
  };
  const isAbstract = (path: string) => {
    const cases = suite.find((test) => test.path === path)?.cases ?? [];
    return cases.length > 0 && cases.every((one) => isInherited(corpus, index.symbol(one)));
  };
  const isWide = suite.length >= SIZEABLE_SUITE && tests.length * 2 > suite.length;
  return {
    tests,
    suite: suite.length,
    wide: isWide ? bottleneckOf(tests.map(({ previous }) => previous)) : undefined,
    impacted: product.filter(({ cost, symbol }) => cost > 0 && !(symbol.flags & Flag.Local) && !isType(symbol.kind)),
    untested: untested.map(({ symbol }) => symbol),
    blind,
    scopeOf,
    command: (path) => isAbstract(path) ? undefined : commandsOf(path)?.file,
    suiteCommand: (path) => commandsOf(path)?.suite,
  };
}
