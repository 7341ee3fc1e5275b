// Renames are found here and not by git, so that both back ends and the work tree follow one rule.

import { append, IntList } from "../base/collections.ts";
import { charCodeAt, hashSlice } from "../base/hash.ts";
import { basename } from "../base/path.ts";
import type { TreeChange } from "../host/git/objects.ts";

/** A change whose old side, for a rename, is at the path `from`. */
export interface MovedChange extends TreeChange {
  readonly from?: string;
}

/** Reads blobs by id. */
export type ReadBlobs = (oids: readonly string[]) => Promise<(Uint8Array | undefined)[]>;

const SPACE = 32;
const ALIKE = 0.5;
/** Beyond this many pairs in one commit, only files with the same name are compared. */
const MOST_PAIRS = 900;
const BLOBS_A_READ = 500;
const COMPARED_BYTES = 1 << 17;
const EMPTY_BLOB = /^(?:e69de29bb2d1d643|473a0f4c3be8a936)/;

/** The sorted hashes of a text's lines, without indentation and without those too short to tell anything. */
export function lineHashes(text: string): Int32Array {
  const hashes = new IntList(16 + (text.length >> 5));
  for (let start = 0, next = 0; start < text.length; start = next) {
    let end = next = text.indexOf("\n", start) + 1 || text.length;
    while (start < end && charCodeAt.call(text, start) <= SPACE) start++;
    while (start < end && charCodeAt.call(text, end - 1) <= SPACE) end--;
    if (end - start > 2) hashes.push(hashSlice(text, start, end));
  }
  return hashes.toArray().sort();
}

/** The share of the longer text's lines that the other holds too. */
export function likeness(a: Int32Array, b: Int32Array): number {
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    if (a[i] < b[j]) i++;
    else if (a[i] > b[j]) j++;
    else shared++, i++, j++;
  }
  return shared / Math.max(a.length, b.length, 1);
}

type Pair = [gone: TreeChange, added: TreeChange];

/** The pairs with equal content, and those that may be alike. */
function pairUp(changes: readonly TreeChange[]): { equal: Pair[]; open: Pair[] } {
  const equal: Pair[] = [];
  const gone = new Set(changes.filter((change) => change.after === undefined));
  if (gone.size === 0) return { equal, open: [] };
  const added = new Set(changes.filter((change) => change.before === undefined));
  for (const named of [true, false]) {
    const keyOf = (oid: string | undefined, path: string) => named ? `${oid}/${basename(path)}` : `${oid}`;
    const waiting = new Map<string, TreeChange[]>();
    for (const old of [...gone].reverse()) append(waiting, keyOf(old.before, old.path), old);
    for (const change of added) {
      const old = EMPTY_BLOB.test(change.after ?? "")
        ? undefined
        : waiting.get(keyOf(change.after, change.path))?.pop();
      if (!old) continue;
      equal.push([old, change]);
      gone.delete(old);
      added.delete(change);
    }
  }
  const groupOf = gone.size * added.size <= MOST_PAIRS ? () => "" : (change: TreeChange) => basename(change.path);
  const arrivals = Map.groupBy(added, groupOf);
  const open = [...Map.groupBy(gone, groupOf)].flatMap(([group, olds]) => {
    const news = arrivals.get(group) ?? [];
    return olds.length * news.length > MOST_PAIRS ? [] : olds.flatMap((old) => news.map((now): Pair => [old, now]));
  });
  return { equal, open };
}

/** In each list of changes, joins a deleted file and an added one into a rename when at least half their lines agree. */
export async function findRenames(lists: readonly TreeChange[][], read: ReadBlobs): Promise<MovedChange[][]> {
  const paired = lists.map(pairUp);
  const oids = [...new Set(paired.flatMap(({ open }) => open.flatMap(([old, now]) => [old.before, now.after])))];
  const hashes = new Map<string | undefined, Int32Array>();
  const utf8 = new TextDecoder();
  for (let at = 0; at < oids.length; at += BLOBS_A_READ) {
    const blobs = await read(oids.slice(at, at + BLOBS_A_READ) as string[]);
    blobs.forEach((bytes, i) => hashes.set(oids[at + i], lineHashes(utf8.decode(bytes?.subarray(0, COMPARED_BYTES)))));
  }
  const none = new Int32Array();
  return lists.map((changes, i) => {
    const { equal, open } = paired[i];
    const alike = open
      .map((pair) => ({ pair, score: likeness(hashes.get(pair[0].before) ?? none, hashes.get(pair[1].after) ?? none) }))
      .filter(({ score }) => score >= ALIKE).sort((a, b) => b.score - a.score).map(({ pair }) => pair);
    if (equal.length + alike.length === 0) return changes;
    const partner = new Map<TreeChange, TreeChange>();
    for (const [old, now] of [...equal, ...alike]) {
      if (!partner.has(old) && !partner.has(now)) partner.set(old, now).set(now, old);
    }
    return changes.flatMap((change): MovedChange[] => {
      const old = partner.get(change);
      return !old ? [change] : change.after === undefined ? [] : [{ ...change, before: old.before, from: old.path }];
    });
  });
}
