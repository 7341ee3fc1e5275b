// Runs the search for a change to its end: the test code that it reaches, and the places that it cannot see past.

import { append } from "../../base/collections.ts";
import { FileFlag } from "../../base/model.ts";
import { isCode, isTestCode } from "../../graph/symbols.ts";
import { isProse, unreadLanguage } from "../../languages/other.ts";
import { languageOfPath } from "../../languages/registry.ts";
import type { Corpus } from "../corpus.ts";
import { configuresBuild, navigates } from "../runners.ts";
import type { FileDiff } from "../symbol_changes.ts";
import { IndirectTests } from "./indirect.ts";
import type { BlindSpot } from "./scopes.ts";
import { ImpactSearch, type Navigation, type PathEnd, type Reached } from "./search.ts";
import { seedChange } from "./seeds.ts";
import { suiteOf, type TestFile } from "./suite.ts";

export interface Reach {
  readonly search: ImpactSearch;
  readonly suite: readonly TestFile[];
  /** By path, the test code that is reached. */
  readonly inTests: ReadonlyMap<string, Reached[]>;
  /** By path, the test files that run affected code as a whole. */
  readonly whole: ReadonlyMap<string, PathEnd>;
  /** The affected symbols that some test runs. */
  readonly tested: ReadonlySet<number>;
  /** Those of which that is not known, since the search stopped early. */
  readonly unfollowed: ReadonlySet<number>;
  readonly blind: readonly BlindSpot[];
}

const NAVIGATION_COST = 2;
/** Pictures, and the settings of editors and forges. */
const INERT = /\.(?:png|jpe?g|gif|svg|ico|webp|woff2?|ttf|pdf)$|(?:^|\/)(?:\.(?!env)[^/]*|docs?)(?:\/|$)/i;

/** The test code that gets to the change by going on from a response, in the tests that do so, and what it runs. */
function navigated(
  corpus: Corpus,
  first: ImpactSearch,
  suite: readonly TestFile[],
  how: Navigation,
): { reached: Reached[]; runs: Set<number> }[] {
  const takers = new Set(suite.map(({ path }) => path).filter((path) => navigates(corpus.text(path), how)));
  if (takers.size === 0) return [];
  const search = new ImpactSearch(corpus);
  const indirect = new IndirectTests(corpus, search, suite);
  // One redirect is followed, but a browser may go through any number of pages.
  for (let steps = first.onward[how]; steps.length > 0;) {
    for (const { from, to } of steps) search.step(from, to, NAVIGATION_COST, "navigation", { hop: true });
    indirect.runToFixpoint();
    steps = how === "page" ? [...search.onward.page.splice(0), ...search.onward.redirect.splice(0)] : [];
  }
  const reached = [...search.reached.values()].filter(({ symbol }) =>
    isTestCode(symbol) && takers.has(symbol.file.path)
  );
  return [{ reached, runs: search.runBy(reached.map(({ symbol }) => symbol.number)) }];
}

function whyUnread({ index }: Corpus, path: string): BlindSpot["why"] | undefined {
  const file = index.fileAt(path);
  const language = languageOfPath(path);
  if (unreadLanguage(path) && !language || (!file && language && !language.content)) return "unindexed";
  if (file && file.flags & FileFlag.Test) return "data";
  return INERT.test(path) || isProse(path) || language?.content === "doc" ? undefined : "data";
}

/** The changed file from which the search got furthest. */
function widest({ reached }: ImpactSearch): string {
  let step = [...reached.values()].at(-1)!;
  while (step.previous) step = step.previous;
  return step.symbol.file.path;
}

/** Follows a change to the tests. */
export function reachOf(corpus: Corpus, diffs: readonly FileDiff[]): Reach {
  const { index } = corpus;
  const suite = suiteOf(corpus);
  const search = new ImpactSearch(corpus, suite.map(({ path }) => path));
  const unread = seedChange(corpus, search, diffs);
  const indirect = new IndirectTests(corpus, search, suite);
  const owned = new Set<string>(suite.map(({ path }) => path));
  for (const { path, from } of diffs) {
    const file = index.fileAt(path);
    const symbol = file && search.reached.get(file.firstSymbol);
    if (!file || isCode(file) || !(file.flags & FileFlag.Doc)) indirect.launch(from ?? path, symbol);
    if (!(file && isCode(file)) && indirect.selectOwners(from ?? path)) owned.add(path);
  }
  indirect.runToFixpoint();

  const inTests = new Map<string, Reached[]>();
  for (const one of search.reached.values()) if (isTestCode(one.symbol)) append(inTests, one.symbol.file.path, one);
  const running = suite.flatMap(({ path }) => inTests.get(path) ?? []).map(({ symbol }) => symbol.number);
  const open = suite.filter(({ path }) => !inTests.has(path) && !indirect.whole.has(path));
  // A search for navigation costs as much as the first, so a wide change skips it if it can add no test.
  const ways = (["redirect", "page"] as const).filter((how) =>
    search.onward[how].length > 0 && !search.isSaturated &&
    (open.length * 2 > suite.length || open.some(({ path }) => navigates(corpus.text(path), how)))
  );
  const onward = ways.flatMap((how) => navigated(corpus, search, suite, how));
  const tested = search.runBy([...running, ...indirect.entries, ...onward.flatMap(({ runs }) => [...runs])]);
  const known = new Set(search.reached.keys());
  for (const one of onward.flatMap(({ reached }) => reached)) {
    if (!known.has(one.symbol.number)) append(inTests, one.symbol.file.path, one);
    known.add(one.symbol.number);
  }

  const blind: BlindSpot[] = diffs.filter(({ path }) => configuresBuild(path))
    .map(({ path }) => ({ why: "manifest", path }));
  for (const path of unread.filter((one) => !owned.has(one))) {
    const why = whyUnread(corpus, path);
    if (why) blind.push({ why, path });
  }
  if (search.isSaturated) blind.unshift({ why: "wide", path: widest(search) });
  const unfollowed = search.unfollowed();
  for (const [number, why] of search.isSaturated ? [] : search.blind) {
    const { symbol, link, hops } = search.reached.get(number)!;
    if (tested.has(number) || link === "name" || symbol.file.flags & (FileFlag.Example | FileFlag.Vendored)) continue;
    // A route that no test is seen to request matters only when no test gets to the change by another way.
    const isSettled = why === "route" && tested.size > 0 && hops > 0;
    if (!isSettled) blind.push({ why, path: symbol.file.path, symbol });
  }
  for (const { path, symbols } of diffs) {
    const file = index.fileAt(path);
    const isLoose = file && symbols.length > 0 && search.reached.get(file.firstSymbol)?.cost === 0 &&
      !tested.has(file.firstSymbol) && !unfollowed.has(file.firstSymbol) && !owned.has(path) && isCode(file);
    // Nothing is seen to load it, as with settings, a migration or a template that is chosen at run time.
    if (isLoose && !(file.flags & FileFlag.Example)) blind.push({ why: "unloaded", path });
  }
  return { search, suite, inTests, whole: indirect.whole, tested, unfollowed, blind };
}
