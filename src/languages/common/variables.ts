// For languages where assigning to a name declares it.

import type { DefinitionBuilder, DefinitionSpec, Scope } from "../../facts/builders.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";

const borrowed = new WeakMap<Scope, Set<string>>();

/** Notes that in the function being visited these names mean outer variables, as after `global`. */
export function borrow(x: Extractor, names: readonly Node[]): void {
  const known = borrowed.get(x.scope.home) ?? new Set();
  for (const name of names) known.add(x.tree.text(name));
  borrowed.set(x.scope.home, known);
}

/** Whether the function being visited has borrowed a name. */
export function isBorrowed(x: Extractor, name: string): boolean {
  return borrowed.get(x.scope.home)?.has(name) ?? false;
}

/** The member of `holder` that an assignment writes. The first one to a name that is not declared defines a field. */
export function assignedMember(
  x: Extractor,
  holder: DefinitionBuilder,
  name: string,
  place: Pick<DefinitionSpec, "node" | "span" | "flags">,
): DefinitionBuilder {
  return holder.scope.own(name, 0)?.def ?? x.define({ ...place, kind: "field", name, parent: holder });
}
