// How Rust finds names.

import { Flag } from "../../base/model.ts";
import { dirname } from "../../base/path.ts";
import { Namespace } from "../../facts/expr.ts";
import { NOTHING, type Rules } from "../rules.ts";
import { COMMON, library, libraryCall, TRANSPARENT } from "./library.ts";
import { memberBeyond, prefer } from "./members.ts";
import { atRoot, crateAt, exportedMacro, fileOf, macroNamed } from "./modules.ts";

/** Rust's rules for the resolver. */
export const rules: Rules = {
  separateCallables: true,
  sealedNamespaces: true,
  outOfLineMembers: true,
  strictArity: true,
  commonMembers: COMMON,
  transparent: TRANSPARENT,
  futures: new Set(["Future", "BoxFuture", "LocalBoxFuture"]),
  library,
  libraryCall,
  prefer,
  module: fileOf,

  global(r, scope, name, namespace) {
    if (namespace === Namespace.Macro) return r.memo(scope.unit, `!${name}`, () => macroNamed(r, scope, name));
    if (name === "None") return NOTHING;
    return namespace === Namespace.Type && /^[a-z]/.test(name)
      ? crateAt(r, scope.unit, name) ?? atRoot(r, scope, name)
      : undefined;
  },

  missingMember: (r, owner, name, namespace) =>
    owner.is === "module" ? exportedMacro(r, owner.units[0], name) : memberBeyond(r, owner, name, namespace),

  visible({ path }, def) {
    const home = /(?:^|\/)(?:mod|lib|main)\.rs$/.test(def.unit.path)
      ? dirname(def.unit.path)
      : def.unit.path.slice(0, -3);
    return !(def.flags & Flag.Static) && ((def.flags & Flag.Public) !== 0 || path.startsWith(home));
  },
};
