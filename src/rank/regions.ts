// Which lines a task is likely to change. Each likely file is cut into regions, a short definition or a paragraph of a long
// one, and a fitted network shares the file's changes among them.

import { remember } from "../base/collections.ts";
import { Flag, isCallable, isType } from "../base/model.ts";
import { eachTerm } from "../base/terms.ts";
import type { Sym } from "../store/index.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Candidate, FileRanking } from "./files.ts";
import { scorerOf, softmax } from "./network.ts";
import { linksAmong, type ReadFile, regionAt } from "./region_links.ts";
import { REGION_SIGNALS, type RegionSignal } from "./region_signals.ts";
import { readerFor, type Reading } from "./region_text.ts";
import { cut, type Region } from "./segments.ts";
import { repeated, type Signals, type TermStats } from "./signals.ts";
import { oftenOf, type Task } from "./task.ts";
import { REGIONS } from "./weights.ts";

/** A region, and how likely it is to change. */
export interface ScoredRegion extends Region {
  /** In the order of REGION_SIGNALS. */
  readonly signals: readonly number[];
  /** Its part of the changes to the file. */
  readonly share: number;
  readonly bestLine: number | undefined;
  /** How many regions of the file have the least repeated of its words. */
  readonly repeats: number;
}

/** One of a region's signals. */
export const signalOf = ({ signals }: ScoredRegion, name: RegionSignal): number =>
  signals[REGION_SIGNALS.indexOf(name)];

/** Values against the greatest, which is about 1 unless it is near `faint`. */
function scaled(values: readonly number[], faint: number): number[] {
  const unit = values.reduce((most, value) => Math.max(most, value), 0) + faint;
  return values.map((value) => value / unit);
}

/** By region: how much of the task's words it has. A word counts once, and for less the more regions of the file have it. */
function wordsIn({ terms, titleWeight }: Signals, readings: readonly Reading[]) {
  const spread = new Map<number, number>();
  for (const { found } of readings) for (const hash of found) spread.set(hash, (spread.get(hash) ?? 0) + 1);
  const sums = (worth: (stats: TermStats) => number) =>
    readings.map(({ found }) => found.reduce((sum, hash) => sum + worth(terms.get(hash)!), 0));
  const said = ({ term, weight }: TermStats) => weight * (term.title + repeated(oftenOf(term))) / 2;
  return {
    repeats: readings.map(({ found }) => Math.min(...found.map((hash) => spread.get(hash)!))),
    words: scaled(sums(said), 2),
    distinct: scaled(sums((stats) => said(stats) / spread.get(stats.term.hash)! ** 0.6), 1),
    exclusive: sums((stats) => said(stats) / spread.get(stats.term.hash)!).map((sum) => Math.log1p(sum) / 2),
    covered: sums(({ term, weight }) => term.guessed ? 0 : term.title * weight / titleWeight),
  };
}

/** The share of the title that is in a name. */
function inTitle({ terms, titleWeight }: Signals, { name, kind }: Sym): number {
  let weight = 0;
  eachTerm(name, 0, name.length, (hash) => weight += terms.get(hash)?.term.title ? terms.get(hash)!.weight : 0);
  return kind === "module" ? 0 : Math.min(1, weight / titleWeight);
}

/** The signals that all regions of a definition share, and the definition that matches best. */
function definitionsIn(signals: Signals, { file, regions, readings, distinct }: ReadFile) {
  const { index, symbols } = signals;
  // A definition matches as well as the best of its parts that have no regions of their own.
  const matches = new Map(regions.map(({ symbol }) => [symbol, symbols[symbol.number]]));
  for (const number of signals.bestIn(file, 30)) {
    const { symbol } = regions[regionAt(regions, index.symbol(number).line)] ?? {};
    if (symbol) matches.set(symbol, Math.max(matches.get(symbol)!, symbols[number]));
  }
  const bestMatch = Math.max(1e-6, ...matches.values());
  const best = [...matches].find(([, match]) => match === bestMatch)?.[0];
  const ccx = index.column("ccx");
  const describe = (symbol: Sym) => ({
    symbol: matches.get(symbol)! / bestMatch,
    bestSymbol: symbol === best,
    symbolWords: 0,
    symbolRare: 0,
    name: inTitle(signals, symbol),
    outerName: symbol.parent < 0 ? 0 : inTitle(signals, index.symbol(symbol.parent)),
    symbolLength: Math.log(symbol.endLine - symbol.line + 1) / 6,
    complexity: Math.log1p(ccx[symbol.number]) / 4,
    inFunction: isCallable(symbol.kind),
    inType: isType(symbol.kind),
    inVariable: symbol.kind === "var" || symbol.kind === "field",
  });
  const described = new Map<Sym, ReturnType<typeof describe>>();
  regions.forEach(({ symbol }, i) => {
    const known = remember(described, symbol, () => describe(symbol));
    known.symbolWords = Math.max(known.symbolWords, distinct[i]);
    if (symbol.kind !== "module") known.symbolRare = Math.max(known.symbolRare, readings[i].signals.rareWord);
  });
  return { described, best };
}

/** The regions of each of the files, in order. */
export function scoreRegions(
  workspace: Workspace,
  ranking: FileRanking,
  task: Task,
  candidates: readonly Candidate[],
): ScoredRegion[][] {
  const { signals } = ranking;
  const read = readerFor(signals, task);
  const score = scorerOf(REGIONS, REGION_SIGNALS);
  const files = candidates.map(({ file: number, chance }) => {
    const file = signals.files[number];
    const { lines } = workspace.source(file);
    const texts: string[] = [];
    const regions = cut(ranking, file, lines, texts);
    const readings = regions.map((region) => read(region, texts));
    return { file, chance, lines, regions, readings, ...wordsIn(signals, readings) };
  });
  const links = linksAmong(ranking, files);
  return files.map((one, at) => {
    const { file, lines, regions, readings, distinct } = one;
    const { described, best } = definitionsIn(signals, one);
    const rows = regions.map(({ first, last, symbol }, i) => {
      const { kind, line, endLine } = symbol;
      const [opens, closes] = [first <= line && line <= last, last >= endLine].map((is) => is && kind !== "module");
      const imports = (step: number) => readings[i + step]?.signals.imports ?? 0;
      const values: Record<RegionSignal, number | boolean> = {
        ...readings[i].signals,
        ...links[at][i],
        ...described.get(symbol)!,
        words: one.words[i],
        distinct: distinct[i],
        exclusive: one.exclusive[i],
        covered: one.covered[i],
        before: distinct[i - 1] ?? 0,
        after: distinct[i + 1] ?? 0,
        around: Math.max(distinct[i - 3] ?? 0, distinct[i - 2] ?? 0, distinct[i + 2] ?? 0, distinct[i + 3] ?? 0),
        nearBest: best && best.kind !== "module" ? 20 / (20 + Math.max(0, best.line - last, first - best.endLine)) : 0,
        length: Math.log(last - first + 1) / 2,
        opens,
        closes,
        whole: opens && closes,
        amongImports: (imports(-1) + imports(1)) / 2,
        test: (symbol.flags & Flag.Test) !== 0 && !task.wants.tests,
        position: first / lines.count,
        first: i === 0,
        last: last >= lines.count - 1,
        plain: file.symbolCount === 1,
        regions: Math.log(regions.length) / 5,
        file: Math.log(one.chance + 1e-3) / 4 + 1,
        adds: task.adds,
        long: !task.brief,
      };
      return REGION_SIGNALS.map((signal) => Number(values[signal]));
    });
    const shares = softmax(rows.map(score));
    return regions.map((region, i) => ({
      ...region,
      signals: rows[i],
      share: shares[i],
      bestLine: readings[i].bestLine,
      repeats: one.repeats[i],
    }));
  });
}
