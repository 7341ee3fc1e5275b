// A rename must change no meaning. The new text is resolved in memory, and its edges are compared with the old ones.
// That finds a capture in any language, and a name that a framework derives, without a rule for either.

import type { Splice } from "../../base/encode.ts";
import { Refusal } from "../../base/refusal.ts";
import { partsOf } from "../../graph/walk.ts";
import type { Edge, Index, Sym } from "../../store/index.ts";
import type { ChangeSet } from "../change_set.ts";

/** An edge of either index, with its place in the old text. */
export interface Moved extends Edge {
  /** Whether that place is rewritten. */
  readonly spliced: boolean;
}

/** The edges that a rename would take away and add. */
export interface Difference {
  readonly lost: Moved[];
  readonly gained: Moved[];
}

/** Where an offset of either text lies in the old one. All of a splice counts as its start. */
function oldPlace(splices: readonly Splice[], offset: number, isNew: boolean): { offset: number; spliced: boolean } {
  for (const { start, end, text } of splices) {
    if (offset < start) break;
    if (offset < (isNew ? start + text.length : end)) return { offset: start, spliced: true };
    if (isNew) offset -= text.length - (end - start);
  }
  return { offset, spliced: false };
}

/** Compares the edges into the renamed definitions and their namesakes, and frameworks' edges around their parts. */
export function compareEdges(
  before: Index,
  after: Index,
  changes: ChangeSet,
  family: readonly Sym[],
  namesakes: readonly Sym[],
): Difference {
  // With as many definitions in each file, a symbol has one number in both.
  const uneven = changes.find(({ path }) => before.fileAt(path)!.symbolCount !== after.fileAt(path)!.symbolCount);
  if (uneven) throw new Refusal("argument", `the new name would add or remove a definition in ${uneven.path}`);
  const splices = new Map(changes.map(({ path, splices }) => [before.fileAt(path)!.number, splices]));
  const parts = family.flatMap(({ number }) => partsOf(before, number));
  const [old, next] = [before, after].map((index) => {
    const edges = [
      ...[...family, ...namesakes].flatMap(({ number }) => index.edgesInto(number)),
      ...parts.flatMap((part) => [...index.edgesInto(part), ...index.edgesFrom(part)])
        .filter(({ evidence }) => evidence === "framework"),
    ];
    return new Map(
      edges.filter(({ evidence }) => evidence !== "name").map((edge): [string, Moved] => {
        const file = index.fileOf(edge.from);
        const place = oldPlace(splices.get(file) ?? [], edge.offset, index === after);
        const joins = edge.role === "overrides" || edge.role === "declares";
        return [joins ? `${edge.from}>${edge.to}` : `${file} ${place.offset} ${edge.to}`, { ...edge, ...place }];
      }),
    );
  });
  const missing = (from: typeof old, other: typeof old) =>
    [...from].flatMap(([key, edge]) => other.has(key) ? [] : edge);
  return { lost: missing(old, next), gained: missing(next, old) };
}
