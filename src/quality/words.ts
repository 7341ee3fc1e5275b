// Tokens as numbers, and where a word is written.

import { hashText } from "../base/hash.ts";
import { candidateFiles } from "../graph/unresolved/text_sites.ts";
import { occurrences } from "../history/lines.ts";
import { KEYWORDS } from "../languages/common/lexicon.ts";
import type { Index, IndexedFile } from "../store/index.ts";
import type { Workspace } from "../workspace/workspace.ts";

const RESTYLED = new Set(Array.from("\r\"'`\\", (char) => char.charCodeAt(0)));

/** The hash of a string literal, whatever its quotes, escapes of them, line endings and indentation. */
export function hashLiteral(text: string, start: number, end: number): number {
  let hash = 1;
  let indenting = false;
  for (let i = start; i < end; i++) {
    const code = text.charCodeAt(i);
    indenting = code === 10 || (indenting && code <= 32);
    if (!indenting && !RESTYLED.has(code)) hash = Math.imul(hash ^ code, 0x01000193);
  }
  return hash;
}

/** The hashes of words or marks. */
export function hashesOf(texts: readonly string[]): ReadonlySet<number> {
  return new Set(texts.map((text) => hashText(text)));
}

/** The hashes of keywords. */
export const KEYWORD_HASHES: ReadonlySet<number> = hashesOf(KEYWORDS);

/** The hashes of the punctuation that formatters add and remove. */
export const LAYOUT_HASHES: ReadonlySet<number> = hashesOf([..."(){},;\\"]);

/** The indexed files that hold `word` as a whole word, with its offsets. Only those that the postings name are read. */
export function* filesWith(
  workspace: Workspace,
  index: Index,
  word: string,
  wanted: (file: IndexedFile) => boolean,
): Generator<{ file: IndexedFile; offsets: number[] }> {
  for (const file of candidateFiles(index, word)) {
    const offsets = wanted(file) ? occurrences(workspace.source(file).text, word) : [];
    if (offsets.length > 0) yield { file, offsets };
  }
}
