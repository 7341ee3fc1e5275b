// How JavaScript and TypeScript find modules and globals, and what their libraries give back.

import { Flag, isType } from "../../base/model.ts";
import { dirname } from "../../base/path.ts";
import { fileModule } from "../common/resolved.ts";
import { words } from "../common/text.ts";
import { Namespace } from "../../facts/expr.ts";
import { found, type Rules } from "../rules.ts";
import type { Def } from "../../facts/unit.ts";
import { CALL_SIGNATURE } from "./declarations.ts";
import { resolveSpecifier } from "./specifiers.ts";

export const rules: Rules = {
  outOfLineMembers: true,
  callMembers: [CALL_SIGNATURE],
  futures: new Set(["Promise", "PromiseLike"]),
  commonMembers: words(
    "push pop shift unshift slice splice concat join map filter forEach reduce find findIndex some every includes indexOf",
    "sort reverse flat flatMap at fill keys values entries get set has add delete clear then catch finally call apply",
    "bind toString valueOf toJSON split replace replaceAll trim match matchAll test exec search startsWith endsWith",
    "substring toLowerCase toUpperCase charAt charCodeAt padStart repeat length size name message next return on once",
    "off emit addEventListener removeEventListener append appendChild remove json text blob arrayBuffer formData clone",
    "read write end close pipe abort cancel resolve reject log error warn parse stringify encode decode fetch",
  ),
  library: {
    get: "last",
    at: "first",
    pop: "first",
    shift: "first",
    find: "first",
    findLast: "first",
    values: "lasts",
    keys: "firsts",
    entries: "receiver",
    filter: "receiver",
    slice: "receiver",
    concat: "receiver",
    sort: "receiver",
    toSorted: "receiver",
    reverse: "receiver",
    catch: "receiver",
    finally: "receiver",
    map: "mapped",
    parse: "unknown",
    assign: "unknown",
    create: "unknown",
    freeze: "unknown",
    reduce: "unknown",
  },

  module(r, scope, specifier) {
    const unit = resolveSpecifier(r.project, dirname(scope.unit.path), specifier);
    // Prisma generates its client's types from its schema.
    const schemas = !unit && /(?:@|generated\/)prisma(?:\/client)?$/.test(specifier)
      ? r.project.pathsNamed("schema.prisma")
      : [];
    return fileModule(schemas.length === 1 ? r.project.unitAt(schemas[0]) : unit);
  },

  missingMember(_, owner, name) {
    if (owner.is === "external" && owner.name === "Record") return owner.args[1];
    return name === "prototype" && owner.is === "instance" ? owner : undefined;
  },

  // A method of an object literal implements the member of the type that is expected of the object.
  implied(r, def) {
    const [expected] = def.kind === "method" ? def.bases : [];
    const member = expected && r.member(r.evaluate(def.unit, expected), def.name, Namespace.Any);
    const targets = member && member.is === "defs"
      ? member.defs.filter((target) => target !== def && isType(target.outer!.kind))
      : [];
    return targets.map((target) => ({ role: "overrides", target }));
  },

  // Plain scripts share one global scope; only a plain script is taken to rely on that.
  global(r, scope, name, namespace) {
    if (namespace !== Namespace.Call || scope.unit.aliases.size > 0) return undefined;
    const isShared = (def: Def) => !(def.flags & (Flag.Private | Flag.Public | Flag.Declaration)) && def.kind !== "var";
    const byFolder = r.project.cached(
      `script global ${name}`,
      () => Map.groupBy(r.project.inPackage("", name).filter(isShared), ({ unit }) => dirname(unit.path)),
    );
    const shared = byFolder.get(dirname(scope.unit.path)) ?? [];
    return shared.length === 1 ? found(shared, "name") : undefined;
  },
};
