// Classes that an expression or an enumeration's constant declares in passing.

import { Flag } from "../../base/model.ts";
import type { DefinitionBuilder, Lazy } from "../../facts/builders.ts";
import type { Expr } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { constructorsFor } from "./values.ts";

/** The class with no name that each node makes. */
const anonymous = new WeakMap<Extractor, Map<Node, DefinitionBuilder>>();

/** Defines the class that the expression at `maker` declares in passing. It is named after its first base. */
export function defineAnonymous(x: Extractor, maker: Node, body: Node, base: string, bases: Lazy[], flags = 0): void {
  const name = `new ${base.replace(/[<[(].*/s, "").replace(/^.*\./s, "").trim() || "object"}`;
  const def = x.define({ kind: "cls", name, node: body, outer: maker, body, bases, flags, unbound: true });
  if (!anonymous.has(x)) anonymous.set(x, new Map());
  anonymous.get(x)!.set(maker, def);
}

/** Defines a constant of the enumeration being visited, which calls a constructor and may have a class of its own. */
export function defineEnumConstant(x: Extractor, node: Node, name: Node, args: Node, body: Node): void {
  const holder = x.scope.def;
  const self = () => x.exprs.self(holder);
  x.define({ kind: "field", name, node, body, flags: holder.flags & Flag.Public | Flag.Static | Flag.Constant });
  x.refer(name, "call", () => constructorsFor(x, self()), args || []);
  if (body) defineAnonymous(x, node, body, x.tree.text(name), [self]);
}

/** A value of the class that `defineAnonymous` made for a node, if it made one. */
export function anonymousValue(x: Extractor, maker: Node): Expr {
  return x.exprs.self(anonymous.get(x)?.get(maker));
}
