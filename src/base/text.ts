// Files hold bytes and everything else counts UTF-16 units. This is the one place that converts.

import { partitionPoint } from "./order.ts";
import { Refusal } from "./refusal.ts";

export type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "latin-1";

/** A file's text, without its byte order mark, and what is needed to write it back. Line endings are kept. */
export interface Decoded {
  text: string;
  encoding: Encoding;
  bom: boolean;
}

function utf16Of(bytes: Uint8Array): { encoding: Encoding; bom: boolean } | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return { encoding: "utf-16le", bom: true };
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return { encoding: "utf-16be", bom: true };
  if (bytes.length < 4 || bytes.length % 2 === 1) return undefined;
  // Without a byte order mark, UTF-16 source is recognized by a zero byte in nearly every code unit.
  const pairs = Math.min(bytes.length, 512) / 2;
  let little = 0;
  let big = 0;
  for (let i = 0; i < pairs * 2; i += 2) {
    if (bytes[i] >= 9 && bytes[i + 1] === 0) little++;
    else if (bytes[i] === 0 && bytes[i + 1] >= 9) big++;
  }
  if (Math.max(little, big) < pairs * 0.7) return undefined;
  return { encoding: little > big ? "utf-16le" : "utf-16be", bom: false };
}

/** Decodes UTF-8, UTF-16 or, failing those, Latin-1. Binary content gives undefined. */
export function decode(bytes: Uint8Array): Decoded | undefined {
  const wide = utf16Of(bytes);
  if (wide) {
    const text = new TextDecoder(wide.encoding).decode(bytes);
    return text.slice(0, 4000).includes("\0") ? undefined : { text, ...wide };
  }
  if (bytes.subarray(0, 8000).includes(0)) return undefined;
  const bom = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  try {
    return { text: new TextDecoder("utf-8", { fatal: true }).decode(bytes), encoding: "utf-8", bom };
  } catch {
    // TextDecoder's "latin1" is Windows-1252, which would not write back byte for byte.
    let text = "";
    for (let i = bom ? 3 : 0; i < bytes.length; i += 8192) text += String.fromCharCode(...bytes.subarray(i, i + 8192));
    return { text, encoding: "latin-1", bom };
  }
}

/** The inverse of `decode`. Refuses text that the encoding cannot hold. */
export function encode({ text, encoding, bom }: Decoded): Uint8Array {
  if (encoding === "utf-8") return new TextEncoder().encode(bom ? `\ufeff${text}` : text);
  if (encoding === "latin-1") {
    const wide = /[\u0100-\u{10ffff}]/u.exec(text);
    if (wide) throw new Refusal("argument", `the file is Latin-1, which cannot hold "${wide[0]}"`);
    return Uint8Array.from(bom ? `\xef\xbb\xbf${text}` : text, (char) => char.charCodeAt(0));
  }
  const units = bom ? `\ufeff${text}` : text;
  const view = new DataView(new ArrayBuffer(units.length * 2));
  for (let i = 0; i < units.length; i++) view.setUint16(i * 2, units.charCodeAt(i), encoding === "utf-16le");
  return new Uint8Array(view.buffer);
}

/** The position in the file's bytes of an offset in its text. */
export function byteOffset(decoded: Decoded, offset: number): number {
  return encode({ ...decoded, text: decoded.text.slice(0, offset) }).length;
}

/** Text whose lines all end in a bare CR, with LF in its place. Offsets stay as they were. */
export function withLineFeeds(text: string): string {
  return text.includes("\n") ? text : text.replaceAll("\r", "\n");
}

/** Converts between offsets and lines, which count from 1. */
export class Lines {
  readonly #text: string;
  readonly #starts = [0];

  constructor(saved: string) {
    const text = this.#text = withLineFeeds(saved);
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.#starts.push(at + 1);
  }

  /** A final line break starts no further line. */
  get count(): number {
    return this.#starts.length - (this.#starts.at(-1) === this.#text.length ? 1 : 0);
  }

  lineAt(offset: number): number {
    const starts = this.#starts;
    return partitionPoint(starts.length, (i) => starts[i] <= offset);
  }

  /** The offset at which a line starts, or the text's end for a line past it. */
  start(line: number): number {
    return this.#starts[line - 1] ?? this.#text.length;
  }

  /** Lines `first` to `last`, with LF between them and no final break. */
  text(first: number, last: number = first): string {
    return this.#text.slice(this.start(first), this.start(last + 1)).replaceAll("\r\n", "\n").replace(/\n$/, "");
  }
}
