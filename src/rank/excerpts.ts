// Chooses the lines to show for a task: the regions with the greatest chance of a change for their length, until the
// budget is spent or what is left is unlikely.

import { remember } from "../base/collections.ts";
import { isCallable } from "../base/model.ts";
import type { IndexedFile, Sym } from "../store/index.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { DOUBTFUL } from "./confidence.ts";
import { Excerpt, SMALL_GAP, TOKENS } from "./excerpt.ts";
import { type ScoredRegion, scoreRegions, signalOf } from "./regions.ts";
import type { Ranking } from "./search.ts";

export const MOST_FILES = 6;
/** A file with a smaller chance of changing is not read. */
const LEAST_CHANCE = 0.08;
/** A file's expected share of a task's changes is about this power of its chance: an unlikely file is seldom the only one. */
const FOCUS = 1.4;
/** The place is clear when one definition has this chance. */
const CLEAR = 0.4;
/** A region is shown only if it holds this share of the changes for each thousand tokens. */
const LEAST_DENSITY = { usual: 0.06, clear: 0.2 };
/** The best function is shown whole up to this many lines. */
const WHOLE_LINES = 25;
/** What is left of a definition is shown too when it costs this share of what is shown of it. */
const REMAINDER = 0.35;
/** The worth to a reader of imports, and of regions that little in the task points to. All change now and then. */
const WORTH = { imports: 0.8, unmatched: 0.6, repeated: 0.12 };
const MANY_REPEATS = 6;
/** Below this `distinct`, a region has only words that are common, or that its file repeats. */
const WEAK_MATCH = 0.45;
/** A task of this many terms is a search for them. */
const KEYWORDS = 2;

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
  takeBest(options: Option[], reserve: number, leastDensity: number): void {
    const price = (option: Option) => {
      const { first, last, symbol } = option.region;
      option.density = 1000 * option.chance / (1 + option.excerpt.cost(first, last, symbol, true));
    };
    options.forEach(price);
    while (options.length > 0 && this.left > reserve) {
      const best = options.reduce((most, one) => one.density > most.density ? one : most);
      if (best.density < leastDensity) return;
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
    const excerpt = chooser.excerptOf(symbol.file);
    if (symbol.kind !== "module") excerpt.focus ??= { line, symbol };
    const first = excerpt.lines.lineAt(index.definition(number).leadStart);
    const most = chooser.left * (route === "name" ? 0.85 : 0.15);
    if (chooser.take(first, endLine, symbol, most) || chooser.take(line, endLine, symbol, most)) continue;
    if (route !== "name") chooser.take(line, line, symbol, most);
    else {for (let last = line + 63; last >= line && !chooser.take(line, Math.min(last, endLine), symbol, most / 2);) {
        last -= 9;
      }}
  }
}

/** How much showing a region is worth, beside the chance that it changes. */
function worthOf(region: ScoredRegion, onlyMatches: boolean): number {
  const of = signalOf.bind(null, region);
  const { line, endLine } = region.symbol;
  const beside = of("inFunction") > 0 && (endLine - line < WHOLE_LINES * 1.5 || of("before") + of("after") > 0);
  const match = Math.max(of("distinct"), beside ? of("symbolWords") : 0);
  if (onlyMatches && of("words") === 0 && match <= 0.1) return 0;
  if (of("imports") > 0.5) return WORTH.imports;
  if (match >= WEAK_MATCH || of("inLinked") + of("callsBest") > 0) return 1;
  // A table whose every entry has the same common words is not worth reading for them.
  return of("words") > 0 && of("inFunction") === 0 && region.repeats >= MANY_REPEATS ? WORTH.repeated : WORTH.unmatched;
}

/** The best line of the likeliest region that has a good part of the title. */
function focusOf(regions: readonly ScoredRegion[]): Excerpt["focus"] {
  const fit = (region: ScoredRegion) => region.share * signalOf(region, "line");
  const [best] = regions.filter((region) =>
    region.bestLine && signalOf(region, "line") > 0.15 && signalOf(region, "imports") < 0.5
  ).sort((a, b) => fit(b) - fit(a));
  return best && { line: best.bestLine!, symbol: best.symbol };
}

/** The greatest share of a file's changes that one definition has. At the top level, each region stands alone. */
function concentration(regions: readonly ScoredRegion[]): number {
  const groups = Map.groupBy(regions, ({ symbol, first }) => symbol.kind === "module" ? first : symbol);
  return Math.max(0, ...groups.values().map((own) => own.reduce((sum, { share }) => sum + share, 0)));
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

/** The excerpts for a task, best file first, within about `budget` tokens. They are fewer when the place is `clear`. */
export function chooseExcerpts(
  workspace: Workspace,
  ranking: Ranking,
  budget: number,
): { excerpts: Excerpt[]; clear: boolean } {
  const { files, task, route } = ranking;
  const chooser = new Chooser(workspace, budget);
  takeNamed(chooser, ranking);
  const keywords = task.brief && task.terms.filter(({ guessed }) => !guessed).length <= KEYWORDS;
  const onlyMatches = keywords || ranking.confidence < DOUBTFUL;
  const read = files.candidates.slice(0, route === "name" ? 0 : MOST_FILES)
    .filter(({ chance }, place) => place === 0 || chance >= LEAST_CHANCE);
  const scored = scoreRegions(workspace, files, task, read);
  const options = read.flatMap(({ file, chance: ofFile }, i) => {
    const excerpt = chooser.excerptOf(files.signals.files[file]);
    excerpt.focus ??= focusOf(scored[i]);
    return scored[i].map((region) => {
      const chance = ofFile ** FOCUS * region.share * worthOf(region, onlyMatches);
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
  const clear = read.length > 0 && read[0].chance * concentration(scored[0]) >= CLEAR;
  chooser.takeBest(options, budget * 0.03, LEAST_DENSITY[clear ? "clear" : "usual"]);
  completeFunctions(chooser);
  const order = [...route === "name" ? ranking.named : [], ...files.candidates, ...ranking.named].map(({ file }) =>
    file
  );
  const excerpts = [...new Set(order)].flatMap((file) => chooser.excerpts.get(file) ?? []);
  return { excerpts: excerpts.filter(({ shown }) => shown.size > 0), clear };
}
