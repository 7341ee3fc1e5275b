// The search terms of each definition's own text: what it covers, less the definitions inside it.

import { IntList } from "../base/collections.ts";
import { Count, eachTerm } from "../base/terms.ts";
import { D, type Unit } from "../facts/unit.ts";

/** A name, which is counted beside the text, is at most 300 characters. */
const MOST_NAME_TERMS = 400;

/** The ranges of text that each definition owns, as pairs of offsets. */
function ownRanges(unit: Unit, length: number): number[][] {
  const ranges: number[][] = Array.from({ length: unit.count }, () => []);
  const endOf = (index: number) => index === 0 ? length : unit.rows[index * D.width + D.end];
  const open = [0];
  let at = 0;
  const advance = (to: number) => {
    if (to > at) ranges[open[open.length - 1]].push(at, at = to);
  };
  for (let index = 1; index <= unit.count; index++) {
    const start = index < unit.count ? unit.rows[index * D.width + D.leadStart] : length;
    while (open.length > 1 && endOf(open[open.length - 1]) <= start) {
      advance(endOf(open[open.length - 1]));
      open.pop();
    }
    advance(start);
    open.push(index);
  }
  return ranges;
}

/** Counts the terms of one definition after another. */
class TermCounter {
  readonly out: IntList;
  /** Positions in `out`, by hash. One below `#first` belongs to an earlier definition, and counts as empty. */
  #slots = new Int32Array(0);
  #mask = 0;
  #first = 0;
  #step = 0;
  #full = 0;

  constructor(capacity: number) {
    this.out = new IntList(capacity);
  }

  /** Starts a definition of at most this many terms. Using only as much of the table as it needs keeps that in the cache. */
  open(size: number): void {
    this.#mask = (1 << 32 - Math.clz32(size)) - 1;
    if (this.#mask >= this.#slots.length) this.#slots = new Int32Array(this.#mask + 1);
    this.out.push(0);
    this.#first = this.out.length;
  }

  readonly #add = (term: number): void => {
    const { out } = this;
    const { data } = out;
    const slots = this.#slots;
    let slot = (term ^ term >>> 15) & this.#mask;
    for (let at = slots[slot]; at >= this.#first; at = slots[slot = slot + 1 & this.#mask]) {
      if (data[at] !== term) continue;
      if ((data[at + 1] & this.#full) !== this.#full) data[at + 1] += this.#step;
      return;
    }
    slots[slot] = out.length;
    out.push(term);
    out.push(this.#step);
  };

  count(text: string, start: number, end: number, field: Count, most: number): void {
    if (start >= end) return;
    this.#step = field;
    this.#full = field * most;
    eachTerm(text, start, end, this.#add);
  }

  close(): void {
    this.out.data[this.#first - 1] = (this.out.length - this.#first) >> 1;
  }
}

/** For each definition in turn: how many distinct terms it has, then each as (term, counts). */
export function termsOf(unit: Unit, text: string): Int32Array<ArrayBuffer> {
  const counter = new TermCounter(text.length >> 3);
  ownRanges(unit, text.length).forEach((ranges, index) => {
    const def = unit.def(index);
    // A definition has fewer terms than characters.
    counter.open(ranges.reduce((sum, at, i) => i % 2 ? sum + at : sum - at, MOST_NAME_TERMS));
    counter.count(def.name, 0, def.name.length, Count.name, 0x7f);
    const headEnd = Math.max(Math.min(def.bodyStart, def.word(D.start) + 400), def.word(D.docEnd));
    for (let i = 0; i < ranges.length; i += 2) {
      counter.count(text, ranges[i], Math.min(ranges[i + 1], headEnd), Count.head, 0xff);
      counter.count(text, Math.max(ranges[i], headEnd), ranges[i + 1], Count.body, 0xffff);
    }
    counter.close();
  });
  return counter.out.toArray();
}
