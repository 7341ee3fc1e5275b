// Files hold bytes and everything else counts UTF-16 units. This converts one way, and `encode.ts` the other.

import { partitionPoint } from "./order.ts";
import { Refusal } from "./refusal.ts";

/** A file's text, without its byte order mark, and what is needed to write to it. Line endings are kept. */
export interface Decoded {
  text: string;
  /** Its name in the WHATWG Encoding Standard. */
  encoding: string;
  bom: boolean;
}

/** What a decoder puts in place of bytes that it cannot read. */
export const REPLACEMENT = "\ufffd";

const MARKS = [["utf-8", [0xef, 0xbb, 0xbf]], ["utf-16le", [0xff, 0xfe]], ["utf-16be", [0xfe, 0xff]]] as const;

/** The standard name of an encoding. Refuses an unknown label. */
export function encodingNamed(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new Refusal("argument", `there is no encoding "${label}"; try windows-1252, shift_jis, gbk or euc-kr`);
  }
}

/** Decodes what a byte order mark says, or else `encoding`. Binary content gives undefined. */
export function decode(bytes: Uint8Array, encoding = "utf-8"): Decoded | undefined {
  const marked = MARKS.find(([, mark]) => mark.every((byte, i) => bytes[i] === byte))?.[0];
  const decoder = new TextDecoder(marked ?? encoding);
  const text = decoder.decode(bytes);
  return text.slice(0, 8000).includes("\0") ? undefined : { text, encoding: decoder.encoding, bom: Boolean(marked) };
}

/** Whether some of the bytes could not be decoded. */
export function isLossy(bytes: Uint8Array, { text, encoding }: Decoded): boolean {
  try {
    if (text.includes(REPLACEMENT)) new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return false;
  } catch {
    return true;
  }
}

/** Text whose lines all end in a bare CR, with LF in its place. Offsets stay as they were. */
export function withLineFeeds(text: string): string {
  return text.includes("\n") ? text : text.replaceAll("\r", "\n");
}

const lastRead = { text: "", units: new Uint16Array(1) };

/**
 * A text's UTF-16 units, and then a 0. A loop reads these several times faster than it calls `charCodeAt`. Each pass
 * over a file asks for them, so the last are kept: do not change them.
 */
export function codeUnits(text: string): Uint16Array {
  if (text === lastRead.text) return lastRead.units;
  const units = new Uint16Array(text.length + 1);
  const bytes = new TextEncoder().encode(text);
  if (bytes.length === text.length) units.set(bytes);
  else for (let at = text.length - 1; at >= 0; at--) units[at] = text.charCodeAt(at);
  lastRead.text = text;
  return lastRead.units = units;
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

  /** `lineAt` for offsets in order: `line` is that of an earlier one. */
  lineFrom(line: number, offset: number): number {
    const starts = this.#starts;
    while (line < starts.length && starts[line] <= offset) line++;
    return line;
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
