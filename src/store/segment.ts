// Reads one segment. Its files and symbols have numbers of its own.

import { LANGUAGES } from "../languages/registry.ts";
import type { IndexedFile } from "./index.ts";
import { InvertedIndex } from "./inverted.ts";
import { F, type FilePart, S, T } from "./layout.ts";
import { required, type Section, type Sections, unpackTexts, whole } from "./sections.ts";

export class Segment {
  readonly sections: Sections;
  readonly files: Int32Array;
  readonly fileCount: number;
  readonly #inverted: Partial<Record<string, InvertedIndex>> = {};
  #paths: string[] | undefined;

  constructor(sections: Sections) {
    this.sections = sections;
    this.files = whole(this.section("files"));
    this.fileCount = this.files.length / F.width - 1;
  }

  section(name: string): Section {
    return required(this.sections, name);
  }

  get paths(): readonly string[] {
    return this.#paths ??= unpackTexts(this.section("paths"));
  }

  /** With `fileCount`, the number of symbols. */
  firstSymbol(file: number): number {
    return this.files[file * F.width + F.firstSymbol];
  }

  /** A file, as the index numbers it and its symbols. */
  describe(file: number, number: number, firstSymbol: number): IndexedFile {
    const { files } = this;
    const at = file * F.width;
    return {
      number,
      path: this.paths[file],
      language: LANGUAGES[files[at + F.language]].id,
      flags: files[at + F.flags],
      bytes: files[at + F.bytes],
      lines: files[at + F.lines],
      errors: files[at + F.errors],
      hash: files[at + F.hashHigh] * 2 ** 32 + (files[at + F.hashLow] >>> 0),
      ascii: files[at + F.ascii] === 1,
      firstSymbol,
      symbolCount: this.firstSymbol(file + 1) - this.firstSymbol(file),
    };
  }

  part(file: number, name: FilePart): Int32Array {
    const at = file * F.width + F[name];
    return this.section(name).slice(this.files[at], this.files[at + F.width]);
  }

  /** A symbol's row, followed by the first word of the next. */
  row(symbol: number): Int32Array {
    return this.section("symbols").slice(symbol * S.width, (symbol + 1) * S.width + 1);
  }

  /** The name, scope and tag of the symbol with this row. */
  label(row: Int32Array): string[] {
    const start = row[S.label];
    const end = row[S.width + S.label];
    const words = this.section("labels").slice(start >> 1, end + 1 >> 1);
    const units = new Uint16Array(words.buffer, words.byteOffset + (start & 1) * 2, end - start);
    return (Reflect.apply(String.fromCharCode, undefined, units) as string).split("\0");
  }

  /** The name of every symbol. */
  names(): string[] {
    const rows = whole(this.section("symbols"));
    const text = new TextDecoder("utf-16le", { ignoreBOM: true }).decode(whole(this.section("labels")));
    return Array.from({ length: this.firstSymbol(this.fileCount) }, (_, symbol) => {
      const start = rows[symbol * S.width + S.label];
      return text.slice(start, text.indexOf("\0", start));
    });
  }

  rows(name: "names" | "keys" | "postings" | "openFiles" | "into", key: number): Int32Array {
    return (this.#inverted[name] ??= new InvertedIndex(this.sections, name)).rowsOf(key);
  }

  edgesFrom(symbol: number): Int32Array {
    const starts = this.section("out.starts");
    return this.section("out").slice(starts.word(symbol), starts.word(symbol + 1));
  }

  /** A file's row of totals, followed by the next. */
  totals(file: number): Int32Array {
    return whole(this.section("totals")).subarray(file * T.width, (file + 2) * T.width);
  }

  /** A file's part of a section that the linker wrote. */
  linkedPart(file: number, name: "lookups" | "open"): Int32Array {
    const totals = this.totals(file);
    return this.section(name).slice(totals[T[name]], totals[T.width + T[name]]);
  }
}
