// The `TSLexer` through which a grammar's lexers read a text. They call it three times a letter, so its functions are
// WebAssembly: a call into JavaScript would cost more than the rest of the parse.

import type { Runtime } from "./runtime.ts";

/** Its 32-bit words: those that grammars know, then addresses in the text, which is a word a UTF-16 unit. */
export enum Cursor {
  letter = 0,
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

type Code = number[];

// Instructions and sections of WebAssembly's binary format. Every number here fits in one byte.
const I32 = 0x7f;
const [IF, END, EQUAL, BELOW, ADD, LEFT, RIGHT] = [[0x04, 0x40], 0x0b, 0x46, 0x49, 0x6a, 0x74, 0x76];
const argument = (place: number): Code => [0x20, place];
const constant = (value: number): Code => [0x41, value];
const wordAt = (address: Code): Code => [...address, 0x28, 2, 0];
const get = (word: number): Code => [...argument(0), 0x28, 2, word * 4];
const set = (word: number, value: Code): Code => [...argument(0), ...value, 0x36, 2, word * 4];
const when = (condition: Code, ...steps: Code[]): Code => [...condition, ...IF, ...steps.flat(), END];
const list = (items: readonly Code[]): Code => [items.length, ...items.flat()];
const sized = (bytes: Code): Code => [bytes.length, ...bytes];
const name = (text: string): Code => sized([...new TextEncoder().encode(text)]);
const section = (id: number, items: readonly Code[]): Code => [id, ...sized(list(items))];

const SIGNATURES: Code[] = [[0x60, 2, I32, I32, 0], [0x60, 1, I32, 0], [0x60, 1, I32, 1, I32]];
const [WITH_FLAG, PLAIN, WITH_RESULT] = SIGNATURES.keys();

/** 1 when the letter takes two UTF-16 units, and so two words of the text. */
const IS_PAIR = [...constant(0), ...get(Cursor.letter), ...constant(16), RIGHT, BELOW];

const FUNCTIONS = [
  {
    word: Cursor.advance,
    signature: WITH_FLAG,
    code: when(
      [...get(Cursor.position), ...get(Cursor.textEnd), BELOW],
      set(Cursor.position, [...get(Cursor.position), ...constant(4), ...IS_PAIR, LEFT, ADD]),
      set(Cursor.letter, wordAt(get(Cursor.position))),
      // The flag says that the letter was space before the token.
      when(argument(1), set(Cursor.tokenStart, get(Cursor.position))),
    ),
  },
  { word: Cursor.markEnd, signature: PLAIN, code: set(Cursor.tokenEnd, get(Cursor.position)) },
  { word: Cursor.atStart, signature: WITH_RESULT, code: [...get(Cursor.position), ...get(Cursor.textStart), EQUAL] },
  { word: Cursor.atEnd, signature: WITH_RESULT, code: [...get(Cursor.position), ...get(Cursor.textEnd), EQUAL] },
];

/** A module that exports each function under the number of its word. Function 0 is `column`, which is rarely called. */
function assemble(): Uint8Array<ArrayBuffer> {
  return Uint8Array.from([
    ...[0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    ...section(1, SIGNATURES),
    ...section(2, [[...name(""), ...name("memory"), 2, 0, 0], [...name(""), ...name("column"), 0, WITH_RESULT]]),
    ...section(3, FUNCTIONS.map(({ signature }) => [signature])),
    ...section(7, [Cursor.column, ...FUNCTIONS.map(({ word }) => word)].map((word, i) => [...name(`${word}`), 0, i])),
    ...section(10, FUNCTIONS.map(({ code }) => sized([0, ...code, END]))),
  ]);
}

/** Makes a cursor in the runtime's memory and returns its address. `column` counts the letters before it on its line. */
export function createCursor({ memory, functions, realloc }: Runtime, column: () => number): number {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(assemble()), { "": { memory, column } });
  const address = realloc(0, Cursor.width * 4);
  const words = new Int32Array(memory.buffer, address, Cursor.width).fill(0);
  for (const [word, exported] of Object.entries(exports)) {
    functions.set(words[Number(word)] = functions.grow(1), exported as () => void);
  }
  return address;
}
