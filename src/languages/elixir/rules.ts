// How Elixir finds modules, and what implements a behaviour or a protocol.

import { Flag, isCallable } from "../../base/model.ts";
import { found, type Rules } from "../rules.ts";
import { defsOf, Directive, directives, findModule, functionsIn, hasArity, isExported, isModule } from "./lookup.ts";

/** The resolver's hooks. */
export const rules: Rules = {
  separateCallables: true,
  strictArity: true,
  module: findModule,
  missingMember: (r, owner, name) =>
    found(defsOf(owner).filter(isModule).flatMap((def) => functionsIn(r, def, name, -1)).filter(isExported), "import"),
  implied(r, def) {
    if (!isCallable(def.kind) || def.flags & (Flag.Private | Flag.Declaration)) return [];
    return directives(r, def.outer!, Directive.Behaviour).flatMap(defsOf)
      .flatMap((behaviour) => r.project.children(behaviour, def.name))
      .filter((callback) => callback.kind === "method" && hasArity(def, callback.parameters.length))
      .map((target) => ({ role: "overrides", target }));
  },
};
