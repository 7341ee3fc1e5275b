// BM25 of a task's terms against whole files, the names that they define, and each symbol, in one pass over the postings.

import { Flag } from "../base/model.ts";
import { partitionPoint } from "../base/order.ts";
import { type Past, trustIn } from "./past.ts";
import { idf, repeated, type Signals } from "./signals.ts";
import { oftenOf, type Task } from "./task.ts";

/** BM25's saturation and length normalization, for a file and for a symbol. */
const FILE = { k: 2, b: 0.75 };
const SYMBOL = { k: 1.2, b: 0.5 };
/** A word counts this many times in a name, and in a signature or doc comment. */
const NAME = 4;
const HEAD = 1.5;
/** A symbol of this many terms is of usual length. */
const SYMBOL_TERMS = 50;

/** Each symbol's file, and each file's length as BM25 weighs it. The same pass measures the files. */
function layout(signals: Signals): { fileOf: Int32Array; lengths: Float32Array } {
  const { index, files } = signals;
  const [terms, ccx, logic] = [index.column("terms"), index.column("ccx"), signals.column("logic")];
  const [size, plain] = [signals.column("size"), signals.column("plain")];
  const fileOf = new Int32Array(index.symbolCount);
  const lengths = new Float32Array(files.length);
  let total = 0;
  for (let file = 0; file < files.length; file++) {
    const { firstSymbol, symbolCount } = files[file];
    fileOf.fill(file, firstSymbol, firstSymbol + symbolCount);
    total += lengths[file] = sum(terms, firstSymbol, symbolCount);
    size[file] = Math.log1p(lengths[file]) / 10;
    plain[file] = symbolCount === 1 ? 1 : 0;
    logic[file] = Math.log1p(Math.min(sum(ccx, firstSymbol, symbolCount), 1000)) / 7;
  }
  const usual = total / files.length || 1;
  return { fileOf, lengths: lengths.map((length) => FILE.k * (1 - FILE.b + FILE.b * length / usual)) };
}

function sum(values: Int32Array, first: number, count: number): number {
  let total = 0;
  for (let at = first; at < first + count; at++) total += values[at];
  return total;
}

/** One term's postings, summed by file. The arrays are reused from term to term. */
class Holders {
  readonly files: Int32Array;
  readonly counts: Float32Array;
  /** How many of the file's definitions have the term in their name. */
  readonly names: Float32Array;
  length = 0;

  constructor(fileCount: number) {
    this.files = new Int32Array(fileCount);
    this.counts = new Float32Array(fileCount);
    this.names = new Float32Array(fileCount);
  }

  gather(postings: Int32Array, fileOf: Int32Array, flags: Int32Array): void {
    const { files, counts, names } = this;
    let found = -1;
    for (let at = 0, last = -1; at < postings.length; at += 2) {
      const file = fileOf[postings[at]];
      const packed = postings[at + 1];
      if (file !== last) {
        files[++found] = last = file;
        counts[found] = names[found] = 0;
      }
      counts[found] += (packed & 0xffff) + (packed >> 16 & 0xff) + (packed >> 24);
      if (packed >> 24 && !(flags[postings[at]] & Flag.Test)) names[found]++;
    }
    this.length = found + 1;
  }

  has(file: number): boolean {
    const at = partitionPoint(this.length, (i) => this.files[i] < file);
    return at < this.length && this.files[at] === file;
  }

  /**
   * How many wanted files have the term, and from 0 to 1 how much they are about it: files
   * repeat their topic, while a word that is rare only because it is conversational comes once.
   */
  among(wanted: Uint8Array): { holders: number; topicality: number } {
    let [total, holders] = [0, 0];
    for (let i = 0; i < this.length; i++) {
      if (!wanted[this.files[i]]) continue;
      total += Math.min(this.counts[i], 30);
      holders++;
    }
    return { holders, topicality: Math.min(1, Math.max(0.2, Math.log1p(total / (holders + 1)) / 2)) };
  }
}

type SymbolScorer = (postings: Int32Array, weight: number, covers: number) => void;

/** Scores symbols term by term, and gives each file the score of its best. */
function symbolScorer(signals: Signals, fileOf: Int32Array): SymbolScorer {
  const { symbols, index } = signals;
  const [terms, ccx] = [index.column("terms"), index.column("ccx")];
  const [best, logic, bestCovered] = (["symbol", "logicSymbol", "symbolCovered"] as const).map((name) =>
    signals.column(name)
  );
  const covered = new Float32Array(symbols.length);
  const byComplexity = new Float32Array(31).map((_, complexity) => Math.log(3 + complexity));
  const { k, b } = SYMBOL;
  return (postings, weight, covers) => {
    for (let at = 0; at < postings.length; at += 2) {
      const symbol = postings[at];
      const packed = postings[at + 1];
      const count = ((packed & 0xffff) + (packed >> 16 & 0xff) * HEAD) / (1 - b + b * terms[symbol] / SYMBOL_TERMS) +
        (packed >> 24) * NAME;
      const score = symbols[symbol] += weight * count / (count + k);
      const weighed = score * byComplexity[ccx[symbol] < 30 ? ccx[symbol] : 30];
      const file = fileOf[symbol];
      if (score > best[file]) best[file] = score;
      if (weighed > logic[file]) logic[file] = weighed;
      if (covers > 0 && (covered[symbol] += covers) > bestCovered[file]) bestCovered[file] = covered[symbol];
    }
  };
}

/** Adds the signals that come from words, and scores symbols by them. Returns, by file, whether it has any term. */
export function matchWords(signals: Signals, task: Task, pasts: readonly Past[]): Uint8Array {
  const { index, files, wanted } = signals;
  const { fileOf, lengths } = layout(signals);
  const flags = index.column("flags");
  const scoreSymbols = symbolScorer(signals, fileOf);
  const [title, text, titleNames, identifiers, rarest, rareWord, covered] =
    (["title", "text", "titleNames", "identifiers", "rarest", "rareWord", "covered"] as const)
      .map((name) => signals.column(name));
  const found = new Holders(files.length);
  const matched = new Uint8Array(files.length);
  let titleWeight = 0;
  for (const term of task.terms) {
    const postings = index.postings(term.hash);
    found.gather(postings, fileOf, flags);
    const { length, counts, names } = found;
    const trust = trustIn(term.hash, pasts, wanted, (file) => found.has(file));
    const rare = idf(length, files.length) * trust;
    const covers = term.guessed ? 0 : term.title * rare;
    titleWeight += covers;
    if (length === 0) continue;
    const { holders, topicality } = found.among(wanted);
    signals.terms.set(term.hash, { term, files: holders, trust, weight: rare });
    const topical = rare * topicality;
    const often = oftenOf(term);
    const inText = repeated(often + term.title, 6) * topical;
    const asIdentifier = term.identifier ? repeated(often) * rare : 0;
    const alone = repeated(often) * trust / length;
    const asWord = Math.min(1, trust) / Math.sqrt(holders || length);
    for (let i = 0; i < length; i++) {
      const file = found.files[i];
      const share = counts[i] / (counts[i] + lengths[file]);
      matched[file] = 1;
      text[file] += inText * share;
      identifiers[file] += asIdentifier * Math.sqrt(share);
      rarest[file] += alone * Math.sqrt(share);
      if (!term.title) continue;
      title[file] += topical * share;
      titleNames[file] += rare * names[i] / (names[i] + lengths[file]);
      covered[file] += covers;
      rareWord[file] = Math.max(rareWord[file], asWord * counts[i] / (counts[i] + 0.7));
    }
    const rareSymbol = (rare + idf(postings.length / 2, index.symbolCount) * trust) / 2;
    scoreSymbols(postings, (repeated(often) + term.title * 1.5) * rareSymbol, covers);
  }
  signals.titleWeight = titleWeight || 1;
  for (const column of [covered, signals.column("symbolCovered")]) {
    for (let file = 0; file < column.length; file++) column[file] /= signals.titleWeight;
  }
  for (const name of ["title", "text", "titleNames"] as const) signals.scale(name, 1);
  signals.scale("identifiers", 4);
  signals.scale("rarest", 0.3);
  signals.scale("logicSymbol", 1);
  signals.symbolUnit = (signals.scale("symbol", 1) + 1) / 1.5;
  return matched;
}
