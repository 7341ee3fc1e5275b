// Decisions are short prose, so they are compared as sets of words rather than by the code index's term counts.

import { hashText } from "../base/hash.ts";

const FILLER = new Set(
  ("about add after all also and any are because been before but can change does each fix for from get has have how " +
    "instead into its like make may more must need never new not now one only other our out over per set should some " +
    "than that the their them then there these they this those too update use used uses using via want was were what " +
    "when where which while why will with would you your always don doesn src lib").split(" "),
);

/** A light stemmer: it joins singular and plural, and a verb with its -ed and -ing forms. */
function stem(word: string): string {
  if (word.length < 4 || /(?:ss|us|is)$/.test(word)) return word;
  const root = word.replace(/ie[sd]$/, "y").replace(/(?<=[^s])s$/, "").replace(/(?<=.{4})(?:ing|ed)$/, "");
  return root.length > 3 ? root.replace(/e$/, "") : root;
}

/** Compiling Unicode classes takes a millisecond, which plain English need not pay. */
function runsOf(text: string): string[] {
  if (!/[\u00c0-\u1fff\u3000-\uffff]/.test(text)) return text.match(/[A-Za-z0-9]+/g) ?? [];
  // Scripts without spaces between words are compared by character bigrams.
  const spaced = text.normalize("NFC").replace(
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{2,}/gu,
    (run) => [...run].map((char, i, all) => i === 0 ? "" : ` ${all[i - 1]}${char} `).join(""),
  );
  return spaced.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** The distinct words of a text that carry meaning, with identifiers taken apart. */
export function wordsOf(text: string): Set<string> {
  const words = new Set<string>();
  for (const run of runsOf(text)) {
    for (const part of run.split(/(?<=[a-z0-9])(?=[A-Z][a-z])/)) {
      const word = part.toLowerCase();
      if ((word.length > 2 || /[^a-z]/.test(word)) && !FILLER.has(word)) words.add(stem(word));
    }
  }
  return words;
}

/** The words of a text as small integers, which are quick to store and compare. Bare numbers name no topic. */
export function wordHashes(text: string): Uint32Array {
  return Uint32Array.from([...wordsOf(text)].filter((word) => !/^\d{1,2}$/.test(word)), (word) => hashText(word) >>> 2);
}

const NEGATION = /\b(?:no|not|never|avoid|without)\b|n['’]t\b/i;

/** Measures how far other patterns restate this one, from 0 to 1. A rule and its opposite score 0. */
export function likenessTo(pattern: string): (other: string) => number {
  const words = wordsOf(pattern);
  return (other) => {
    if (other === pattern) return 1;
    const others = wordsOf(other);
    if (words.size < 3 || others.size < 3 || NEGATION.test(pattern) !== NEGATION.test(other)) return 0;
    const shared = words.intersection(others).size;
    return shared / (words.size + others.size - shared);
  };
}
