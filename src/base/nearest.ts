// Near matches, for a refusal to suggest.

import { compareText } from "./order.ts";

/** The edit distance between two texts, counting transpositions; `limit + 1` when there are more. */
function distance(a: string, b: string, limit: number): number {
  if (Math.abs(a.length - b.length) > limit) return limit + 1;
  let older: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    let least = i;
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) row[j] = Math.min(row[j], older[j - 2] + 1);
      least = Math.min(least, row[j]);
    }
    if (least > limit) return limit + 1;
    [older, last] = [last, row];
  }
  return last[b.length];
}

/** The candidates that a mistyped word most likely meant, best first. */
export function nearest(word: string, candidates: Iterable<string>, most = 5): string[] {
  const wanted = word.toLowerCase();
  const limit = Math.min(3, Math.ceil(wanted.length / 4));
  const scored = new Map<string, number>();
  for (const candidate of candidates) {
    const lower = candidate.toLowerCase();
    const edits = distance(wanted, lower, limit);
    if (edits <= limit) scored.set(candidate, edits);
    else if (wanted.length > 2 && lower.includes(wanted)) scored.set(candidate, limit + lower.length - wanted.length);
  }
  return [...scored].sort((a, b) => a[1] - b[1] || compareText(a[0], b[0])).slice(0, most).map(([name]) => name);
}
