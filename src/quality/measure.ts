// The measures of each definition in a file. A token counts for the innermost definition around it alone.

import { hashSlice } from "../base/hash.ts";
import { mix } from "../base/hash.ts";
import type { Definition, Kind } from "../base/model.ts";
import type { Version } from "../impact/symbol_changes.ts";
import type { Lexicon } from "../languages/common/lexicon.ts";
import { codeOnly, scan, Token } from "../languages/common/tokenize.ts";
import { hashLiteral, KEYWORD_HASHES, LAYOUT_HASHES } from "./words.ts";

/** The thresholds. A function exceeds one when its measure is strictly greater. */
export const BARS = { ccx: 15, loc: 60, nest: 4, params: 5 } as const;

export interface Measures {
  readonly localId: string;
  readonly name: string;
  readonly kind: Kind;
  readonly flags: number;
  readonly ccx: number;
  readonly nest: number;
  readonly params: number;
  /** Lines on which a token starts. */
  loc: number;
  /** Tokens, without the punctuation that formatters change. */
  size: number;
  /** Places that drop an error unseen. */
  masks: number;
  /** A hash that is invariant under layout, comments and consistent renaming. */
  essence: number;
}

/** Gives the position of the innermost definition at each of a rising series of offsets. */
export function ownerFinder(definitions: readonly Definition[]): (offset: number) => number {
  const waiting = definitions.slice(1).sort((a, b) => b.span.start - a.span.start || a.span.end - b.span.end);
  const open: Definition[] = [];
  return (offset) => {
    while (waiting.length > 0 && waiting[waiting.length - 1].span.start <= offset) open.push(waiting.pop()!);
    while (open.length > 0 && open[open.length - 1].span.end <= offset) open.pop();
    return open.length > 0 ? open[open.length - 1].index : 0;
  };
}

/** One for each definition, in their order. */
export function measure({ text, definitions }: Version, lexicon: Lexicon): Measures[] {
  const all = definitions.map(({ localId, name, kind, flags, ccx, nest, parameters }): Measures => {
    const own = { loc: 0, size: 0, masks: 0, essence: 0 };
    return { localId, name: kind === "module" ? "" : name, kind, flags, ccx, nest, params: parameters.length, ...own };
  });
  if (all.length === 0) return all;
  const orders = definitions.map(() => new Map<number, number>());
  const lineEnds = new Int32Array(all.length).fill(-1);
  const ownerAt = ownerFinder(definitions);
  let lineEnd = -1;
  scan(text, lexicon, (kind, start, end) => {
    const owner = ownerAt(start);
    const { doc } = definitions[owner];
    if (kind === Token.comment || (start >= doc.start && start < doc.end)) return;
    if (start > lineEnd) lineEnd = (text.indexOf("\n", start) + 1 || text.length + 1) - 1;
    const measures = all[owner];
    if (lineEnds[owner] !== lineEnd) measures.loc++;
    lineEnds[owner] = lineEnd;
    let hash = kind === Token.string ? hashLiteral(text, start, end) : hashSlice(text, start, end);
    if (LAYOUT_HASHES.has(hash)) return;
    if (kind === Token.word && !KEYWORD_HASHES.has(hash)) {
      const order = orders[owner];
      if (!order.has(hash)) order.set(hash, order.size);
      hash = order.get(hash)!;
    }
    measures.size++;
    measures.essence = mix(measures.essence, hash);
  });
  const code = codeOnly(text, lexicon);
  for (const pattern of lexicon.masking) {
    const holderAt = ownerFinder(definitions);
    for (const found of code.matchAll(pattern)) all[holderAt(found.index + found[0].length - 1)].masks++;
  }
  return all;
}
