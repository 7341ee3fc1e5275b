// How Swift finds names, and the values that take more than one file to work out.

import { Flag, isCallable, isType } from "../../base/model.ts";
import { returning } from "../common/resolved.ts";
import { Namespace } from "../../facts/expr.ts";
import { EXTERNAL, type External, external, found, NOTHING, type Resolver, type Rules, type Value } from "../rules.ts";
import type { Def } from "../../facts/unit.ts";
import {
  ancestryOf,
  choose,
  chosen,
  COMMON,
  labelsOf,
  MAX_GUESSES,
  MAX_NAMESAKES,
  parameterType,
  payloadOf,
} from "./calls.ts";
import { nearest, topLevel } from "./modules.ts";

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
  const added = r.project.named(name, MAX_NAMESAKES).filter((def) =>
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
  return found(likely.length > MAX_GUESSES ? [] : likely, "name");
}

/** What `owner.name` means when it is not called. With `onType`, only a case or a static member will do. */
function property(r: Resolver, member: Value, owner: Value | undefined, name: string, onType: boolean): Value {
  const fits = (def: Def) => !onType || (def.flags & (Flag.Static | Flag.Constructor)) !== 0;
  if (member.is === "defs") {
    const defs = member.defs.filter(fits);
    const stored = owner ? defs.filter(({ kind }) => !isCallable(kind)) : [];
    return defs.length > 0 ? { ...member, defs: chosen(r, member, stored.length > 0 ? stored : defs) } : external(name);
  }
  if (member.is !== "unknown" || !owner || r.typeOf(owner).is !== "unknown" || COMMON.has(name)) return member;
  const guesses = r.project.named(name, MAX_NAMESAKES).filter((def) => def.kind === "field" && fits(def));
  const near = nearest(r.project, r.unit, guesses);
  return found(near.length === 1 ? near : [], "name") ?? member;
}

function custom(r: Resolver, _scope: Def, text: string, [first, ...rest]: readonly Value[]): Value {
  const [kind, detail, ...labels] = text.split(" ");
  if (kind === "callee") return choose(r, first, detail, labels, rest);
  if (kind === "static" || kind === "property") return property(r, first, rest[0], detail, kind === "static");
  if (kind === "parameter") return parameterType(r, first, Number(detail), labels);
  if (kind === "file") {
    const defs = first.is === "defs" ? first.defs.filter((def) => isType(def.kind) && def.unit !== r.unit) : [];
    return { is: "module", units: defs.map(({ unit }) => unit) };
  }
  if (kind === "payload") {
    if (first.is === "defs") return payloadOf(r, first, Number(detail));
    return first.is === "external" && first.name !== "success" ? EXTERNAL : rest[1];
  }
  const value = r.typeOf(first);
  if (kind === "passed") return value.is === "function" ? value.parameter(Number(detail)) : NOTHING;
  if (kind === "subscripted") return value.is === "instance" ? rest[1] : rest[0];
  if (value.is !== "external") return kind === "spread" ? rest[0] : value;
  // `{ key, value in … }` takes one pair apart.
  if (kind === "spread") return value.name === "tuple" ? value.args[Number(detail)] ?? NOTHING : rest[0];
  return value.args[0] ?? value;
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
  custom,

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
