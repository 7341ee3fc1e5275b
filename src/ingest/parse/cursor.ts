// The `TSLexer` through which a grammar's lexers read a text. They call it three times per code point, so its functions
// are WebAssembly: a call into JavaScript would cost more than the rest of the parse.

import {
  ADD,
  argument,
  assemble,
  BELOW,
  type Code,
  constant,
  EQUAL,
  LEFT,
  load,
  RIGHT,
  type Signature,
  store,
  when,
} from "./assembly.ts";
import { counter, GIVE_UP, SPEND } from "./guards.ts";
import type { Runtime } from "./runtime.ts";

/**
 * Its 32-bit fields: those of `TSLexer`, then our addresses in the text, which is stored as one word per UTF-16 unit.
 */
export enum Cursor {
  lookahead = 0,
  symbol = 1,
  advance = 2,
  markEnd = 3,
  column = 4,
  atStart = 5,
  atEnd = 6,
  log = 7,
  position = 8,
  tokenStart = 9,
  tokenEnd = 10,
  textStart = 11,
  textEnd = 12,
  width = 13,
}

const get = (word: number): Code => load(argument(0), word);
const set = (word: number, value: Code): Code => store(argument(0), word, value);

/** 1 when the code point takes two UTF-16 units, and so two words of the text. */
const IS_PAIR = [...constant(0), ...get(Cursor.lookahead), ...constant(16), RIGHT, BELOW];

const STEP = when(
  [...get(Cursor.position), ...get(Cursor.textEnd), BELOW],
  set(Cursor.position, [...get(Cursor.position), ...constant(4), ...IS_PAIR, LEFT, ADD]),
  set(Cursor.lookahead, load(get(Cursor.position))),
  // The flag says that the code point was whitespace before the token.
  when(argument(1), set(Cursor.tokenStart, get(Cursor.position))),
);

const FUNCTIONS = new Map<Cursor, [Signature, Code]>([
  [Cursor.advance, [[2, 0], [...SPEND, ...STEP]]],
  [Cursor.markEnd, [[1, 0], set(Cursor.tokenEnd, get(Cursor.position))]],
  [Cursor.atStart, [[1, 1], [...get(Cursor.position), ...get(Cursor.textStart), EQUAL]]],
  [Cursor.atEnd, [[1, 1], [...get(Cursor.position), ...get(Cursor.textEnd), EQUAL]]],
]);

/**
 * Makes a cursor in the runtime's memory and returns its address. `column` counts the code points before it on its
 * line.
 */
export function createCursor({ memory, pointerTo, realloc }: Runtime, column: () => number): number {
  const [, ...made] = assemble({
    memory,
    counter,
    imports: [GIVE_UP, [[1, 1], column]],
    functions: [...FUNCTIONS.values()],
  });
  const address = realloc(0, Cursor.width * 4);
  const words = new Int32Array(memory.buffer, address, Cursor.width).fill(0);
  [Cursor.column, ...FUNCTIONS.keys()].forEach((word, i) => words[word] = pointerTo(made[i]));
  return address;
}
