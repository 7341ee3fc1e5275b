// Expressions that several languages build alike.

import type { Expr } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";

/** How many items of a literal are looked at. */
export const MAX_ITEMS = 8;

/** Any one of the values at some nodes, as an item of a literal or a side of `a or b` is. */
export function anyOf(x: Extractor, nodes: readonly Node[]): Expr {
  return x.anyOf(nodes);
}

/** A value of the type that is written at a node. */
export function typeAt(x: Extractor, node: Node): Expr {
  return x.exprs.instance(x.value(node));
}

/** The receiver at a node. */
export function selfAt(x: Extractor, node: Node): Expr {
  return x.exprs.self(x.typeAround(node));
}

/** The receiver at a node, seen as its bases. */
export function superAt(x: Extractor, node: Node): Expr {
  return x.exprs.super(x.typeAround(node));
}
