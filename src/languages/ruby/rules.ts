// How Ruby finds required files and constants.

import { FileFlag } from "../../base/model.ts";
import { ancestors, basename, dirname, join } from "../../base/path.ts";
import { closest, filePaths, sole } from "../common/nearby.ts";
import { fileModule } from "../common/resolved.ts";
import { found, type Project, type Resolver, type Rules, type Value } from "../rules.ts";
import type { Unit } from "../../facts/unit.ts";
import { commonMembers } from "./operations.ts";
import { words } from "../common/text.ts";

const APART = FileFlag.Test | FileFlag.Example;
/** Reopening one of these adds to it; it does not make it ours. */
const CORE =
  /^(?:Object|Kernel|String|Array|Hash|Integer|Float|Symbol|Module|Class|Time|File|Numeric|Range|Regexp|Enumerable|NilClass)$/;
/** The bases of core classes, besides `Object` and `Kernel`. */
const CORE_BASES = new Map([["Array", "Enumerable"], ["Hash", "Enumerable"], ["Range", "Enumerable"], [
  "Integer",
  "Numeric",
], ["Float", "Numeric"]]);

/** A method that we add to a core class, or to all objects, by reopening it. */
function reopened(r: Resolver, owner: Value, name: string): Value | undefined {
  const own = owner.is === "external" && !owner.opaque && CORE.test(owner.name) ? owner.name : undefined;
  if (!own && owner.is !== "instance") return undefined;
  for (const holder of [own, own && CORE_BASES.get(own), "Object", "Kernel"]) {
    const defs = holder ? r.project.held(holder, name) : [];
    const added = defs.filter((def) =>
      def.kind === "method" && def.scope === holder && !(def.unit.file.flags & APART & ~r.unit.file.flags)
    );
    if (added.length > 0) return found(added, "type");
  }
  return undefined;
}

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
  strictArity: true,
  objectMembers: words(
    "class clone dup freeze frozen? tap then itself display method methods object_id eql? equal? instance_of? kind_of?",
    "extend public_send instance_eval instance_exec instance_variable_get instance_variable_set instance_variables",
    "to_enum enum_for to_json to_yaml as_json to_param blank? present? presence try should should_not stub expects",
  ),
  virtualConstructors: true,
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

  isLexical: (name) => /^[A-Z]/.test(name),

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
    const apart = APART & ~scope.unit.file.flags;
    if (CORE.test(name)) return undefined;
    const defs = project.cached(
      `ruby global ${apart} ${name}`,
      () => project.inPackage("", name).filter((def) => !(def.unit.file.flags & apart)),
    );
    return defs[0]?.kind !== "fn" ? found(defs, "scope") : defs.length === 1 ? found(defs, "name") : undefined;
  },

  // An attribute's writer is the attribute.
  missingMember: (r, owner, name, namespace) =>
    /\w=$/.test(name) ? r.member(owner, name.slice(0, -1), namespace) : reopened(r, owner, name),

  // An alias keeps the method that it names as its base.
  aliased: (r, def) => def.bases.length > 0 ? r.evaluate(def.unit, def.bases[0]) : undefined,
};
