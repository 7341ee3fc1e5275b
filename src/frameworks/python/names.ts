// Modules and definitions that a string names by a dotted path.

import { Namespace } from "../../facts/expr.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import { rules } from "../../languages/python/rules.ts";
import type { Wiring } from "../framework.ts";

export function moduleAt(path: string | undefined, { resolver, unit }: Wiring): Unit | undefined {
  const module = path && /^\w+(?:\.\w+)*$/.test(path) ? rules.module!(resolver, unit.module, path) : undefined;
  return module?.is === "module" ? module.units[0] : undefined;
}

/** What `package.module.Name` names. */
export function dotted(path: string | undefined, wiring: Wiring): readonly Def[] {
  const [, module, name] = /^(.+)\.(\w+)$/.exec(path ?? "") ?? [];
  const unit = moduleAt(module, wiring);
  const value = unit && wiring.resolver.member({ is: "module", units: [unit] }, name, Namespace.Any);
  return value?.is === "defs" ? value.defs : [];
}
