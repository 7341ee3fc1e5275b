// Annotations and literal arguments: the strings, lists and names that a file hands to a framework, in one shape for
// every language. Only the calls that some framework asks for are kept, since keeping all would double the facts.

import type { Expr } from "../expr.ts";

/** A position in `Literals.rows`, counted from 1. 0 is a value of which nothing is known. */
export type LiteralId = number;

/** Stands in a text for a part that is known only at run time. */
export const HOLE = "\0";

/** Separates the URLs of a request that goes to one of several. */
export const OR = "\x02";

interface Placed {
  readonly offset: number;
  readonly line: number;
}

/** A string, a template or a concatenation. */
export interface TextLiteral extends Placed {
  readonly is: "text";
  readonly parts: readonly (string | LiteralId)[];
  /** It is written as a symbol, such as `:show`. */
  readonly symbol?: true;
}

/** A list, a map or a call's arguments. Some languages mix items and entries. */
export interface CollectionLiteral extends Placed {
  readonly is: "collection";
  readonly items: readonly LiteralId[];
  readonly entries: readonly (readonly [key: LiteralId, value: LiteralId])[];
}

/** A name, a member access, or any other expression. */
export interface NameLiteral extends Placed {
  readonly is: "name";
  /** As it is written, such as `RequestMethod.GET` or `true`. Empty when it is long. */
  readonly written: string;
  readonly expr: Expr;
  /** For a member access: what it is a member of. */
  readonly owner?: LiteralId;
  /** For a local variable: what it was given last. */
  readonly value?: LiteralId;
  /** For the variable of a loop: the list that it goes over. */
  readonly among?: LiteralId;
  /** Which part of each item that variable takes: a position, or a key. A map's items are its key and value. */
  readonly part?: number | string;
  /** For a conditional: what it gives when its condition holds, and when it does not. */
  readonly branches?: readonly LiteralId[];
  /** For a parameter: its function and its position. Its `value` is then its default. */
  readonly parameter?: readonly [function: LiteralId, position: number];
}

/** A closure, or a function that is defined where it is passed. */
export interface FunctionLiteral extends Placed {
  readonly is: "function";
  /** Tells it from the file's other closures. */
  readonly ordinal: number;
  /** Its definition, or -1. */
  readonly definition: number;
  /** The definition that holds its code. */
  readonly from: number;
}

/** A call, a construction or an annotation. It is placed at its name. */
export interface CallLiteral extends Placed {
  readonly is: "call";
  readonly name: string;
  /** Tells it from the file's other calls of this name. Unlike an offset, it survives most edits. */
  readonly ordinal: number;
  readonly callee: Expr;
  /** Its result. */
  readonly expr: Expr;
  readonly receiver: LiteralId;
  readonly args: LiteralId;
  readonly typeArguments: readonly Expr[];
  /** The definition that holds it, or that it annotates. */
  readonly from: number;
  /** The nearest kept call that has it among its arguments or in its block. */
  parent: LiteralId;
  readonly annotates?: "definition" | "parameter";
}

export type Literal = TextLiteral | CollectionLiteral | NameLiteral | FunctionLiteral | CallLiteral;

/** A file's literals. */
export interface Literals {
  readonly rows: readonly Literal[];
  /** By definition: what a variable is first given, or what a function returns. */
  readonly values: Readonly<Record<number, readonly LiteralId[]>>;
  /** The calls that hand a router to another function. */
  readonly handovers: readonly LiteralId[];
}

export const NO_LITERALS: Literals = { rows: [], values: {}, handovers: [] };

/** What frameworks ask to be kept, by name. Annotations and short string constants are always kept. */
export interface LiteralSelection {
  readonly calls: RegExp;
  readonly variables: RegExp;
  /** Calls that make a router. */
  readonly routers: RegExp;
  /** Calls of any name whose first argument is written as a path. */
  readonly pathCalls: boolean;
}

/** A call that a language without a syntax tree reports itself, such as a template's `{% url "home" %}`. */
export interface WrittenCall {
  readonly name: string;
  readonly offset: number;
  /** Each is a text, which may have a HOLE, or an expression to work out after the walk. */
  readonly args: readonly (string | (() => Expr))[];
  readonly options?: Readonly<Record<string, string | (() => Expr)>>;
}
