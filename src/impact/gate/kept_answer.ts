// Following a change through a large repository takes seconds, and hooks ask about the same one again and again.

import { hashText } from "../../base/hash.ts";
import { VERSION } from "../../base/version.ts";
import type { History } from "../../history/history.ts";
import { keep, kept } from "../../history/kept.ts";
import type { Corpus } from "../corpus.ts";
import type { FileDiff } from "../symbol_changes.ts";

const NAME = "test-gate";

/**
 * What `answer` gave the last time, if the index, the change, the history, the arguments and every other text that it
 * read through the corpus are the same. The result must be plain data.
 */
export function keptAnswer<T>(
  corpus: Corpus,
  diffs: readonly FileDiff[],
  histories: readonly History[],
  args: object,
  answer: () => T,
): T {
  const { workspace: { derived, undecodable, options }, index } = corpus;
  // Edges from a SCIP file can change while the stamp stays.
  if (options.scip !== undefined) return answer();
  const key = JSON.stringify([
    [VERSION, index.stamp, index.symbolCount, index.totals, hashText(index.paths().join("\0")), args],
    histories.map(({ key }) => key),
    diffs.map(({ path, from, status, before, after, symbols }) => [
      [path, from, status, symbols.length],
      [before, after].map((version) => version && hashText(version.text)),
    ]),
  ]);
  const last = kept<{ value: T; read: [path: string, hash: number][] }>(derived, NAME, key);
  if (last?.read.every(([path, hash]) => hashText(corpus.text(path)) === hash)) return last.value;
  const value = answer();
  const read = corpus.pathsRead().filter((path) => !index.fileAt(path) || undecodable.has(path));
  return keep(derived, NAME, key, { value, read: read.map((path) => [path, hashText(corpus.text(path))]) }).value;
}
