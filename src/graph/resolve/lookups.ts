// The dependencies of one file's resolution, or of one memoized result: the keys that it looked up.

import { IntList } from "../../base/collections.ts";
import { ANY_DEFINITION, ANY_FILE } from "./keys.ts";

/** Each file that uses a memoized result copies its keys. Past this many, one catch-all key avoids quadratic growth. */
const MOST_SHARED_KEYS = 2000;

/** Adding a key is the resolver's commonest step, and a Set takes twice as long. */
class KeySet {
  readonly #keys = new IntList(16);
  /** An empty slot holds 0. */
  #slots = new Int32Array(16);
  #hasZero = false;

  #slotOf(key: number): number {
    const slots = this.#slots;
    const mask = slots.length - 1;
    let slot = (key ^ key >>> 16) & mask;
    while (slots[slot] !== key && slots[slot] !== 0) slot = slot + 1 & mask;
    return slot;
  }

  add(key: number): void {
    const slot = this.#slotOf(key);
    if (key === 0 ? this.#hasZero : this.#slots[slot] === key) return;
    this.#hasZero ||= key === 0;
    this.#slots[slot] = key;
    this.#keys.push(key);
    const { data, length } = this.#keys;
    if (length * 2 < this.#slots.length) return;
    this.#slots = new Int32Array(this.#slots.length * 8);
    for (let i = 0; i < length; i++) this.#slots[this.#slotOf(data[i])] = data[i];
  }

  addAll(keys: readonly number[]): void {
    for (let i = 0; i < keys.length; i++) this.add(keys[i]);
  }

  view(): Int32Array {
    return this.#keys.data.subarray(0, this.#keys.length);
  }

  toList(): readonly number[] {
    const { data, length } = this.#keys;
    if (length === 0) return NONE;
    const list = new Array<number>(length);
    for (let i = 0; i < length; i++) list[i] = data[i];
    return list;
  }
}

/** The keys that a result memoized across files depends on: its own, and those of the results that it used. */
export interface SharedKeys {
  readonly files: readonly number[];
  readonly definitions: readonly number[];
  readonly used: readonly SharedKeys[];
  /** The serial number of the last Lookups that took them, so that it does not take them twice. */
  takenBy: number;
}

const NONE: readonly never[] = [];
let serials = 0;

export class Lookups {
  /** Keys of `fileKey`. */
  readonly files: KeySet = new KeySet();
  readonly definitions: KeySet = new KeySet();
  readonly #used: SharedKeys[] = [];
  readonly #serial = serials++;

  take(shared: SharedKeys): void {
    if (shared.takenBy === this.#serial) return;
    shared.takenBy = this.#serial;
    this.#used.push(shared);
  }

  /** Its own keys, with a reference to those that it took. */
  share(): SharedKeys {
    const used = this.#used.length > 0 ? this.#used.slice() : NONE;
    return { files: this.files.toList(), definitions: this.definitions.toList(), used, takenBy: -1 };
  }

  /** Copies in the keys that it took. */
  #flatten(): void {
    const serial = serials++;
    // In order of first use, which is the same whether or not a result was memoized before.
    for (const shared of this.#used) {
      if (shared.takenBy === serial) continue;
      shared.takenBy = serial;
      this.files.addAll(shared.files);
      this.definitions.addAll(shared.definitions);
      for (const next of shared.used) if (next.takenBy !== serial) this.#used.push(next);
    }
    this.#used.length = 0;
  }

  /** `share`, for a result that may rest on a key for each of the repository's files. */
  shareBounded(): SharedKeys {
    this.#flatten();
    const { files, definitions } = this.share();
    const bounded = (keys: readonly number[], any: number) => keys.length > MOST_SHARED_KEYS ? [any] : keys;
    return {
      files: bounded(files, ANY_FILE),
      definitions: bounded(definitions, ANY_DEFINITION),
      used: NONE,
      takenBy: -1,
    };
  }

  toArray(): Int32Array {
    this.#flatten();
    const [files, definitions] = [this.files.view(), this.definitions.view()];
    const all = new Int32Array(files.length + definitions.length);
    all.set(files);
    all.set(definitions, files.length);
    return all;
  }
}
