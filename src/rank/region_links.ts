// What ties a region to the other likely ones. A change spreads from the lines that have the task's words to those that
// use them, are used by them, or spell the same identifiers.

import { partitionPoint } from "../base/order.ts";
import type { IndexedFile } from "../store/index.ts";
import type { FileRanking } from "./files.ts";
import type { Reading } from "./region_text.ts";
import type { Region } from "./segments.ts";
import { lastTerm } from "./task.ts";

/** A file that was cut and read. The arrays go by region. */
export interface ReadFile {
  readonly file: IndexedFile;
  /** That it changes. */
  readonly chance: number;
  readonly regions: readonly Region[];
  readonly readings: readonly Reading[];
  /** How well each matches the task's words, from 0 to 1. */
  readonly distinct: readonly number[];
}

const LEADERS = 4;
/** A region passes on its terms only if it matches this well. */
const LEAST_MATCH = 0.3;
const BEST_SYMBOLS = 3;

/** The region that holds a line, or else the next. */
export function regionAt(regions: readonly Region[], line: number): number {
  return partitionPoint(regions.length, (i) => regions[i].last < line);
}

/** The terms of the names of a file's best definitions, each with a weight. */
function bestNames({ signals }: FileRanking, file: IndexedFile, weight: number): [number, number][] {
  return signals.bestIn(file, BEST_SYMBOLS).map((symbol, place) => {
    const { name, kind } = signals.index.symbol(symbol);
    const term = lastTerm(kind === "module" ? name.split(".")[0] : name) ?? 0;
    const common = signals.index.postings(term).length > 400;
    return [term, weight / (1 + place / 2) * (common ? 0.3 : 1)];
  });
}

/** Pseudo-relevance feedback: each matching region's weight, and for each term the weight of those that have it. */
function feedbackOf({ readings, distinct }: ReadFile) {
  const odds = distinct.map((match) => match < LEAST_MATCH ? 0 : match ** 3);
  const total = odds.reduce((sum, one) => sum + one, 0.1);
  const seeds = odds.map((one) => one / total);
  const weights = new Map<number, number>();
  seeds.forEach((seed, i) => {
    if (seed > 0) { for (const term of readings[i].terms) weights.set(term, (weights.get(term) ?? 0) + seed); }
  });
  return { seeds, weights };
}

/** By region: the strongest reference between it and the best definitions of its own file, or another leading file. */
function referencesOf({ signals, candidates }: FileRanking, { file, regions }: ReadFile) {
  const { index } = signals;
  const [callsBest, calledByBest, linked, inLinked] = [0, 0, 0, 0].map(() => new Float32Array(regions.length));
  const raise = (column: Float32Array, first: number, last: number, value: number) => {
    for (let i = regionAt(regions, first); regions[i]?.first <= last; i++) column[i] = Math.max(column[i], value);
  };
  const raiseWhole = (column: Float32Array, symbol: number, value: number) => {
    const { kind, line, endLine } = index.symbol(symbol);
    if (kind !== "module") raise(column, line, endLine, value / Math.max(1, (endLine - line) / 30) ** 0.5);
  };
  const isOwn = (symbol: number) => symbol >= file.firstSymbol && symbol < file.firstSymbol + file.symbolCount;
  signals.bestIn(file, BEST_SYMBOLS).forEach((best, place) => {
    const weight = 1 / (1 + place / 2);
    for (const { from, line } of index.edgesInto(best)) if (isOwn(from)) raise(callsBest, line, line, weight);
    for (const { to } of index.edgesFrom(best)) if (isOwn(to)) raiseWhole(calledByBest, to, weight);
  });
  for (const { edge, leader, strength } of signals.links.get(file.number) ?? []) {
    if (!edge) continue;
    const weight = Math.sqrt(strength * (candidates.find((one) => one.file === leader)?.chance ?? 0));
    const line = isOwn(edge.from) ? edge.line : index.symbol(edge.to).line;
    raise(linked, line, line, weight);
    raiseWhole(inLinked, isOwn(edge.from) ? edge.from : edge.to, weight);
  }
  return { callsBest, calledByBest, linked, inLinked };
}

/** The signals of each region of each file that come from the others. */
export function linksAmong(ranking: FileRanking, files: readonly ReadFile[]) {
  const { signals, candidates } = ranking;
  const leaders = candidates.slice(0, LEADERS).map(({ file }, place) => ({
    file,
    names: bestNames(ranking, signals.files[file], 1 / (1 + place / 3)),
  }));
  const feedback = files.map(feedbackOf);
  const shared = new Map<number, { weight: number; regions: number }>();
  feedback.forEach(({ weights }, i) => {
    for (const [term, weight] of weights) {
      if (signals.terms.has(term)) continue;
      shared.set(term, { weight: (shared.get(term)?.weight ?? 0) + weight * files[i].chance, regions: 0 });
    }
  });
  const held = files.map(({ readings }) =>
    readings.map(({ terms }) => [...terms].filter((term) => shared.has(term) && ++shared.get(term)!.regions))
  );
  return files.map((read, at) => {
    const { seeds, weights } = feedback[at];
    const own = bestNames(ranking, read.file, 1);
    const others = leaders.flatMap(({ file, names }) => file === read.file.number ? [] : names);
    const { callsBest, calledByBest, linked, inLinked } = referencesOf(ranking, read);
    return read.readings.map(({ terms }, i) => {
      const spelled = (names: [number, number][]) =>
        names.reduce((most, [term, weight]) => terms.has(term) ? Math.max(most, weight) : most, 0);
      let [here, elsewhere] = [0, 0];
      for (const term of held[at][i]) {
        const { weight, regions } = shared.get(term)!;
        const inFile = weights.get(term) ?? 0;
        here += Math.max(0, inFile - seeds[i]) / regions;
        elsewhere += Math.max(0, weight - inFile * read.chance) / regions;
      }
      return {
        usesBest: spelled(own),
        usesLeader: spelled(others),
        likeBest: Math.log1p(here * 10) / 2,
        likeLeader: Math.log1p(elsewhere * 20) / 2,
        callsBest: callsBest[i],
        calledByBest: calledByBest[i],
        linked: linked[i],
        inLinked: inLinked[i],
      };
    });
  });
}
