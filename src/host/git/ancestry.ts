// Walks over the commit graph, for the back end that has no git program to do them.

import { partitionPoint } from "../../base/order.ts";
import type { Commit } from "./commit.ts";

type Node = Pick<Commit, "sha" | "parents" | "time">;

/** Bit flags on a commit: which of the two sides it is reachable from. */
const LEFT = 1;
const RIGHT = 2;
/** Behind a common ancestor. */
const STALE = 4;
/** A walk goes this many commits past its apparent end, in case their clocks were wrong. */
const SLACK = 20;

/** Answers questions of reachability, given a way to read a commit. */
export class Ancestry {
  readonly #read: (sha: string) => Promise<Node>;

  constructor(read: (sha: string) => Promise<Node>) {
    this.#read = read;
  }

  async parents(sha: string): Promise<readonly string[]> {
    return (await this.#read(sha)).parents;
  }

  /**
   * Spreads marks from children to parents, newest first, while a waiting commit has marks that are `open`. Gives the
   * commits that end with exactly the `wanted` marks.
   */
  async #paint(
    starts: [string, number][],
    wanted: number,
    open: (marks: number) => boolean,
    limit: number,
  ): Promise<string[]> {
    const marks = new Map<string, number>();
    const waiting: Node[] = [];
    const visited = new Set<string>();
    const mark = async (sha: string, added: number) => {
      const old = marks.get(sha) ?? 0;
      if ((old | added) === old) return;
      marks.set(sha, old | added);
      const node = await this.#read(sha);
      waiting.splice(partitionPoint(waiting.length, (i) => waiting[i].time < node.time), 0, node);
    };
    for (const [sha, side] of starts) await mark(sha, side);
    let slack = SLACK;
    let lastOpen = Infinity;
    let count = 0;
    while (waiting.length > 0 && count < limit) {
      const isOpen = waiting.some(({ sha }) => open(marks.get(sha) ?? 0));
      const node = waiting.pop() as Node;
      // Commits with the same timestamp, as after a rebase, come in arbitrary order.
      if (isOpen) [slack, lastOpen] = [SLACK, node.time];
      else if (node.time < lastOpen && slack-- === 0) break;
      const own = marks.get(node.sha) ?? 0;
      if (own === LEFT && !visited.has(node.sha)) count++;
      visited.add(node.sha);
      for (const parent of node.parents) await mark(parent, own === (LEFT | RIGHT) ? own | STALE : own);
    }
    return [...visited].filter((sha) => marks.get(sha) === wanted);
  }

  /** Up to `limit` of the newest commits that `tip` reaches and none of `not` does. */
  async walk(tip: string, not: readonly string[], limit: number): Promise<string[]> {
    const starts = [tip, ...not].map((sha, i): [string, number] => [sha, i === 0 ? LEFT : RIGHT]);
    return await this.#paint(starts, LEFT, (marks) => marks === LEFT, limit);
  }

  /** The merge bases: common ancestors that are not ancestors of another common ancestor. */
  async mergeBases(a: string, b: string): Promise<string[]> {
    return await this.#paint([[a, LEFT], [b, RIGHT]], LEFT | RIGHT, (marks) => marks < STALE, Infinity);
  }
}
