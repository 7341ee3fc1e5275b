// A file that a verb parsed again, to see what the index does not keep.

import type { Definition, Role } from "../base/model.ts";
import type { Lines } from "../base/text.ts";
import type { Syntax } from "../facts/syntax.ts";
import type { Node, Tree } from "../facts/tree.ts";

/** A place where a name is declared or used. */
export interface Occurrence {
  readonly node: Node;
  readonly name: string;
  /** `bind` is the declaration of a local variable or a parameter. */
  readonly role: Role | "bind";
  /** The node that declares the local variable that it means; 0 when it means none. */
  readonly variable: Node;
  /** It is the name in `owner.name`. */
  readonly member: boolean;
}

/** One file parsed again, for verbs that need its syntax. */
export interface Parsed {
  /** An id of the language manifest. */
  readonly language: string;
  readonly tree: Tree;
  readonly syntax: Syntax;
  readonly lines: Lines;
  /** The number of syntax errors. */
  readonly errors: number;
  /** In source order; the first is the module. */
  readonly definitions: readonly Definition[];
  /** The node that each definition covers. */
  readonly nodes: readonly Node[];
  /** In source order. */
  occurrences(): Occurrence[];
}
