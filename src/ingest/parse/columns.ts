// Converts the driver's accepted stack to a flat tree, identical to the one that `flatten` makes from the runtime's.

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
/** Stands in `alias` for the root's own cell, whose node is made beforehand. */
const MADE = -1;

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
function addNodes(
  tables: Tables,
  cells: Int32Array,
  waiting: number[],
  columns: ReturnType<typeof emptyColumns>,
): number {
  const { visible, publicSymbols, actions, aliases, fields: slotFields, longestProduction } = tables;
  const { types, fields, starts, ends, parents } = columns;
  let size = ROOT + 1;
  for (let at = waiting.length; at > 0;) {
    at -= Waiting.width;
    let cell = waiting[at + Waiting.cell];
    let alias = waiting[at + Waiting.alias];
    let field = waiting[at + Waiting.field];
    let parent = waiting[at + Waiting.parent];
    // Goes down through first children, and lists the others, last first.
    for (;;) {
      const symbol = alias || cells[cell + Cell.symbol] & ~EXTRA;
      if (alias > 0 || (alias === 0 && visible[symbol] !== 0)) {
        types[size] = publicSymbols[symbol];
        fields[size] = field;
        starts[size] = cells[cell + Cell.start];
        ends[size] = cells[cell + Cell.end];
        parents[size] = parent;
        parent = size++;
        field = 0;
      }
      const action = cells[cell + Cell.action];
      cell = cells[cell + Cell.last];
      if (cell === 0) break;
      const first = actions[action + Action.production] * longestProduction;
      for (let slot = first + (actions[action] >> 8) - 1;; cell = cells[cell + Cell.below], at += Waiting.width) {
        const isExtra = cells[cell + Cell.symbol] >= EXTRA;
        if (slot === first && !isExtra) break;
        waiting[at + Waiting.cell] = cell;
        waiting[at + Waiting.alias] = isExtra ? 0 : aliases[slot];
        waiting[at + Waiting.field] = isExtra ? 0 : slotFields[slot--] || field;
        waiting[at + Waiting.parent] = parent;
      }
      alias = aliases[first];
      field = slotFields[first] || field;
    }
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
  const waiting: number[] = [];
  for (let cell = finished; cell !== BOTTOM; cell = cells[cell + Cell.below]) {
    const isRoot = cells[cell + Cell.symbol] < EXTRA;
    if (isRoot) columns.types[ROOT] = tables.publicSymbols[cells[cell + Cell.symbol]];
    if (!isRoot || cells[cell + Cell.last] !== 0) columns.starts[ROOT] = cells[cell + Cell.start];
    waiting.push(cell, isRoot ? MADE : 0, 0, ROOT);
  }
  columns.ends[ROOT] = cells[finished + Cell.end];
  const size = addNodes(tables, cells, waiting, columns);
  const { types, fields, starts, ends, parents, afters } = columns;
  fillAfters(parents, afters, size);
  return { size, types, fields, starts, ends, parents, afters, errors: 0 };
}
