// Carries what the last index knows over to the next one's symbol numbers.

import type { Linked } from "../store/layout.ts";
import { GONE, type Overlay } from "../store/overlay.ts";
import { Damaged } from "../store/sections.ts";
import type { View } from "../store/view.ts";
import type { FileWiring } from "../store/wiring.ts";
import type { Planned } from "./invalidate.ts";

/** Each symbol's number in the next index, found by its id where its file changed. */
export function successorsOf(last: View, next: View, files: readonly Planned[]): Int32Array {
  const successors = new Int32Array(last.symbolCount).fill(GONE);
  files.forEach(({ old, fresh }, file) => {
    if (old < 0) return;
    const from = last.overlay.firstSymbols[old];
    const to = next.overlay.firstSymbols[file];
    if (!fresh) {
      for (let i = last.overlay.firstSymbols[old + 1] - from - 1; i >= 0; i--) successors[from + i] = to + i;
      return;
    }
    const places = new Map(next.unit(file).defs().map((def) => [def.localId, to + def.index]));
    for (const def of last.unit(old).defs()) successors[from + def.index] = places.get(def.localId) ?? GONE;
  });
  return successors;
}

/** Where the symbols of the base files that the next delta replaces have gone. */
export function movesOf(last: Overlay, order: Int32Array, successors: Int32Array): Int32Array {
  const { base } = last;
  const provided = new Uint8Array(base.fileCount);
  for (const place of order) if (place >= 0) provided[place] = 1;
  const moves: number[] = [];
  for (let file = 0; file < base.fileCount; file++) {
    if (provided[file]) continue;
    for (let symbol = base.firstSymbol(file); symbol < base.firstSymbol(file + 1); symbol++) {
      const now = successors[last.target(base, symbol)];
      if (now >= 0) moves.push(symbol, now);
    }
  }
  return Int32Array.from(moves);
}

/** The wiring of each file of the next index that has any: new where it was resolved, and renumbered elsewhere. */
export function wiringsOf(
  last: View | undefined,
  files: readonly Planned[],
  linked: ReadonlyMap<number, Linked>,
  successors: Int32Array,
): Map<number, FileWiring> {
  const kept = last?.join?.wirings();
  const wirings = new Map<number, FileWiring>();
  files.forEach(({ old, relink }, file) => {
    const wiring = relink ? linked.get(file)!.wiring : kept?.get(old);
    if (!wiring) return;
    const symbols = relink ? wiring.symbols : wiring.symbols.map((symbol) => successors[symbol]);
    if (symbols.includes(GONE)) throw new Damaged("a framework's edge outlived its target");
    wirings.set(file, { ...wiring, symbols });
  });
  return wirings;
}
