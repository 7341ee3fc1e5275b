// What the tree looked like when it was last indexed. Checking it is one stat for each folder and source file.

import { compareText, partitionPoint } from "../base/order.ts";
import type { Reader } from "../host/host.ts";
import { SKIP_REASONS, type SkipReason } from "../ingest/outcome.ts";
import { quietStat, STAMP_NOTE, STAMP_WIDTH, stampMatches } from "../ingest/stamp.ts";
import type { SkippedFile } from "../store/index.ts";
import { inMemory, packTexts, required, type Section, type Sections, unpackTexts, whole } from "../store/sections.ts";
import type { Listing } from "../store/view.ts";
import { locationOf } from "./roots.ts";
import type { Root } from "./workspace.ts";

/** The states of a source file. Its stamp stores a position in this list. */
export const STATES = ["indexed", "foreign", ...SKIP_REASONS] as const;

/** Names, and a stamp for each. */
export interface Watched {
  readonly names: readonly string[];
  readonly stamps: Float64Array;
}

export class Scan implements Listing {
  /** By absolute location: the folders, ignore files and git indexes that decide which files are listed. */
  readonly controls: Watched;
  /** By workspace path, in order: the files that are or may be in a known language. */
  readonly sources: Watched;
  /** Every path, and every folder that could not be listed, with a final slash. */
  readonly listed: Section;
  #paths: string[] | undefined;

  constructor(controls: Watched, sources: Watched, listed: Section) {
    this.controls = controls;
    this.sources = sources;
    this.listed = listed;
  }

  static from(sections: Sections): Scan {
    const watched = (name: string): Watched => ({
      names: unpackTexts(required(sections, name)),
      stamps: new Float64Array(whole(required(sections, `${name}.stamps`)).slice().buffer),
    });
    return new Scan(watched("scan.controls"), watched("scan.sources"), required(sections, "scan.listed"));
  }

  sections(): [string, Section][] {
    const watched = (name: string, { names, stamps }: Watched): [string, Section][] => [
      [name, packTexts(names)],
      [`${name}.stamps`, inMemory(new Int32Array(stamps.buffer))],
    ];
    return [...watched("scan.controls", this.controls), ...watched("scan.sources", this.sources), [
      "scan.listed",
      this.listed,
    ]];
  }

  paths(): readonly string[] {
    return this.#paths ??= unpackTexts(this.listed).filter((path) => !path.endsWith("/"));
  }

  skipped(): SkippedFile[] {
    const { names, stamps } = this.sources;
    const skipped: SkippedFile[] = unpackTexts(this.listed).filter((path) => path.endsWith("/"))
      .map((path) => ({ path, why: path.includes("\ufffd") ? "bad-name" : "unreadable", bytes: 0 }));
    names.forEach((path, row) => {
      const why = STATES[stamps[row * STAMP_WIDTH + STAMP_NOTE]];
      if (why === "indexed" || why === "foreign") return;
      skipped.push({ path, why: why as SkipReason, bytes: Math.max(0, stamps[row * STAMP_WIDTH]) });
    });
    return skipped.sort((a, b) => compareText(a.path, b.path));
  }

  /** The row of a source, or -1. */
  rowOf(path: string): number {
    const { names } = this.sources;
    const row = partitionPoint(names.length, (i) => names[i] < path);
    return names[row] === path ? row : -1;
  }

  /** The rows whose stamps no longer match. */
  dirtySet(reader: Reader, roots: readonly Root[]): DirtySet {
    const dirty = ({ names, stamps }: Watched, locate: (name: string) => string) => {
      const rows: number[] = [];
      for (let row = 0; row < names.length; row++) {
        if (!stampMatches(stamps, row, quietStat(reader, locate(names[row])))) rows.push(row);
      }
      return rows;
    };
    return {
      controls: dirty(this.controls, (location) => location),
      sources: dirty(this.sources, (path) => locationOf(roots, path)),
    };
  }
}

export interface DirtySet {
  readonly controls: readonly number[];
  readonly sources: readonly number[];
}
