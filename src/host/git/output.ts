// What the git program prints. A long history is tens of megabytes of it, so it is read in place and not split up.

import { type CommitSummary, splitMessage, timeOf } from "./commit.ts";
import type { GitObject, TreeChange } from "./objects.ts";

const utf8 = new TextDecoder();

/** The objects that `cat-file --batch` printed for `count` ids. Those that it did not reach count as absent. */
export function parseBatch(out: Uint8Array, count: number): (GitObject | undefined)[] {
  const objects = new Array<GitObject | undefined>(count).fill(undefined);
  for (let i = 0, at = 0; i < count; i++) {
    const end = out.indexOf(10, at);
    if (end < 0) break;
    const [, type, size] = utf8.decode(out.subarray(at, end)).split(" ");
    at = end + 1;
    if (size === undefined) continue;
    if (at + Number(size) > out.length) break;
    objects[i] = { type, bytes: out.subarray(at, at + Number(size)) };
    at += Number(size) + 1;
  }
  return objects;
}

/** A line for each field, after the `commit` line that `rev-list` adds. Git ends a message at its first NUL. */
export const LOG_FORMAT = "%T%n%P%n%an%n%ae%n%ct%n%B%x00";

/** Adds the whole commits in a part of what `rev-list` printed in LOG_FORMAT, and returns the text after them. */
export function parseLog(out: string, commits: (CommitSummary & { tree: string })[]): string {
  let at = 0;
  const upTo = (mark: string) => out.slice(at, (at = out.indexOf(mark, at) + 1 || out.length) - 1);
  for (const end = out.lastIndexOf("\0\n"); at < end;) {
    const sha = upTo("\n").slice("commit ".length);
    const tree = upTo("\n");
    const parents = upTo("\n");
    const name = upTo("\n").trim();
    const email = upTo("\n");
    const time = timeOf(upTo("\n"));
    const { subject } = splitMessage(upTo("\0"));
    commits.push({ sha, tree, parents: parents ? parents.split(" ") : [], name, email, time, subject });
    at++;
  }
  return out.slice(at);
}

/** A pair's heading, or a change: the modes and ids of its sides, and its path. The mode of a file starts with 100. */
const RAW_RECORD = /[^:\0\n]+[\0\n]|:(?:(100)|\d{3})\d{3} (?:(100)|\d{3})\d{3} (\w+) (\w+) \w+\0([^\0]*)\0/y;

/** The changes that `diff-tree --stdin --raw -z` printed, as one list a pair. */
export function parseChanges(out: string): TreeChange[][] {
  const lists: TreeChange[][] = [];
  RAW_RECORD.lastIndex = 0;
  for (let record = RAW_RECORD.exec(out); record; record = RAW_RECORD.exec(out)) {
    const path = record[5];
    const before = record[1] && record[3];
    const after = record[2] && record[4];
    if (path === undefined) lists.push([]);
    else if (before !== after) lists[lists.length - 1].push({ path, before, after });
  }
  return lists;
}
