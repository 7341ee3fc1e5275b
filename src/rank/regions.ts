// Which lines of a file a task is likely to change. The file is cut into regions, each a short definition or a paragraph
// of a long one, and a fitted network shares the chance of a change among them.

import { remember } from "../base/collections.ts";
import { Flag, isCallable, isType } from "../base/model.ts";
import { partitionPoint } from "../base/order.ts";
import { eachTerm } from "../base/terms.ts";
import type { IndexedFile, Sym } from "../store/index.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { FileRanking } from "./files.ts";
import { scorerOf, softmax } from "./network.ts";
import { phrasesOf, shingles } from "./phrases.ts";
import { REGION_SIGNALS, type RegionSignal } from "./region_signals.ts";
import { cut, type Region } from "./segments.ts";
import { repeated, type TermStats } from "./signals.ts";
import { lastTerm, oftenOf, type Task } from "./task.ts";
import { REGIONS } from "./weights.ts";

/** A region, and how likely it is to change. */
export interface ScoredRegion extends Region {
  /** In the order of REGION_SIGNALS. */
  readonly signals: readonly number[];
  /** Its part of the changes to the file. */
  readonly share: number;
}

const LEADERS = 4;

// These only weigh a line, so a near miss in some language costs little.
const IMPORT = /^\s*(?:import|from \S+ import|use|using|require|#include|\} from)\b/;
const COMMENT = /^\s*(?:\/\/|\/\*|\*|# |"""|<!--)/;
const BRANCH = /\b(?:if|elif|else|unless|case|match|switch)\b/;

/** The terms of the names of a file's best definitions, each with a weight. */
function bestNames({ signals }: FileRanking, file: IndexedFile, weight: number): [number, number][] {
  return signals.bestIn(file, 3).map((symbol, place) => {
    const { name, kind } = signals.index.symbol(symbol);
    const term = lastTerm(kind === "module" ? name.split(".")[0] : name) ?? 0;
    const common = signals.index.postings(term).length > 400;
    return [term, weight / (1 + place / 2) * (common ? 0.3 : 1)];
  });
}

/** Reads regions for one task. */
export class RegionRanker {
  readonly #workspace: Workspace;
  readonly #ranking: FileRanking;
  readonly #task: Task;
  readonly #phrases: ReturnType<typeof phrasesOf>;
  readonly #leaders: { file: number; names: [number, number][] }[];
  readonly #score = scorerOf(REGIONS, REGION_SIGNALS);

  constructor(workspace: Workspace, ranking: FileRanking, task: Task) {
    this.#workspace = workspace;
    this.#ranking = ranking;
    this.#task = task;
    this.#phrases = phrasesOf(task);
    this.#leaders = ranking.candidates.slice(0, LEADERS).map(({ file }, place) => ({
      file,
      names: bestNames(ranking, ranking.signals.files[file], 1 / (1 + place / 3)),
    }));
  }

  /** The share of the title that is in a name. */
  #inTitle({ name, kind }: Sym): number {
    const { terms, titleWeight } = this.#ranking.signals;
    let weight = 0;
    eachTerm(name, 0, name.length, (hash) => weight += terms.get(hash)?.term.title ? terms.get(hash)!.weight : 0);
    return kind === "module" ? 0 : Math.min(1, weight / titleWeight);
  }

  /** What the text of a region says, and which of the task's terms it has. */
  #read({ first, last }: Region, texts: string[], own: Map<number, number>, others: Map<number, number>) {
    const { terms, titleWeight } = this.#ranking.signals;
    const { pairs, runs } = this.#phrases;
    const found = new Set<number>();
    const signals = {
      ...{ line: 0, matching: 0, identifier: 0, phrase: 0, quoted: 0, usesBest: 0, usesLeader: 0 },
      ...{ imports: 0, comments: 0, branches: 0 },
    };
    const inLine: number[] = [];
    const shingle = shingles((pair, run) => {
      if (pairs.has(pair)) signals.phrase = 1;
      if (runs.has(run)) signals.quoted += (1 - signals.quoted) / 3;
    });
    const take = (hash: number) => {
      shingle(hash);
      if (own.has(hash)) signals.usesBest = Math.max(signals.usesBest, own.get(hash)!);
      if (others.has(hash)) signals.usesLeader = Math.max(signals.usesLeader, others.get(hash)!);
      const stats = terms.get(hash);
      if (!stats) return;
      found.add(hash);
      if (stats.term.identifier) signals.identifier = Math.max(signals.identifier, Math.min(1, stats.weight / 5));
      if (stats.term.title && !inLine.includes(hash)) inLine.push(hash);
    };
    const perLine = 1 / (last - first + 1);
    for (let line = first; line <= last; line++) {
      const text = texts[line] ?? "";
      inLine.length = 0;
      eachTerm(text, 0, text.length, take);
      if (inLine.length > 0) {
        const weight = inLine.reduce((sum, hash) => sum + terms.get(hash)!.weight, 0);
        signals.line = Math.max(signals.line, Math.min(1, weight / titleWeight));
        signals.matching += perLine;
      }
      if (IMPORT.test(text)) signals.imports += perLine;
      else if (COMMENT.test(text)) signals.comments += perLine;
      else if (BRANCH.test(text)) signals.branches += perLine;
    }
    return { signals, found };
  }

  /** The regions of a file, in order. */
  regionsOf(file: IndexedFile): ScoredRegion[] {
    const [ranking, task] = [this.#ranking, this.#task];
    const { index, terms, titleWeight, symbols } = ranking.signals;
    const { lines } = this.#workspace.source(file);
    const texts: string[] = [];
    const regions = cut(ranking, file, lines, texts);
    const own = new Map(bestNames(ranking, file, 1));
    const others = new Map(
      this.#leaders.flatMap((leader) => leader.file === file.number ? [] : leader.names).reverse(),
    );
    const readings = regions.map((region) => this.#read(region, texts, own, others));
    const spread = new Map<number, number>();
    for (const { found } of readings) for (const hash of found) spread.set(hash, (spread.get(hash) ?? 0) + 1);
    const sums = (worth: (stats: TermStats) => number) =>
      readings.map(({ found }) => [...found].reduce((sum, hash) => sum + worth(terms.get(hash)!), 0));
    const said = ({ term, weight }: TermStats) => weight * (term.title + repeated(oftenOf(term))) / 2;
    const words = scaled(sums(said), 2);
    const distinct = scaled(sums((stats) => said(stats) / spread.get(stats.term.hash)! ** 0.6), 1);
    const covered = sums(({ term, weight }) => term.guessed ? 0 : term.title * weight / titleWeight);
    // A definition matches as well as the best of its parts that have no regions of their own.
    const matches = new Map(regions.map(({ symbol }) => [symbol, symbols[symbol.number]]));
    for (const number of ranking.signals.bestIn(file, 30)) {
      const { line } = index.symbol(number);
      const { symbol } = regions[partitionPoint(regions.length, (i) => regions[i].last < line)] ?? {};
      if (symbol) matches.set(symbol, Math.max(matches.get(symbol)!, symbols[number]));
    }
    const bestMatch = Math.max(1e-6, ...matches.values());
    const best = [...matches].find(([, match]) => match === bestMatch)?.[0];
    const bySymbol = new Map<Sym, { words: number; name: number; outerName: number }>();
    regions.forEach(({ symbol }, i) => {
      const known = remember(bySymbol, symbol, () => ({
        words: 0,
        name: this.#inTitle(symbol),
        outerName: symbol.parent < 0 ? 0 : this.#inTitle(index.symbol(symbol.parent)),
      }));
      known.words = Math.max(known.words, distinct[i]);
    });
    const ccx = index.column("ccx");
    const rows = regions.map(({ first, last, symbol }, i) => {
      const { kind, line, endLine } = symbol;
      const { words: symbolWords, name, outerName } = bySymbol.get(symbol)!;
      const [opens, closes] = [first <= line && line <= last, last >= endLine].map((is) => is && kind !== "module");
      const values: Record<RegionSignal, number | boolean> = {
        ...readings[i].signals,
        words: words[i],
        distinct: distinct[i],
        covered: covered[i],
        before: distinct[i - 1] ?? 0,
        after: distinct[i + 1] ?? 0,
        symbol: matches.get(symbol)! / bestMatch,
        bestSymbol: symbol === best,
        symbolWords,
        name,
        outerName,
        nearBest: best && best.kind !== "module" ? 20 / (20 + Math.max(0, best.line - last, first - best.endLine)) : 0,
        length: Math.log(last - first + 1) / 2,
        symbolLength: Math.log(endLine - line + 1) / 6,
        complexity: Math.log1p(ccx[symbol.number]) / 4,
        opens,
        closes,
        whole: opens && closes,
        inFunction: isCallable(kind),
        inType: isType(kind),
        inVariable: kind === "var" || kind === "field",
        test: (symbol.flags & Flag.Test) !== 0 && !task.wants.tests,
        position: first / lines.count,
        first: i === 0,
        last: last >= lines.count - 1,
        plain: file.symbolCount === 1,
        adds: task.adds,
        long: !task.brief,
      };
      return REGION_SIGNALS.map((signal) => Number(values[signal]));
    });
    const shares = softmax(rows.map(this.#score));
    return regions.map((region, i) => ({ ...region, signals: rows[i], share: shares[i] }));
  }
}

/** Values against the greatest, which is about 1 unless it is near `faint`. */
function scaled(values: readonly number[], faint: number): number[] {
  const unit = values.reduce((most, value) => Math.max(most, value), 0) + faint;
  return values.map((value) => value / unit);
}
