// The lines chosen from one file, and what more of them would cost.

import type { Lines } from "../base/text.ts";
import { estimateTokens } from "../base/tokens.ts";
import type { IndexedFile, Sym } from "../store/index.ts";

/** A longer line is cut when it is shown. */
export const MOST_LINE = 200;
/** What a line's number costs, and what a file's heading and one more gap cost. */
export const TOKENS = { line: 2.5, file: 30, gap: 6 };
/** A gap of this many lines costs about as much as its mark. */
export const SMALL_GAP = 2;
/** Encoded data. It says nothing, and the middle of a key could not be recognized and masked. */
const ENCODED = /^\W*[A-Za-z\d+/=]{60,}\W*$/;

/** The lines chosen from one file. */
export class Excerpt {
  readonly file: IndexedFile;
  readonly lines: Lines;
  readonly shown = new Set<number>();
  /** The definitions that the lines belong to, in the order in which they were chosen. */
  readonly symbols = new Set<Sym>();
  /** The one line that says best why the file was chosen, if there is one. */
  focus: { line: number; symbol: Sym } | undefined;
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
