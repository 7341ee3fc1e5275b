// A function's body reduced to what a copy of it would share, and how alike two such prints are.

import { hashSlice, hashText, mix } from "../../base/hash.ts";
import type { Definition } from "../../base/model.ts";
import type { Lexicon } from "../../languages/common/lexicon.ts";
import { scan, Token } from "../../languages/common/tokenize.ts";
import { hashesOf, hashLiteral, KEYWORD_HASHES, LAYOUT_HASHES } from "../words.ts";

/** The smallest body that counts as a clone, in tokens. */
export const MIN_TOKENS = 18;
/** The similarity from which two bodies are near duplicates. */
export const NEAR = 0.8;
/** What it takes where unrelated code is alike anyway: in tiny bodies, and in tests. */
export const VERY_NEAR = 0.9;
/** Below this many tokens, unrelated bodies often share a form, so they must share their calls too. */
const SMALL = 80;
/** The keys in a sketch, and the minimum hashes in each. Bodies that share 60% of their triples share a key 99 times in 100. */
export const BANDS = 20;
const ROWS = 3;
/** Fewer characters of strings than this are details of the code around them. */
const LONG_STRINGS = 120;

const VARIABLE = 1, LITERAL = 2;
const ACCESS = hashesOf([".", "->", "::", "?."]);
const SEPARATORS = hashesOf([",", ";"]);

export interface Print {
  readonly tokens: number;
  /** Equal for bodies that differ only in layout and comments. */
  readonly exact: number;
  /** Equal for bodies that differ only by a consistent renaming, and in literals. */
  readonly shape: number;
  /** Its keywords, operators and anchors, with one value for every variable and one for every literal. */
  readonly stream: Int32Array;
  /** What it calls and the members that it touches: the names that a copy tends to keep. */
  readonly anchors: ReadonlySet<number>;
  /** Its names and literals. */
  readonly vocabulary: ReadonlySet<number>;
  /** The pairs of words in its strings, where those are most of its text: a template, a query or a test's input. */
  readonly content: ReadonlySet<number> | undefined;
}

/** Whether a word opens an element of markup. */
const isTag = (text: string, start: number) => text[start - 1] === "<" && /[\s(>]/.test(text[start - 2] ?? "");

function contentOf(strings: string, codeLength: number): Set<number> | undefined {
  if (strings.length < Math.max(codeLength, LONG_STRINGS)) return undefined;
  const words = strings.match(/[\p{L}\d]+/gu) ?? [];
  return new Set(words.map((word, i) => hashText(word, hashText(words[i - 1] ?? ""))));
}

/** The print of a definition's body in its file's text. */
export function printOf(source: string, { bodyStart, span, doc, name }: Definition, lexicon: Lexicon): Print {
  const text = source.slice(bodyStart, span.end);
  const own = hashSlice(name, 0, name.length);
  const stream: number[] = [];
  const anchors = new Set<number>();
  const vocabulary = new Set<number>();
  const strings: string[] = [];
  const order = new Map<number, number>();
  let [tokens, exact, shape, previous, codeLength] = [0, 0, 0, 0, 0];
  scan(text, lexicon, (kind, start, end) => {
    if (kind === Token.comment || (bodyStart + start >= doc.start && bodyStart + start < doc.end)) return;
    const hash = kind === Token.string ? hashLiteral(text, start, end) : hashSlice(text, start, end);
    tokens++;
    if (kind === Token.string) strings.push(text.slice(start, end));
    else codeLength += end - start;
    if (SEPARATORS.has(hash)) return;
    exact = mix(exact, hash);
    if (kind === Token.mark || (kind === Token.word && KEYWORD_HASHES.has(hash))) {
      shape = mix(shape, hash);
      if (!LAYOUT_HASHES.has(hash) && !ACCESS.has(hash)) stream.push(hash);
    } else if (kind === Token.word) {
      if (!order.has(hash)) order.set(hash, order.size);
      shape = mix(shape, order.get(hash)!);
      const anchor = (text[end] === "(" && hash !== own) || ACCESS.has(previous) || isTag(text, start);
      if (anchor) anchors.add(hash);
      stream.push(anchor ? hash : VARIABLE);
      vocabulary.add(hash);
    } else {
      shape = mix(shape, -1);
      stream.push(LITERAL);
      vocabulary.add(hash);
    }
    previous = hash;
  });
  const content = contentOf(strings.join(" "), codeLength);
  shape = mix(shape, stream.length);
  return { tokens, exact, shape, stream: Int32Array.from(stream), anchors, vocabulary, content };
}

const SEEDS = Int32Array.from({ length: BANDS * ROWS }, (_, i) => mix(mix(i, 0x51ed), i) | 1);

/** MinHash keys over triples of the stream. Bodies that are alike share at least one. */
export function sketchOf({ stream }: Print): Int32Array {
  const least = new Int32Array(SEEDS.length).fill(0x7fffffff);
  for (let at = 2; at < stream.length; at++) {
    const triple = mix(mix(mix(7, stream[at - 2]), stream[at - 1]), stream[at]);
    for (let i = 0; i < SEEDS.length; i++) {
      const value = Math.imul(triple, SEEDS[i]);
      if (value < least[i]) least[i] = value;
    }
  }
  return new Int32Array(BANDS).map((_, band) => least.subarray(band * ROWS, (band + 1) * ROWS).reduce(mix, band));
}

/** The fewest insertions and deletions that turn `a` into `b`, by Myers' method; Infinity when it is above `limit`. */
function distance(a: Int32Array, b: Int32Array, limit: number): number {
  if (Math.abs(a.length - b.length) > limit) return Infinity;
  const furthest = new Int32Array(limit * 2 + 3);
  for (let edits = 0; edits <= limit; edits++) {
    for (let k = -edits; k <= edits; k += 2) {
      const at = k + limit + 1;
      const down = k === -edits || (k !== edits && furthest[at - 1] < furthest[at + 1]);
      let x = down ? furthest[at + 1] : furthest[at - 1] + 1;
      while (x < a.length && x - k < b.length && a[x] === b[x - k]) x++;
      if (x >= a.length && x - k >= b.length) return edits;
      furthest[at] = x;
    }
  }
  return Infinity;
}

/** Bounds the work on a pair of huge bodies. */
const MOST_EDITS = 2000;

/** The share of two streams that lies in their longest common subsequence; 0 when it is below `least`. */
export function similarity(a: Print, b: Print, least: number): number {
  const total = a.stream.length + b.stream.length;
  const edits = distance(a.stream, b.stream, Math.min(MOST_EDITS, Math.floor(total * (1 - least) + 1e-9)));
  return edits === Infinity ? 0 : 1 - edits / Math.max(total, 1);
}

function overlap(a: ReadonlySet<number>, b: ReadonlySet<number>): number {
  let shared = 0;
  for (const one of a) if (b.has(one)) shared++;
  return a.size + b.size === 0 ? 1 : 2 * shared / (a.size + b.size);
}

/** How one body copies another. */
export interface Likeness {
  /** 1 exact, 2 renamed, 3 near. */
  readonly type: 1 | 2 | 3;
  readonly similarity: number;
}

/** Undefined when the two are no clones. `near` is the least similarity that counts. */
export function likeness(a: Print, b: Print, near: number = NEAR): Likeness | undefined {
  const tokens = Math.min(a.tokens, b.tokens);
  if (tokens < MIN_TOKENS) return undefined;
  if (a.shape === b.shape && a.exact === b.exact) return { type: 1, similarity: 1 };
  if (a.content && b.content && overlap(a.content, b.content) < 0.5) return undefined;
  const anchors = overlap(a.anchors, b.anchors);
  if (a.shape === b.shape) return anchors >= (tokens < SMALL ? 0.6 : 0.2) ? { type: 2, similarity: 1 } : undefined;
  // With few anchors the stream says little, and the other names must speak for a copy.
  const plain = Math.min(a.anchors.size, b.anchors.size) < 3;
  if (anchors < (tokens < SMALL ? 0.75 : 0.6) || (plain && overlap(a.vocabulary, b.vocabulary) < 0.3)) return undefined;
  const found = similarity(a, b, tokens < SMALL / 2 ? VERY_NEAR : near);
  return found === 0 ? undefined : { type: 3, similarity: found };
}
