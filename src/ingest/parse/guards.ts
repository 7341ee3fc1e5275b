// A grammar's external scanner is hand-written C: some loop for ever at the end of a text, and some overrun the buffer
// that they save their state in. The parser's own count of work sees neither.

import { lexerSteps, ParserFailed, TooComplex } from "../limits.ts";
import {
  argument,
  assemble,
  call,
  type Code,
  constant,
  COUNTER,
  IS_ZERO,
  setCounter,
  SUBTRACT,
  when,
} from "./assembly.ts";
import type { Runtime } from "./runtime.ts";
import { Field, type Tables } from "./tables.ts";

/** A scanner may save this many bytes. */
export const MOST_SAVED = 1024;
/** The word of a `TSLexer` that points to the function which steps to the next code point. */
const ADVANCE = 2;

/** How many more code points this thread's lexers may step over. */
export const counter = new WebAssembly.Global({ value: "i32", mutable: true }, 0);

function giveUp(): never {
  throw new TooComplex("it takes too much work to parse");
}

/** The first import of a WebAssembly module that holds `SPEND`. */
export const GIVE_UP = [[0, 0], giveUp] as const;

/** Counts one step. */
export const SPEND: Code = [
  ...when([...COUNTER, IS_ZERO], call(0)),
  ...setCounter([...COUNTER, ...constant(1), SUBTRACT]),
];

/** The length of a saved state, unless it has overrun its buffer. */
export function checkSaved(length: number): number {
  if (length > MOST_SAVED) throw new TooComplex("its syntax nests too deeply");
  return length;
}

/** Makes a grammar check each state that it saves for the runtime. */
export function guardGrammar(runtime: Runtime, tables: Tables): void {
  const serialize = runtime.functions.get(tables.word(Field.serialize));
  if (!serialize) return;
  const [, , checked] = assemble({
    memory: runtime.memory,
    counter,
    imports: [[[2, 1], serialize], [[1, 1], checkSaved]],
    functions: [[[2, 1], call(1, call(0, argument(0), argument(1)))]],
  });
  runtime.functions.set(tables.word(Field.serialize), checked);
}

let countedAdvance: number | undefined;

/** Makes one of the runtime's parsers, which starts with its `TSLexer`, count the code points that it advances over. */
export function guardParser({ memory, functions, pointerTo }: Runtime, address: number): void {
  const lexer = new Int32Array(memory.buffer, address);
  lexer[ADVANCE] = countedAdvance ??= pointerTo(
    assemble({
      memory,
      counter,
      imports: [GIVE_UP, [[2, 0], functions.get(lexer[ADVANCE])!]],
      functions: [[[2, 0], [...SPEND, ...call(1, argument(0), argument(1))]]],
    })[2],
  );
}

/** Runs a grammar over a text. Throws TooComplex past a limit, and ParserFailed when the grammar fails. */
export function guarded<T>({ stackTop }: Runtime, text: string, parse: () => T): T {
  const top = stackTop.value;
  counter.value = lexerSteps(text.length);
  try {
    return parse();
  } catch (error) {
    // C frees its stack only by returning.
    stackTop.value = top;
    throw error instanceof TooComplex ? error : new ParserFailed("the grammar trapped", { cause: error });
  }
}
