// The reasons to refuse a rename that can be seen without resolving the new text, and after it.

import { Flag, isType } from "../../base/model.ts";
import { dirname } from "../../base/path.ts";
import { Refusal } from "../../base/refusal.ts";
import { locationOf, qualified } from "../../graph/symbols.ts";
import { symbolAt } from "../../graph/walk.ts";
import { offsetsOfName } from "../../base/identifiers.ts";
import { lists, namingOf } from "../../languages/naming.ts";
import { languageById } from "../../languages/registry.ts";
import type { Rules } from "../../languages/rules.ts";
import { hasFixedName } from "../../quality/dead/unseen.ts";
import { isOwn } from "../../quality/scope.ts";
import type { Index, Sym } from "../../store/index.ts";
import { areLinked, isMember, meet, namedLike } from "./family.ts";
import { isShorthand, type RenameSite } from "./sites.ts";
import { type Spellings, stemOf } from "./text.ts";

/** Flags that a name alone can give or take, and what each means. */
const CONVENTIONS: readonly [Flag, string][] = [
  [Flag.Entry, "an entry point"],
  [Flag.TestCase, "a test"],
  [Flag.Fixture, "a test's set-up"],
  [Flag.Constructor, "a constructor"],
  [Flag.Implicit | Flag.Override, "called by the language or its library"],
];

const SUPER = /\b(?:super(?:\([\w, ]*\))?\.|parent::)$/;

export function refuse(message: string, retry: readonly string[] = []): never {
  throw new Refusal("argument", `${message}; nothing was written`, { retry });
}

const described = (symbol: Sym) => `${qualified(symbol)} (${locationOf(symbol)})`;
const isCapital = (name: string) => /^\p{Lu}/u.test(name);

/** Refuses a definition that cannot be renamed, and a name that it cannot have. Returns the stem of the new name. */
export function checkRequest(index: Index, symbol: Sym, given: string): string {
  const { name, kind, file, flags } = symbol;
  const naming = namingOf(file.language);
  const language = languageById(file.language);
  if (language?.content || kind === "sec" || kind === "test" || kind === "package") {
    refuse(`${name} is not a function, method, type, field or variable of a programming language`);
  }
  if (flags & Flag.Constructor || kind === "ext") {
    const type = kind === "ext" ? index.named(name).filter(({ kind }) => isType(kind)) : [index.symbol(symbol.parent)];
    refuse(`${name} has its name from its type or its language`, type.map(({ id }) => id));
  }
  const from = stemOf(name);
  if (!naming.identifier.test(from) || (name === "default" && !isMember(index, symbol))) {
    refuse(`${name} is not written as one plain name`);
  }
  const [sigil, tail] = name.split(from);
  const to = given.slice(given.startsWith(sigil) ? sigil.length : 0, tail && given.endsWith(tail) ? -1 : undefined);
  if (!naming.identifier.test(to)) refuse(`${JSON.stringify(given)} is not a valid name in ${file.language}`);
  if (from.startsWith("#") !== to.startsWith("#")) refuse("a name cannot gain or lose the # of a private member");
  if (lists(naming.reserved, to) && !(naming.reservedMembers && isMember(index, symbol))) {
    refuse(`${to} is a reserved word in ${file.language}`);
  }
  if (to === from) refuse(`${qualified(symbol)} has that name already`);
  return to;
}

/** Whether a method says that it overrides, and what it overrides is not ours. */
function overridesLibrary(member: Sym, family: readonly Sym[]): boolean {
  if (!(member.flags & Flag.Override)) return false;
  // Where nothing is declared, the flag comes from a standard interface's name, and holds beside any interface of ours.
  return namingOf(member.file.language).duckTyped === true ||
    family.every((other) => other.flags & Flag.Override || other.parent === member.parent);
}

/** Refuses a change of case where that makes a definition another kind of thing, or hides it from its users. */
function checkCase(index: Index, { name, number, file }: Sym, to: string): void {
  const { capital } = namingOf(file.language);
  if (!capital || isCapital(stemOf(name)) === isCapital(to)) return;
  const isAfar = (user: number) => dirname(index.symbol(user).file.path) !== dirname(file.path);
  if (capital === "constant" || (!isCapital(to) && index.edgesInto(number).some(({ from }) => isAfar(from)))) {
    refuse(`in ${file.language} the case of the first letter says what ${name} is or who may use it`);
  }
}

/** Refuses a name that is not the project's to change, and one that is taken. */
export function checkFamily(index: Index, rules: Rules, family: readonly Sym[], to: string): void {
  const taken = namedLike(index, to);
  for (const member of family) {
    const { file } = member;
    if (!isOwn(file) || languageById(file.language)?.content) {
      refuse(`the name is fixed by ${described(member)}, which is generated, vendored or a schema`);
    }
    if (overridesLibrary(member, family) || hasFixedName(member)) {
      refuse(`${described(member)} implements a member of a library or of the language, which fixes its name`);
    }
    if (hasFixedName({ ...member, name: to })) {
      refuse(`a method named ${to} has a meaning of its own in ${file.language}`);
    }
    const clash = taken.find((other) => meet(index, rules, member, other) || areLinked(member, other));
    if (clash) refuse(`${to} collides with ${described(clash)}`);
    checkCase(index, member, to);
  }
}

/** Refuses a new name that a file already has from an import, or that a renamed parameter would meet. */
export function checkFile(text: Spellings, sites: readonly RenameSite[], to: string, isFree: boolean): void {
  const place = (offset: number) => `${text.file.path}:${text.source.lines.lineAt(offset)}`;
  const isBare = (offset: number) => !text.occurrencesAt(offset).some(({ member }) => member);
  const isImported = (offset: number) =>
    text.typesAt(offset).some((type) => /import|^(?:namespace_)?us(?:e|ing)_/.test(type));
  // A parameter that declares a field is renamed with it, in the function around its list.
  const tree = text.parsed?.tree;
  const scopes = sites.filter(({ side, offset }) => side === "key" && !isShorthand(text, offset))
    .map(({ offset }) => text.nodeAt(offset)).filter((node) => node && text.variableAt(tree!.start(node)) === node)
    .map((node) => tree!.parent(tree!.parent(tree!.parent(node))));
  for (const offset of offsetsOfName(text.text, to).filter((offset) => !text.isProse(offset))) {
    // The name must be the last of its path, and not be imported under another.
    const binds = isImported(offset) && !/^\s*(?:[.:\\/]|as\b|import\b)/.test(text.text.slice(offset + to.length));
    if (isFree && binds && sites.some(({ offset }) => isBare(offset))) {
      refuse(`${to} collides with the import at ${place(offset)}`);
    }
    const within = scopes.some((scope) => tree!.contains(scope, text.nodeAt(offset)));
    if (within && text.variableAt(offset)) refuse(`${to} collides with the variable at ${place(offset)}`);
  }
}

/** Refuses a method that calls its own name on `super` when that leads outside the repository. */
export function checkSuperCalls(text: Spellings, family: readonly Sym[]): void {
  for (const offset of text.offsets.filter((offset) => text.edgesAt(offset).length === 0 && !text.isProse(offset))) {
    const caller = SUPER.test(text.text.slice(Math.max(0, offset - 60), offset)) &&
      symbolAt(text.index, text.file, offset);
    if (caller && family.some(({ number }) => number === caller.number)) {
      refuse(`${described(caller)} overrides a method of a library's base class, which fixes its name`);
    }
  }
}

/** Refuses a rename after which a definition is not the same kind of thing. */
export function checkOutcome(after: Index, family: readonly Sym[], to: string): void {
  for (const member of family) {
    const next = after.symbol(member.number);
    if (stemOf(next.name) !== to) refuse(`cannot tell where ${described(member)} states its name`);
    for (const [flag, meaning] of CONVENTIONS) {
      if (member.flags & flag && !(next.flags & flag)) refuse(`${described(member)} is ${meaning} by its name`);
      if (next.flags & flag && !(member.flags & flag)) refuse(`a definition named ${to} would be ${meaning}`);
    }
  }
}
