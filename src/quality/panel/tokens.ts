// A function's own tokens, for the lenses that read its text.

import type { Version } from "../../impact/symbol_changes.ts";
import type { Lexicon } from "../../languages/common/lexicon.ts";
import { scan, Token } from "../../languages/common/tokenize.ts";
import { ownerFinder } from "../measure.ts";

export interface Piece {
  readonly kind: Token;
  /** Empty for a string. */
  readonly text: string;
  readonly offset: number;
}

/** For each definition, the tokens of its body that belong to no definition inside it. */
export function bodyPieces({ text, definitions }: Version, lexicon: Lexicon): Piece[][] {
  const all = definitions.map((): Piece[] => []);
  const ownerAt = ownerFinder(definitions);
  scan(text, lexicon, (kind, offset, end) => {
    const owner = ownerAt(offset);
    if (kind === Token.comment || owner === 0 || offset < definitions[owner].bodyStart) return;
    all[owner].push({ kind, offset, text: kind === Token.string ? "" : text.slice(offset, end) });
  });
  return all;
}
