// A GLR parser over a tree-sitter grammar's tables. For text with no syntax error it builds the same tree as
// tree-sitter's runtime, up to twice as fast, since it keeps no state for error recovery or incremental parsing. At a
// conflict the stack forks, and each fork runs until it fails or merges with another. At a syntax error the driver
// gives up, and the caller falls back to the runtime.

import type { Lexer } from "./lexer.ts";
import { merge, preferred, unmerge, Unsure } from "./alternatives.ts";
import { BOTTOM, Cell, EXTRA, Stacks } from "./stacks.ts";
import { Action, ActionKind, type Tables } from "./tables.ts";

/** The runtime's limits on live stacks: between tokens, and while reducing on one lookahead token. */
const MOST_STACKS = 6;
const MOST_PASSING_STACKS = 10;
/** Bounds the work on a very ambiguous text. Real code needs about one cell per character. */
const CELLS_PER_CHARACTER = 6;
const MOST_CELLS = 2_500_000;
const END_OF_TEXT = 0;
/** Marks the slot of a stack that has failed or accepted. */
const DEAD = 0;

export class Driver {
  readonly stacks: Stacks;
  readonly #tables: Tables;
  readonly #lexer: Lexer;
  /** The tops of the live stacks, highest dynamic precedence first. */
  readonly #tops = new Int32Array(MOST_PASSING_STACKS + 1);
  #count = 0;
  /** The best stack that reached the end of the text. */
  #accepted = 0;
  #mostCells = 0;

  constructor(tables: Tables, lexer: Lexer) {
    this.stacks = new Stacks(tables);
    this.#tables = tables;
    this.#lexer = lexer;
  }

  /** Returns the accepted stack, which holds the root and the extras (such as comments) around it; 0 on giving up. */
  parse(text: string): number {
    this.stacks.clear();
    this.#tops[0] = BOTTOM;
    this.#count = 1;
    this.#accepted = 0;
    this.#mostCells = Math.min(MOST_CELLS, 10_000 + text.length * CELLS_PER_CHARACTER);
    this.#lexer.open(text);
    try {
      for (let reached = 0; this.#count > 0;) reached = this.#advanceAll(reached);
      return this.#accepted;
    } catch (error) {
      // A RangeError is a text that outgrows the call stack or a buffer.
      if (error instanceof Unsure || error instanceof RangeError) return 0;
      throw error;
    } finally {
      this.#lexer.close();
    }
  }

  /** Advances the first stack past an offset, then the others until they catch up. Returns the new offset. */
  #advanceAll(reached: number): number {
    const tops = this.#tops;
    for (let place = 0; place < this.#count; place++) {
      while (tops[place] !== DEAD) {
        const top = tops[place] = this.#advance(place, tops[place]);
        // Once one stack has accepted, each of the others runs to the end alone, and so is never merged.
        const end = this.stacks.cells[(top === DEAD ? this.#accepted : top) + Cell.end];
        if (end > reached || (end === reached && place > 0)) {
          reached = end;
          break;
        }
      }
    }
    if (this.#count > 1 || tops[0] === DEAD) this.#condense();
    return reached;
  }

  /** Lexes one lookahead token, reduces until it can be shifted, and returns the stack's new top. */
  #advance(place: number, top: number): number {
    const { stacks } = this;
    const tables = this.#tables;
    const { actions } = tables;
    const lexer = this.#lexer;
    if (stacks.count > this.#mostCells) throw new Unsure();
    while (!lexer.isNeeded(stacks.cells[top + Cell.state])) top = this.#endExtra(top);
    const { cells } = stacks;
    if (!lexer.next(cells[top + Cell.state], cells[top + Cell.end], cells[top + Cell.saved])) return DEAD;
    for (let lookahead = lexer.symbol;;) {
      const state = stacks.cells[top + Cell.state];
      let action = tables.entry(state, lookahead) * Action.width;
      let successor = -1;
      if (actions[action] === ActionKind.choice) {
        // In a conflict, every action but the last is a reduction, and each forks the stack.
        const last = action + actions[action + Action.target] * Action.width;
        while ((action += Action.width) < last) successor = Math.max(successor, this.#fork(place, top, action));
      }
      const kind = actions[action] & 0xff;
      if (kind === ActionKind.reduce) {
        const alone = this.#count === 1 ? stacks.reduce(top, action) : 0;
        top = alone || this.#withdraw(Math.max(successor, this.#fork(place, top, action)));
        if (top === DEAD) return DEAD;
      } else if (kind === ActionKind.shift) {
        return stacks.push(top, actions[action + Action.target], lookahead, lexer.start, lexer.end, lexer.saved);
      } else if (kind === ActionKind.extra) {
        return stacks.push(top, state, lookahead | EXTRA, lexer.start, lexer.end, lexer.saved);
      } else if (kind === ActionKind.accept) return this.#accept(top);
      else if (lexer.isKeyword && lookahead !== lexer.wordToken && !tables.isReserved(state, lookahead)) {
        lookahead = lexer.wordToken;
      } else return DEAD;
    }
  }

  /** Reduces a nonterminal extra, such as a comment with child nodes. It needs no lookahead. */
  #endExtra(top: number): number {
    const { stacks } = this;
    const action = this.#tables.entry(stacks.cells[top + Cell.state], END_OF_TEXT) * Action.width;
    const rule = (this.#tables.actions[action] & 0xff) === ActionKind.reduce ? stacks.reduce(top, action) : 0;
    const { cells } = stacks;
    if (rule === 0 || cells[rule + Cell.symbol] >= EXTRA) throw new Unsure();
    if (cells[rule + Cell.state] === cells[cells[rule + Cell.below] + Cell.state]) cells[rule + Cell.symbol] |= EXTRA;
    return rule;
  }

  /** Forks a stack by a reduction. Returns the slot of the first new stack; -1 when all were merged into others. */
  #fork(place: number, top: number, action: number): number {
    const { stacks } = this;
    if (stacks.count > this.#mostCells) throw new Unsure();
    const first = this.#count;
    const plain = stacks.reduce(top, action);
    if (plain !== 0) this.#add(plain, place);
    else {
      for (const alternatives of unmerge(stacks, top, this.#tables.actions[action] >> 8).values()) {
        this.#add(
          alternatives.map((one) => stacks.reduce(one, action)).reduce((a, b) => preferred(stacks, a, b)),
          place,
        );
      }
    }
    return this.#count > first ? first : -1;
  }

  #add(top: number, besides: number): void {
    if (this.#count > MOST_PASSING_STACKS) throw new Unsure();
    for (let place = 0; place < this.#count; place++) {
      if (place !== besides && this.#merged(this.#tops[place], top)) return;
    }
    this.#tops[this.#count++] = top;
  }

  /** Removes a stack from the live ones, and returns its top. */
  #withdraw(place: number): number {
    if (place < 0) return DEAD;
    const tops = this.#tops;
    const top = tops[place];
    for (this.#count--; place < this.#count; place++) tops[place] = tops[place + 1];
    return top;
  }

  /** Merges two stacks if they have the same parse state, offset and external scanner state. */
  #merged(into: number, other: number): boolean {
    const { cells } = this.stacks;
    if (cells[into + Cell.state] !== cells[other + Cell.state] || cells[into + Cell.end] !== cells[other + Cell.end]) {
      return false;
    }
    if (into === DEAD || !this.#lexer.sameSaved(cells[into + Cell.saved], cells[other + Cell.saved])) return false;
    merge(this.stacks, into, other);
    return true;
  }

  /** Drops dead stacks, merges equivalent ones, and moves those of higher dynamic precedence forward. */
  #condense(): void {
    const tops = this.#tops;
    for (let place = 0; place < this.#count; place++) {
      let gone = tops[place] === DEAD;
      const score = this.stacks.cells[tops[place] + Cell.score];
      for (let before = 0; before < place && !gone; before++) {
        const other = tops[before];
        gone = this.#merged(other, tops[place]);
        if (gone || score <= this.stacks.cells[other + Cell.score]) continue;
        tops[before] = tops[place];
        tops[place] = other;
      }
      if (gone) this.#withdraw(place--);
    }
    this.#count = Math.min(this.#count, MOST_STACKS);
  }

  #accept(top: number): number {
    const { stacks } = this;
    const whole = stacks.push(top, 0, END_OF_TEXT | EXTRA, this.#lexer.start, this.#lexer.end, 0);
    for (const one of unmerge(stacks, whole, Infinity).get(BOTTOM)!) {
      this.#accepted = this.#accepted === 0 ? one : preferred(stacks, this.#accepted, one);
    }
    return DEAD;
  }
}
