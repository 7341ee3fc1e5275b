// Ways of reading a tree that several languages need.

import type { Node, Tree } from "../../facts/tree.ts";

/** A node's children with its keywords and punctuation, and without comments. */
export function tokensOf(tree: Tree, node: Node): Node[] {
  const tokens: Node[] = [];
  for (let at = node + 1; at < tree.after(node); at = tree.after(at)) if (!tree.isComment(at)) tokens.push(at);
  return tokens;
}

/** The nodes of a type in a subtree, its top included, in source order. */
export function nodesIn(tree: Tree, top: Node, type: string): Node[] {
  const nodes: Node[] = [];
  for (let at = top; at < tree.after(top); at++) if (tree.type(at) === type) nodes.push(at);
  return nodes;
}
