// Syntax across files, for the few questions that the index does not answer.

import type { Node, Tree } from "../../facts/tree.ts";

/** A node of some file's tree. */
export interface Located {
  readonly tree: Tree;
  readonly node: Node;
}

/** The nodes that declare what the name at a node is known to mean. */
export type Follow = (name: Located) => Promise<Located[]>;

/** The names of the members that a key stands for, by the declared type of what holds it. None when that is unknown. */
export type KeyMembers = (key: Located, follow: Follow) => Promise<Located[]>;
