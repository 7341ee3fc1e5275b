// A cache of what is read from git, stored beside the index. Each entry has a key, and a different key invalidates it.

import type { DerivedStore } from "../workspace/workspace.ts";

type Part = Uint8Array | Uint32Array;

const padded = (length: number) => length + 3 & ~3;

/** Caches byte strings, each aligned for 32-bit views. */
export function keepParts(store: DerivedStore, name: string, key: string, parts: readonly Part[]): Uint8Array[] {
  const all = [new TextEncoder().encode(key), ...parts];
  const header = Uint32Array.of(all.length, ...all.map((part) => part.byteLength));
  const bytes = new Uint8Array(all.reduce((sum, part) => sum + padded(part.byteLength), header.byteLength));
  const views: Uint8Array[] = [];
  let at = 0;
  for (const part of [header, ...all]) {
    bytes.set(new Uint8Array(part.buffer, part.byteOffset, part.byteLength), at);
    views.push(bytes.subarray(at, at + part.byteLength));
    at += padded(part.byteLength);
  }
  store.write(name, bytes);
  return views.slice(2);
}

/** What `keepParts` kept, if it was under this key. */
export function keptParts(store: DerivedStore, name: string, key: string): Uint8Array[] | undefined {
  const bytes = store.read(name);
  if (!bytes || bytes.length < 8) return undefined;
  const header = words(bytes);
  const parts: Uint8Array[] = [];
  for (let i = 1, at = (header[0] + 1) * 4; i <= header[0]; at += padded(header[i++])) {
    if (!(at + header[i] <= bytes.length)) return undefined;
    parts.push(bytes.subarray(at, at + header[i]));
  }
  return new TextDecoder().decode(parts[0]) === key ? parts.slice(1) : undefined;
}

/** Aligned bytes as 32-bit integers. */
export function words(bytes: Uint8Array): Uint32Array {
  return new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length >>> 2);
}

/** Keeps plain data. */
export function keep<T>(store: DerivedStore, name: string, key: string, value: T): T {
  keepParts(store, name, key, [new TextEncoder().encode(JSON.stringify(value))]);
  return value;
}

/** What `keep` kept, if it was under this key. */
export function kept<T>(store: DerivedStore, name: string, key: string): T | undefined {
  const parts = keptParts(store, name, key);
  return parts && JSON.parse(new TextDecoder().decode(parts[0]));
}

/** Texts as two parts: where each ends, and their UTF-8. */
export function packTexts(texts: readonly string[]): Part[] {
  const bytes = new Uint8Array(texts.reduce((sum, text) => sum + text.length * 3, 0));
  const ends = new Uint32Array(texts.length + 1);
  const encoder = new TextEncoder();
  texts.forEach((text, i) => ends[i + 1] = ends[i] + encoder.encodeInto(text, bytes.subarray(ends[i])).written);
  return [ends, bytes.subarray(0, ends[texts.length])];
}

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** Reads what `packTexts` made, decoding only what is asked for. */
export class Texts {
  readonly #ends: Uint32Array;
  readonly #bytes: Uint8Array;

  constructor(ends: Uint8Array, bytes: Uint8Array) {
    this.#ends = words(ends);
    this.#bytes = bytes;
  }

  get length(): number {
    return this.#ends.length - 1;
  }

  at(index: number): string {
    return utf8.decode(this.#bytes.subarray(this.#ends[index], this.#ends[index + 1]));
  }
}
