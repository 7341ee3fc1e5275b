// What verbs read. Files are numbered in path order and symbols in (path, offset) order, the same whether the index was
// built cold or updated, so comparing two numbers breaks a tie by path and offset.

import type { CallShape, Definition, Evidence, Kind, Role } from "../base/model.ts";
import type { SkipReason } from "../ingest/outcome.ts";
import type { PossibleUse, Route } from "./wiring.ts";

export { FileFlag } from "../base/model.ts";

export interface IndexedFile {
  readonly number: number;
  /** Relative to the root; with several roots, behind the root's label. */
  readonly path: string;
  /** An id of the language manifest. */
  readonly language: string;
  readonly flags: number;
  readonly bytes: number;
  readonly lines: number;
  /** The `hashContent` of its bytes. */
  readonly hash: number;
  /** Syntax errors; the rest of the file is indexed. */
  readonly errors: number;
  /** Its offsets are those of its bytes too. */
  readonly ascii: boolean;
  /** Its symbols are `firstSymbol .. firstSymbol + symbolCount - 1`. The first stands for the file's top level. */
  readonly firstSymbol: number;
  readonly symbolCount: number;
}

export type { PossibleUse, Route, SkipReason };

/** A file in a known language that was left out. */
export interface SkippedFile {
  readonly path: string;
  readonly why: SkipReason;
  readonly bytes: number;
}

/** The part of a symbol that is cheap to read. `Index.definition` has the rest. */
export interface Sym {
  readonly number: number;
  readonly file: IndexedFile;
  /** For a module, the file's name. */
  readonly name: string;
  readonly scope: string;
  /** `path::scope::name`, plus `#tag` where a file holds several. A module's id is its path. */
  readonly id: string;
  readonly kind: Kind;
  readonly flags: number;
  readonly line: number;
  readonly endLine: number;
  /** The number of the symbol around it; -1 for a module. */
  readonly parent: number;
}

/** One reference, resolved to one target. */
export interface Edge {
  /** The innermost symbol around the reference. */
  readonly from: number;
  readonly to: number;
  readonly role: Role;
  readonly evidence: Evidence;
  /** The line of the reference, in the file of `from`. */
  readonly line: number;
  /** The offset there of the name that refers. */
  readonly offset: number;
  /** How many candidates share the reference; above 1 it is ambiguous. */
  readonly split: number;
  /** The call cannot dispatch to an override, as with `super.run()`. */
  readonly exact: boolean;
}

/** Totals over the whole index. */
export interface Totals {
  /** Call edges. */
  readonly edges: number;
  /** Calls that were split among candidates. */
  readonly ambiguous: number;
  /** Calls that are not known to leave the repository and found no target. */
  readonly unresolved: number;
  /** Call edges that a SCIP index gave, when one is used. */
  readonly precise?: number;
}

/** A column for every symbol, for verbs that rank the whole repository. */
export type SymbolColumn = "kind" | "flags" | "terms" | "cx" | "ccx";

export interface Index {
  readonly fileCount: number;
  readonly symbolCount: number;
  readonly totals: Totals;
  /** Eight hex digits that change whenever an indexed file does. */
  readonly stamp: string;
  file(number: number): IndexedFile;
  files(): readonly IndexedFile[];
  fileAt(path: string): IndexedFile | undefined;
  /** The number of the file that holds a symbol. */
  fileOf(symbol: number): number;
  skipped(): readonly SkippedFile[];
  /** Every file that is not ignored, indexed or not, in path order. */
  paths(): readonly string[];

  symbol(number: number): Sym;
  definition(symbol: number): Definition;
  symbolsIn(file: number): Sym[];
  /** The symbols with exactly this name, in order. */
  named(name: string): Sym[];
  /** The name of each symbol, by number. It reads them all. */
  names(): readonly string[];
  /** `kind` holds positions in KINDS, and `terms` the number of search terms in the symbol's own text. */
  column(name: SymbolColumn): Int32Array;

  /** In order of offset, then target. */
  edgesFrom(symbol: number): Edge[];
  /** In order of source, then offset. */
  edgesInto(symbol: number): Edge[];
  /** Visits every edge in order of source, without making objects. `role` and `evidence` are positions in their lists. */
  eachEdge(visit: (from: number, to: number, role: number, evidence: number, split: number) => void): void;
  /** The arguments of a call edge, where the call site shows them. */
  callShape(edge: Edge): CallShape | undefined;
  /** The mentions under a key that the linker left open, in order of file and offset. `M` describes a row. */
  mentions(key: number): { file: IndexedFile; row: Int32Array }[];

  /** The routes that frameworks serve, in order of path and method. */
  routes(): readonly Route[];
  /** Where a framework may use a symbol, by a key that the join could not match with certainty. */
  possibleUses(symbol: number): readonly PossibleUse[];
  /** Whether a framework calls it, as it does a route's handler, whether or not any edge leads to it. */
  isWired(symbol: number): boolean;

  /** Pairs of (symbol, packed counts) for a search term's hash, in order of symbol. */
  postings(term: number): Int32Array;
}
