// The ancestors from which a class takes a framework's settings.

import type { Def } from "../facts/unit.ts";
import type { Resolver } from "../languages/rules.ts";

/** A type and those of its ancestors that the repository defines, nearest first. */
export function lineage(type: Def, r: Resolver): Def[] {
  const types = new Set<Def>();
  const visit = (next: Def): void => {
    if (types.has(next)) return;
    types.add(next);
    for (const base of r.bases({ is: "instance", type: next, args: [] })) if (base.is === "instance") visit(base.type);
  };
  visit(type);
  return [...types];
}
