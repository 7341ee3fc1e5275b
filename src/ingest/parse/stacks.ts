// The GLR parser's graph-structured stack: linked lists of cells that share their tails, each known by its top cell. A
// nonterminal's cell points at its last child, which links down to the earlier children. A reduction therefore copies
// nothing, and the accepted stack is the parse tree.

import { doubled } from "../../base/collections.ts";
import { Action, type Tables } from "./tables.ts";

/** The offsets of a cell's 32-bit fields. */
export enum Cell {
  state = 0,
  below = 1,
  symbol = 2,
  start = 3,
  end = 4,
  /** The external scanner's serialized state at the cell's end. */
  saved = 5,
  /** For a rule: its last child, and the action that reduced it. */
  last = 6,
  action = 7,
  /** The dynamic precedence of its tree, and that of the whole stack up to it. */
  precedence = 8,
  score = 9,
  /**
   * In a cell where stacks were merged, the head of its list of parse alternatives. In an alternative, the next one.
   */
  alternatives = 10,
  width = 11,
}

/** The bit of `symbol` that marks an extra, such as a comment. Extras do not count towards a production's length. */
export const EXTRA = 1 << 16;

/** The empty stack. Cell 0 is no cell. */
export const BOTTOM: number = Cell.width;
const FIRST_STATE = 1;
/** A buffer that grew past this size is freed before the next parse. */
const KEPT_WORDS = Cell.width << 17;

export class Stacks {
  cells: Int32Array = new Int32Array(Cell.width << 11);
  readonly #tables: Tables;
  #end = 0;

  constructor(tables: Tables) {
    this.#tables = tables;
  }

  clear(): void {
    if (this.cells.length > KEPT_WORDS) this.cells = new Int32Array(KEPT_WORDS);
    this.#end = BOTTOM;
    this.push(0, FIRST_STATE, 0, 0, 0, 0);
  }

  /** How many cells were made. */
  get count(): number {
    return this.#end / Cell.width;
  }

  #add(
    below: number,
    state: number,
    symbol: number,
    start: number,
    end: number,
    saved: number,
    last: number,
    action: number,
    precedence: number,
  ): number {
    const cell = this.#end;
    if (cell === this.cells.length) this.cells = doubled(this.cells);
    const { cells } = this;
    cells[cell + Cell.state] = state;
    cells[cell + Cell.below] = below;
    cells[cell + Cell.symbol] = symbol;
    cells[cell + Cell.start] = start;
    cells[cell + Cell.end] = end;
    cells[cell + Cell.saved] = saved;
    cells[cell + Cell.last] = last;
    cells[cell + Cell.action] = action;
    cells[cell + Cell.precedence] = precedence;
    cells[cell + Cell.score] = cells[below + Cell.score] + precedence;
    cells[cell + Cell.alternatives] = 0;
    this.#end = cell + Cell.width;
    return cell;
  }

  /** Adds a cell with no children. */
  push(below: number, state: number, symbol: number, start: number, end: number, saved: number): number {
    return this.#add(below, state, symbol, start, end, saved, 0, 0, 0);
  }

  /** Puts a cell's tree on another stack. */
  copy(cell: number, below: number, state: number): number {
    const word = (field: Cell) => this.cells[cell + field];
    return this.#add(
      below,
      state,
      word(Cell.symbol),
      word(Cell.start),
      word(Cell.end),
      word(Cell.saved),
      word(Cell.last),
      word(Cell.action),
      word(Cell.precedence),
    );
  }

  /** The stack after a reduction; 0 when a cell that it pops has several parse alternatives. */
  reduce(top: number, action: number): number {
    const { cells } = this;
    const { actions } = this.#tables;
    let precedence = actions[action + Action.precedence] << 16 >> 16;
    let start = cells[top + Cell.end];
    let last = 0;
    let below = top;
    for (let left = actions[action] >> 8; left > 0; below = cells[below + Cell.below]) {
      if (cells[below + Cell.alternatives] !== 0) return 0;
      if (cells[below + Cell.symbol] < EXTRA) {
        left--;
        last ||= below;
      }
      precedence += cells[below + Cell.precedence];
      start = cells[below + Cell.start];
    }
    const rule = actions[action + Action.target];
    const state = this.#tables.entry(cells[below + Cell.state], rule);
    const end = last || top;
    const cell = this.#add(
      below,
      state,
      rule,
      start,
      cells[end + Cell.end],
      cells[end + Cell.saved],
      last,
      action,
      precedence,
    );
    return end === top ? cell : this.#restack(top, end, cell);
  }

  /** Comments after a rule's last child stay outside it. */
  #restack(top: number, until: number, onto: number): number {
    const extras: number[] = [];
    for (let cell = top; cell !== until; cell = this.cells[cell + Cell.below]) extras.push(cell);
    const state = this.cells[onto + Cell.state];
    return extras.reduceRight((below, extra) => this.copy(extra, below, state), onto);
  }

  /** A cell's children, last first, with the comments between them. */
  childrenOf(cell: number): number[] {
    const { cells } = this;
    const children: number[] = [];
    let child = cells[cell + Cell.last];
    for (
      let left = child && this.#tables.actions[cells[cell + Cell.action]] >> 8;
      left > 0;
      child = cells[child + Cell.below]
    ) {
      children.push(child);
      if (cells[child + Cell.symbol] < EXTRA) left--;
    }
    return children;
  }
}
