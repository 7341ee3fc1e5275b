// Turns changed text back into a file's bytes. Bytes outside a change are copied, never decoded and encoded again.

import type { Span } from "./model.ts";
import { partitionPoint } from "./order.ts";
import { Refusal } from "./refusal.ts";
import { decode, type Decoded, isLossy, REPLACEMENT } from "./text.ts";

/** A range of the old text, and what takes its place. */
export interface Splice extends Span {
  text: string;
}

const NOT_ASCII = /\P{ASCII}/u;

export function sameBytes(a: Uint8Array | undefined, b: Uint8Array): boolean {
  return a?.length === b.length && a.every((byte, i) => byte === b[i]);
}

function joined(parts: readonly ArrayLike<number>[]): Uint8Array {
  const all = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((at, part) => (all.set(part, at), at + part.length), 0);
  return all;
}

/** The platform only decodes legacy encodings, so this inverts its decoder over sequences of one and two bytes. */
function sequencesOf(encoding: string): Map<string, number[]> {
  const decoder = new TextDecoder(encoding);
  const sequences = new Map<string, number[]>();
  const add = (...bytes: number[]) => {
    const char = decoder.decode(Uint8Array.from(bytes));
    if (char.includes(REPLACEMENT)) return false;
    if (!sequences.has(char)) sequences.set(char, bytes);
    return true;
  };
  for (let first = 0; first < 256; first++) {
    if (!add(first)) { for (let second = 0x40; second < 256; second++) add(first, second); }
  }
  return sequences;
}

/** The bytes of a text. Refuses a character that the encoding cannot hold. */
export function encode({ text, encoding, bom }: Decoded): Uint8Array {
  const units = bom ? `\ufeff${text}` : text;
  if (encoding.startsWith("utf-16")) {
    const view = new DataView(new ArrayBuffer(units.length * 2));
    for (let i = 0; i < units.length; i++) view.setUint16(i * 2, units.charCodeAt(i), encoding === "utf-16le");
    return new Uint8Array(view.buffer);
  }
  if (encoding === "utf-8" || !NOT_ASCII.test(units)) return new TextEncoder().encode(units);
  const sequences = sequencesOf(encoding);
  return joined(Array.from(units, (char) => {
    if (!sequences.has(char)) throw new Refusal("argument", `"${char}" cannot be written in ${encoding}`);
    return sequences.get(char)!;
  }));
}

/** The position in a file's bytes of an offset in its text. */
export function byteOffset(bytes: Uint8Array, { text, encoding, bom }: Decoded, offset: number): number {
  const head = text.slice(0, offset);
  if (encoding === "utf-8" && !head.includes(REPLACEMENT)) return encode({ text: head, encoding, bom }).length;
  const decoder = new TextDecoder(encoding, { ignoreBOM: true });
  return partitionPoint(bytes.length, (i) => decoder.decode(bytes.subarray(0, i + 1)).length <= offset + Number(bom));
}

/** A text after splices, which are in order and do not overlap. */
export function splicedText(text: string, splices: readonly Splice[]): string {
  const parts = splices.map((splice, i) => text.slice(splices[i - 1]?.end ?? 0, splice.start) + splice.text);
  return parts.join("") + text.slice(splices.at(-1)?.end ?? 0);
}

/** Why the bytes of a file may not be in the encoding that it was read in. */
function mismatchOf(bytes: Uint8Array, old: Decoded): string | undefined {
  if (isLossy(bytes, old)) return `is not valid ${old.encoding}`;
  if (old.encoding.startsWith("utf-") || !NOT_ASCII.test(old.text)) return undefined;
  const utf8 = decode(bytes);
  return utf8 && !isLossy(bytes, utf8) ? `is valid utf-8 as well as ${old.encoding}` : undefined;
}

/** A file's bytes after splices of its text. Refuses new text that might come out as other characters. */
export function splicedBytes(path: string, bytes: Uint8Array, old: Decoded, splices: readonly Splice[]): Uint8Array {
  const changes = splices.filter(({ start, end, text }) => text !== old.text.slice(start, end));
  const special = NOT_ASCII.exec(changes.map(({ text }) => text).join(""))?.[0];
  const mismatch = special && mismatchOf(bytes, old);
  if (mismatch) {
    const advice = "give its own encoding with --encoding, or write only ASCII";
    throw new Refusal("argument", `${path} ${mismatch}, so "${special}" might be written wrongly: ${advice}`);
  }
  const parts: Uint8Array[] = [];
  let done = 0;
  for (const { start, end, text } of changes) {
    parts.push(bytes.subarray(done, byteOffset(bytes, old, start)), encode({ ...old, text, bom: false }));
    done = byteOffset(bytes, old, end);
  }
  const result = joined([...parts, bytes.subarray(done)]);
  // In a stateful encoding, or after half of a character, the same bytes mean something else.
  if (decode(result, old.encoding)?.text !== splicedText(old.text, changes)) {
    throw new Refusal("failed", `${path} would not read back as ${old.encoding} after the edit, so it is unchanged`);
  }
  return result;
}

/**
 * The bytes of a new version of a file whose lines may have moved. A line with undecodable bytes keeps them, and
 * changing such a line is refused.
 */
export function rewrittenBytes(path: string, bytes: Uint8Array, old: Decoded, text: string): Uint8Array {
  if (!isLossy(bytes, old)) return encode({ ...old, text });
  const kept = new Map<string, Uint8Array[]>();
  for (const { 0: line, index } of old.text.matchAll(/[^\r\n]+/g)) {
    if (!line.includes(REPLACEMENT)) continue;
    const original = bytes.subarray(byteOffset(bytes, old, index), byteOffset(bytes, old, index + line.length));
    kept.set(line, [...kept.get(line) ?? [], original]);
  }
  const parts = text.split(/([\r\n]+)/).map((part) =>
    kept.get(part)?.shift() ?? encode({ ...old, text: part, bom: false })
  );
  const [lost] = [...kept].find(([, left]) => left.length > 0) ?? [];
  if (lost) throw new Refusal("failed", `${path} is unchanged: mend this line, which is not ${old.encoding}: ${lost}`);
  return joined([encode({ ...old, text: "" }), ...parts]);
}
