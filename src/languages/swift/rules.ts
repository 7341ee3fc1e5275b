// How Swift finds names, and what its library gives back.

import { Flag, isCallable, isType } from "../../base/model.ts";
import { returning } from "../common/resolved.ts";
import { Namespace } from "../../facts/expr.ts";
import { type External, external, found, NOTHING, type Resolver, type Rules, type Value } from "../rules.ts";
import type { Def } from "../../facts/unit.ts";
import { ancestryOf, COMMON, labelsOf } from "./calls.ts";
import { nearest, topLevel } from "./modules.ts";
import { CAPS } from "../../facts/caps.ts";

/** The standard protocols that its collections conform to. */
const COLLECTIONS = /^(?:Sequence|(?:Bidirectional|RandomAccess|Mutable|RangeReplaceable)?Collection|StringProtocol)$/;

function suits({ kind }: Def, namespace: Namespace): boolean {
  if (namespace === Namespace.Macro || kind === "macro") return namespace === Namespace.Macro && kind === "macro";
  return namespace !== Namespace.Type || isType(kind);
}

/** A property of a library's collection that gives what it holds. */
function heldBy({ args }: External, name: string): Value | undefined {
  if (args.length === 0) return undefined;
  if (name === "keys" || name === "values") return external("Array", [args.at(name === "keys" ? 0 : -1)!]);
  return name === "value" ? args.at(-1) : name === "first" || name === "last" ? args[0] : undefined;
}

/** A member that one of our extensions adds to a library's type or protocol. */
function addedToLibrary(r: Resolver, owner: Value, name: string, namespace: Namespace): Value | undefined {
  const added = r.project.named(name, CAPS.namesakes).filter((def) =>
    def.outer!.kind === "ext" && suits(def, namespace)
  );
  if (added.length === 0) return undefined;
  const names = ancestryOf(r, owner).flatMap((type) => type.is === "external" ? type.name : []);
  const ofLibrary = added.filter((def) =>
    (def.unit === r.unit || !(def.flags & Flag.Private)) && r.self(def.outer!).is === "external"
  );
  const certain = found(ofLibrary.filter((def) => names.includes(def.holder)), "type");
  if (certain) return { ...certain, receiver: owner };
  // A library's types inherit in ways that we cannot see.
  if (names.length === 0 || COMMON.has(name) || namespace === Namespace.Type) return undefined;
  const isVague = (def: Def) =>
    names.includes("") || (owner.is === "external" && COLLECTIONS.test(def.holder)) ||
    /^(?:NS|UI|XC)|^(?:View|Error)$/.test(def.holder);
  const likely = ofLibrary.filter((def) => isVague(def) && isCallable(def.kind) === (namespace === Namespace.Call));
  return found(likely.length > CAPS.guesses ? [] : likely, "name");
}

/** Swift's rules for the resolver. */
export const rules: Rules = {
  implicitSelf: true,
  separateCallables: true,
  outOfLineMembers: true,
  overloads: true,
  separateStatics: true,
  callMembers: ["callAsFunction"],
  commonMembers: COMMON,
  library: {
    filter: "receiver",
    sorted: "receiver",
    reversed: "receiver",
    prefix: "receiver",
    suffix: "receiver",
    dropFirst: "receiver",
    dropLast: "receiver",
    first: "first",
    last: "first",
    min: "first",
    max: "first",
    get: "first",
    popLast: "first",
    removeFirst: "first",
    removeLast: "first",
    remove: "first",
    removeValue: "last",
    reduce: "unknown",
    flatMap: "unknown",
    sync: "unknown",
    withLock: "unknown",
    type: "unknown",
  },

  libraryCall(r, { name, of }, [wrapped]) {
    const argument = wrapped?.is === "external" ? wrapped.args[0] : NOTHING;
    if (name === "map" || name === "compactMap") return external("Array", [r.call(argument, [], -1)]);
    if (name === "enumerated") return external("Array", [external("tuple", [external("Int"), of?.args[0] ?? NOTHING])]);
    if (name === "decode" || name === "decodeIfPresent") return r.instance(argument);
    return name === "XCTUnwrap" || (!of && (name === "Array" || name === "Set")) ? argument : undefined;
  },

  global(r, scope, name, namespace) {
    const defs = r.memo(
      scope.unit,
      `${namespace}${name}`,
      () =>
        nearest(r.project, scope.unit, topLevel(r.project, scope.unit, name).filter((def) => suits(def, namespace))),
    );
    return found(defs ?? [], "import");
  },

  missingMember(r, owner, name, namespace) {
    if (owner.is === "defs" || owner.is === "unknown") return undefined;
    if (owner.is === "instance" && name === "init") {
      return returning(() => owner);
    }
    if (owner.is === "instance" && name === "allCases") return external("Array", [owner]);
    return addedToLibrary(r, owner, name, namespace) ??
      (owner.is === "external" && namespace === Namespace.Value ? heldBy(owner, name) : undefined);
  },

  /** A protocol extension's method is the default for the requirement with its labels. */
  implied(r, def) {
    const self = def.kind === "method" && def.outer!.kind === "ext" ? r.self(def.outer!) : NOTHING;
    if (self.is !== "instance" || self.type.kind !== "iface") return [];
    return r.project.children(self.type, def.name).filter((other) => `${labelsOf(other)}` === `${labelsOf(def)}`)
      .map((target) => ({ role: "overrides", target }));
  },
};
