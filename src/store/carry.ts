// Reads a file back out of an index, so that the next one can keep it without parsing or resolving it.

import { IntList } from "../base/collections.ts";
import { E, F, type FileRecord, L, type Linked, T } from "./layout.ts";
import { LATER_LOOKUPS, type Overlay } from "./overlay.ts";
import { Damaged, inMemory, type Section } from "./sections.ts";
import type { View } from "./view.ts";

export function recordOf(view: View, file: number): FileRecord {
  return {
    ...view.file(file),
    generated: view.overlay.fileWord(file, F.generated) === 1,
    outline: view.part(file, "outlines"),
    references: view.part(file, "references"),
    mentions: view.part(file, "mentions"),
    terms: view.part(file, "fileTerms"),
    settings: view.part(file, "settings"),
  };
}

export function lookupsOf({ overlay }: View, file: number): Int32Array {
  const own = overlay.segmentOf(file).linkedPart(overlay.ownFile(file), "lookups");
  const later = overlay.laterLookups.get(overlay.order[file]);
  if (!later) return own;
  const all = new Int32Array(own.length + later.length);
  all.set(own);
  all.set(later, own.length);
  return all;
}

/** Adds to a delta the keys that files of the base have looked up since the base was written. */
export function addLaterLookups(
  sections: Map<string, Section>,
  last: Overlay,
  order: Int32Array,
  linked: ReadonlyMap<number, Linked>,
): void {
  const words = new IntList();
  order.forEach((own, file) => {
    if (own < 0) return;
    const known = linked.has(file) && new Set(last.base.linkedPart(own, "lookups"));
    const later = known ? linked.get(file)!.lookups.filter((key) => !known.has(key)) : last.laterLookups.get(own);
    if (later?.length) { for (const word of [own, later.length, ...later]) words.push(word); }
  });
  sections.set(LATER_LOOKUPS, inMemory(words.toArray()));
}

/** A file's links, with their targets renumbered by `successors`. Undefined when one of those is gone. */
function renumbered(view: View, file: number, successors: Int32Array): Linked | undefined {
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
    if (!(target >= 0)) return undefined;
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

/** The links of a file that is not resolved again, in the numbers of the next index. */
export function linkedOf(view: View, file: number, successors: Int32Array): Linked {
  const linked = renumbered(view, file, successors);
  if (!linked) throw new Damaged("an edge outlived its target");
  return linked;
}

function sameWords(a: Int32Array, b: Int32Array): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at === a.length && at === b.length;
}

/** Whether resolving a file again gave what the index holds. */
export function isLinkedAs(view: View, file: number, successors: Int32Array, now: Linked): boolean {
  const old = renumbered(view, file, successors);
  return old !== undefined && old.ambiguous === now.ambiguous && old.unresolved === now.unresolved &&
    sameWords(old.links, now.links) && sameWords(old.open, now.open);
}
