// Converts the driver's accepted stack to a flat tree, identical to the one that `flatten` makes from the runtime's.

import { doubled } from "../../base/collections.ts";
import type { TreeColumns } from "../../facts/tree.ts";
import { BOTTOM, Cell, EXTRA, type Stacks } from "./stacks.ts";
import { Action, type Tables } from "./tables.ts";

/** An entry in the work list of children to visit. `alias` is the symbol that it is shown as, or 0. */
enum Waiting {
  cell,
  alias,
  field,
  parent,
  width,
}

const ROOT = 1;

let waiting: Int32Array = new Int32Array(Waiting.width * 1024);

function wait(at: number, cell: number, alias: number, field: number, parent: number): number {
  if (at === waiting.length) waiting = doubled(waiting);
  waiting[at + Waiting.cell] = cell;
  waiting[at + Waiting.alias] = alias;
  waiting[at + Waiting.field] = field;
  waiting[at + Waiting.parent] = parent;
  return at + Waiting.width;
}

/** Lists a rule's children, last first, and returns the new end of the list. */
function waitForChildren(tables: Tables, cells: Int32Array, rule: number, at: number, field: number, parent: number) {
  const action = cells[rule + Cell.action];
  const first = tables.actions[action + Action.production] * tables.longestProduction;
  let slot = first + (tables.actions[action] >> 8);
  for (let child = cells[rule + Cell.last]; slot > first; child = cells[child + Cell.below]) {
    if (cells[child + Cell.symbol] >= EXTRA) at = wait(at, child, 0, 0, parent);
    else at = wait(at, child, tables.aliases[--slot], tables.fields[slot] || field, parent);
  }
  return at;
}

function emptyColumns(capacity: number): Omit<TreeColumns, "size" | "errors"> {
  const buffer = new ArrayBuffer(capacity * 20);
  const words = (place: number) => new Int32Array(buffer, capacity * place * 4, capacity);
  const uint16s = (place: number) => new Uint16Array(buffer, capacity * (16 + place * 2), capacity);
  return {
    starts: words(0),
    ends: words(1),
    parents: words(2),
    afters: words(3),
    types: uint16s(0),
    fields: uint16s(1),
  };
}

/** Adds the waiting nodes and all inside them, and returns one more than the last. */
function addNodes(tables: Tables, cells: Int32Array, at: number, columns: ReturnType<typeof emptyColumns>): number {
  const { visible, publicSymbols } = tables;
  const { types, fields, starts, ends, parents } = columns;
  let size = ROOT + 1;
  while (at > 0) {
    at -= Waiting.width;
    const cell = waiting[at + Waiting.cell];
    const alias = waiting[at + Waiting.alias];
    const symbol = alias || cells[cell + Cell.symbol] & ~EXTRA;
    let field = waiting[at + Waiting.field];
    let parent = waiting[at + Waiting.parent];
    if (alias !== 0 || visible[symbol] !== 0) {
      types[size] = publicSymbols[symbol];
      fields[size] = field;
      starts[size] = cells[cell + Cell.start];
      ends[size] = cells[cell + Cell.end];
      parents[size] = parent;
      parent = size++;
      field = 0;
    }
    if (cells[cell + Cell.last] !== 0) at = waitForChildren(tables, cells, cell, at, field, parent);
  }
  return size;
}

function fillAfters(parents: Int32Array, afters: Int32Array, size: number): void {
  for (let node = size - 1; node > ROOT; node--) {
    afters[node] ||= node + 1;
    afters[parents[node]] ||= afters[node];
  }
  afters[ROOT] = size;
}

export function columnsOf(tables: Tables, { cells, count }: Stacks, finished: number): TreeColumns {
  const columns = emptyColumns(count + 1);
  // The root takes in the comments around it.
  let at = 0;
  for (let cell = finished; cell !== BOTTOM; cell = cells[cell + Cell.below]) {
    if (cells[cell + Cell.symbol] >= EXTRA) at = wait(at, cell, 0, 0, ROOT);
    else {
      columns.types[ROOT] = tables.publicSymbols[cells[cell + Cell.symbol]];
      at = waitForChildren(tables, cells, cell, at, 0, ROOT);
    }
  }
  columns.starts[ROOT] = cells[waiting[at - Waiting.width] + Cell.start];
  columns.ends[ROOT] = cells[finished + Cell.end];
  const size = addNodes(tables, cells, at, columns);
  const { types, fields, starts, ends, parents, afters } = columns;
  fillAfters(parents, afters, size);
  return { size, types, fields, starts, ends, parents, afters, errors: 0 };
}
