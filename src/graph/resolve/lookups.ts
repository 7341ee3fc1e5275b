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

  addAll(keys: Int32Array): void {
    for (let i = 0; i < keys.length; i++) this.add(keys[i]);
  }

  toArray(): Int32Array {
    return this.#keys.toArray();
  }
}

/** The keys that a result memoized across files depends on. */
export interface SharedKeys {
  readonly files: Int32Array;
  readonly definitions: Int32Array;
  /** The serial number of the last Lookups that copied them, so that it does not copy them twice. */
  takenBy: number;
}

let serials = 0;

export class Lookups {
  /** Keys of `fileKey`. */
  readonly files: KeySet = new KeySet();
  readonly definitions: KeySet = new KeySet();
  readonly #serial = serials++;

  share(): SharedKeys {
    const bounded = (keys: Int32Array, any: number) => keys.length > MOST_SHARED_KEYS ? Int32Array.of(any) : keys;
    return {
      files: bounded(this.files.toArray(), ANY_FILE),
      definitions: bounded(this.definitions.toArray(), ANY_DEFINITION),
      takenBy: -1,
    };
  }

  take(shared: SharedKeys): void {
    if (shared.takenBy === this.#serial) return;
    shared.takenBy = this.#serial;
    this.files.addAll(shared.files);
    this.definitions.addAll(shared.definitions);
  }

  toArray(): Int32Array {
    const [files, definitions] = [this.files.toArray(), this.definitions.toArray()];
    const all = new Int32Array(files.length + definitions.length);
    all.set(files);
    all.set(definitions, files.length);
    return all;
  }
}
