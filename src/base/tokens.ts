// A real tokenizer takes longer to load than a warm answer takes to give. This splits text the way that byte-pair
// tokenizers do (words, digits, punctuation, blanks) and prices each piece a little above its usual cost.

import { remember } from "./collections.ts";

const isLower = (code: number) => code >= 97 && code <= 122;
const isUpper = (code: number) => code >= 65 && code <= 90;
const isDigit = (code: number) => code >= 48 && code <= 57;
const isBlank = (code: number) => code <= 32;
const isMark = (code: number) => code > 32 && code < 128 && !isLower(code) && !isUpper(code) && !isDigit(code);
/** The letters a, e, i, o, u and y, as bits by position in the alphabet. */
const VOWELS = 0x1104111;

function runEnd(text: string, from: number, belongs: (code: number) => boolean): number {
  let at = from;
  while (at < text.length && belongs(text.charCodeAt(at))) at++;
  return at;
}

/** A word is one token or little more; letters that cannot be pronounced, as in a hash, are one for every two. */
function wordCost(text: string, start: number, end: number): number {
  let clusters = 0;
  for (let at = start, consonants = 0; at < end; at++) {
    consonants = VOWELS >> ((text.charCodeAt(at) | 32) - 97) & 1 ? 0 : consonants + 1;
    if (consonants > 2) clusters++;
  }
  return 1 + Math.max(0, end - start - 5) * 0.15 + clusters * 0.5;
}

function measure(text: string): number {
  let cost = 0;
  for (let at = 0; at < text.length;) {
    const code = text.charCodeAt(at);
    let end = at + 1;
    if (isLower(code) || (isUpper(code) && isLower(text.charCodeAt(end)))) {
      end = runEnd(text, end, isLower);
      cost += wordCost(text, at, end);
    } else if (isUpper(code)) {
      end = runEnd(text, end, isUpper);
      // Capitals in the middle of a word are rare outside encoded data.
      const before = text.charCodeAt(at - 1);
      cost += 0.7 + (end - at) * (isLower(before) || isDigit(before) ? 0.55 : 0.3);
    } else if (isDigit(code)) {
      end = runEnd(text, end, isDigit);
      cost += Math.ceil((end - at) / 3);
    } else if (isBlank(code)) {
      end = runEnd(text, end, isBlank);
      // A lone space joins the word or mark after it, and a line break the mark before it.
      if (end - at > 1) cost += (isMark(text.charCodeAt(at - 1)) ? 1 : 1.7) + (end - at) / 40;
      else if (code !== 32 || isDigit(text.charCodeAt(end))) cost += 1;
    } else if (code < 128) {
      end = runEnd(text, end, isMark);
      const joinsWord = end - at === 1 && isLower(text.charCodeAt(end) | 32) && !isBlank(text.charCodeAt(at - 1));
      cost += joinsWord ? 0.5 : 0.65 + (end - at) * 0.35;
    } else cost += code < 0x800 ? 1 : 1.7;
    at = end;
  }
  return cost;
}

/** Memoized, because a verb estimates each row several times and every row has the same keys. */
const costs = new Map<string, number>();
const MOST_REMEMBERED = 1000;

function textCost(text: string): number {
  if (costs.size > MOST_REMEMBERED) costs.clear();
  return remember(costs, text, () => measure(text));
}

const ELEMENT = 2.5;
const END_TAG = 3;
const CDATA = 5;
const ENTITY = 2;

function attributeCost(key: string, value: unknown): number {
  const text = typeof value === "boolean" ? "1" : String(value);
  return textCost(key) + 2 + textCost(text) + ENTITY * (text.match(/[&<>"\n\t]/g)?.length ?? 0);
}

function elementCost(data: object): number {
  let cost = ELEMENT;
  let filled = false;
  for (const [key, value] of Object.entries(data)) {
    if (value === undefined || value === null || (Array.isArray(value) && value.length === 0)) continue;
    if (key === "text" && typeof value === "string") cost += textCost(value) + (/[<&\n]/.test(value) ? CDATA : 0);
    else if (Array.isArray(value) && typeof value[0] === "object") cost += listCost(value);
    else if (typeof value === "object" && !Array.isArray(value)) cost += elementCost(value);
    else {
      cost += attributeCost(key, value);
      continue;
    }
    filled = true;
  }
  return filled ? cost + END_TAG : cost;
}

function listCost(rows: readonly object[]): number {
  return rows.reduce((sum: number, row) => sum + elementCost(row), 0);
}

/**
 * The tokens that text, a row, a list of rows or a whole answer's data will cost once printed. It errs high, and it
 * adds up: a verb can trim to a budget by summing over the rows that it keeps.
 */
export function estimateTokens(data: string | object): number {
  if (typeof data === "string") return Math.ceil(textCost(data));
  return Math.ceil(Array.isArray(data) ? listCost(data) : elementCost(data));
}
