// Cuts a file into regions: each a short definition, or a paragraph of a long one.

import { Flag, isType } from "../base/model.ts";
import type { Lines } from "../base/text.ts";
import type { IndexedFile, Sym } from "../store/index.ts";
import type { FileRanking } from "./files.ts";

/** Lines that are shown together or not at all. */
export interface Region {
  readonly first: number;
  readonly last: number;
  /** The definition that it belongs to. */
  readonly symbol: Sym;
}

/** A definition of this many lines is one region. */
const SHORT = 10;
/** A longer one is cut at a blank line, or else where a statement starts, once a region has these many lines. */
const PARAGRAPH = { atBlank: 3, atStatement: 5, anywhere: 9 };
/** A line that closes a block stays with it. */
const CLOSING = /^\s*(?:[)\]}>]|<\/|\/>|end\b|\{%-? *end|@end)/;
/** Of a longer file only the top and the best definitions are read, up to this many lines. */
const MOST_LINES = 900;
const TOP_LINES = 60;
const MOST_LINE = 400;

/** By line: the innermost definition that has regions of its own. Locals and members of a short one have none. */
function ownersOf({ signals: { index } }: FileRanking, file: IndexedFile, lines: Lines, symbols: readonly Sym[]) {
  const owners = new Array<Sym>(lines.count + 1).fill(index.symbol(file.firstSymbol));
  for (const symbol of symbols) {
    const { kind, line, endLine, number } = symbol;
    const around = owners[line];
    if (!around || kind === "module" || kind === "package" || endLine - line < 1) continue;
    if (around.kind !== "module" && around.endLine - around.line < SHORT) continue;
    if (symbol.flags & Flag.Local && endLine - line < SHORT) continue;
    owners.fill(symbol, lines.lineAt(index.definition(number).leadStart), endLine + 1);
  }
  return owners;
}

/** The definitions that are read, and by line whether it is. */
function partsOf({ signals }: FileRanking, file: IndexedFile, lines: Lines): { symbols: Sym[]; read: Uint8Array } {
  const { index } = signals;
  const read = new Uint8Array(lines.count + 1);
  if (lines.count <= MOST_LINES || file.symbolCount === 1) {
    return { symbols: index.symbolsIn(file.number), read: read.fill(1, 1, MOST_LINES * 4) };
  }
  read.fill(1, 1, TOP_LINES);
  const numbers = new Set<number>();
  let left = MOST_LINES;
  for (const best of signals.bestIn(file, 40)) {
    if (left <= 0) break;
    const { line, endLine, kind } = index.symbol(best);
    if (kind === "module" && best !== signals.bestIn(file, 1)[0]) continue;
    const last = Math.min(endLine, line + (isType(kind) ? TOP_LINES : MOST_LINES / 2));
    read.fill(1, lines.lineAt(index.definition(best).leadStart), last + 1);
    left -= last - line + 1;
    for (let at = best; at >= 0; at = index.symbol(at).parent) numbers.add(at);
    for (let at = best; at < file.firstSymbol + file.symbolCount && index.symbol(at).line <= last; at++) {
      numbers.add(at);
    }
  }
  return { symbols: [...numbers].sort((a, b) => a - b).map((number) => index.symbol(number)), read };
}

/** A file's regions, in order. None starts or ends with a blank line. The lines that were read go into `texts`. */
export function cut(ranking: FileRanking, file: IndexedFile, lines: Lines, texts: string[]): Region[] {
  const { symbols, read } = partsOf(ranking, file, lines);
  const owners = ownersOf(ranking, file, lines, symbols);
  const regions: { first: number; last: number; symbol: Sym }[] = [];
  for (let line = 1; line <= lines.count; line++) {
    if (!read[line]) continue;
    const text = texts[line] = lines.text(line).slice(0, MOST_LINE);
    if (!/\S/.test(text)) continue;
    const symbol = owners[line];
    const open = regions.at(-1);
    const length = open ? open.last - open.first + 1 : 0;
    const short = symbol.kind !== "module" && symbol.endLine - symbol.line < SHORT && length < SHORT * 1.5;
    const deeper = open ? text.search(/\S/) - texts[open.first].search(/\S/) : 0;
    // The tail of a block does not take in the start of the next.
    const atBlank = deeper < 0 ? 0 : PARAGRAPH.atBlank;
    const most = open?.last !== line - 1 ? atBlank : deeper <= 0 ? PARAGRAPH.atStatement : PARAGRAPH.anywhere;
    const fits = short || length < most || CLOSING.test(text);
    if (open?.symbol === symbol && line - open.last <= 3 && fits && length < SHORT * 1.5) open.last = line;
    else regions.push({ first: line, last: line, symbol });
  }
  return regions;
}
