// The merge conflicts in a text, and the text as each side of the merge would have it.

import type { Span } from "../base/model.ts";

/** One conflict, from its first marker to the end of its last. */
export interface Conflict extends Span {
  ours: Span;
  theirs: Span;
}

/** The conflicts in a text with LF or CRLF. A marker that completes none is left to be a syntax error. */
export function conflictsIn(text: string): Conflict[] {
  if (!text.includes("<<<<<<<")) return [];
  const conflicts: Conflict[] = [];
  let markers: (Span & { sign: string })[] = [];
  for (const { 0: line, 1: sign, index } of text.matchAll(/^([<|=>])\1{6,}(?: .*)?$/gm)) {
    if (sign === "<") markers = [];
    markers.push({ sign, start: index, end: index + line.length });
    const middle = markers.find((marker) => marker.sign === "=");
    if (sign !== ">" || markers[0].sign !== "<" || !middle) continue;
    const ours = { start: markers[0].end, end: markers[1].start };
    conflicts.push({
      start: markers[0].start,
      end: index + line.length,
      ours,
      theirs: { start: middle.end, end: index },
    });
    markers = [];
  }
  return conflicts;
}

/** The text with all of each conflict but one side made blank, so that offsets stay. */
export function sideOf(text: string, conflicts: readonly Conflict[], side: "ours" | "theirs"): string {
  const blank = (start: number, end: number) => text.slice(start, end).replace(/[^\r\n]/g, " ");
  return conflicts.map(({ start, end, [side]: kept }, i) =>
    text.slice(conflicts[i - 1]?.end ?? 0, start) + blank(start, kept.start) + text.slice(kept.start, kept.end) +
    blank(kept.end, end)
  ).join("") + text.slice(conflicts.at(-1)?.end ?? 0);
}
