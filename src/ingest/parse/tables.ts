// A grammar's tables, as tree-sitter's generator lays them out (versions 14 and 15 of `TSLanguage`). They are copied
// out of the runtime's memory, whose views go empty whenever it grows.

/** Where the fields of a `TSLanguage` lie, in bytes. */
export enum Field {
  version = 0,
  symbolCount = 4,
  aliasCount = 8,
  tokenCount = 12,
  externalCount = 16,
  stateCount = 20,
  largeStateCount = 24,
  productionCount = 28,
  fieldCount = 32,
  longestProduction = 36,
  largeStates = 40,
  smallStates = 44,
  smallStateStarts = 48,
  actions = 52,
  fieldSlices = 64,
  fieldEntries = 68,
  metadata = 72,
  publicSymbols = 76,
  aliases = 84,
  lexModes = 88,
  lex = 92,
  lexKeyword = 96,
  wordToken = 100,
  externalStates = 104,
  externalSymbols = 108,
  create = 112,
  destroy = 116,
  scan = 120,
  serialize = 124,
  deserialize = 128,
  reservedWords = 140,
  reservedSetSize = 144,
}

/**
 * A parse action is four 16-bit fields. The first has the kind in its low byte and, for a reduction, the number of
 * children in its high byte.
 */
export enum Action {
  kind = 0,
  target = 1,
  precedence = 2,
  production = 3,
  width = 4,
}
/** `extra` shifts a token such as a comment without changing state. `choice` heads the actions of a conflict. */
export enum ActionKind {
  shift = 0,
  reduce = 1,
  accept = 2,
  recover = 3,
  extra = 4,
  choice = 5,
  none = 6,
}

/** A state's row of `lexModes`. */
export enum Mode {
  state = 0,
  external = 1,
  reserved = 2,
  width = 3,
}

/**
 * Whether the driver was checked against this version of the grammar ABI. Another may encode parse actions or lex
 * modes differently, and would give wrong trees without any error.
 */
export function driverSupports(abiVersion: number): boolean {
  return abiVersion === 14 || abiVersion === 15;
}

const HEADER_BYTES = 148;
const SHIFT_EXTRA = 1;
const SHIFT_REPEATS = 1 << 8;

export class Tables {
  /** Lists of actions, as `entry` numbers them. A `choice` is followed by as many actions as its `target` says. */
  readonly actions: Uint16Array;
  readonly lexModes: Uint16Array;
  /** By symbol. */
  readonly visible: Uint8Array;
  readonly publicSymbols: Uint16Array;
  /**
   * By `production * longestProduction + child`: the symbol that the child is shown as, and the field that it fills.
   */
  readonly aliases: Uint16Array;
  readonly fields: Uint16Array;
  readonly longestProduction: number;
  readonly #memory: WebAssembly.Memory;
  readonly #header: DataView;
  readonly #symbolCount: number;
  /** A row for each state that was reached, and where it starts. None starts at 0. */
  #rows: Uint16Array;
  readonly #rowStarts: Int32Array;
  #rowsEnd = 1;
  readonly #decoded = new Uint8Array(1 << 16);

  constructor(memory: WebAssembly.Memory, address: number) {
    this.#memory = memory;
    this.#header = new DataView(memory.buffer.slice(address, address + HEADER_BYTES));
    this.#symbolCount = this.word(Field.symbolCount);
    this.#rows = new Uint16Array(this.#symbolCount * 256);
    this.#rowStarts = new Int32Array(this.word(Field.stateCount));
    this.actions = new Uint16Array(Action.width << 16);
    this.actions[Action.kind] = ActionKind.none;

    const symbols = this.#symbolCount + this.word(Field.aliasCount);
    const metadata = new Uint8Array(memory.buffer, this.word(Field.metadata), symbols * 3);
    this.visible = metadata.filter((_, at) => at % 3 === 0);
    this.publicSymbols = this.uint16s(Field.publicSymbols, symbols).slice();
    this.longestProduction = this.uint16(Field.longestProduction);
    const slots = this.word(Field.productionCount) * this.longestProduction;
    this.aliases = this.word(Field.aliases) ? this.uint16s(Field.aliases, slots).slice() : new Uint16Array(slots);
    this.fields = this.#readFields(slots);
    this.lexModes = this.#readLexModes();
  }

  word(field: number): number {
    return this.#header.getUint32(field, true);
  }

  uint16(field: number): number {
    return this.#header.getUint16(field, true);
  }

  /** A view of the 16-bit array that a field points at. It is invalidated when the memory grows. */
  uint16s(field: number, count?: number): Uint16Array {
    return new Uint16Array(this.#memory.buffer, this.word(field), count);
  }

  #readFields(slots: number): Uint16Array {
    const fields = new Uint16Array(slots);
    if (this.word(Field.fieldCount) === 0) return fields;
    const [slices, entries] = [this.uint16s(Field.fieldSlices), this.uint16s(Field.fieldEntries)];
    for (let production = 0; production < this.word(Field.productionCount); production++) {
      const first = slices[production * 2];
      for (let entry = first; entry < first + slices[production * 2 + 1]; entry++) {
        // The high byte marks a field inherited from a hidden child. It is skipped: that child's production names it
        // too.
        const child = entries[entry * 2 + 1];
        if (child < 256) fields[production * this.longestProduction + child] ||= entries[entry * 2];
      }
    }
    return fields;
  }

  #readLexModes(): Uint16Array {
    const count = this.word(Field.stateCount);
    if (this.word(Field.version) >= 15) return this.uint16s(Field.lexModes, count * Mode.width).slice();
    const short = this.uint16s(Field.lexModes, count * 2);
    const modes = new Uint16Array(count * Mode.width);
    for (let state = 0; state < count; state++) {
      modes[state * Mode.width + Mode.state] = short[state * 2];
      modes[state * Mode.width + Mode.external] = short[state * 2 + 1];
    }
    return modes;
  }

  /** Copies a list of actions. A list of one action is stored without its header. */
  #decode(list: number): void {
    if (list === 0 || this.#decoded[list]) return;
    this.#decoded[list] = 1;
    const source = this.uint16s(Field.actions);
    const { actions } = this;
    const heading = list * Action.width;
    let count = 0;
    for (let left = source[heading] & 0xff, from = heading + Action.width; left > 0; left--, from += Action.width) {
      const isShift = (source[from] & 0xff) === ActionKind.shift;
      // Repetition shifts are used only in incremental parsing.
      if (isShift && source[from + 2] & SHIFT_REPEATS) continue;
      const to = heading + ++count * Action.width;
      actions.set(source.subarray(from, from + Action.width), to);
      if (isShift) actions[to] = source[from + 2] & SHIFT_EXTRA ? ActionKind.extra : ActionKind.shift;
    }
    if (count === 1) actions.copyWithin(heading, heading + Action.width, heading + 2 * Action.width);
    else actions.set([count === 0 ? ActionKind.none : ActionKind.choice, count], heading);
  }

  /** Expands a state's row of the parse table. Most are stored as sparse lists of symbols, which are slow to search. */
  #expand(state: number): number {
    const width = this.#symbolCount;
    const start = this.#rowStarts[state] = this.#rowsEnd;
    this.#rowsEnd += width;
    if (this.#rowsEnd > this.#rows.length) {
      const grown = new Uint16Array(this.#rowsEnd * 2);
      grown.set(this.#rows);
      this.#rows = grown;
    }
    const row = this.#rows.subarray(start, start + width);
    const small = state - this.word(Field.largeStateCount);
    if (small < 0) row.set(this.uint16s(Field.largeStates).subarray(state * width, (state + 1) * width));
    else {
      const groups = this.uint16s(Field.smallStates);
      let at = new Uint32Array(this.#memory.buffer, this.word(Field.smallStateStarts))[small];
      for (let left = groups[at++]; left > 0; left--) {
        const value = groups[at++];
        for (let symbols = groups[at++]; symbols > 0; symbols--) row[groups[at++]] = value;
      }
    }
    for (let token = this.word(Field.tokenCount) - 1; token >= 0; token--) this.#decode(row[token]);
    return start;
  }

  /**
   * For a nonterminal, the goto state. For a lookahead token, the number of its list of actions; 0 when it has none.
   */
  entry(state: number, symbol: number): number {
    const start = this.#rowStarts[state] || this.#expand(state);
    return this.#rows[start + symbol];
  }

  /** Whether a token leaves the parser in the state that it is in. */
  staysIn(state: number, token: number): boolean {
    const { actions } = this;
    let at = this.entry(state, token) * Action.width;
    if (actions[at] === ActionKind.choice) at += actions[at + Action.target] * Action.width;
    return actions[at] === ActionKind.extra ||
      (actions[at] === ActionKind.shift && actions[at + Action.target] === state);
  }

  /** Whether a keyword is reserved in a state, so that it cannot be an identifier there. */
  isReserved(state: number, symbol: number): boolean {
    const set = this.lexModes[state * Mode.width + Mode.reserved];
    if (set === 0) return false;
    const size = this.uint16(Field.reservedSetSize);
    return this.uint16s(Field.reservedWords).subarray(set * size, (set + 1) * size).includes(symbol);
  }
}
