// How Dart finds libraries, extensions and what its collections hold, and what Flutter calls on a widget.

import { Flag } from "../../base/model.ts";
import { AliasFlag } from "../../facts/builders.ts";
import { CAPS } from "../../facts/caps.ts";
import type { Def } from "../../facts/unit.ts";
import { ancestry } from "../common/implicit.ts";
import { fileModule } from "../common/resolved.ts";
import { words } from "../common/text.ts";
import { external, found, type LibraryResult, type Resolver, type Rules, type Value } from "../rules.ts";
import { directed, Directive, isExportedBy, libraryOf, unitOf, visibleFrom } from "./libraries.ts";

const commonMembers = words(
  "add addAll remove removeAt removeLast removeWhere clear contains containsKey insert indexOf map where forEach fold",
  "reduce any every toList toSet join split substring trim length isEmpty isNotEmpty first last single keys values",
  "entries then catchError listen cancel close toString hashCode compareTo startsWith endsWith replaceAll write writeln",
  "expand take skip sort cast call dispose name index key value",
);

const LIBRARY: Readonly<Record<string, string>> = {
  receiver: "where toList toSet skip take skipWhile takeWhile sublist followedBy getRange",
  first: "firstWhere lastWhere singleWhere elementAt removeAt removeLast removeFirst reduce",
  last: "putIfAbsent remove",
  mapped: "map then",
  unknown: "jsonDecode",
};

/** What Flutter calls on a widget or a state once it has been constructed. */
const LIFECYCLE = words("build createState initState didChangeDependencies didUpdateWidget deactivate dispose");

function libraryBases(r: Resolver, type: Def): (Value & { is: "external" })[] {
  return ancestry(r, r.self(type)).filter((base) => base.is === "external");
}

/** What a getter of a library's collection gives. */
function heldBy(owner: Value, name: string): Value | undefined {
  if (owner.is !== "external" || owner.args.length === 0) return undefined;
  const { args } = owner;
  if (/^(?:first|last|single)(?:OrNull)?$|^(?:current|key)$/.test(name)) return args[0];
  if (name === "value") return args.at(-1);
  if (name === "reversed" || name === "iterator" || name === "stream" || name === "future") {
    return external(name === "future" ? "Future" : "Iterable", args);
  }
  if (name === "entries") return external("Iterable", [external("MapEntry", args)]);
  if (/^\$\d$/.test(name)) return args[Number(name[1]) - 1];
  return name === "keys" || name === "values" ? external("Iterable", [args.at(name === "keys" ? 0 : -1)!]) : undefined;
}

/** A member of an extension on a type parameter or on a library's type, whose subtypes are not known. */
function extensionMember(r: Resolver, owner: Value, name: string): Value | undefined {
  if (commonMembers.has(name) || (owner.is !== "external" && owner.is !== "instance")) return undefined;
  if (owner.is === "external" && owner.named) return undefined;
  const defs = r.project.named(name, CAPS.namesakes, "member").filter((def) =>
    def.outer!.kind === "ext" && !(def.flags & Flag.Static) && r.self(def.outer!).is !== "instance" &&
    (name[0] !== "_" || def.unit === r.unit)
  );
  return defs.length <= CAPS.guesses ? found(defs, "name") : undefined;
}

/** An import prefix, as an object of the names behind it. */
function prefixed(r: Resolver, { unit }: Def, prefix: string): Value | undefined {
  const { project } = r;
  const library = libraryOf(project, unit);
  if (project.aliases(library.module, Directive.Import + prefix, AliasFlag.Inside).length === 0) return undefined;
  if (directed(project, library, Directive.Import + prefix).length === 0) return { ...external(prefix), named: true };
  const member = (name: string) => found(visibleFrom(project, unit, prefix, name), "import") ?? external(name);
  return { is: "record", member };
}

/** The `widget` of a `State<W>`, and the `state` of a bloc. */
function inherited(r: Resolver, scope: Def, name: string): Value | undefined {
  let type: Def | undefined = name === "widget" || name === "state" ? scope : undefined;
  while (type && type.kind !== "cls") type = type.outer;
  const holder = name === "widget" ? /State$/ : /(?:Cubit|Bloc|Notifier)$/;
  return type && libraryBases(r, type).find((base) => holder.test(base.name))?.args.at(-1);
}

/** The resolver's hooks. */
export const rules: Rules = {
  implicitSelf: true,
  staticModules: true,
  separateStatics: true,
  outOfLineMembers: true,
  strictArity: true,
  callMembers: ["call"],
  commonMembers,
  futures: words("Future FutureOr"),
  library: Object.fromEntries(
    Object.entries(LIBRARY).flatMap(([result, names]) =>
      names.split(" ").map((name) => [name, result as LibraryResult])
    ),
  ),
  libraryCall: (_, { name }) => name === "toString" ? external("String") : undefined,
  module: ({ project }, scope, uri) => fileModule(unitOf(project, scope.unit, uri)),
  global: (r, scope, name) =>
    prefixed(r, scope, name) ?? found(visibleFrom(r.project, scope.unit, "", name), "import") ??
      inherited(r, scope, name),
  missingMember(r, owner, name) {
    if (owner.is !== "module") return heldBy(owner, name) ?? extensionMember(r, owner, name);
    return found(r.project.inPackage("", name).filter((def) => isExportedBy(r.project, owner.units[0], def)), "import");
  },
  visible: (from, { name }) =>
    name[0] !== "_" || from.aliases.has(Directive.Part) || from.aliases.has(Directive.PartOf),
  implied(r, def) {
    if (def.kind !== "cls" || !libraryBases(r, def).some(({ name }) => /(?:Widget|State)$/.test(name))) return [];
    return r.project.allChildren(def).filter(({ name }) => LIFECYCLE.has(name)).map((target) => ({
      role: "call",
      target,
    }));
  },
};
