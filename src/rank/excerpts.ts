// Chooses the lines to show for a task: the regions with the greatest chance of a change for their length, until the
// budget is spent or what is left is unlikely.

import { remember } from "../base/collections.ts";
import { isCallable } from "../base/model.ts";
import type { Lines } from "../base/text.ts";
import { estimateTokens } from "../base/tokens.ts";
import type { IndexedFile, Sym } from "../store/index.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { DOUBTFUL } from "./confidence.ts";
import { REGION_SIGNALS, type RegionSignal } from "./region_signals.ts";
import { RegionRanker, type ScoredRegion } from "./regions.ts";
import type { Ranking } from "./search.ts";

/** A longer line is cut when it is shown. */
export const MOST_LINE = 200;
const MOST_FILES = 7;
/** A file with a smaller chance of changing is not read. */
const LEAST_CHANCE = 0.07;
/** A region is shown only if its chance of a change, for each thousand tokens, is at least this. */
const LEAST_DENSITY = 0.08;
/** Lines from a few files read better than lines from many, so the best file is favoured by this power of its lead. */
const FOCUS = 0.4;
/** What a line's number costs, and what a file's heading and one more gap cost. */
const TOKENS = { line: 2.5, file: 30, gap: 6 };
/** The best function is shown whole up to this many lines. */
const WHOLE_LINES = 25;
/** A gap of this many lines costs about as much as its mark. */
const SMALL_GAP = 2;
/** What is left of a definition is shown too when it costs this share of what is shown of it. */
const REMAINDER = 0.35;
/** The worth to a reader of imports, and of a region that nothing in the task points to. Both change now and then. */
const WORTH = { imports: 0.8, unmatched: 0.7 };
/** A task of this many terms is a search for them. */
const KEYWORDS = 2;
/** Encoded data. It says nothing, and the middle of a key could not be recognized and masked. */
const ENCODED = /^\W*[A-Za-z\d+/=]{60,}\W*$/;

/** The lines chosen from one file. */
export class Excerpt {
  readonly file: IndexedFile;
  readonly lines: Lines;
  readonly shown = new Set<number>();
  /** The definitions that the lines belong to, in the order in which they were chosen. */
  readonly symbols = new Set<Sym>();
  readonly #costs: number[] = [];

  constructor(file: IndexedFile, lines: Lines) {
    this.file = file;
    this.lines = lines;
  }

  /** The lines that showing a range would add: its own, its definition's first, and small gaps beside it. */
  #adding(first: number, last: number, { kind, line }: Sym): number[] {
    const { shown } = this;
    for (let gap = SMALL_GAP; gap > 0; gap--) {
      if (shown.has(first - gap - 1) || line === first - gap - 1) first -= gap;
      if (shown.has(last + gap + 1)) last += gap;
    }
    const all = Array.from({ length: last - first + 1 }, (_, i) => first + i);
    if (kind !== "module" && line < first) all.push(line);
    return all.filter((one) => !shown.has(one));
  }

  #costOf(line: number): number {
    return this.#costs[line] ??= TOKENS.line + estimateTokens(this.lines.text(line).slice(0, MOST_LINE));
  }

  /** In tokens. `rough` prices lines by their length, which is much quicker. */
  cost(first: number, last: number, symbol: Sym, rough = false): number {
    const { lines, shown } = this;
    let cost = (shown.size === 0 ? TOKENS.file : 0) + (shown.has(first - 1) || shown.has(last + 1) ? 0 : TOKENS.gap);
    for (const line of this.#adding(first, last, symbol)) {
      cost += rough
        ? TOKENS.line + Math.min(MOST_LINE, lines.start(line + 1) - lines.start(line)) / 4
        : this.#costOf(line);
    }
    return cost;
  }

  add(first: number, last: number, symbol: Sym): void {
    for (const line of this.#adding(first, last, symbol)) {
      if (!ENCODED.test(this.lines.text(line))) this.shown.add(line);
    }
    this.symbols.add(symbol);
  }

  /** The shown lines as ranges, in order. */
  ranges(): { first: number; last: number }[] {
    const ranges: { first: number; last: number }[] = [];
    for (const line of [...this.shown].sort((a, b) => a - b)) {
      const open = ranges.at(-1);
      if (open?.last === line - 1) open.last = line;
      else ranges.push({ first: line, last: line });
    }
    return ranges;
  }
}

interface Option {
  excerpt: Excerpt;
  region: ScoredRegion;
  chance: number;
  density: number;
}

/** Spends a budget on lines. */
class Chooser {
  readonly excerpts = new Map<number, Excerpt>();
  left: number;
  readonly #workspace: Workspace;

  constructor(workspace: Workspace, budget: number) {
    this.#workspace = workspace;
    this.left = budget;
  }

  excerptOf(file: IndexedFile): Excerpt {
    return remember(this.excerpts, file.number, () => new Excerpt(file, this.#workspace.source(file).lines));
  }

  /** Shows a range, unless it costs more than `most` or than is left. */
  take(first: number, last: number, symbol: Sym, most = Infinity): boolean {
    const excerpt = this.excerptOf(symbol.file);
    const limit = Math.min(most, this.left);
    if ((last - first) * TOKENS.line > limit * 2) return false;
    const cost = excerpt.cost(first, last, symbol);
    if (cost > limit) return false;
    excerpt.add(first, last, symbol);
    this.left -= cost;
    return true;
  }

  /** The knapsack's greedy rule. Each choice makes its neighbours cheaper, so its file's options are priced again. */
  takeBest(options: Option[], reserve: number): void {
    const price = (option: Option) => {
      const { first, last, symbol } = option.region;
      option.density = 1000 * option.chance / (1 + option.excerpt.cost(first, last, symbol, true));
    };
    options.forEach(price);
    while (options.length > 0 && this.left > reserve) {
      const best = options.reduce((most, one) => one.density > most.density ? one : most);
      if (best.density < LEAST_DENSITY) return;
      options.splice(options.indexOf(best), 1);
      const { first, last, symbol } = best.region;
      if (this.take(first, last, symbol)) { for (const one of options) if (one.excerpt === best.excerpt) price(one); }
    }
  }
}

/** The definitions that are shown first: whole if the task is their name, and otherwise as far as they are short. */
function takeNamed(chooser: Chooser, { route, named, files }: Ranking): void {
  const { index } = files.signals;
  // A plain word is a definition's name mostly by chance.
  const marked = files.named.filter(({ mention }) => mention.marked).flatMap(({ symbols }) => symbols);
  const meant = named.filter((hit) => route === "name" || marked.some(({ number }) => number === hit.symbol));
  const own = meant.filter(({ file }) => files.signals.wanted[file]);
  for (const { symbol: number } of (own.length > 0 ? own : meant).slice(0, route === "name" ? 4 : 2)) {
    const symbol = index.symbol(number);
    const { line, endLine } = symbol;
    const first = chooser.excerptOf(symbol.file).lines.lineAt(index.definition(number).leadStart);
    const most = chooser.left * (route === "name" ? 0.85 : 0.15);
    if (chooser.take(first, endLine, symbol, most) || chooser.take(line, endLine, symbol, most)) continue;
    if (route !== "name") chooser.take(line, line, symbol, most);
    else {for (let last = line + 63; last >= line && !chooser.take(line, Math.min(last, endLine), symbol, most / 2);) {
        last -= 9;
      }}
  }
}

/** How much showing a region is worth, beside the chance that it changes. */
function worthOf({ signals, symbol }: ScoredRegion, onlyMatches: boolean): number {
  const of = (name: RegionSignal) => signals[REGION_SIGNALS.indexOf(name)];
  const matched = of("words") > 0 || of("inFunction") > 0 && of("symbolWords") > 0.1 &&
      (symbol.endLine - symbol.line < WHOLE_LINES * 1.5 || of("before") + of("after") > 0);
  if (!matched && onlyMatches) return 0;
  return of("imports") > 0.5 ? WORTH.imports : matched || of("usesLeader") > 0 ? 1 : WORTH.unmatched;
}

/** A function with a few lines missing would need a second call. */
function completeFunctions(chooser: Chooser): void {
  for (const { symbols, shown } of chooser.excerpts.values()) {
    for (const symbol of symbols) {
      const { kind, line, endLine } = symbol;
      const seen = [...shown].filter((one) => one >= line && one <= endLine).length;
      if (isCallable(kind) && endLine - line + 1 - seen <= seen * REMAINDER + SMALL_GAP) {
        chooser.take(line, endLine, symbol);
      }
    }
  }
}

/** The excerpts for a task, best file first, within about `budget` tokens. */
export function chooseExcerpts(workspace: Workspace, ranking: Ranking, budget: number): Excerpt[] {
  const { files, task, route } = ranking;
  const chooser = new Chooser(workspace, budget);
  takeNamed(chooser, ranking);
  const keywords = task.brief && task.terms.filter(({ guessed }) => !guessed).length <= KEYWORDS;
  const onlyMatches = keywords || ranking.confidence < DOUBTFUL;
  const ranker = new RegionRanker(workspace, files, task);
  const read = files.candidates.slice(0, route === "name" ? 0 : MOST_FILES)
    .filter(({ chance }, place) => place === 0 || chance >= LEAST_CHANCE);
  const options = read.flatMap(({ file, chance: ofFile }) => {
    const excerpt = chooser.excerptOf(files.signals.files[file]);
    return ranker.regionsOf(excerpt.file).map((region) => {
      const chance = ofFile * (ofFile / read[0].chance) ** FOCUS * region.share * worthOf(region, onlyMatches);
      return { excerpt, region, chance, density: 0 };
    });
  }).filter(({ chance }) => chance > 0).sort((a, b) => b.chance - a.chance).slice(0, Math.ceil(budget / 12));
  if (options.length > 0) {
    const { first, last, symbol } = options[0].region;
    chooser.take(first, last, symbol);
    if (isCallable(symbol.kind) && symbol.endLine - symbol.line < WHOLE_LINES) {
      chooser.take(symbol.line, symbol.endLine, symbol, budget / 4);
    }
  }
  chooser.takeBest(options, budget * 0.05);
  completeFunctions(chooser);
  const order = [...route === "name" ? ranking.named : [], ...files.candidates, ...ranking.named].map(({ file }) =>
    file
  );
  return [...new Set(order)].flatMap((file) => chooser.excerpts.get(file) ?? []).filter(({ shown }) => shown.size > 0);
}
