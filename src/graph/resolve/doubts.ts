// What the resolver leaves open: which of a file's mentions may still mean a definition that they have no edge to.

import { IntList } from "../../base/collections.ts";
import { isCompound } from "../../base/identifiers.ts";
import { type Expr, Op } from "../../facts/expr.ts";
import {
  M,
  MENTION_KINDS,
  MentionBit,
  type MentionKind,
  qualifiedKey,
  referenceOffsetOf,
  withKind,
} from "../../facts/mentions.ts";
import { R } from "../../facts/unit.ts";
import { type External, isUncertain, optionsOf, type Value } from "../../languages/rules.ts";
import type { FileResolver } from "./resolver.ts";

/** Why a reference may mean more than its edges say. With a `qualifier`, only what is held by something of that name. */
export interface Doubt {
  readonly kind: MentionKind;
  readonly flags: number;
  readonly qualifier?: string;
}

/** Library types that any value has. */
const TOP_TYPE = /^(?:any|anyobject|object|unknown|mixed|dynamic|id|void|interface|self|basicobject)?$/i;
const UNBOUND = MENTION_KINDS.indexOf("unbound");

/** The last name in a dotted name or a module's specifier, without a file's ending. */
function lastName(path: string): string {
  return /[\w-]*$/.exec(path.includes("/") ? path.replace(/\.\w+$/, "") : path)![0];
}

/** What seems to be a library's is ours when an import went unresolved. A name of several words is sign enough. */
function seemsForeign(name: string, qualifier: string): Doubt {
  return { kind: "library", flags: 0, qualifier: isCompound(name) ? undefined : lastName(qualifier) };
}

/** A specifier that starts with a letter names a library, unless it also names a file or folder of ours. */
function importedDoubt(name: string, specifier: string): Doubt {
  return /^[a-z]/i.test(specifier)
    ? { kind: "library", flags: 0, qualifier: lastName(specifier) }
    : seemsForeign(name, specifier);
}

function memberDoubt(r: FileResolver, owner: Expr, name: string, unknown: Doubt): Doubt | undefined {
  const { unit } = r;
  const [op, text] = unit.operation(owner);
  const written = r.evaluate(unit, owner);
  const receivers = optionsOf(r.typeOf(written)).map((value) => value.is === "parameter" ? value.bound : value);
  const isCommon = (unknown.flags & MentionBit.weak) !== 0;
  const isGlobal = op === Op.Name && !unit.aliases.has(unit.text(text));
  const isUntyped = (value: External) => {
    if (!value.named && TOP_TYPE.test(value.name)) return !isCommon || value.name !== "";
    if (isCommon) return false;
    // A library's or a global object, such as a proxy for the current user, can stand for anything, as can a wrapper.
    return written === value && (value.of !== undefined || isGlobal)
      ? /^[a-z]/.test(value.name)
      : value.args.some(({ is }) => is === "instance");
  };
  if (op === Op.Self) return unknown;
  if (receivers.some((value) => value.is === "external" && isUntyped(value))) {
    // Only the global object holds our free functions and types.
    return isGlobal ? unknown : { ...unknown, flags: unknown.flags | MentionBit.strict };
  }
  const [receiver] = receivers;
  switch (receiver.is) {
    case "external":
      return receiver.named
        ? (receiver.of || isGlobal ? seemsForeign : importedDoubt)(name, receiver.name)
        : { kind: "library", flags: 0, qualifier: lastName(receiver.name) };
    case "package":
      return seemsForeign(name, receiver.name);
    case "instance":
      return op === Op.Super
        ? receiver.type.bases.length > 0 ? undefined : unknown
        : seemsForeign(name, receiver.type.name);
    case "defs":
      return seemsForeign(name, receiver.defs[0].name);
    default:
      return unknown;
  }
}

/** Undefined when `subject`, which evaluates to `value`, can mean nothing but its targets. */
export function doubtOf(r: FileResolver, subject: Expr, value: Value): Doubt | undefined {
  const foreign = optionsOf(value).find(({ is }) => is === "external" || is === "package");
  const uncertain = isUncertain(value);
  if (!foreign && !uncertain) return undefined;
  const { unit, rules } = r;
  const [op, a, b] = unit.operation(subject);
  if (op === Op.Member && unit.operation(a)[0] !== Op.Module) {
    const name = unit.text(b);
    const flags = (rules.commonMembers?.has(name) ? MentionBit.weak : 0) |
      (rules.staticModules ? MentionBit.strict : 0);
    const unknown: Doubt = { kind: "receiver", flags };
    return uncertain ? unknown : memberDoubt(r, a as Expr, name, unknown);
  }
  const isImport = op !== Op.Name || unit.aliases.has(unit.text(a));
  if (!uncertain && foreign?.is === "external" && isImport && (foreign.of ?? foreign).named) {
    return importedDoubt(foreign.name, (foreign.of ?? foreign).name);
  }
  const isFree = op === Op.Name || op === Op.Member || op === Op.Module;
  return { kind: "unbound", flags: isFree && !rules.implicitSelf ? MentionBit.strict : 0 };
}

/** The mentions that stay open. `doubtAt` gives the doubt about the row of `references` at a position. */
export function openMentions(
  mentions: Int32Array,
  references: Int32Array,
  doubtAt: (at: number) => Doubt | undefined,
): Int32Array {
  const open = new IntList(mentions.length + M.width);
  for (let at = 0, next = 0; at < mentions.length; at += M.width) {
    let key = mentions[at + M.key];
    let info = mentions[at + M.info];
    const offset = referenceOffsetOf(mentions[at + M.place]);
    while (next < references.length && references[next + R.offset] < offset) next += R.width;
    if (info & MentionBit.referenced && references[next + R.offset] === offset) {
      const doubt = doubtAt(next);
      if (!doubt) continue;
      // A string stays one, and near a syntax error the receiver may have been misread.
      if ((info & MentionBit.kind) === UNBOUND) {
        info = withKind(info, doubt.kind) | doubt.flags;
        if (doubt.qualifier !== undefined) key = qualifiedKey(doubt.qualifier, key);
      }
    }
    open.push(key);
    open.push(mentions[at + M.place]);
    open.push(info);
  }
  return open.toArray();
}
