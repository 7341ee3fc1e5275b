// How Zig finds files and named modules, and what the standard library's containers give back.

import { ancestors, dirname, join } from "../../base/path.ts";
import { AliasFlag } from "../../facts/builders.ts";
import type { Def } from "../../facts/unit.ts";
import { fileModule } from "../common/resolved.ts";
import { words } from "../common/text.ts";
import { external, type Resolver, type Rules, type Value } from "../rules.ts";

/** A build script stores each module that it names under this, followed by the name. */
export const MODULE_ALIAS = "@module ";

function exportedAlias(r: Resolver, scope: Def, name: string): Value | undefined {
  const [expr] = r.project.aliases(scope, name, AliasFlag.Exported);
  return expr === undefined ? undefined : r.evaluate(scope.unit, expr);
}

/** The module of a name, from the nearest build script above a file, or else from any other. */
function namedModule(r: Resolver, from: string, name: string): Value | undefined {
  const above = ancestors(dirname(from)).map((folder) => join(folder, "build.zig"));
  return [...above, ...r.project.pathsNamed("build.zig")].values().map((path) => r.project.unitAt(path))
    .map((script) => script && exportedAlias(r, script.module, MODULE_ALIAS + name)).find(Boolean);
}

/** The resolver's hooks. */
export const rules: Rules = {
  commonMembers: words(
    "append appendSlice items len ptr get put remove contains count next pop alloc create destroy free dupe print write",
    "writeAll writeByte read readAll flush close lock unlock wait join load store init deinit allocator writer reader",
  ),
  library: {
    init: "receiver",
    initCapacity: "receiver",
    clone: "receiver",
    iterator: "receiver",
    toOwnedSlice: "receiver",
    get: "last",
    getPtr: "last",
    getLast: "last",
    pop: "last",
    addOne: "last",
    orderedRemove: "last",
    swapRemove: "last",
    values: "lasts",
    keys: "firsts",
  },
  module(r, { unit }, specifier) {
    // `@This()` at the top of a file has no specifier.
    if (specifier === "") return fileModule(unit);
    if (specifier.endsWith(".zig")) return fileModule(r.project.unitAt(join(dirname(unit.path), specifier)));
    return /^(?:std|builtin|c)$/.test(specifier) ? undefined : namedModule(r, unit.path, specifier);
  },
  missingMember(r, owner, name) {
    if (owner.is === "instance") return exportedAlias(r, owner.type, name);
    if (owner.is !== "external" || owner.args.length === 0) return undefined;
    return name === "items" ? external("slice", owner.args.slice(0, 1)) : name === "empty" ? owner : undefined;
  },
};
