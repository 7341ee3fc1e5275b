// Lays a small delta over an immutable base, and numbers the result exactly as a cold build would.

import { partitionPoint } from "../base/order.ts";
import { F } from "./layout.ts";
import { whole } from "./sections.ts";
import type { Segment } from "./segment.ts";

/** What a base symbol became when it is in no file of the index. */
export const GONE = -1;

/** A delta's section of runs: a file of the base, a count, and that many lookup keys. */
export const LATER_LOOKUPS = "lookups.later";

export class Overlay {
  readonly base: Segment;
  readonly delta: Segment | undefined;
  /** For each file of the index: its number in the base, or the complement of its number in the delta. */
  readonly order: Int32Array;
  /** Pairs of a symbol in a base file that the delta replaces, and its number now. Edges of the base still name it. */
  readonly moves: Int32Array;
  /** Each file's first symbol, then the number of symbols. */
  readonly firstSymbols: Int32Array;
  #lastFile = 0;
  #fromBase: Numbering | undefined;
  #fromDelta: Numbering | undefined;
  #later: Map<number, Int32Array> | undefined;
  #toBase: Map<number, number> | undefined;

  constructor(base: Segment, delta?: { segment: Segment; order: Int32Array; moves: Int32Array }) {
    this.base = base;
    this.delta = delta?.segment;
    this.moves = delta?.moves ?? new Int32Array(0);
    this.order = delta?.order ?? new Int32Array(base.fileCount).map((_, file) => file);
    const firsts = this.firstSymbols = new Int32Array(this.order.length + 1);
    for (let file = 0; file < this.order.length; file++) {
      const segment = this.segmentOf(file);
      const own = this.ownFile(file);
      firsts[file + 1] = firsts[file] + segment.firstSymbol(own + 1) - segment.firstSymbol(own);
    }
  }

  /** By file of the base: further keys that it looked up when it was resolved again, to the same edges. */
  get laterLookups(): ReadonlyMap<number, Int32Array> {
    if (this.#later) return this.#later;
    const section = this.delta?.sections.get(LATER_LOOKUPS);
    const words = section ? whole(section) : new Int32Array(0);
    this.#later = new Map();
    for (let at = 0; at < words.length; at += 2 + words[at + 1]) {
      this.#later.set(words[at], words.subarray(at + 2, at + 2 + words[at + 1]));
    }
    return this.#later;
  }

  segmentOf(file: number): Segment {
    return this.order[file] < 0 ? this.delta! : this.base;
  }

  /** A file's number in its segment. */
  ownFile(file: number): number {
    const place = this.order[file];
    return place < 0 ? ~place : place;
  }

  fileOf(symbol: number): number {
    const firsts = this.firstSymbols;
    // Most callers ask in order, so the last answer is often this one too.
    let low = this.#lastFile;
    if (firsts[low] <= symbol && symbol < firsts[low + 1]) return low;
    low = 0;
    for (let high = firsts.length; high - low > 1;) {
      const middle = low + high >> 1;
      if (firsts[middle] <= symbol) low = middle;
      else high = middle;
    }
    return this.#lastFile = low;
  }

  /** A symbol's number in the segment of its file. */
  ownSymbol(file: number, symbol: number): number {
    return this.segmentOf(file).firstSymbol(this.ownFile(file)) + symbol - this.firstSymbols[file];
  }

  /** A word of a file's row. */
  fileWord(file: number, word: number): number {
    return this.segmentOf(file).files[this.ownFile(file) * F.width + word];
  }

  /** The number now of the target of an edge in a segment. */
  target(segment: Segment, symbol: number): number {
    if (segment !== this.base || !this.delta) return symbol;
    const number = this.#numbering(segment).of(symbol);
    if (number !== GONE) return number;
    const { moves } = this;
    const at = partitionPoint(moves.length / 2, (pair) => moves[pair * 2] < symbol) * 2;
    return moves[at] === symbol ? moves[at + 1] : GONE;
  }

  #numbering(segment: Segment): Numbering {
    return segment === this.base
      ? this.#fromBase ??= new Numbering(this, segment)
      : this.#fromDelta ??= new Numbering(this, segment);
  }

  /** The number by which the base's edges name a symbol, or GONE. */
  inBase(symbol: number): number {
    const file = this.fileOf(symbol);
    if (this.order[file] >= 0) return this.ownSymbol(file, symbol);
    if (!this.#toBase) {
      this.#toBase = new Map();
      for (let at = 0; at < this.moves.length; at += 2) this.#toBase.set(this.moves[at + 1], this.moves[at]);
    }
    return this.#toBase.get(symbol) ?? GONE;
  }

  /** Merges rows of the base and of the delta that each start with a symbol, and are in its order. */
  merge(old: Int32Array, added: Int32Array, width: number): Int32Array {
    const fromBase = this.#numbering(this.base);
    const fromDelta = this.#numbering(this.delta!);
    const merged = new Int32Array(old.length + added.length);
    let size = 0;
    let next = added.length > 0 ? fromDelta.of(added[0]) : Infinity;
    for (let a = 0, b = 0; a < old.length || b < added.length;) {
      const kept = a < old.length ? fromBase.of(old[a]) : Infinity;
      if (kept < next) {
        if (kept !== GONE) {
          merged[size++] = kept;
          for (let word = 1; word < width; word++) merged[size++] = old[a + word];
        }
        a += width;
      } else {
        merged[size++] = next;
        for (let word = 1; word < width; word++) merged[size++] = added[b + word];
        b += width;
        next = b < added.length ? fromDelta.of(added[b]) : Infinity;
      }
    }
    return merged.subarray(0, size);
  }
}

/** Renumbers a segment's symbols. Files that stay neighbours shift alike, so a few runs describe it all. */
class Numbering {
  /** Where each run starts among the segment's symbols, and how far it shifts; NaN for one that the index lacks. */
  readonly #starts: number[] = [];
  readonly #shifts: number[] = [];
  #from = 0;
  #to = 0;
  #shift = NaN;

  constructor(overlay: Overlay, segment: Segment) {
    let end = 0;
    const run = (start: number, shift: number) => {
      if (shift === this.#shifts.at(-1)) return;
      this.#starts.push(start);
      this.#shifts.push(shift);
    };
    for (let file = 0; file < overlay.order.length; file++) {
      if (overlay.segmentOf(file) !== segment) continue;
      const start = segment.firstSymbol(overlay.ownFile(file));
      if (start > end) run(end, NaN);
      run(start, overlay.firstSymbols[file] - start);
      end = segment.firstSymbol(overlay.ownFile(file) + 1);
    }
    run(end, NaN);
  }

  /** A symbol's number in the index, or GONE. */
  of(symbol: number): number {
    if (symbol < this.#from || symbol >= this.#to) {
      const starts = this.#starts;
      const run = partitionPoint(starts.length, (i) => starts[i] <= symbol) - 1;
      this.#from = starts[run];
      this.#to = starts[run + 1] ?? 2 ** 30;
      this.#shift = this.#shifts[run];
    }
    return Number.isNaN(this.#shift) ? GONE : symbol + this.#shift;
  }
}
