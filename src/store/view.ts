// The Index that verbs read, over a base and its delta.

import { remember } from "../base/collections.ts";
import { hashText, hex32, mix } from "../base/hash.ts";
import { type CallShape, type Definition, EVIDENCE, KINDS, ROLES } from "../base/model.ts";
import { partitionPoint } from "../base/order.ts";
import { M } from "../facts/mentions.ts";
import { D, type Def, OUTLINE_HEADER, R, RefBit, Unit } from "../facts/unit.ts";
import type { Edge, Index, IndexedFile, SkippedFile, Sym, SymbolColumn, Totals } from "./index.ts";
import { E, EdgeBit, F, type FilePart, KIND_BITS, S, T } from "./layout.ts";
import { GONE, type Overlay } from "./overlay.ts";
import { whole } from "./sections.ts";
import { StoredDefinition } from "./stored_definition.ts";
import { StoredJoin } from "./joined.ts";
import type { PossibleUse, Route } from "./wiring.ts";

/** What the crawl knows and the segments do not. */
export interface Listing {
  paths(): readonly string[];
  skipped(): readonly SkippedFile[];
}

const NO_ROWS: Int32Array = new Int32Array(0);

function edgeAt(rows: Int32Array, at: number, from: number, to: number): Edge {
  const info = rows[at + E.info];
  return {
    from,
    to,
    role: ROLES[info & EdgeBit.role],
    evidence: EVIDENCE[info >> EdgeBit.evidenceShift & EdgeBit.evidence],
    line: rows[at + E.line],
    offset: rows[at + E.offset],
    split: info >> EdgeBit.splitShift,
    exact: (info & EdgeBit.exact) !== 0,
  };
}

export class View implements Index {
  readonly overlay: Overlay;
  readonly fileCount: number;
  readonly symbolCount: number;
  /** Undefined when no framework is active. */
  readonly join: StoredJoin | undefined;
  listing: Listing;
  readonly #files: (IndexedFile | undefined)[] = [];
  readonly #units = new Map<number, Unit>();
  readonly #symbols = new Map<number, Sym>();
  readonly #definitions = new Map<number, Definition>();
  readonly #columns = new Map<string, Int32Array>();
  #allFiles: IndexedFile[] | undefined;
  #names: string[] | undefined;
  #totals: Totals | undefined;
  #stamp: string | undefined;

  constructor(overlay: Overlay, listing: Listing) {
    this.overlay = overlay;
    this.listing = listing;
    this.join = StoredJoin.in((overlay.delta ?? overlay.base).sections);
    this.fileCount = overlay.order.length;
    this.symbolCount = overlay.firstSymbols[this.fileCount];
  }

  get totals(): Totals {
    if (this.#totals) return this.#totals;
    const totals = { edges: this.join?.calls ?? 0, ambiguous: 0, unresolved: 0 };
    for (let file = 0; file < this.fileCount; file++) {
      const row = this.overlay.segmentOf(file).totals(this.overlay.ownFile(file));
      totals.edges += row[T.edges];
      totals.ambiguous += row[T.ambiguous];
      totals.unresolved += row[T.unresolved];
    }
    return this.#totals = totals;
  }

  get stamp(): string {
    if (this.#stamp) return this.#stamp;
    let hash = 0;
    for (let file = 0; file < this.fileCount; file++) {
      const content = this.overlay.fileWord(file, F.hashLow);
      hash = hashText(this.pathOf(file), mix(hash, content));
    }
    return this.#stamp = hex32(hash);
  }

  pathOf(file: number): string {
    return this.overlay.segmentOf(file).paths[this.overlay.ownFile(file)];
  }

  file(number: number): IndexedFile {
    const { overlay } = this;
    return this.#files[number] ??= overlay.segmentOf(number).describe(
      overlay.ownFile(number),
      number,
      overlay.firstSymbols[number],
    );
  }

  files(): readonly IndexedFile[] {
    return this.#allFiles ??= Array.from({ length: this.fileCount }, (_, number) => this.file(number));
  }

  /** The number of the first file whose path does not sort before this one. */
  fileFrom(path: string): number {
    return partitionPoint(this.fileCount, (file) => this.pathOf(file) < path);
  }

  fileAt(path: string): IndexedFile | undefined {
    const number = this.fileFrom(path);
    return number < this.fileCount && this.pathOf(number) === path ? this.file(number) : undefined;
  }

  fileOf(symbol: number): number {
    return this.overlay.fileOf(symbol);
  }

  skipped(): readonly SkippedFile[] {
    return this.listing.skipped();
  }

  paths(): readonly string[] {
    return this.listing.paths();
  }

  part(file: number, name: FilePart): Int32Array {
    return this.overlay.segmentOf(file).part(this.overlay.ownFile(file), name);
  }

  unit(file: number): Unit {
    return remember(this.#units, file, () => new Unit(this.file(file), this.part(file, "outlines")));
  }

  symbol(number: number): Sym {
    let symbol = this.#symbols.get(number);
    if (symbol) return symbol;
    const file = this.file(this.fileOf(number));
    const segment = this.overlay.segmentOf(file.number);
    const row = segment.row(this.overlay.ownSymbol(file.number, number));
    const [name, scope, tag] = segment.label(row);
    const isModule = number === file.firstSymbol;
    symbol = {
      number,
      file,
      name,
      scope,
      id: isModule ? file.path : `${file.path}::${scope && `${scope}::`}${name}${tag && `#${tag}`}`,
      kind: KINDS[row[S.kindAndFlags] & (1 << KIND_BITS) - 1],
      flags: row[S.kindAndFlags] >> KIND_BITS,
      line: row[S.line],
      endLine: row[S.endLine],
      parent: isModule ? -1 : file.firstSymbol + row[S.parent],
    };
    this.#symbols.set(number, symbol);
    return symbol;
  }

  definition(symbol: number): Definition {
    const { overlay } = this;
    const file = overlay.fileOf(symbol);
    if (this.#units.has(file)) return this.def(symbol);
    return remember(this.#definitions, symbol, () => {
      const index = symbol - overlay.firstSymbols[file];
      const at = overlay.fileWord(file, F.outlines) + OUTLINE_HEADER + index * D.width;
      const row = overlay.segmentOf(file).section("outlines").slice(at, at + D.width);
      return new StoredDefinition(index, row, () => this.symbol(symbol), () => this.def(symbol));
    });
  }

  /** A definition within its whole outline, as the resolver needs it. */
  def(symbol: number): Def {
    const unit = this.unit(this.fileOf(symbol));
    return unit.def(symbol - unit.file.firstSymbol);
  }

  symbolsIn(file: number): Sym[] {
    const { firstSymbol, symbolCount } = this.file(file);
    return Array.from({ length: symbolCount }, (_, i) => this.symbol(firstSymbol + i));
  }

  #rows(name: "names" | "keys" | "postings" | "openFiles", key: number, width: number): Int32Array {
    const { base, delta } = this.overlay;
    return delta ? this.overlay.merge(base.rows(name, key), delta.rows(name, key), width) : base.rows(name, key);
  }

  /** The symbols filed under a key of `layout.ts`, and any whose key collides with it. */
  keyed(key: number): Int32Array {
    return this.#rows("names", key, 1);
  }

  /** The files that have a key among their `Unit.keys`, in order. */
  filesWithKey(key: number): number[] {
    return Array.from(this.#rows("keys", key, 1), (module) => this.fileOf(module));
  }

  mentions(key: number): { file: IndexedFile; row: Int32Array }[] {
    const found = [];
    for (const module of this.#rows("openFiles", key, 1)) {
      const file = this.file(this.fileOf(module));
      const rows = this.overlay.segmentOf(file.number).linkedPart(this.overlay.ownFile(file.number), "open");
      for (let at = rows.indexOf(key); at >= 0; at = rows.indexOf(key, at + 1)) {
        if (at % M.width === M.key) found.push({ file, row: rows.subarray(at - M.key, at - M.key + M.width) });
      }
    }
    return found;
  }

  routes(): readonly Route[] {
    return this.join?.routes ?? [];
  }

  possibleUses(symbol: number): readonly PossibleUse[] {
    return this.join?.possibleUses(symbol) ?? [];
  }

  isWired(symbol: number): boolean {
    return this.join?.isEntry(symbol) ?? false;
  }

  named(name: string): Sym[] {
    return Array.from(this.keyed(hashText(name)), (number) => this.symbol(number)).filter((sym) => sym.name === name);
  }

  names(): readonly string[] {
    if (this.#names) return this.#names;
    const { overlay } = this;
    const names = new Map([overlay.base, overlay.delta].map((segment) => [segment, segment?.names() ?? []]));
    return this.#names = this.files().flatMap(({ number, firstSymbol, symbolCount }) => {
      const first = overlay.ownSymbol(number, firstSymbol);
      return names.get(overlay.segmentOf(number))!.slice(first, first + symbolCount);
    });
  }

  postings(term: number): Int32Array {
    return this.#rows("postings", term, 2);
  }

  column(name: SymbolColumn): Int32Array {
    const { overlay } = this;
    if (!overlay.delta) return whole(overlay.base.section(name));
    return remember(this.#columns, name, () => {
      const column = new Int32Array(this.symbolCount);
      // Neighbours in the base are copied as one run.
      for (let file = 0, end = 1; file < this.fileCount; file = end++) {
        while (overlay.order[file] >= 0 && overlay.order[end] === overlay.order[end - 1] + 1) end++;
        const segment = overlay.segmentOf(file);
        const from = segment.firstSymbol(overlay.ownFile(file));
        const count = overlay.firstSymbols[end] - overlay.firstSymbols[file];
        column.set(whole(segment.section(name)).subarray(from, from + count), overlay.firstSymbols[file]);
      }
      return column;
    });
  }

  edgesFrom(symbol: number): Edge[] {
    const { overlay } = this;
    const file = overlay.fileOf(symbol);
    const segment = overlay.segmentOf(file);
    const rows = segment.edgesFrom(overlay.ownSymbol(file, symbol));
    const edges: Edge[] = [];
    for (let at = 0; at < rows.length; at += E.width) {
      edges.push(edgeAt(rows, at, symbol, overlay.target(segment, rows[at])));
    }
    const wired = this.join?.edges("from", symbol) ?? NO_ROWS;
    for (let at = 0; at < wired.length; at += E.width) edges.push(edgeAt(wired, at, symbol, wired[at]));
    return edges.sort((a, b) => a.offset - b.offset || a.to - b.to);
  }

  edgesInto(symbol: number): Edge[] {
    const { overlay } = this;
    const { base, delta } = overlay;
    const old = delta ? overlay.inBase(symbol) : symbol;
    let rows = old === GONE ? NO_ROWS : base.rows("into", old);
    if (delta) rows = overlay.merge(rows, delta.rows("into", symbol), E.width);
    const edges: Edge[] = [];
    for (let at = 0; at < rows.length; at += E.width) edges.push(edgeAt(rows, at, rows[at], symbol));
    const wired = this.join?.edges("to", symbol) ?? NO_ROWS;
    for (let at = 0; at < wired.length; at += E.width) edges.push(edgeAt(wired, at, wired[at], symbol));
    return wired.length > 0 ? edges.sort((a, b) => a.from - b.from || a.offset - b.offset) : edges;
  }

  eachEdge(visit: (from: number, to: number, role: number, evidence: number, split: number) => void): void {
    const { overlay } = this;
    const report = (from: number, to: number, info: number) =>
      visit(
        from,
        to,
        info & EdgeBit.role,
        info >> EdgeBit.evidenceShift & EdgeBit.evidence,
        info >> EdgeBit.splitShift,
      );
    const wired = this.join?.allEdges();
    let next = 0;
    for (let file = 0; file < this.fileCount; file++) {
      const segment = overlay.segmentOf(file);
      const starts = whole(segment.section("out.starts"));
      const rows = whole(segment.section("out"));
      let own = segment.firstSymbol(overlay.ownFile(file));
      for (let from = overlay.firstSymbols[file]; from < overlay.firstSymbols[file + 1]; from++, own++) {
        for (let at = starts[own]; at < starts[own + 1]; at += E.width) {
          report(from, overlay.target(segment, rows[at]), rows[at + E.info]);
        }
        if (wired?.sources[next] !== from) continue;
        for (let at = wired.starts[next++]; at < wired.starts[next]; at += E.width) {
          report(from, wired.rows[at], wired.rows[at + E.info]);
        }
      }
    }
  }

  callShape(edge: Edge): CallShape | undefined {
    const file = this.fileOf(edge.from);
    const rows = this.part(file, "references");
    let at = partitionPoint(rows.length / R.width, (i) => rows[i * R.width + R.offset] < edge.offset) * R.width;
    for (; rows[at + R.offset] === edge.offset; at += R.width) {
      const info = rows[at + R.info];
      if (!(info & RefBit.shaped)) continue;
      const keywords = info >>> RefBit.keywordShift;
      return {
        positional: info >> RefBit.positionalShift & RefBit.positional,
        keywords: keywords ? this.unit(file).text(keywords).split(" ") : [],
        spread: (info & RefBit.spread) !== 0,
      };
    }
    return undefined;
  }
}
