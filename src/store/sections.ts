// The container of every index file: named sections of 32-bit words behind a directory, read by pages.
// Each page has a checksum, so damage is found by whoever would have read it, and no call pays for the whole file.

import { hashBytes, hashWords } from "../base/hash.ts";
import { partitionPoint } from "../base/order.ts";
import type { OpenFile } from "../host/host.ts";

/** An index file is truncated, altered, or not one of ours. */
export class Damaged extends Error {
  override readonly name = "Damaged";
}

export interface Section {
  readonly length: number;
  word(at: number): number;
  /** The caller must not change the result. */
  slice(from: number, to: number): Int32Array;
  /** The arrays that it is made of, where it is not one. */
  readonly parts?: readonly Int32Array[];
}

export type Sections = ReadonlyMap<string, Section>;

/** "RIPW", then the directory's length in bytes and its checksum. */
const MAGIC = 0x57504952;
const HEADER_BYTES = 12;
const PAGE_SHIFT = 10;
const PAGE = 1 << PAGE_SHIFT;

export function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

export function inMemory(words: Int32Array): Section {
  return { length: words.length, word: (at) => words[at], slice: (from, to) => words.subarray(from, to) };
}

/** Arrays end to end. They stay where they are, since a copy of every file's facts would double a build's memory. */
export function joined(parts: readonly Int32Array[]): Section {
  const starts = [0];
  for (const part of parts) starts.push(starts[starts.length - 1] + part.length);
  const partAt = (at: number) => partitionPoint(parts.length, (part) => starts[part + 1] <= at);
  return {
    length: starts[parts.length],
    word: (at) => parts[partAt(at)][at - starts[partAt(at)]],
    slice(from, to) {
      let part = partAt(from);
      if (to <= starts[part + 1]) return parts[part].subarray(from - starts[part], to - starts[part]);
      const words = new Int32Array(to - from);
      for (; starts[part] < to; part++) {
        words.set(
          parts[part].subarray(Math.max(0, from - starts[part]), to - starts[part]),
          Math.max(0, starts[part] - from),
        );
      }
      return words;
    },
    parts,
  };
}

export function whole(section: Section): Int32Array {
  return section.slice(0, section.length);
}

export function required(sections: Sections, name: string): Section {
  const section = sections.get(name);
  if (!section) throw new Damaged(`it has no section "${name}"`);
  return section;
}

/** Bytes as a section's words: their count, then the bytes themselves. */
export function packBytes(bytes: Uint8Array): Int32Array {
  const words = new Int32Array(1 + Math.ceil(bytes.length / 4));
  words[0] = bytes.length;
  bytesOf(words).set(bytes, 4);
  return words;
}

export function unpackBytes(section: Section): Uint8Array {
  const words = whole(section);
  return bytesOf(words).subarray(4, 4 + words[0]);
}

export function packTexts(texts: readonly string[]): Section {
  return inMemory(packBytes(new TextEncoder().encode(texts.map((text) => `\0${text}`).join(""))));
}

export function unpackTexts(section: Section): string[] {
  return new TextDecoder().decode(unpackBytes(section)).split("\0").slice(1);
}

class PagedSection implements Section {
  readonly length: number;
  readonly #file: OpenFile;
  readonly #offset: number;
  readonly #checksums: Int32Array;
  readonly #pages: (Int32Array | undefined)[] = [];
  #all: Int32Array | undefined;
  /** How many words were read in slices too long to keep. */
  #spent = 0;

  constructor(file: OpenFile, offset: number, length: number, checksums: Int32Array) {
    this.#file = file;
    this.#offset = offset;
    this.length = length;
    this.#checksums = checksums;
  }

  #read(first: number, last: number): Int32Array {
    const count = Math.min(this.length, last + 1 << PAGE_SHIFT) - (first << PAGE_SHIFT);
    const bytes = this.#file.read(this.#offset + first * PAGE * 4, count * 4);
    if (bytes.length !== count * 4) throw new Damaged("it is truncated");
    const words = new Int32Array(bytes.buffer, bytes.byteOffset, count);
    for (let page = first, at = 0; page <= last; page++, at += PAGE) {
      if (hashWords(words, at, Math.min(count, at + PAGE)) !== this.#checksums[page]) {
        throw new Damaged("a checksum fails");
      }
    }
    return words;
  }

  #page(page: number): Int32Array {
    if (!(page >= 0 && page < this.#checksums.length)) throw new Damaged("it points outside itself");
    return this.#pages[page] ??= this.#read(page, page);
  }

  word(at: number): number {
    return this.#all ? this.#all[at] : this.#page(at >> PAGE_SHIFT)[at & PAGE - 1];
  }

  slice(from: number, to: number): Int32Array {
    if (!(from >= 0 && from <= to && to <= this.length)) throw new Damaged("it points outside itself");
    if (from === to) return new Int32Array(0);
    if (this.#all) return this.#all.subarray(from, to);
    const first = from >> PAGE_SHIFT;
    const last = to - 1 >> PAGE_SHIFT;
    if (to - from === this.length) return this.#all = this.#read(first, last);
    const start = from - (first << PAGE_SHIFT);
    if (first === last) return this.#page(first).subarray(start, start + to - from);
    if (last > first + 1) {
      // Once those have cost as much as the whole section, it is read whole.
      if ((this.#spent += to - from) > this.length) return whole(this).subarray(from, to);
      return this.#read(first, last).subarray(start, start + to - from);
    }
    const both = new Int32Array(to - from);
    both.set(this.#page(first).subarray(start));
    both.set(this.#page(last).subarray(0, to - (last << PAGE_SHIFT)), PAGE - start);
    return both;
  }
}

/** The parts of a file that holds these sections. `stamp` says what wrote it. */
export function encodeSections(stamp: string, sections: Sections): Uint8Array[] {
  const arrays = [...sections.values()].flatMap((section) => section.parts ?? whole(section));
  const numbers = [...sections.values()].map(({ length }) => length);
  for (const section of sections.values()) {
    for (let at = 0; at < section.length; at += PAGE) {
      const page = section.slice(at, Math.min(section.length, at + PAGE));
      numbers.push(hashWords(page, 0, page.length));
    }
  }
  const names = whole(packTexts([stamp, ...sections.keys()]));
  const directory = new Int32Array(names.length + numbers.length);
  directory.set(names);
  directory.set(numbers, names.length);
  const header = Int32Array.of(MAGIC, directory.byteLength, hashBytes(bytesOf(directory)));
  return [header, directory, ...arrays].map(bytesOf);
}

/** Reads a file's directory. Throws Damaged unless the file is whole and carries `stamp`. */
export function openSections(stamp: string, file: OpenFile): Sections {
  const header = file.read(0, HEADER_BYTES);
  const [magic, size, checksum] = new Int32Array(header.buffer, header.byteOffset, header.length >> 2);
  if (magic !== MAGIC) throw new Damaged("it is not an index of this ripwire");
  const bytes = file.read(HEADER_BYTES, size);
  if (bytes.length !== size) throw new Damaged("it is truncated");
  if (hashBytes(bytes) !== checksum) throw new Damaged("a checksum fails");
  const directory = new Int32Array(bytes.buffer, bytes.byteOffset, size >> 2);
  const [written, ...names] = unpackTexts(inMemory(directory));
  if (written !== stamp) throw new Damaged("another version of ripwire wrote it");
  const lengths = directory.subarray(1 + Math.ceil(directory[0] / 4));
  const sections = new Map<string, Section>();
  let offset = HEADER_BYTES + size;
  let page = names.length;
  names.forEach((name, i) => {
    const checksums = lengths.subarray(page, page += Math.ceil(lengths[i] / PAGE));
    sections.set(name, new PagedSection(file, offset, lengths[i], checksums));
    offset += lengths[i] * 4;
  });
  if (offset !== file.size) throw new Damaged("it is truncated");
  return sections;
}
