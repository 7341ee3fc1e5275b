// The evidence that ranking gathers about each file, and the arithmetic that its parts share.

import { append } from "../base/collections.ts";
import type { Edge, Index, IndexedFile } from "../store/index.ts";
import type { Term } from "./task.ts";

/** Every input to a file's score. Most run from 0 to 1. "Text" is the whole task, and "title" its first line. */
export const SIGNALS = [
  // Words
  "title", // BM25 against the whole file
  "text",
  "titleNames", // against the names that it defines
  "symbol", // against its best symbol
  "logicSymbol", // the same, favouring complex ones
  "identifiers", // it uses names that the task writes as code
  "rarest", // it has words that few others have
  "rareWord", // the rarest of the title's words in it, alone
  "covered", // the share of the title that it has
  "symbolCovered", // that one of its symbols has
  "titlePhrase", // its best symbols have two of the title's words in a row
  "quoted", // or four of the text's
  // Paths and names
  "titleStem", // words in its name
  "textStem",
  "stemInTitle", // the share of its name that the task has
  "stemInText",
  "titleFolder",
  "textFolder",
  "pathCovered", // the share of the title that its path has
  "stemPhrase", // the share of its name that the title has in the same order
  "pathInProse", // its path or module is spelled out
  "pathInCode",
  "frame", // it is in a stack trace, the deeper the more
  "nameInTitle", // it defines a name that the task writes as code
  "wordInTitle", // or as a plain word
  "nameInProse",
  "testTwin", // a test that matches the task is named after it
  // History
  "titleCommits", // the commits with the most similar subjects changed it
  "textCommits",
  "titleLog", // BM25 against the subjects of all its commits
  "recent", // its commits in the last month or so
  "last", // how few commits ago it last changed
  "lastSimilar", // one of the last few commits changed it, under a similar subject
  "folderCommits", // the best `titleCommits` and `lastSimilar` in its folder
  "churn", // all its commits
  // Links to the leading files
  "callee", // their best symbols use it
  "caller",
  "matchingCallee", // the symbol at its end of the reference matches the task too
  "matchingCaller",
  "dependency", // any of their symbols use it
  "dependent",
  "contract", // it declares, defines or overrides one of their best symbols
  "wired", // a framework joins it to one, as a route, a request or a template does
  "namesake", // it defines the name of one too
  "mention", // it spells that name, or their file's
  "sharedName", // it has a rare identifier of their best lines
  "folder", // it shares a folder with one
  "entry", // it is the entry file of that folder
  "twin", // it shares a name, as a header and its source do
  "cochange", // the share of their commits that changed it
  "cochangeBack", // the share of its commits that changed them
  "cochangeSimilar", // the same as `cochange`, in commits whose subjects match the task
  // The file itself
  "logic", // its cognitive complexity
  "product", // it is not in a folder of scripts or migrations
  "size",
  "plain", // it defines nothing, as a template or a style sheet
  // The first pass
  "margin", // how close its score is to the best
  "leader", // its weight as a leading file
  // The task: the same for every file
  "decided", // the weight of the best file
  "long", // it has more than a title
  "adds", // it asks for something new
  "history", // there is a history
] as const;
export type Signal = typeof SIGNALS[number];

/** What a file has to do with a leading file. */
export interface Link {
  readonly signal: Signal;
  readonly leader: number;
  /** From 0 to 1, before the leader's own weight. */
  readonly strength: number;
  readonly edge?: Edge;
  /** The identifier that both spell. */
  readonly word?: string;
  /** How many of the leader's latest commits changed the file, and how many were read. */
  readonly commits?: readonly [together: number, read: number];
}

/** What the repository says of one of the task's terms. */
export interface TermStats {
  readonly term: Term;
  /** How many files of a wanted kind have it. */
  readonly files: number;
  /** About 1 for a word that says where to look, and near 0 for one such as "improve". */
  readonly trust: number;
  /** Its IDF times its trust. */
  readonly weight: number;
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
  /** By hash: the task's terms that some file has. */
  readonly terms = new Map<number, TermStats>();
  /** The weight of all the title's words, those that no file has included. */
  titleWeight = 1;
  /** By file. */
  readonly links = new Map<number, Link[]>();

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

  /** Records a link, and adds it to the file's signal as an independent chance. `weight` is the leader's. */
  link(file: number, link: Link, weight: number): void {
    if (file === link.leader) return;
    const column = this.column(link.signal);
    column[file] += (1 - column[file]) * Math.min(1, link.strength * weight);
    append(this.links, file, link);
  }

  /** The symbols of a file that match best. */
  bestIn({ firstSymbol, symbolCount }: IndexedFile, count: number): number[] {
    return greatest(this.symbols, count, 0, firstSymbol, firstSymbol + symbolCount);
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
