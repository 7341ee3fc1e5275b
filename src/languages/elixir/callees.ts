// The function that a name and an arity mean in Elixir.

import { type Expr, Namespace } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { lookupScope, moduleAt, moduleNameAt } from "./modules.ts";
import { atomAt } from "./nodes.ts";
import { operations } from "./operations.ts";

/** The function of a name and an arity: in the module at `owner`, or else the one that is in scope at `at`. */
export function functionAt(x: Extractor, at: Node, owner: Node, name: string, arity: number): Expr {
  const { exprs, tree } = x;
  if (!owner) return exprs.custom(operations.local, [], lookupScope(x, at), arity, name);
  const isStatic = moduleNameAt(x, owner) || /^(?:symbol|attribute_read)$/.test(tree.type(owner));
  return isStatic
    ? exprs.custom(operations.remote, [x.value(moduleAt(x, owner))], arity, name)
    : exprs.member(x.receiver(owner), name, Namespace.Call);
}

/** Adds a call of the function that an atom names. */
export function callAtom(x: Extractor, atom: Node, owner: Node, arity: number): void {
  const name = atomAt(x.tree, atom);
  if (name) x.refer(atom, "call", () => functionAt(x, atom, owner, name, arity));
}
