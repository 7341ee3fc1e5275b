// What frameworks' rules say about each file, and what the join makes of all of it. Both are stored as JSON, since
// they are small beside the edges and few verbs read them.

import type { Role } from "../base/model.ts";
import { inMemory, packBytes, unpackBytes } from "./sections.ts";

/** A place in the file that has the row. `from` counts within the file. */
export interface StoredSite {
  readonly from: number;
  readonly line: number;
  readonly offset: number;
}

/** Every number outside `at` is a position in the file's `symbols`. */
export type WiringRow =
  | { is: "use"; at: StoredSite; targets: number[]; role: Role }
  | { is: "entry"; targets: number[] }
  | { is: "provides"; kind: string; key: string; targets: number[] }
  | { is: "exports"; key: string; targets: number[] }
  | { is: "imports"; key: string; at: StoredSite; role: Role; possible?: boolean }
  | { is: "consumes"; kind: string; key: string; at: StoredSite; role: Role }
  | RouteRow
  | { is: "router"; router: string; path: string; name: string }
  | { is: "mount"; router: string; on?: string; path: string; name: string; replaces?: boolean; offset?: number }
  | { is: "middleware"; router?: string; targets: number[]; below?: string; after?: number }
  | RequestRow;

export interface RouteRow {
  is: "route";
  at: StoredSite;
  router?: string;
  methods: string[];
  path: string;
  name?: string;
  page?: boolean;
  targets: number[];
  middleware: number[];
}

export interface RequestRow {
  is: "request";
  at: StoredSite;
  method?: string;
  url: string;
  role: Role;
}

/** One file's wiring. Symbols are kept apart from the rows, so that they can be renumbered without parsing those. */
export interface FileWiring {
  readonly symbols: Int32Array;
  readonly rows: Int32Array;
}

export function packJson(value: unknown): Int32Array {
  return packBytes(new TextEncoder().encode(JSON.stringify(value)));
}

export function unpackJson<T>(words: Int32Array): T[] {
  return words.length === 0 ? [] : JSON.parse(new TextDecoder().decode(unpackBytes(inMemory(words))));
}

/** A route, with every prefix applied. */
export interface Route {
  /** Upper case, or `*` for any. */
  readonly method: string;
  /** Parameters are `{name}`, `{name:int}`, `{name?}` when optional, and `{*name}` for any number of segments. */
  readonly path: string;
  readonly name?: string;
  /** It renders a page. */
  readonly page?: boolean;
  /** None when it is outside the repository or was not found. */
  readonly handlers: readonly number[];
  /** The file and line that declare it. */
  readonly file: number;
  readonly line: number;
  /** The symbols that request it. */
  readonly clients: number[];
}

/** A use that a framework may make of a symbol, by a key that is not fully known or that several could answer. */
export interface PossibleUse {
  readonly from: number;
  readonly to: number;
  readonly line: number;
  readonly offset: number;
  /** The kind of key, such as `route` or `event`. */
  readonly kind: string;
}
