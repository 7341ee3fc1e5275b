// The evidence that ranking gathers about each file, and the arithmetic that its parts share.

import type { Index, IndexedFile } from "../store/index.ts";

/** Every kind of evidence about a file. Most run from 0 to 1. "Text" is the whole task, and "title" its first line. */
export const SIGNALS = [
  "title", // BM25 against the whole file
  "text",
  "titleNames", // against the names that it defines
  "symbol", // against its best symbol
  "logicSymbol", // the same, favouring complex ones
  "identifiers", // it uses names that the task writes as code
  "rarest", // it has words that few others have
  "titleStem", // words in its name
  "textStem",
  "stemInTitle", // the share of its name that the task has
  "stemInText",
  "titleFolder",
  "textFolder",
  "pathInProse", // its path or module is spelled out
  "pathInCode",
  "frame", // it is in a stack trace, the deeper the more
  "nameInTitle", // it defines a name that the task writes as code
  "wordInTitle", // or as a plain word
  "nameInProse",
  "logic", // its cognitive complexity
  "product", // it is not in a folder of scripts or migrations
  "titleCommits", // the commits with the most similar subjects changed it
  "textCommits",
  "titleLog", // BM25 against the subjects of all its commits
  "recent", // its commits in the last month or so
  "last", // how few commits ago it last changed
  "callee", // the leading files' best symbols use it
  "caller",
  "matchingCallee", // they use a symbol of it that matches the task too
  "folder", // it shares a folder with a leading file
  "twin", // or a name, as a header and its source do
  "cochange", // or commits
  "testTwin", // a test that matches the task is named after it
  "titlePhrase", // its best symbols have two of the title's words in a row
  "quoted", // or four of the text's
] as const;
export type Signal = typeof SIGNALS[number];

/** The fitted weights of the signals, and of the inputs to the confidence. */
export interface Model {
  readonly signals: Partial<Record<Signal, number>>;
  readonly confidence: readonly number[];
}

/** The evidence for one task: a number for each file under each name, and for symbols how well they match. */
export class Signals {
  readonly index: Index;
  readonly files: readonly IndexedFile[];
  /** By file: 1 when it is of a kind that the task is after. Scores are scaled by the best of these. */
  readonly wanted: Uint8Array;
  readonly columns = new Map<Signal, Float32Array>();
  /** By symbol. It orders the symbols of one file. */
  readonly symbols: Float32Array;
  /** What a good match scores there. */
  symbolUnit = 1;

  constructor(index: Index, wanted: Uint8Array) {
    this.index = index;
    this.files = index.files();
    this.wanted = wanted;
    this.symbols = new Float32Array(index.symbolCount);
  }

  column(name: Signal): Float32Array {
    let column = this.columns.get(name);
    if (!column) this.columns.set(name, column = new Float32Array(this.files.length));
    return column;
  }

  /** Raises a symbol by a share of a good match. */
  boost(symbol: number, share: number): void {
    this.symbols[symbol] += share * this.symbolUnit;
  }

  /** Keeps the greater of a file's value and this one. */
  raise(name: Signal, file: number, value: number): void {
    const column = this.column(name);
    if (value > column[file]) column[file] = value;
  }

  /** Scales a column so that the best wanted file has about 1, or less when its value is not well above `faint`. */
  scale(name: Signal, faint: number): number {
    const column = this.column(name);
    const { wanted } = this;
    let best = 0;
    for (let file = 0; file < column.length; file++) if (column[file] > best && wanted[file]) best = column[file];
    const unit = 1 / (best + faint);
    for (let file = 0; file < column.length; file++) {
      if (column[file] > 0) column[file] = Math.min(1, column[file] * unit);
    }
    return best;
  }
}

/** The positions of the greatest values, at most `count` and each above `floor`. Ties go to the lower position. */
export function greatest(values: Float32Array, count: number, floor = 0, from = 0, to = values.length): number[] {
  const best: number[] = [];
  for (let at = from; at < to; at++) {
    const value = values[at];
    if (!(value > floor)) continue;
    let place = best.length;
    while (place > 0 && values[best[place - 1]] < value) place--;
    best.splice(place, 0, at);
    if (best.length > count) best.pop();
    if (best.length === count) floor = values[best[count - 1]];
  }
  return best;
}

/** How rare something is that `count` of `total` have. */
export function idf(count: number, total: number): number {
  return Math.log(1 + (total - count + 0.5) / (count + 0.5));
}

/** The weight of a term that a task has so many times: 1 for once, and never `most`. */
export function repeated(count: number, most = 3): number {
  return count * most / (count + most - 1);
}
