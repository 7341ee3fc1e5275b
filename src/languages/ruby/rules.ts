// How Ruby finds required files and constants.

import { FileFlag } from "../../base/model.ts";
import { ancestors, basename, dirname, join } from "../../base/path.ts";
import { closest, filePaths, sole } from "../common/nearby.ts";
import { fileModule } from "../common/resolved.ts";
import { found, type Project, type Rules } from "../rules.ts";
import type { Unit } from "../../facts/unit.ts";
import { commonMembers } from "./operations.ts";

/** Reopening one of these adds to it; it does not make it ours. */
const CORE =
  /^(?:Object|Kernel|String|Array|Hash|Integer|Symbol|Module|Class|Time|File|Numeric|Range|Enumerable|NilClass)$/;

function inAnotherGem(project: Project, folder: string, file: string): Unit | undefined {
  const paths = project.cached(
    `ruby lib ${file}`,
    () => filePaths(project.pathsNamed(basename(file)).filter((path) => path.endsWith(`/lib/${file}`))),
  );
  return sole(closest(paths, folder, (path) => project.unitAt(path)));
}

/** The resolver's hooks. */
export const rules: Rules = {
  implicitSelf: true,
  openTypes: true,
  separateStatics: true,
  commonMembers,
  library: {
    first: "first",
    last: "first",
    pop: "first",
    shift: "first",
    find: "first",
    select: "receiver",
    reject: "receiver",
    sort: "receiver",
    fetch: "unknown",
    map: "unknown",
    send: "unknown",
    const_get: "unknown",
  },

  module({ project }, scope, specifier) {
    const folder = dirname(scope.unit.path);
    const file = specifier.endsWith(".rb") ? specifier : `${specifier}.rb`;
    const near = specifier.startsWith("./")
      ? [join(folder, file)]
      : ancestors(folder).flatMap((up) => ["lib", "test", "spec"].map((source) => join(up, source, file)));
    const unit = near.values().map((path) => project.unitAt(path)).find(Boolean) ?? inAnotherGem(project, folder, file);
    return fileModule(unit);
  },

  // Constants and top-level methods are global, whoever required their file. Those of tests stay with the tests.
  global({ project }, scope, name) {
    const apart = (FileFlag.Test | FileFlag.Example) & ~scope.unit.file.flags;
    if (CORE.test(name)) return undefined;
    const defs = project.cached(
      `ruby global ${apart} ${name}`,
      () => project.inPackage("", name).filter((def) => !(def.unit.file.flags & apart)),
    );
    return defs[0]?.kind !== "fn" ? found(defs, "scope") : defs.length === 1 ? found(defs, "name") : undefined;
  },

  // An attribute's writer is the attribute.
  missingMember: (r, owner, name, namespace) =>
    /\w=$/.test(name) ? r.member(owner, name.slice(0, -1), namespace) : undefined,
};
