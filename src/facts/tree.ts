// A syntax tree as columns of numbers: walking it makes no objects and no calls into WebAssembly.

import { remember } from "../base/collections.ts";
import { codeUnits } from "../base/text.ts";

/** A node's position in pre-order. 0 is "no node": it is falsy, has no children and has empty text. */
export type Node = number;

/** A child: by field name, or by position among the named children, from the end when negative. */
export type Child = string | number;

/** The names of a grammar's node types and fields. */
export interface Vocabulary {
  readonly types: readonly string[];
  /** 1 for a rule, 0 for a keyword or punctuation, 2 for a comment. */
  readonly named: Uint8Array;
  readonly fields: ReadonlyMap<string, number>;
  readonly fieldNames: readonly string[];
}

export interface TreeColumns {
  /** One more than the last node. */
  readonly size: number;
  readonly types: Uint16Array;
  readonly fields: Uint16Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly parents: Int32Array;
  /** The first node that is not inside this one. */
  readonly afters: Int32Array;
  /** Error nodes and tokens that the parser made up. */
  readonly errors: number;
}

export const ROOT: Node = 1;

/** Texts up to this long are interned, in a table with at most this many slots. */
const INTERNED = { length: 48, slots: 4096 } as const;

/** Memoizes a table with an entry for each node type, so that a walk tests no type by its name. */
export function byType<T>(entry: (type: string, named: number) => T): (tree: Tree) => readonly T[] {
  const tables = new Map<Vocabulary, T[]>();
  const make = ({ types, named }: Vocabulary) => types.map((type, id) => entry(type, named[id]));
  // A closure here would be allocated on every call, hits included.
  return ({ vocabulary }) => tables.get(vocabulary) ?? remember(tables, vocabulary, make.bind(undefined, vocabulary));
}

const BARE: Vocabulary = { types: ["", "file"], named: Uint8Array.of(0, 1), fields: new Map(), fieldNames: [""] };

export class Tree {
  readonly source: string;
  readonly vocabulary: Vocabulary;
  readonly columns: TreeColumns;
  readonly #types: Uint16Array;
  readonly #afters: Int32Array;
  /** See `codeUnits`. */
  readonly units: Uint16Array;
  /** By hash: the last short text that was asked for, and where it starts. */
  readonly #interned: string[];
  readonly #internedAt: Int32Array;

  constructor(source: string, vocabulary: Vocabulary, columns: TreeColumns) {
    this.source = source;
    this.vocabulary = vocabulary;
    this.columns = columns;
    this.#types = columns.types;
    this.#afters = columns.afters;
    this.units = codeUnits(source);
    const slots = Math.min(INTERNED.slots, 2 ** Math.ceil(Math.log2(columns.size)));
    this.#interned = new Array(slots).fill("");
    this.#internedAt = new Int32Array(slots);
  }

  /** A tree of the root alone, for a language with no grammar. */
  static bare(source: string): Tree {
    return new Tree(source, BARE, {
      size: 2,
      types: Uint16Array.of(0, 1),
      fields: new Uint16Array(2),
      starts: new Int32Array(2),
      ends: Int32Array.of(0, source.length),
      parents: new Int32Array(2),
      afters: Int32Array.of(0, 2),
      errors: 0,
    });
  }

  /** The rule's name, or the text of a keyword or of punctuation. */
  type(node: Node): string {
    return this.vocabulary.types[this.#types[node]];
  }

  /** Whether it is a rule other than a comment. */
  isNamed(node: Node): boolean {
    return this.vocabulary.named[this.#types[node]] === 1;
  }

  isComment(node: Node): boolean {
    return this.vocabulary.named[this.#types[node]] === 2;
  }

  start(node: Node): number {
    return this.columns.starts[node];
  }

  end(node: Node): number {
    return this.columns.ends[node];
  }

  /** A name is mostly the same string object each time, which a Map hashes once and then compares by identity. */
  text(node: Node): string {
    const { units, columns } = this;
    const start = columns.starts[node];
    const length = columns.ends[node] - start;
    if (length <= 0 || length > INTERNED.length) return this.source.slice(start, start + length);
    const hash = ((length * 31 + units[start]) * 31 + units[start + (length >> 1)]) * 31 + units[start + length - 1];
    const slot = hash & this.#interned.length - 1;
    const known = this.#interned[slot];
    if (known.length === length) {
      const at = this.#internedAt[slot];
      let same = at === start ? length : 0;
      while (same < length && units[at + same] === units[start + same]) same++;
      if (same === length) return known;
    }
    this.#internedAt[slot] = start;
    return this.#interned[slot] = this.source.slice(start, start + length);
  }

  parent(node: Node): Node {
    return this.columns.parents[node];
  }

  /** The nodes inside `node` are `node + 1` up to but not including this one. */
  after(node: Node): Node {
    return this.#afters[node];
  }

  contains(outer: Node, inner: Node): boolean {
    return outer <= inner && inner < this.#afters[outer];
  }

  /** The field that a node fills in its parent, or the empty string. */
  fieldName(node: Node): string {
    return this.vocabulary.fieldNames[this.columns.fields[node]];
  }

  /** The first child in a field, or the named child at a position. */
  child(node: Node, which: Child): Node {
    const afters = this.#afters;
    if (typeof which === "string") {
      const field = this.vocabulary.fields.get(which);
      const { fields } = this.columns;
      for (let child = node + 1; child < afters[node]; child = afters[child]) if (fields[child] === field) return child;
      return 0;
    }
    if (which < 0) return this.children(node).at(which) ?? 0;
    for (let child = node + 1; child < afters[node]; child = afters[child]) {
      if (this.isNamed(child) && which-- === 0) return child;
    }
    return 0;
  }

  /** The named children, or only those in one field. */
  children(node: Node, field?: string): Node[] {
    const found: Node[] = [];
    const afters = this.#afters;
    for (let child = node + 1; child < afters[node]; child = afters[child]) {
      if (this.isNamed(child) && (field === undefined || this.fieldName(child) === field)) found.push(child);
    }
    return found;
  }

  /** The first child of a type, which may be a keyword. */
  find(node: Node, type: string): Node {
    const afters = this.#afters;
    for (let child = node + 1; child < afters[node]; child = afters[child]) if (this.type(child) === type) return child;
    return 0;
  }

  /** Every child of a type. */
  findAll(node: Node, type: string): Node[] {
    return this.children(node).filter((child) => this.type(child) === type);
  }

  /** The next sibling, keywords and comments included. */
  next(node: Node): Node {
    const next = this.#afters[node];
    return next < this.#afters[this.parent(node)] ? next : 0;
  }

  /** The previous sibling, keywords and comments included. */
  previous(node: Node): Node {
    const { parents } = this.columns;
    const parent = parents[node];
    let previous = node - 1;
    if (previous <= parent) return 0;
    while (parents[previous] !== parent) previous = parents[previous];
    return previous;
  }

  /** The nearest node of a type around this one. */
  enclosing(node: Node, type: string): Node {
    do node = this.parent(node); while (node && this.type(node) !== type);
    return node;
  }
}
