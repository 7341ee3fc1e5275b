// Rows grouped by a 32-bit key: sorted keys, where each key's rows start, and the rows.

import { IntList } from "../base/collections.ts";
import { inMemory, required, type Section, type Sections, whole } from "./sections.ts";

/** Every so many keys are listed again as fences, so that a search reads one page of them. */
const FENCE = 1024;

/** Numbers keys in order of first sight, and counts them. */
class KeyCounter {
  readonly keys = new IntList();
  readonly counts = new IntList();
  #slots = new Int32Array(1024);

  #slotOf(key: number): number {
    const slots = this.#slots;
    const keys = this.keys.data;
    const mask = slots.length - 1;
    let slot = Math.imul(key, 0x9e3779b1) >>> 7 & mask;
    while (slots[slot] !== 0 && keys[slots[slot] - 1] !== key) slot = slot + 1 & mask;
    return slot;
  }

  numberOf(key: number): number {
    return this.#slots[this.#slotOf(key)] - 1;
  }

  count(key: number): number {
    const slot = this.#slotOf(key);
    const known = this.#slots[slot];
    if (known !== 0) {
      this.counts.data[known - 1]++;
      return known - 1;
    }
    this.keys.push(key);
    this.counts.push(1);
    this.#slots[slot] = this.keys.length;
    if (this.keys.length * 2 > this.#slots.length) {
      this.#slots = new Int32Array(this.#slots.length * 4);
      for (let i = 0; i < this.keys.length; i++) this.#slots[this.#slotOf(this.keys.data[i])] = i + 1;
    }
    return this.keys.length - 1;
  }
}

/**
 * Groups rows by key, keeping their order within a key. `keys` has one key a row; it is overwritten with the position
 * at which that row belongs. The caller then fills `rows`, so no row is ever copied twice.
 */
export function invert(into: Map<string, Section>, name: string, keys: Int32Array, width: number): Int32Array {
  const counter = new KeyCounter();
  for (let i = 0; i < keys.length; i++) keys[i] = counter.count(keys[i]);
  const sorted = counter.keys.toArray().sort();
  const starts = new Int32Array(sorted.length + 1);
  const next = counter.counts.data;
  for (let i = 0; i < sorted.length; i++) {
    const number = counter.numberOf(sorted[i]);
    starts[i + 1] = starts[i] + next[number] * width;
    next[number] = starts[i];
  }
  for (let i = 0; i < keys.length; i++) keys[i] = (next[keys[i]] += width) - width;
  const rows = new Int32Array(keys.length * width);
  into.set(`${name}.keys`, inMemory(sorted)).set(`${name}.starts`, inMemory(starts)).set(name, inMemory(rows));
  into.set(`${name}.fences`, inMemory(sorted.filter((_, i) => i % FENCE === 0)));
  return rows;
}

const NO_ROWS = new Int32Array(0);

function lowerBound(sorted: Int32Array, key: number): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = low + high >> 1;
    if (sorted[middle] < key) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Reads what `invert` wrote under a name. */
export class InvertedIndex {
  readonly #keys: Section;
  readonly #fences: Int32Array;
  readonly #starts: Section;
  readonly #rows: Section;

  constructor(sections: Sections, name: string) {
    this.#keys = required(sections, `${name}.keys`);
    this.#fences = whole(required(sections, `${name}.fences`));
    this.#starts = required(sections, `${name}.starts`);
    this.#rows = required(sections, name);
  }

  rowsOf(key: number): Int32Array {
    const first = (lowerBound(this.#fences, key + 1) - 1) * FENCE;
    if (first < 0) return NO_ROWS;
    const block = this.#keys.slice(first, Math.min(this.#keys.length, first + FENCE));
    const at = first + lowerBound(block, key);
    return block[at - first] === key ? this.#rows.slice(this.#starts.word(at), this.#starts.word(at + 1)) : NO_ROWS;
  }
}
