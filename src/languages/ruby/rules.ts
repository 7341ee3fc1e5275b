// How Ruby finds required files, constants, and the methods that a bare name calls.

import { FileFlag } from "../../base/model.ts";
import { ancestors, basename, dirname, join } from "../../base/path.ts";
import { closest, filePaths, sole } from "../common/nearby.ts";
import { fileModule } from "../common/resolved.ts";
import { words } from "../common/text.ts";
import { Namespace } from "../../facts/expr.ts";
import { EXTERNAL, found, NOTHING, type Project, type Resolver, type Rules, type Value } from "../rules.ts";
import type { Def, Unit } from "../../facts/unit.ts";

const MAX_NAMESAKES = 40;
const MAX_GUESSES = 4;

/** Reopening one of these adds to it; it does not make it ours. */
const CORE =
  /^(?:Object|Kernel|String|Array|Hash|Integer|Symbol|Module|Class|Time|File|Numeric|Range|Enumerable|NilClass)$/;

const commonMembers = words(
  "each each_with_index each_pair map flat_map select reject find detect inject reduce any? all? none? empty? include?",
  "key? nil? is_a? respond_to? first last size length count keys values fetch merge merge! delete clear push pop shift",
  "unshift concat join split strip sub gsub match match? start_with? end_with? to_s to_a to_h to_i to_sym inspect call",
  "send name message read write close open sort sort_by uniq compact flatten replace update slice index hash new",
);

/** What a bare name calls. A mixin or a base class also calls what those that take it in define. */
function ownMethod(r: Resolver, scope: Def, self: Value, name: string): Value {
  const method = r.member(self, name, Namespace.Call) ?? r.lookup(scope, name, Namespace.Call);
  if (method.is === "defs") return method;
  if (self.is === "unknown") return NOTHING;
  if (self.is !== "instance" || commonMembers.has(name)) return EXTERNAL;
  const isSelf = (base: Value) => base.is === "instance" && base.type.name === self.type.name;
  const derived = r.project.named(name, MAX_NAMESAKES).filter((def) => {
    const holder = def.kind === "method" ? r.self(def.outer!) : NOTHING;
    return holder.is === "instance" && r.bases(holder).some(isSelf);
  });
  return found(derived.slice(0, MAX_GUESSES), "name") ?? EXTERNAL;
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

  custom: (r, scope, text, [self]) => ownMethod(r, scope, self, text.slice("own ".length)),
};
