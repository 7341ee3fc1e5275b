// Where a row of a result is in the source.

import type { Sym } from "../store/index.ts";

/** A file, and a line in it that counts from 1. */
export interface Place {
  path: string;
  /** Absent when the row stands for the whole file. */
  line?: number;
}

/** The first line of a definition. */
export function positionOf({ file, line }: Sym): Required<Place> {
  return { path: file.path, line };
}

/** Where a definition is. A file's top level has no line. */
export function placeOf(symbol: Sym): Place {
  return symbol.kind === "module" ? { path: symbol.file.path } : positionOf(symbol);
}

/** `path:line`, for use in a sentence or a label. */
export function formatPlace({ path, line }: Place): string {
  return line === undefined ? path : `${path}:${line}`;
}
