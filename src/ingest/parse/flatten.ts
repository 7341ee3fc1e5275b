// Copies a tree out of the parser's memory, eight to ten times faster than a TreeCursor walks it.
// The offsets are web-tree-sitter's private layout: its version is pinned, and a test compares this with the cursor.

import { doubled } from "../../base/collections.ts";
import type { TreeColumns } from "../../facts/tree.ts";
import type { Tables } from "./tables.ts";

enum Heap {
  padding = 4,
  size = 16,
  childCount = 36,
  symbol = 40,
  flags = 44,
  descendants = 56,
  production = 66,
}
enum HeapFlag {
  visible = 1,
  extra = 4,
  missing = 512,
}
enum InlineFlag {
  inline = 1,
  visible = 2,
  extra = 8,
  missing = 32,
}
const ERROR_SYMBOL = 65535;
/** A frame is the next child's slot, the end of the slots, production, child index, inherited field and open node. */
const FRAME = 6;

let stack = new Int32Array(FRAME * 256);

/** Flattens the tree whose root is in the slot at `rootSlot`. Error nodes get the type `errorType`. */
export function flatten(memory: ArrayBufferLike, tables: Tables, rootSlot: number, errorType: number): TreeColumns {
  const u8 = new Uint8Array(memory);
  const u16 = new Uint16Array(memory);
  const u32 = new Int32Array(memory);

  const root = u32[rootSlot >>> 2];
  const hasChildren = !(root & InlineFlag.inline) && u32[root + Heap.childCount >>> 2] > 0;
  const capacity = 2 + (hasChildren ? u32[root + Heap.descendants >>> 2] : 0);
  const types = new Uint16Array(capacity);
  const fields = new Uint16Array(capacity);
  const starts = new Int32Array(capacity);
  const ends = new Int32Array(capacity);
  const parents = new Int32Array(capacity);
  const afters = new Int32Array(capacity);

  let size = 1;
  let errors = 0;
  let position = 0;
  let top = 0;
  let slot = rootSlot;
  let slotsEnd = rootSlot + 8;
  let production = 0;
  let childIndex = 0;
  let inherited = 0;
  let parent = 0;
  for (;;) {
    if (slot === slotsEnd) {
      afters[parent] = size;
      if (top === 0) break;
      top -= FRAME;
      slot = stack[top];
      slotsEnd = stack[top + 1];
      production = stack[top + 2];
      childIndex = stack[top + 3];
      inherited = stack[top + 4];
      parent = stack[top + 5];
      continue;
    }
    const word = u32[slot >>> 2];
    let symbol: number, padding: number, length: number, visible: boolean, extra: boolean;
    let childCount = 0;
    if (word & InlineFlag.inline) {
      symbol = u8[slot + 1];
      padding = u8[slot + 6];
      length = u8[slot + 7];
      visible = (word & InlineFlag.visible) !== 0;
      extra = (word & InlineFlag.extra) !== 0;
      if (word & InlineFlag.missing) errors++;
    } else {
      const flags = u16[word + Heap.flags >>> 1];
      symbol = u16[word + Heap.symbol >>> 1];
      padding = u32[word + Heap.padding >>> 2];
      length = u32[word + Heap.size >>> 2];
      childCount = u32[word + Heap.childCount >>> 2];
      visible = (flags & HeapFlag.visible) !== 0;
      extra = (flags & HeapFlag.extra) !== 0;
      if (flags & HeapFlag.missing || symbol === ERROR_SYMBOL) errors++;
    }
    slot += 8;

    let field = 0;
    if (!extra) {
      field = inherited;
      if (production !== 0) {
        const place = production * tables.longestProduction + childIndex;
        if (tables.aliases[place] !== 0) {
          symbol = tables.aliases[place];
          visible = true;
        }
        field = tables.fields[place] || inherited;
      }
      childIndex++;
    }

    let node = 0;
    if (visible || size === 1) {
      node = size++;
      types[node] = symbol === ERROR_SYMBOL ? errorType : tables.publicSymbols[symbol];
      fields[node] = field;
      starts[node] = position + padding >>> 1;
      ends[node] = position + padding + length >>> 1;
      parents[node] = parent;
      afters[node] = size;
    }
    if (childCount === 0) {
      position += padding + length;
      continue;
    }
    if (top === stack.length) stack = doubled(stack);
    stack[top] = slot;
    stack[top + 1] = slotsEnd;
    stack[top + 2] = production;
    stack[top + 3] = childIndex;
    stack[top + 4] = inherited;
    stack[top + 5] = parent;
    top += FRAME;
    slot = word - childCount * 8;
    slotsEnd = word;
    production = u16[word + Heap.production >>> 1];
    childIndex = 0;
    inherited = node ? 0 : field;
    if (node) parent = node;
  }
  afters[0] = 0;
  return { size, types, fields, starts, ends, parents, afters, errors };
}
