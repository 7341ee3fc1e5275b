// How C++ finds its names.

import { Flag } from "../../base/model.ts";
import { rules as c } from "../c/linkage.ts";
import type { Rules } from "../rules.ts";
import { definitionsOf } from "./bodies.ts";
import { COMMON_MEMBERS, fits, libraryResult } from "./library.ts";
import { global, missingMember } from "./lookup.ts";

export const rules: Rules = {
  implicitSelf: true,
  outOfLineMembers: true,
  overloads: true,
  strictArity: true,
  callMembers: ["operator()"],
  commonMembers: COMMON_MEMBERS,
  module: c.module,
  global,
  definitionsOf,
  fits,
  libraryCall: (_, callee, args) => libraryResult(callee, args),
  visible: (_, def) => !(def.flags & Flag.Local),

  missingMember(r, owner, name, namespace) {
    const isPair = owner.is === "external" && owner.name === "pair";
    return isPair ? owner.args[["first", "second"].indexOf(name)] : missingMember(r, owner, name, namespace);
  },
};
