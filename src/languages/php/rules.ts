// How PHP finds included files and global names.

import { ancestors, dirname, join } from "../../base/path.ts";
import { fewAround } from "../common/nearby.ts";
import { fileModule } from "../common/resolved.ts";
import { words } from "../common/text.ts";
import { Namespace } from "../../facts/expr.ts";
import { found, type Rules } from "../rules.ts";

/** The resolver's hooks. */
export const rules: Rules = {
  separateCallables: true,
  sealedNamespaces: true,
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
