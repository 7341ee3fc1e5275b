// The result of the framework join, and the rows that it was made from. Every update makes it anew, so it lies whole
// in the newest segment, in the index's own numbers. An index with no framework has none of these sections.

import { EVIDENCE, ROLES } from "../base/model.ts";
import type { Edge } from "./index.ts";
import { invert, InvertedIndex } from "./inverted.ts";
import { E, EdgeBit } from "./layout.ts";
import { inMemory, joined, required, type Section, type Sections, whole } from "./sections.ts";
import { type FileWiring, packJson, type PossibleUse, type Route, unpackJson } from "./wiring.ts";

export interface Joined {
  /** In order of source, offset and target. */
  readonly edges: readonly Edge[];
  readonly possible: readonly PossibleUse[];
  /** The symbols that a framework calls. */
  readonly entries: readonly number[];
  readonly routes: readonly Route[];
}

const FRAMEWORK = EVIDENCE.indexOf("framework") << EdgeBit.evidenceShift;

function addEdgeRows(sections: Map<string, Section>, edges: readonly Edge[], end: "from" | "to"): void {
  const places = Int32Array.from(edges, (edge) => edge[end]);
  const rows = invert(sections, `framework.${end}`, places, E.width);
  edges.forEach(({ from, to, role, line, offset, split }, i) => {
    const info = ROLES.indexOf(role) | FRAMEWORK | split << EdgeBit.splitShift;
    rows.set([end === "from" ? to : from, line, offset, info], places[i]);
  });
}

/** Adds the join of `wirings`, which are by file. */
export function addJoined(
  sections: Map<string, Section>,
  wirings: ReadonlyMap<number, FileWiring>,
  { edges, possible, entries, routes }: Joined,
): void {
  const parts = [...wirings].flatMap(([file, { symbols, rows }]) => [
    Int32Array.of(file, symbols.length, rows.length),
    symbols,
    rows,
  ]);
  sections.set("framework.wiring", joined(parts));
  addEdgeRows(sections, edges, "from");
  addEdgeRows(sections, edges, "to");
  sections.set("framework.calls", inMemory(Int32Array.of(edges.filter(({ role }) => role === "call").length)));
  sections.set("framework.entries", inMemory(Int32Array.from(entries)));
  sections.set("framework.possible", inMemory(packJson(possible))).set("framework.routes", inMemory(packJson(routes)));
}

/** Reads what `addJoined` wrote. */
export class StoredJoin {
  readonly #sections: Sections;
  readonly #edges: Partial<Record<string, InvertedIndex>> = {};
  #routes: Route[] | undefined;
  #possible: Map<number, PossibleUse[]> | undefined;
  #entries: Set<number> | undefined;

  /** Undefined when the sections hold no join. */
  static in(sections: Sections): StoredJoin | undefined {
    return sections.has("framework.wiring") ? new StoredJoin(sections) : undefined;
  }

  private constructor(sections: Sections) {
    this.#sections = sections;
  }

  #whole(name: string): Int32Array {
    return whole(required(this.#sections, `framework.${name}`));
  }

  /** The edge rows under one of their ends. */
  edges(end: "from" | "to", symbol: number): Int32Array {
    return (this.#edges[end] ??= new InvertedIndex(this.#sections, `framework.${end}`)).rowsOf(symbol);
  }

  /** Every edge row in order of source: the sources, where each one's rows start, and the rows. */
  allEdges(): { sources: Int32Array; starts: Int32Array; rows: Int32Array } {
    return { sources: this.#whole("from.keys"), starts: this.#whole("from.starts"), rows: this.#whole("from") };
  }

  get calls(): number {
    return this.#whole("calls")[0];
  }

  get routes(): readonly Route[] {
    return this.#routes ??= unpackJson(this.#whole("routes"));
  }

  possibleUses(symbol: number): readonly PossibleUse[] {
    this.#possible ??= Map.groupBy(unpackJson<PossibleUse>(this.#whole("possible")), ({ to }) => to);
    return this.#possible.get(symbol) ?? [];
  }

  isEntry(symbol: number): boolean {
    return (this.#entries ??= new Set(this.#whole("entries"))).has(symbol);
  }

  wirings(): Map<number, FileWiring> {
    const words = this.#whole("wiring");
    const wirings = new Map<number, FileWiring>();
    for (let at = 0; at < words.length;) {
      const [file, symbols, rows] = words.subarray(at, at += 3);
      wirings.set(file, { symbols: words.subarray(at, at += symbols), rows: words.subarray(at, at += rows) });
    }
    return wirings;
  }
}
