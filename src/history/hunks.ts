// Line diffs of texts that are already in hand, so that git is never asked to run a repository's diff drivers.

import { structuredPatch } from "diff";
import { linesOf } from "./lines.ts";

/** Beyond this many changed lines, the whole text counts as replaced. */
const MOST_EDITS = 2000;

export interface Hunk {
  /** The first line of the old text that it covers, from 1, and how many. */
  readonly start: number;
  readonly count: number;
  /** Each begins with a space, `-` or `+`. */
  readonly lines: readonly string[];
}

/** The hunks of a line diff. Line endings make no difference. */
export function hunksOf(before: string, after: string, context: number): Hunk[] {
  const [was, now] = [linesOf(before), linesOf(after)];
  const [a, b] = [was, now].map((lines) => lines.map((line) => `${line}\n`).join(""));
  const patch = structuredPatch("", "", a, b, "", "", { context, maxEditLength: MOST_EDITS });
  return patch?.hunks.map(({ oldStart, oldLines, lines }) => ({ start: oldStart, count: oldLines, lines })) ??
    [{ start: 1, count: was.length, lines: [...was.map((line) => `-${line}`), ...now.map((line) => `+${line}`)] }];
}
