// Tokens from a grammar's own lexers: the external scanner first, then the generated lexer, then the keyword lexer.

import { codeUnits } from "../../base/text.ts";
import { createCursor, Cursor } from "./cursor.ts";
import { checkSaved, MOST_SAVED } from "./guards.ts";
import type { Runtime } from "./runtime.ts";
import { Field, Mode, type Tables } from "./tables.ts";

const MOST_SAVED_IN_ALL = 1 << 26;
/** The lex state at the end of a nonterminal extra, which is reduced without lookahead. */
const NO_LEXING = 0xffff;

type Native = (a?: number, b?: number, c?: number) => number;

/** Writes the code point that starts at each UTF-16 unit, and then 0. */
function writeCodePoints(text: string, codePoints: Int32Array): void {
  codePoints.set(codeUnits(text));
  for (const { index } of text.matchAll(/[\ud800-\udbff]/g)) codePoints[index] = text.codePointAt(index)!;
}

export class Lexer {
  /** The token that `next` found. Offsets count UTF-16 units. */
  symbol = 0;
  start = 0;
  end = 0;
  /** It is a keyword that may also be an identifier. */
  isKeyword = false;
  /** The external scanner's state after it: 0, or an offset in the list of saved states. */
  saved = 0;
  readonly wordToken: number;
  readonly #runtime: Runtime;
  readonly #tables: Tables;
  readonly #cursor: number;
  readonly #lex: Native;
  readonly #lexKeyword: Native;
  /** A grammar with no scanner has none of these five. */
  readonly #create: Native | undefined;
  readonly #destroy: Native;
  readonly #scan: Native;
  readonly #serialize: Native;
  readonly #deserialize: Native;
  readonly #externalSymbols: Uint16Array;
  readonly #externalStates: number;
  #words: Int32Array = new Int32Array(0);
  #codePoints: Int32Array = new Int32Array(0);
  #units: Uint16Array = new Uint16Array(0);
  #bytes: Uint8Array = new Uint8Array(0);
  #text = "";
  #textAt = 0;
  #scanner = 0;
  /** The address of the saved states, each its length in two bytes and then its bytes. The first is empty. */
  #statesAt = 0;
  #statesSize = 0;
  #statesEnd = 0;

  constructor(runtime: Runtime, tables: Tables) {
    this.#runtime = runtime;
    this.#tables = tables;
    this.#cursor = createCursor(runtime, () => this.#column());
    const native = (field: number) => (runtime.functions.get(tables.word(field)) ?? undefined) as Native;
    this.#lex = native(Field.lex);
    this.#lexKeyword = native(Field.lexKeyword);
    this.#create = native(Field.create);
    this.#destroy = native(Field.destroy);
    this.#scan = native(Field.scan);
    this.#serialize = native(Field.serialize);
    this.#deserialize = native(Field.deserialize);
    this.#externalSymbols = tables.uint16s(Field.externalSymbols, tables.word(Field.externalCount)).slice();
    this.#externalStates = tables.word(Field.externalStates);
    this.wordToken = tables.uint16(Field.wordToken);
  }

  /** Growing the memory empties every view of it. */
  #renewViews(): void {
    if (this.#words.length > 0) return;
    const { buffer } = this.#runtime.memory;
    this.#words = new Int32Array(buffer, this.#cursor, Cursor.width);
    this.#codePoints = new Int32Array(buffer);
    this.#units = new Uint16Array(buffer);
    this.#bytes = new Uint8Array(buffer);
  }

  #column(): number {
    this.#renewViews();
    const at = this.#words[Cursor.position] - this.#textAt >> 2;
    const line = this.#text.slice(at && this.#text.lastIndexOf("\n", at - 1) + 1, at);
    return line.length - (line.match(/[\ud800-\udbff]/g)?.length ?? 0);
  }

  open(text: string): void {
    this.#text = text;
    this.#textAt = this.#runtime.realloc(0, text.length * 4 + 4);
    this.#statesAt = this.#runtime.realloc(0, this.#statesSize = MOST_SAVED * 4);
    this.#statesEnd = 2;
    this.#scanner = this.#create?.() ?? 0;
    this.#renewViews();
    writeCodePoints(text, this.#codePoints.subarray(this.#textAt >> 2));
    this.#units[this.#statesAt >> 1] = 0;
    this.#words[Cursor.textStart] = this.#textAt;
    this.#words[Cursor.textEnd] = this.#textAt + text.length * 4;
  }

  close(): void {
    if (this.#create) this.#destroy(this.#scanner);
    this.#runtime.free(this.#textAt);
    this.#runtime.free(this.#statesAt);
    this.#text = "";
  }

  #seek(offset: number): void {
    const words = this.#words;
    const address = this.#textAt + offset * 4;
    words[Cursor.position] = words[Cursor.tokenStart] = address;
    words[Cursor.lookahead] = this.#codePoints[address >> 2];
    words[Cursor.symbol] = words[Cursor.tokenEnd] = 0;
  }

  /** Where the token that a lexer accepted ends: at its mark, or else where it stopped. */
  #tokenEnd(): number {
    return (this.#words[Cursor.tokenEnd] || this.#words[Cursor.position]) - this.#textAt >> 2;
  }

  #accept(symbol: number): void {
    this.symbol = symbol;
    this.end = this.#tokenEnd();
    this.start = Math.min(this.end, this.#words[Cursor.tokenStart] - this.#textAt >> 2);
  }

  /** Whether two serialized scanner states are equal. */
  sameSaved(a: number, b: number): boolean {
    if (a === b) return true;
    const bytes = this.#bytes;
    const length = this.#units[this.#statesAt + a >> 1];
    for (let i = 0; i < length + 2; i++) {
      if (bytes[this.#statesAt + a + i] !== bytes[this.#statesAt + b + i]) return false;
    }
    return true;
  }

  #save(before: number): number {
    // With room for a scanner that overruns.
    if (this.#statesEnd + MOST_SAVED * 2 > this.#statesSize) {
      if (this.#statesSize >= MOST_SAVED_IN_ALL) throw new RangeError("the scanner remembers too much");
      this.#statesAt = this.#runtime.realloc(this.#statesAt, this.#statesSize *= 2);
    }
    const saved = this.#statesEnd;
    const length = checkSaved(this.#serialize(this.#scanner, this.#statesAt + saved + 2));
    this.#renewViews();
    this.#units[this.#statesAt + saved >> 1] = length;
    if (this.sameSaved(before, saved)) return before;
    this.#statesEnd += length + 3 & ~1;
    return saved;
  }

  #scanExternal(state: number, external: number, offset: number, before: number): boolean {
    const savedAt = this.#statesAt + before;
    this.#seek(offset);
    this.#deserialize(this.#scanner, savedAt + 2, this.#units[savedAt >> 1]);
    const found = this.#scan(
      this.#scanner,
      this.#cursor,
      this.#externalStates + external * this.#externalSymbols.length,
    );
    this.#renewViews();
    if (!found) return false;
    this.#accept(this.#externalSymbols[this.#words[Cursor.symbol]]);
    this.saved = this.#save(before);
    // An empty token that changes nothing would be found for ever.
    return this.end > offset || this.saved !== before || !this.#tables.staysIn(state, this.symbol);
  }

  /** Whether a parse state needs a lookahead token. */
  isNeeded(state: number): boolean {
    return this.#tables.lexModes[state * Mode.width + Mode.state] !== NO_LEXING;
  }

  /**
   * Lexes the lookahead token at an offset, given the parse state and the scanner's state. False when there is none.
   */
  next(state: number, offset: number, saved: number): boolean {
    const tables = this.#tables;
    const external = tables.lexModes[state * Mode.width + Mode.external];
    this.isKeyword = false;
    if (external !== 0 && this.#scanExternal(state, external, offset, saved)) return true;
    this.saved = saved;
    this.#seek(offset);
    if (!this.#lex(this.#cursor, tables.lexModes[state * Mode.width + Mode.state])) return false;
    this.#accept(this.#words[Cursor.symbol]);
    if (this.symbol !== this.wordToken || this.symbol === 0) return true;
    this.#seek(this.start);
    if (!this.#lexKeyword(this.#cursor, 0) || this.#tokenEnd() !== this.end) return true;
    const keyword = this.#words[Cursor.symbol];
    this.isKeyword = tables.entry(state, keyword) !== 0 || tables.isReserved(state, keyword);
    if (this.isKeyword) this.symbol = keyword;
    return true;
  }
}
