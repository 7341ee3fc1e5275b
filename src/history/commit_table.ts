// Commits and the paths that they touched, as numbers. A long history opens and is put in order without an object for
// each commit, which keeps the first call after a commit or a switch of branch quick.

import { IntList } from "../base/collections.ts";
import { compareText } from "../base/order.ts";
import { words } from "./kept.ts";

export interface Logged {
  sha: string;
  parents: readonly string[];
  time: number;
  /** `name <email>`, before `.mailmap`. */
  author: string;
  subject: string;
  /** How many files it changed, those outside the root included. */
  size: number;
  /** Workspace paths; a rename is its new path and its old one. A merge has none. */
  paths: (string | [string, string])[];
}

/** A commit's row. The last three bound its parents and its changes in `lists`; all are 0 for one known only by id. */
enum Row {
  time = 0,
  author = 1,
  size = 2,
  parents = 3,
  changes = 4,
  end = 5,
  width = 6,
}
/** How many tips are remembered, so that git can leave out what they reach. */
const MOST_TIPS = 8;
/** In place of the old path of a change that is no rename. */
export const NOT_MOVED = -1;

/** In place of the size of a commit whose changes nobody has needed yet. */
export const UNREAD = -1;

/** A slice of a string keeps the whole of it in memory, here a page of git's output. A copy does not. */
const copyOf = (text: string) => `${text} `.slice(0, -1);

/** Texts, numbered in order of first sight. */
class Numbering {
  readonly texts: string[];
  #numbers: Map<string, number> | undefined;

  constructor(texts: string[]) {
    this.texts = texts;
  }

  find(text: string): number | undefined {
    if (!this.#numbers) {
      const numbers = this.#numbers = new Map();
      this.texts.forEach((known, number) => numbers.set(known, number));
    }
    return this.#numbers.get(text);
  }

  numberOf(text: string): number {
    let number = this.find(text);
    if (number === undefined) {
      number = this.texts.push(copyOf(text)) - 1;
      this.#numbers!.set(this.texts[number], number);
    }
    return number;
  }
}

function listOf(bytes: Uint8Array): IntList {
  const list = new IntList(bytes.length >> 2);
  list.data.set(words(bytes));
  list.length = list.data.length;
  return list;
}

export class CommitTable {
  /** The latest tips whose commits were added. */
  tips: readonly string[];
  /** A partial clone lacked files of some of its commits, so changes or renames are missing. */
  lacking: boolean;
  readonly #shas: Numbering;
  readonly #authors: Numbering;
  readonly #paths: Numbering;
  readonly #subjects: string[];
  readonly #rows: IntList;
  readonly #lists: IntList;

  /** Opens what `encode` gave, or starts empty. */
  constructor(parts?: readonly Uint8Array[]) {
    const [rows, lists, lacking, ...texts] = parts ?? [];
    const [tips = [], subjects = [], shas = [], authors = [], paths = []] = texts.map((bytes): string[] =>
      JSON.parse(new TextDecoder().decode(bytes))
    );
    this.tips = tips;
    this.lacking = lacking?.[0] === 1;
    this.#subjects = subjects;
    this.#shas = new Numbering(shas);
    this.#authors = new Numbering(authors);
    this.#paths = new Numbering(paths);
    this.#rows = listOf(rows ?? new Uint8Array());
    // No list starts at 0.
    this.#lists = listOf(lists ?? new Uint8Array(4));
  }

  encode(): Uint8Array[] {
    const numbers = [this.#rows, this.#lists].map(({ data, length }) => new Uint8Array(data.buffer, 0, length * 4));
    // Apart, since one wide character would make a single string of them all twice as large.
    const texts = [this.tips, this.#subjects, this.#shas.texts, this.#authors.texts, this.paths]
      .map((list) => new TextEncoder().encode(JSON.stringify(list)));
    return [...numbers, Uint8Array.of(Number(this.lacking)), ...texts];
  }

  /** How many commits have a number. */
  get size(): number {
    return this.#subjects.length;
  }

  /** By the numbers that `changes` gives. */
  get paths(): readonly string[] {
    return this.#paths.texts;
  }

  #word(commit: number, word: number): number {
    return this.#rows.data[commit * Row.width + word];
  }

  #isHeld(commit: number | undefined): boolean {
    return commit !== undefined && this.#word(commit, Row.end) !== 0;
  }

  holds(sha: string): boolean {
    return this.#isHeld(this.#shas.find(sha));
  }

  #numberOf(sha: string): number {
    const commit = this.#shas.numberOf(sha);
    if (commit === this.size) {
      this.#subjects.push("");
      for (let word = 0; word < Row.width; word++) this.#rows.push(0);
    }
    return commit;
  }

  add(entry: Omit<Logged, "paths">, changes: readonly { path: string; from?: string }[]): void {
    const lists = this.#lists;
    const commit = this.#numberOf(entry.sha);
    const parentsAt = lists.length;
    for (const sha of entry.parents) lists.push(this.#numberOf(sha));
    const changesAt = lists.length;
    for (const { path, from } of changes) {
      lists.push(this.#paths.numberOf(path));
      lists.push(from === undefined ? NOT_MOVED : this.#paths.numberOf(from));
    }
    const author = this.#authors.numberOf(entry.author);
    this.#rows.data.set([entry.time, author, entry.size, parentsAt, changesAt, lists.length], commit * Row.width);
    this.#subjects[commit] = copyOf(entry.subject);
  }

  addTip(sha: string): void {
    this.tips = [sha, ...this.tips].slice(0, MOST_TIPS);
  }

  sha(commit: number): string {
    return this.#shas.texts[commit];
  }

  time(commit: number): number {
    return this.#word(commit, Row.time) >>> 0;
  }

  author(commit: number): string {
    return this.#authors.texts[this.#word(commit, Row.author)];
  }

  subject(commit: number): string {
    return this.#subjects[commit];
  }

  /** How many files a commit changed, those outside the root included; or UNREAD. */
  sizeOf(commit: number): number {
    return this.#word(commit, Row.size);
  }

  /** Pairs of a path's number and that of the path it was renamed from, or NOT_MOVED. */
  changes(commit: number): Int32Array {
    return this.#lists.data.subarray(this.#word(commit, Row.changes), this.#word(commit, Row.end));
  }

  logged(commit: number): Logged {
    const parents = this.#lists.data.subarray(this.#word(commit, Row.parents), this.#word(commit, Row.changes));
    const changes = this.changes(commit);
    const paths: Logged["paths"] = [];
    for (let at = 0; at < changes.length; at += 2) {
      const path = this.paths[changes[at]];
      paths.push(changes[at + 1] === NOT_MOVED ? path : [path, this.paths[changes[at + 1]]]);
    }
    return {
      sha: this.sha(commit),
      parents: Array.from(parents, (parent) => this.sha(parent)),
      time: this.time(commit),
      author: this.author(commit),
      subject: this.subject(commit),
      size: this.sizeOf(commit),
      paths,
    };
  }

  /**
   * The commits that `tip` reaches, newest first, with no parent before its child whatever the clocks said. `cut` says
   * that one of them has a parent that is not held.
   */
  newestFirst(tip: string): { order: number[]; cut: boolean } {
    const lists = this.#lists.data;
    // The latest date and the longest chain among a commit and its ancestors. Depth 0 is a commit not yet placed.
    const times = new Uint32Array(this.size);
    const depths = new Int32Array(this.size);
    const order: number[] = [];
    let cut = false;
    for (const stack = this.holds(tip) ? [this.#numberOf(tip)] : []; stack.length > 0;) {
      const height = stack.length;
      const commit = stack[height - 1];
      let time = this.time(commit);
      let depth = 0;
      for (let at = this.#word(commit, Row.parents); at < this.#word(commit, Row.changes); at++) {
        const parent = lists[at];
        if (!this.#isHeld(parent)) cut = true;
        else if (depths[parent] === 0) stack.push(parent);
        time = Math.max(time, times[parent]);
        depth = Math.max(depth, depths[parent]);
      }
      if (stack.length > height) continue;
      stack.pop();
      if (depths[commit] === 0) order.push(commit);
      times[commit] = time;
      depths[commit] = depth + 1;
    }
    order.sort((a, b) => times[b] - times[a] || depths[b] - depths[a] || compareText(this.sha(a), this.sha(b)));
    return { order, cut };
  }
}
