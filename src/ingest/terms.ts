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

/** For each definition in turn: how many distinct terms it has, then each as (term, counts). */
export function termsOf(unit: Unit, text: string): Int32Array<ArrayBuffer> {
  const out = new IntList(text.length >> 3);
  // Positions in `out`, by hash. One below `first` belongs to an earlier definition, and counts as empty.
  const owned = ownRanges(unit, text.length);
  // A definition has fewer terms than characters. Using only as much of the table as it needs keeps that in the cache.
  const sizes = owned.map((ranges) => ranges.reduce((sum, at, i) => i % 2 ? sum + at : sum - at, MOST_NAME_TERMS));
  const maskFor = (size: number) => (1 << 32 - Math.clz32(size)) - 1;
  const slots = new Int32Array(maskFor(sizes.reduce((a, b) => Math.max(a, b))) + 1);
  let mask = 0;
  let first = 0;
  let step: number = Count.body;
  let full = 0;
  const add = (term: number) => {
    let slot = (term ^ term >>> 15) & mask;
    while (slots[slot] >= first && out.data[slots[slot]] !== term) slot = slot + 1 & mask;
    if (slots[slot] < first) {
      slots[slot] = out.length;
      out.push(term);
      out.push(step);
    } else if ((out.data[slots[slot] + 1] & full) !== full) out.data[slots[slot] + 1] += step;
  };
  const count = (source: string, start: number, end: number, field: number, most: number) => {
    if (start >= end) return;
    step = field;
    full = field * most;
    eachTerm(source, start, end, add);
  };
  owned.forEach((ranges, index) => {
    mask = maskFor(sizes[index]);
    const def = unit.def(index);
    out.push(0);
    first = out.length;
    count(def.name, 0, def.name.length, Count.name, 0x7f);
    const headEnd = Math.max(Math.min(def.bodyStart, def.word(D.start) + 400), def.word(D.docEnd));
    for (let i = 0; i < ranges.length; i += 2) {
      count(text, ranges[i], Math.min(ranges[i + 1], headEnd), Count.head, 0xff);
      count(text, Math.max(ranges[i], headEnd), ranges[i + 1], Count.body, 0xffff);
    }
    out.data[first - 1] = (out.length - first) / 2;
  });
  return out.toArray();
}
