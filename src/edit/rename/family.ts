// The definitions that must keep one name between them, and those that a new name would meet.

import { Flag, isCallable, isType } from "../../base/model.ts";
import { dirname } from "../../base/path.ts";
import { holderName } from "../../graph/symbols.ts";
import { namingOf } from "../../languages/naming.ts";
import { languageById } from "../../languages/registry.ts";
import type { Rules } from "../../languages/rules.ts";
import { hierarchy } from "../../quality/dead/unseen.ts";
import type { Index, Sym } from "../../store/index.ts";
import { stemOf } from "./text.ts";

/** The definitions whose name has this stem. */
export function namedLike(index: Index, stem: string): Sym[] {
  return ["_", "@_", "@@_", "$_", "~_", "_=", "_:"].flatMap((form) => index.named(form.replace("_", () => stem)))
    .filter(({ kind }) => kind !== "module" && kind !== "sec" && kind !== "test");
}

export function isMember(index: Index, { kind, parent }: Sym): boolean {
  return kind === "method" || kind === "field" || isType(index.symbol(parent).kind);
}

/** Whether two definitions lie directly in one scope. */
function shareScope(index: Index, rules: Rules, a: Sym, b: Sym): boolean {
  if (a.scope !== b.scope) return false;
  const holders = [a, b].map(({ parent }) => index.symbol(parent));
  // What a type implements for a trait lies apart from its own members and from other traits'.
  if (a.parent !== b.parent && holders.some(({ kind }) => kind === "ext") && (a.flags | b.flags) & Flag.Override) {
    return false;
  }
  if ((a.flags | b.flags) & Flag.Local) return a.parent === b.parent;
  // A stub or a header describes the file that it is named after.
  const [module, described] = [a, b].map(({ file }) => file.path.replace(/(?:\.d)?\.\w+$/, ""));
  if (a.file.number === b.file.number || (module === described && !((a.flags | b.flags) & Flag.Private))) return true;
  const { topLevel } = namingOf(a.file.language);
  const [space, other] = [a, b].map(({ number }) => index.definition(number).space);
  if (space !== other) return false;
  if (topLevel === "folder") return dirname(a.file.path) === dirname(b.file.path);
  if (a.scope !== "") return rules.openTypes === true || holders.some(({ kind }) => kind === "ext");
  return !((a.flags | b.flags) & Flag.Private) && (space !== "" || (rules.openTypes === true && isType(a.kind)));
}

/** Whether two top-level definitions could be linked into one program, where all such names are global. */
export function areLinked(a: Sym, b: Sym): boolean {
  return [a, b].every(({ file, scope, flags }) =>
    namingOf(file.language).topLevel === "program" && scope === "" && !(flags & Flag.Private)
  );
}

/** Whether `part` is written in a block that implements the interface which holds `member`. */
function fulfils(index: Index, part: Sym, member: Sym): boolean {
  return part.flags & Flag.Override && index.symbol(part.parent).kind === "ext"
    ? index.symbol(member.parent).kind === "iface" &&
      index.edgesFrom(part.parent).some(({ to }) => to === member.parent)
    : false;
}

/** Whether one type has both members, by inheritance. */
function shareType(index: Index, a: Sym, b: Sym): boolean {
  if ((a.flags | b.flags) & Flag.Constructor || ![a, b].every(({ parent }) => isType(index.symbol(parent).kind))) {
    return false;
  }
  if ((a.flags | b.flags) & Flag.Private && !namingOf(a.file.language).reflective) return false;
  return !hierarchy(index, [a.parent], "down").isDisjointFrom(hierarchy(index, [b.parent], "down"));
}

/** Whether two definitions would be taken for one another if they had one name. */
export function meet(index: Index, rules: Rules, a: Sym, b: Sym): boolean {
  const [ours, theirs] = [a, b].map(({ file }) => languageById(file.language)?.family);
  if (ours !== theirs || a.kind === "ext" || b.kind === "ext" || a.kind === "package" || b.kind === "package") {
    return false;
  }
  const members = isMember(index, a) && isMember(index, b);
  if (rules.separateCallables && members && isCallable(a.kind) !== isCallable(b.kind)) return false;
  if (rules.separateStatics && (a.flags ^ b.flags) & Flag.Static) return false;
  return shareScope(index, rules, a, b) || shareType(index, a, b) || fulfils(index, a, b) || fulfils(index, b, a);
}

/** Whether `part` is named after `type` because it constructs, destroys or extends it. */
function isNamedAfter(index: Index, type: Sym, part: Sym): boolean {
  if (!isType(type.kind)) return false;
  if (part.kind === "ext") return index.edgesFrom(part.number).some(({ to }) => to === type.number);
  return part.parent === type.number && ((part.flags & Flag.Constructor) !== 0 || part.name.startsWith("~")) &&
    holderName(part) === type.name && isCallable(part.kind);
}

/**
 * A definition with its declarations, overrides, overloads and accessors, and whatever those bring in. `tied` gives the
 * definitions whose names are written by the same token as a use of one.
 */
export function familyOf(index: Index, rules: Rules, symbol: Sym, tied: (symbol: Sym) => Sym[]): Map<number, Sym> {
  const namesakes = namedLike(index, stemOf(symbol.name));
  const family = new Map([[symbol.number, symbol]]);
  for (const member of family.values()) {
    const joined = [...index.edgesFrom(member.number), ...index.edgesInto(member.number)]
      .filter(({ role }) => role === "overrides" || role === "declares").flatMap(({ from, to }) => [from, to]);
    const related = namesakes.filter((other) =>
      !family.has(other.number) &&
      (joined.includes(other.number) || meet(index, rules, member, other) || isNamedAfter(index, member, other))
    );
    for (const other of [...related, ...tied(member)]) family.set(other.number, other);
  }
  return family;
}

/** A type's or an object's members. */
function membersOf(index: Index, holder: Sym): Sym[] {
  return [...hierarchy(index, [holder.number], "up")].flatMap((type) =>
    index.symbolsIn(index.fileOf(type)).filter(({ parent, flags }) => parent === type && !(flags & Flag.Constructor))
  );
}

/**
 * The namesakes whose holder may stand for a member's, or the reverse, where types match by their shape: one of the two
 * is an interface, and the other has all that it requires.
 */
export function structuralTwins(index: Index, member: Sym, isOptional: (member: Sym) => boolean): Sym[] {
  if (!namingOf(member.file.language).structural || !isMember(index, member) || member.flags & Flag.Private) return [];
  const fits = (contract: Sym, value: Sym) => {
    const holder = index.symbol(contract.parent);
    if (holder.kind !== "iface" && holder.kind !== "type") return false;
    const [wanted, given] = [holder, index.symbol(value.parent)].map((one) => membersOf(index, one));
    const has = new Set(given.map(({ name }) => name));
    // Anything fits an interface of optional members, so most of what is not inherited from one base must match too.
    const own = wanted.filter(({ number }) => !given.some((other) => other.number === number));
    const matched = own.filter(({ name }) => has.has(name)).length;
    return own.every((one) => has.has(one.name) || isOptional(one)) &&
      (own.some((one) => !isOptional(one)) ||
        matched * 2 > Math.min(own.length, given.length - wanted.length + own.length));
  };
  const family = languageById(member.file.language)?.family;
  return index.named(member.name).filter((other) =>
    other.number !== member.number && languageById(other.file.language)?.family === family && isMember(index, other) &&
    !((other.flags ^ member.flags) & (Flag.Static | Flag.Private)) && (fits(member, other) || fits(other, member))
  );
}
