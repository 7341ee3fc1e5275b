// Turns the log into the columns that `History` reads.

import { IntList, remember } from "../base/collections.ts";
import { compareText } from "../base/order.ts";
import { type CommitTable, NOT_MOVED } from "./commit_table.ts";
import { keepParts, packTexts } from "./kept.ts";
import { openLog, type Span } from "./log.ts";
import type { Repository } from "./repository.ts";

/** Lists of numbers, end to end, and where each starts. */
interface Lists {
  readonly items: Uint32Array;
  readonly starts: Uint32Array;
}

/** For each commit, newest first, the files that it changed, each by the number of its last path in the table. */
function touchedFiles(table: CommitTable, commits: readonly number[]): Lists {
  const latest = Int32Array.from(table.paths.keys());
  const touchedBy = new Int32Array(latest.length).fill(-1);
  const files = new IntList();
  const starts = new Uint32Array(commits.length + 1);
  commits.forEach((commit, place) => {
    const changes = table.changes(commit);
    const renames: [from: number, file: number][] = [];
    for (let at = 0; at < changes.length; at += 2) {
      const file = latest[changes[at]];
      if (touchedBy[file] !== place) files.push(file);
      touchedBy[file] = place;
      if (changes[at + 1] !== NOT_MOVED) renames.push([changes[at + 1], file]);
    }
    // Going back in time, a rename makes the old path stand for the file at the new one.
    for (const [from, file] of renames) latest[from] = file;
    starts[place + 1] = files.length;
  });
  return { items: new Uint32Array(files.toArray().buffer), starts };
}

/** Inverts lists: for each of `count` items, the lists that hold it, in order. */
function transpose({ items, starts }: Lists, count: number): Lists {
  const turned = { items: new Uint32Array(items.length), starts: new Uint32Array(count + 1) };
  for (let at = 0; at < items.length; at++) turned.starts[items[at] + 1]++;
  for (let item = 0; item < count; item++) turned.starts[item + 1] += turned.starts[item];
  const next = turned.starts.slice();
  for (let list = 0; list < starts.length - 1; list++) {
    for (let at = starts[list]; at < starts[list + 1]; at++) turned.items[next[items[at]]++] = list;
  }
  return turned;
}

/** Reads the log up to `tip`, and keeps both the columns and the messages under `key`, with `prefix` before their names. */
export async function buildColumns(
  repository: Repository,
  tip: string,
  key: string,
  { prefix, span }: { prefix: string; span?: Span },
): Promise<{ columns: Uint8Array[]; messages: Uint8Array[] }> {
  const { table, order, cut } = await openLog(repository, tip, span);
  const commits = order.filter((commit) => table.changes(commit).length > 0);
  const touched = touchedFiles(table, commits);
  const files = [...new Set(touched.items)].sort((a, b) => compareText(table.paths[a], table.paths[b]));
  const places = new Uint32Array(table.paths.length);
  files.forEach((file, place) => places[file] = place);
  const byFile = transpose({ ...touched, items: touched.items.map((file) => places[file]) }, files.length);
  // Inverting the lists again sorts each commit's files.
  const byCommit = transpose(byFile, commits.length);

  const authors = new Map<string, number>();
  const authorOf = commits.map((commit) => remember(authors, table.author(commit), () => authors.size));
  const { derived } = repository.workspace;
  return {
    columns: keepParts(derived, repository.keptName(`${prefix}history`), key, [
      Uint8Array.of(cut ? 1 : 0),
      new Uint32Array(commits.map((commit) => table.time(commit))),
      new Uint8Array(commits.map((commit) => Math.min(table.sizeOf(commit), 255))),
      new Uint32Array(authorOf),
      byCommit.starts,
      byCommit.items,
      byFile.starts,
      byFile.items,
      ...packTexts(files.map((file) => table.paths[file])),
      ...packTexts([...authors.keys()]),
    ]),
    messages: keepParts(derived, repository.keptName(`${prefix}messages`), key, [
      ...packTexts(commits.map((commit) => table.sha(commit))),
      ...packTexts(commits.map((commit) => table.subject(commit))),
    ]),
  };
}
