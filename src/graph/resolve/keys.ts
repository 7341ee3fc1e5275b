// The keys that a resolution records, and that an edit declares changed. Both sides must spell them alike.

import { IntList } from "../../base/collections.ts";
import { hashText, mix } from "../../base/hash.ts";
import type { Def } from "../../languages/kit/unit.ts";
import { heldKey } from "../../store/layout.ts";

const ASPECTS = { path: 1, text: 2, name: 3, folder: 4, below: 5 } as const;

function holderHash(parent: Def): number {
  return (parent.kind === "package" ? parent.unit.module : parent).hash;
}

/** One name is asked of many scopes in a row. */
const last = { name: "", hash: hashText("") };

/** What is directly inside a definition under a name, be it a definition or an alias. */
export function insideKey(parent: Def, name: string): number {
  if (name !== last.name) last.hash = hashText(last.name = name);
  return heldKey(holderHash(parent), last.hash);
}

/** A name that no language has, for the list of everything inside a definition. */
export const EVERYTHING = " ";

/** One definition, however it was reached. */
export function ownKey(def: Def): number {
  const { outer } = def;
  return outer ? heldKey(holderHash(outer), def.hash) : mix(def.hash, ASPECTS.path);
}

/** A file's existence, its text, the files of a name, those in a folder, and whether any lie below a folder. */
export function fileKey(aspect: keyof typeof ASPECTS, path: string): number {
  return mix(hashText(path), ASPECTS[aspect]);
}

let serials = 0;

/** The keys that were looked up, each once. Adding one is the resolver's commonest step, and a Set takes twice as long. */
export class Lookups {
  /** Tells it from all others without keeping it alive. */
  readonly serial: number = serials++;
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

  toArray(): Int32Array {
    return this.#keys.toArray();
  }
}
