// What a language says about its grammar in tables. Extraction, complexity, outlines and slices all read them.

import type { Child } from "./tree.ts";

/** The part that a node plays in control flow. */
export type Flow =
  | "if"
  | "elif"
  | "else"
  | "ternary"
  | "loop"
  | "switch"
  | "case"
  | "try"
  | "catch"
  | "finally"
  /** A binary expression, which counts when its operator short-circuits. */
  | "logic"
  /** `break`, `continue` and `goto`, which count when they name a label. */
  | "jump"
  | "return"
  | "throw";

/** Keys and items are the types of named nodes. */
export interface Syntax {
  /** Identifiers that refer to something. */
  names?: readonly string[];
  /** Identifiers that refer to a type. */
  typeNames?: readonly string[];
  /** Below these, every reference is a mention of a type. */
  typeContexts?: readonly string[];
  /** `owner.name` and `owner::name`. */
  members?: Readonly<Record<string, readonly [owner: Child, name: Child]>>;
  calls?: Readonly<Record<string, readonly [callee: Child, args: Child]>>;
  /** Calls that hold the receiver, if any, and the method's name in one node. */
  methodCalls?: Readonly<Record<string, readonly [owner: Child, name: Child, args: Child]>>;
  /** Named arguments, with the child that is the name. */
  keywordArguments?: Readonly<Record<string, Child>>;
  /** Arguments that stand for any number of them. */
  spreads?: readonly string[];
  /** Their target is written. A plain `=` also tells what a variable holds. Leave `value` out for `x++`. */
  assignments?: Readonly<Record<string, readonly [target: Child, value?: Child]>>;
  /** Nodes that stand for one of their children: parentheses, `&x`, `*x`, `f<T>`. */
  wrappers?: Readonly<Record<string, Child>>;
  /** Literals, with the name of their built-in type. The name `null` marks a value that says nothing of a type. */
  literals?: Readonly<Record<string, string>>;
  /** They open a scope for local variables. */
  blocks?: readonly string[];
  /** Anonymous functions. They open a scope, and nest what they hold. */
  closures?: readonly string[];
  /** Decorators, annotations and attributes, and lists of them. */
  decorators?: readonly string[];
  /** Nothing below them is visited. */
  ignored?: readonly string[];
  flow?: Readonly<Record<string, Flow>>;
}
