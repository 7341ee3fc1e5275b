// How PHP finds included files and global names.

import { ancestors, dirname, join } from "../../base/path.ts";
import { fewAround } from "../common/nearby.ts";
import { fileModule } from "../common/resolved.ts";
import { words } from "../common/text.ts";
import { Namespace } from "../../facts/expr.ts";
import { derived, found, type Rules } from "../rules.ts";
import { ancestry } from "../common/implicit.ts";

/** Methods that PHP looks for itself, and never through `__call`. */
const MAGIC = /^(?:__\w+|offset[GS]et|getIterator|current)$/;

/** The resolver's hooks. */
export const rules: Rules = {
  separateCallables: true,
  sealedNamespaces: true,
  strictArity: true,
  callMembers: ["__invoke"],
  commonMembers: words(
    "getMessage getCode getPrevious format count current next key rewind valid offsetGet offsetSet method expects",
  ),

  module({ project }, scope, path) {
    const unit = ancestors(dirname(scope.unit.path)).values().map((up) =>
      project.unitAt(join(up, path.replace(/^\//, "")))
    ).find(Boolean);
    return fileModule(unit);
  },

  // A method that no ancestor has goes to `__call`, which often passes it on to some other object of ours.
  missingMember(r, owner, name, namespace) {
    if (owner.is !== "instance" || namespace !== Namespace.Call || MAGIC.test(name)) return undefined;
    if (!ancestry(r, owner).every(({ is }) => is === "instance")) return undefined;
    const magic = r.member(owner, "__call", namespace) ?? r.member(owner, "__callStatic", namespace);
    return magic && derived(magic, { cut: true });
  },

  // Functions and constants fall back to the global namespace; a class does only from there.
  global({ project }, scope, name, namespace) {
    const inNamespace = scope.space !== "" || scope.kind === "package";
    const all = fewAround(project, scope.unit, `php ${name}`, () => project.inPackage("", name));
    const defs = all.filter(({ kind }) =>
      kind === "fn"
        ? namespace === Namespace.Call
        : kind === "var"
        ? namespace !== Namespace.Call
        : !inNamespace && kind !== "package"
    );
    return found(defs, "scope");
  },
};
