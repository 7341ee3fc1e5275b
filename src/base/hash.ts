// Fast hashes for keys and change detection. None of them resists an adversary.

const FNV_BASIS = 0x811c9dc5 | 0;

/** V8 has many kinds of string. A loop that meets them all looks `text.charCodeAt` up anew for each character. */
export const charCodeAt: (this: string, at: number) => number = String.prototype.charCodeAt;

/** FNV-1a over UTF-16 units, as a signed 32-bit integer. `seed` chains one hash onto another. */
export function hashText(text: string, seed: number = FNV_BASIS): number {
  return hashSlice(text, 0, text.length, seed);
}

/** `hashText` of a slice, without making it. */
export function hashSlice(text: string, start: number, end: number, seed: number = FNV_BASIS): number {
  let hash = seed;
  for (let i = start; i < end; i++) hash = Math.imul(hash ^ charCodeAt.call(text, i), 0x01000193);
  return hash;
}

/** `hashText` of a range of UTF-16 units. */
export function hashUnits(units: Uint16Array, start: number, end: number): number {
  let hash = FNV_BASIS;
  for (let i = start; i < end; i++) hash = Math.imul(hash ^ units[i], 0x01000193);
  return hash;
}

/** Folds a 32-bit value into a hash. Order matters. */
export function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return (product << 13 | product >>> 19) + 0x7f4a7c15 | 0;
}

/** A hash of bytes that changes whenever a single word of them does. */
export function hashBytes(bytes: Uint8Array, seed = 0): number {
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : bytes.slice();
  const words = new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length >>> 2);
  let hash = seed ^ bytes.length;
  for (let i = 0, count = words.length; i < count; i++) {
    hash = Math.imul(hash ^ words[i], 0x9e3779b1);
    hash = hash << 13 | hash >>> 19;
  }
  for (let i = words.length << 2; i < aligned.length; i++) hash = mix(hash, aligned[i]);
  return hash;
}

/** The same for a range of words, and faster: two lanes let the processor overlap the multiplications. */
export function hashWords(words: Int32Array, start: number, end: number): number {
  let even = end - start;
  let odd = even & 1 ? words[--end] : 0;
  for (let i = start; i < end; i += 2) {
    even = Math.imul(even ^ even >>> 15 ^ words[i], 0x9e3779b1);
    odd = Math.imul(odd ^ odd >>> 15 ^ words[i + 1], 0x85ebca6b);
  }
  return mix(even, odd);
}

/** A 53-bit hash of a file's bytes: the identity of its content. */
export function hashContent(bytes: Uint8Array): number {
  return (hashBytes(bytes, 0x2545f491) >>> 11) * 2 ** 32 + (hashBytes(bytes) >>> 0);
}

/** Eight hex digits. */
export function hex32(value: number): string {
  return (value >>> 0).toString(16).padStart(8, "0");
}

/** FNV-1a-64 as 16 hex digits, for ids that users keep. */
export function fnv1a64(input: Uint8Array | string): string {
  const bytes = typeof input === "string" ? new TextEncoder().encode(input) : input;
  let high = 0xcbf29ce4;
  let low = 0x84222325;
  for (let i = 0; i < bytes.length; i++) {
    low = (low ^ bytes[i]) >>> 0;
    // The prime is 2^40 + 0x1b3.
    const product = low * 0x1b3;
    high = Math.imul(high, 0x1b3) + (low << 8) + Math.floor(product / 2 ** 32) | 0;
    low = product >>> 0;
  }
  return hex32(high) + hex32(low);
}
