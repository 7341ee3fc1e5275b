// C's functions, as other languages see them.

import { Flag } from "../../base/model.ts";
import type { Def } from "../../facts/unit.ts";
import type { Wiring } from "../framework.ts";

export function cKey(name: string): string {
  return `c ${name}`;
}

/** Exports the functions of a file that the linker sees, and those that a header defines. */
export function exportFunctions(wiring: Wiring): void {
  const { unit } = wiring;
  const hidden = Flag.Declaration | (unit.path.endsWith(".h") ? 0 : Flag.Private);
  for (const def of unit.allChildren(0)) {
    if (def.kind === "fn" && !(def.flags & hidden)) wiring.exports(cKey(def.name), [def]);
  }
}

/** The definitions that a declaration stands for; or else itself. */
export function implementations({ resolver }: Wiring, def: Def): readonly Def[] {
  const bodies = def.flags & Flag.Declaration ? resolver.rulesOf(def).definitionsOf?.(resolver, def) : undefined;
  return bodies?.length ? bodies : [def];
}
