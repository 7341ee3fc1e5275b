// Sorts of definitions. A lookup that wants one sort of a name depends on no definition of another.

import { isType } from "../../base/model.ts";
import { UNKNOWN } from "../../facts/expr.ts";
import type { Def } from "../../facts/unit.ts";
import type { Sort } from "../../languages/rules.ts";

/** By scope: the names of the interfaces that it implements for types that it does not define. Undefined may be any. */
const adopted = new WeakMap<Def, Set<string | undefined>>();

function adoptedIn(scope: Def): Set<string | undefined> {
  const { unit } = scope;
  const children = unit.allChildren(scope.index);
  const own = new Set(children.filter(({ kind }) => kind === "struct" || kind === "enum").map(({ name }) => name));
  const foreign = children.filter((def) =>
    def.kind === "ext" && (!own.has(def.name) || def.generics.includes(def.name))
  );
  return new Set(
    foreign.flatMap(({ bases }) => bases.filter((base) => base !== UNKNOWN).map((base) => unit.lastName(base))),
  );
}

function isAdopted({ outer: type }: Def): boolean {
  if (type!.kind !== "iface") return false;
  const scope = type!.outer!;
  if (!adopted.has(scope)) adopted.set(scope, adoptedIn(scope));
  return adopted.get(scope)!.has(type!.name) || adopted.get(scope)!.has(undefined);
}

/** Which of the definitions of a name each sort holds. It may depend on nothing but the definition's own file. */
export const SORTS: Readonly<Record<Sort, (def: Def) => boolean>> = {
  member: ({ kind }) => kind === "method" || kind === "field",
  macro: ({ kind }) => kind === "macro",
  /** A type, a namespace, or an extension of one. */
  part: ({ kind }) => isType(kind) || kind === "ns" || kind === "ext",
  /** A member of an interface. */
  interface: ({ outer }) => outer!.kind === "iface",
  /** A member of an interface that is implemented, beside its definition, for a type from elsewhere. */
  adopted: isAdopted,
};
