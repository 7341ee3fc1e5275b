// MyBatis: a method of a mapper interface runs the statement of its name.

import type { Framework } from "../framework.ts";
import { follow, siteOf } from "./uses.ts";

export const framework: Framework = {
  file(wiring) {
    for (const def of wiring.unit.defs()) {
      if (def.kind !== "method" || def.outer?.kind !== "iface") continue;
      const mapper = [def.space, def.holder].filter(Boolean).join(".");
      wiring.use(siteOf(def), follow(wiring, "mapper", [mapper, def.name]));
    }
  },
};
