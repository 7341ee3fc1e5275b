// A file's outline: its definitions, aliases and expressions, as one array of words that is read in place.

import { append } from "../base/collections.ts";
import { hashText } from "../base/hash.ts";
import { type Definition, type Kind, KINDS, type Parameter, ROLES, type Span } from "../base/model.ts";
import { basename } from "../base/path.ts";
import { assertFits, bitsFor, maskOf } from "./bits.ts";
import { type Constant, CONSTANT_TAG_BITS, ConstantTag, type Expr, EXPR_WIDTH, Op } from "./expr.ts";
import { type LiteralId, type Literals, NO_LITERALS } from "./literals/model.ts";

/** Words of a definition's row. */
export enum D {
  name = 0,
  kind = 1,
  flags = 2,
  parent = 3,
  scope = 4,
  space = 5,
  tag = 6,
  line = 7,
  endLine = 8,
  start = 9,
  end = 10,
  leadStart = 11,
  bodyStart = 12,
  docStart = 13,
  docEnd = 14,
  cx = 15,
  ccx = 16,
  nest = 17,
  type = 18,
  owner = 19,
  bases = 20,
  generics = 21,
  /** A list of (name, passing * 2 + optional, type). */
  parameters = 22,
  width = 23,
}

/** Words of a reference's row. RefBit describes `info`. */
export enum R {
  from = 0,
  expr = 1,
  offset = 2,
  line = 3,
  info = 4,
  width = 5,
}

export const ROLE_BITS = bitsFor(ROLES);
const POSITIONAL_BITS = 7;
const KEYWORD_SHIFT = ROLE_BITS + 2 + POSITIONAL_BITS;
assertFits("a reference's info", KEYWORD_SHIFT + 16, 32);

/** A reference's `info`, from the low bits up: its role, two flags, a count of positional arguments, and a text's id. */
export const RefBit = {
  role: maskOf(ROLE_BITS),
  /** The call site shows its arguments. */
  shaped: 1 << ROLE_BITS,
  spread: 2 << ROLE_BITS,
  positionalShift: ROLE_BITS + 2,
  positional: maskOf(POSITIONAL_BITS),
  keywordShift: KEYWORD_SHIFT,
  /** The text holds the names of the keyword arguments. */
  keywords: maskOf(32 - KEYWORD_SHIFT),
} as const;

export const PASSING: readonly Parameter["passing"][] = ["either", "position", "keyword", "rest", "keywords"];

/**
 * An outline starts with the lengths of its definitions, aliases, expressions, lists and keys in words, and of its texts
 * and its literals in bytes.
 */
export const OUTLINE_HEADER = 7;
const ALIAS_WIDTH = 4;

export interface UnitAlias {
  readonly scope: number;
  readonly name: string;
  readonly expr: Expr;
  readonly flags: number;
}

/** What a Unit knows of its file. */
export interface UnitFile {
  readonly number: number;
  readonly path: string;
  readonly language: string;
  readonly firstSymbol: number;
  /** FileFlag bits. */
  readonly flags: number;
}

const NONE: readonly never[] = [];

export class Unit {
  readonly file: UnitFile;
  readonly count: number;
  readonly rows: Int32Array;
  readonly exprs: Int32Array;
  /** Hashes under which the index files the whole file, such as those of the frameworks that it imports. */
  readonly keys: Int32Array;
  readonly #aliasRows: Int32Array;
  readonly #lists: Int32Array;
  readonly #textBytes: Uint8Array;
  readonly #literalBytes: Uint8Array;
  #literals: Literals | undefined;
  #calls: Map<number, LiteralId[]> | undefined;
  #texts: string[] | undefined;
  #defs: (Def | undefined)[] | undefined;
  #byName: Map<string, number[]> | undefined;
  #byParent: Map<number, Def[]> | undefined;
  #aliases: Map<string, UnitAlias[]> | undefined;

  constructor(file: UnitFile, outline: Int32Array) {
    this.file = file;
    let at = OUTLINE_HEADER;
    const take = (part: number) => outline.subarray(at, at += outline[part]);
    this.rows = take(0);
    this.#aliasRows = take(1);
    this.exprs = take(2);
    this.#lists = take(3);
    this.keys = take(4);
    this.#textBytes = new Uint8Array(outline.buffer, outline.byteOffset + at * 4, outline[5]);
    this.#literalBytes = new Uint8Array(outline.buffer, outline.byteOffset + at * 4 + outline[5], outline[6]);
    this.count = this.rows.length / D.width;
  }

  get path(): string {
    return this.file.path;
  }

  /** The definition that stands for the file's top level. */
  get module(): Def {
    return this.def(0);
  }

  text(id: number): string {
    return (this.#texts ??= new TextDecoder().decode(this.#textBytes).split("\0"))[id];
  }

  get literals(): Literals {
    const bytes = this.#literalBytes;
    return this.#literals ??= bytes.length === 0 ? NO_LITERALS : JSON.parse(new TextDecoder().decode(bytes));
  }

  /** Frees the parsed literals, which are large and which few other files read. */
  dropLiterals(): void {
    this.#literals = this.#calls = undefined;
  }

  /** The kept calls whose parent is this one, in source order. */
  callsIn(parent: LiteralId): readonly LiteralId[] {
    if (!this.#calls) {
      this.#calls = new Map();
      const calls = this.literals.rows.flatMap((row, at) => row.is === "call" ? { row, id: at + 1 } : []);
      for (const { row, id } of calls.sort((a, b) => a.row.offset - b.row.offset)) {
        append(this.#calls, row.annotates ? ~row.from : row.parent, id);
      }
    }
    return this.#calls.get(parent) ?? NONE;
  }

  /** The annotations of a definition and of its parameters, in source order. */
  annotationsOf(definition: number): readonly LiteralId[] {
    return this.callsIn(~definition);
  }

  /** An expression's operation and its three operands. */
  operation(expr: number): [op: Op, number, number, number] {
    const { exprs } = this;
    const at = expr * EXPR_WIDTH;
    return [exprs[at], exprs[at + 1], exprs[at + 2], exprs[at + 3]];
  }

  /** The name that ends a type's path; undefined where the expression is no path. */
  lastName(expr: number): string | undefined {
    const [op, first, second] = this.operation(expr);
    if (op === Op.Instance) return this.lastName(first);
    return op === Op.Name ? this.text(first) : op === Op.Member ? this.text(second) : undefined;
  }

  list(at: number): Int32Array {
    return this.#lists.subarray(at + 1, at + 1 + this.#lists[at]);
  }

  /** A list as a plain array, which is quicker to make than a view when it is short. */
  items(at: number): number[] {
    const items: number[] = [];
    for (let i = 1; i <= this.#lists[at]; i++) items.push(this.#lists[at + i]);
    return items;
  }

  /** The constants of a language's operation. */
  constants(list: number): Constant<Def>[] {
    return this.items(list).map((word) => {
      const value = word >> CONSTANT_TAG_BITS;
      switch ((word & maskOf(CONSTANT_TAG_BITS)) as ConstantTag) {
        case ConstantTag.Text:
          return this.text(value);
        case ConstantTag.Number:
          return value;
        case ConstantTag.Boolean:
          return value !== 0;
        case ConstantTag.Texts:
          return this.items(value).map((id) => this.text(id));
        case ConstantTag.Definition:
          return this.def(value);
      }
    });
  }

  def(index: number): Def {
    return (this.#defs ??= new Array(this.count))[index] ??= new Def(this, index);
  }

  /** Every definition, in source order. */
  defs(): Def[] {
    const defs: Def[] = [];
    for (let index = 0; index < this.count; index++) defs.push(this.def(index));
    return defs;
  }

  #named(name: string): readonly number[] | undefined {
    if (!this.#byName) {
      this.#byName = new Map();
      for (let i = 1; i < this.count; i++) append(this.#byName, this.text(this.rows[i * D.width + D.name]), i);
    }
    return this.#byName.get(name);
  }

  /** How many of its definitions have a name. */
  countNamed(name: string): number {
    return this.#named(name)?.length ?? 0;
  }

  /** The definitions of a name directly inside another. */
  children(parent: number, name: string): readonly Def[] {
    const { rows } = this;
    const namesakes = this.#named(name);
    if (!namesakes) return NONE;
    let found: Def[] | undefined;
    for (const index of namesakes) {
      if (rows[index * D.width + D.parent] === parent) (found ??= []).push(this.def(index));
    }
    return found ?? NONE;
  }

  /** Every definition directly inside another. */
  allChildren(parent: number): readonly Def[] {
    if (!this.#byParent) {
      this.#byParent = new Map();
      for (let i = 1; i < this.count; i++) append(this.#byParent, this.rows[i * D.width + D.parent], this.def(i));
    }
    return this.#byParent.get(parent) ?? NONE;
  }

  /** Aliases by name, in source order. */
  get aliases(): ReadonlyMap<string, readonly UnitAlias[]> {
    if (this.#aliases) return this.#aliases;
    this.#aliases = new Map();
    const rows = this.#aliasRows;
    for (let at = 0; at < rows.length; at += ALIAS_WIDTH) {
      const name = this.text(rows[at + 1]);
      append(this.#aliases, name, { scope: rows[at], name, expr: rows[at + 2] as Expr, flags: rows[at + 3] });
    }
    return this.#aliases;
  }
}

/** A parameter, with the value that its declared type gives it. */
export interface TypedParameter extends Parameter {
  readonly type: Expr;
}

/** One definition of a Unit. There is one object for each, so they compare by identity. */
export class Def implements Definition {
  readonly unit: Unit;
  readonly index: number;
  readonly name: string;
  readonly kind: Kind;
  readonly flags: number;
  #parameters: TypedParameter[] | undefined;
  #hash: number | undefined;

  constructor(unit: Unit, index: number) {
    this.unit = unit;
    this.index = index;
    this.name = index === 0 ? basename(unit.path) : unit.text(this.word(D.name));
    this.kind = KINDS[this.word(D.kind)];
    this.flags = this.word(D.flags);
  }

  word(column: number): number {
    return this.unit.rows[this.index * D.width + column];
  }

  /** The `hashText` of its name; for the module, of its path. */
  get hash(): number {
    return this.#hash ??= hashText(this.index === 0 ? this.unit.path : this.name);
  }

  /** The definition around it. */
  get outer(): Def | undefined {
    return this.index === 0 ? undefined : this.unit.def(this.parent);
  }

  /** The name of the type or function that it belongs to; empty at the top level and in a package. */
  get holder(): string {
    const { scope } = this;
    const at = scope.lastIndexOf("::");
    return at < 0 ? scope : scope.slice(at + 2);
  }

  get parent(): number {
    return this.word(D.parent);
  }
  get scope(): string {
    return this.unit.text(this.word(D.scope));
  }
  get space(): string {
    return this.unit.text(this.word(D.space));
  }
  get localId(): string {
    if (this.index === 0) return "";
    const tag = this.unit.text(this.word(D.tag));
    return `${this.scope && `${this.scope}::`}${this.name}${tag && `#${tag}`}`;
  }
  get line(): number {
    return this.word(D.line);
  }
  get endLine(): number {
    return this.word(D.endLine);
  }
  get span(): Span {
    return { start: this.word(D.start), end: this.word(D.end) };
  }
  get leadStart(): number {
    return this.word(D.leadStart);
  }
  get bodyStart(): number {
    return this.word(D.bodyStart);
  }
  get doc(): Span {
    return { start: this.word(D.docStart), end: this.word(D.docEnd) };
  }
  get cx(): number {
    return this.word(D.cx);
  }
  get ccx(): number {
    return this.word(D.ccx);
  }
  get nest(): number {
    return this.word(D.nest);
  }
  /** What a variable holds, a function returns, or an alias stands for. */
  get type(): Expr {
    return this.word(D.type) as Expr;
  }
  /** What names the type of an out-of-line method or an extension. */
  get owner(): Expr {
    return this.word(D.owner) as Expr;
  }
  get bases(): readonly Expr[] {
    const at = this.word(D.bases);
    return at === 0 ? NONE : this.unit.items(at) as Expr[];
  }
  get generics(): readonly string[] {
    const at = this.word(D.generics);
    return at === 0 ? NONE : this.unit.items(at).map((id) => this.unit.text(id));
  }

  get parameters(): readonly TypedParameter[] {
    if (this.#parameters) return this.#parameters;
    const words = this.unit.list(this.word(D.parameters));
    return this.#parameters = Array.from({ length: words.length / 3 }, (_, i) => ({
      name: this.unit.text(words[i * 3]),
      optional: (words[i * 3 + 1] & 1) === 1,
      passing: PASSING[words[i * 3 + 1] >> 1],
      type: words[i * 3 + 2] as Expr,
    }));
  }
}
