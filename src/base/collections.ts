// Small helpers over maps, records and typed arrays.

/** Adds a value to the list that a map holds under a key. */
export function append<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  const list = map.get(key);
  if (list) list.push(value);
  else map.set(key, [value]);
}

/** Memoizes: returns the value under a key, computing and storing it on first use. */
export function remember<K, V>(map: Map<K, V>, key: K, make: () => V): V {
  let value = map.get(key);
  if (value === undefined && !map.has(key)) map.set(key, value = make());
  return value as V;
}

/** A copy with room for as many again. */
export function doubled(words: Int32Array): Int32Array<ArrayBuffer> {
  const longer = new Int32Array(Math.max(16, words.length * 2));
  longer.set(words);
  return longer;
}

/** Copies of some arrays in one shared buffer, which another thread can be sent without a further copy. */
export function sharedCopies(arrays: readonly Int32Array[]): Int32Array[] {
  const all = new Int32Array(new SharedArrayBuffer(arrays.reduce((sum, { byteLength }) => sum + byteLength, 0)));
  let at = 0;
  return arrays.map((array) => {
    all.set(array, at);
    return all.subarray(at, at += array.length);
  });
}

/** A list of 32-bit integers that grows without boxing them. */
export class IntList {
  data: Int32Array<ArrayBuffer>;
  length = 0;

  constructor(capacity = 256) {
    this.data = new Int32Array(capacity);
  }

  push(value: number): void {
    if (this.length === this.data.length) this.data = doubled(this.data);
    this.data[this.length++] = value;
  }

  /** A copy of the values, with a buffer of its own. */
  toArray(): Int32Array<ArrayBuffer> {
    return this.data.slice(0, this.length);
  }
}

/** Whether a parsed value is an object with keys. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
