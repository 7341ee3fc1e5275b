// Reads a file back out of an index, so that the next one can keep it without parsing or resolving it.

import { E, F, type FileRecord, L, type Linked, T } from "./layout.ts";
import { Damaged } from "./sections.ts";
import type { View } from "./view.ts";

export function recordOf(view: View, file: number): FileRecord {
  return {
    ...view.file(file),
    manifestHash: view.overlay.fileWord(file, F.manifestHash),
    outline: view.part(file, "outlines"),
    references: view.part(file, "references"),
    mentions: view.part(file, "mentions"),
    terms: view.part(file, "fileTerms"),
  };
}

export function lookupsOf({ overlay }: View, file: number): Int32Array {
  return overlay.segmentOf(file).linkedPart(overlay.ownFile(file), "lookups");
}

/** A file's links, with their targets renumbered by `successors`. */
export function linkedOf(view: View, file: number, successors: Int32Array): Linked {
  const { overlay } = view;
  const segment = overlay.segmentOf(file);
  const own = overlay.ownFile(file);
  const starts = segment.section("out.starts").slice(segment.firstSymbol(own), segment.firstSymbol(own + 1) + 1);
  const rows = segment.section("out").slice(starts[0], starts[starts.length - 1]);
  const links = new Int32Array(rows.length / E.width * L.width);
  for (let from = 0, row = 0, at = 0; at < links.length; row += E.width, at += L.width) {
    while (starts[from + 1] - starts[0] <= row) from++;
    links[at + L.from] = from;
    for (let word = 1; word < E.width; word++) links[at + L.to + word] = rows[row + word];
    const target = successors[overlay.target(segment, rows[row])];
    if (!(target >= 0)) throw new Damaged("an edge outlived its target");
    links[at + L.to] = target;
  }
  const totals = segment.totals(own);
  return {
    links,
    lookups: lookupsOf(view, file),
    open: segment.linkedPart(own, "open"),
    ambiguous: totals[T.ambiguous],
    unresolved: totals[T.unresolved],
  };
}
