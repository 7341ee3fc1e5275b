// What a rename leaves for its caller to judge: places that may be uses, and prose that spells the name.

import { isCompound, offsetsOfName } from "../../base/identifiers.ts";
import { Flag, isCallable, isType } from "../../base/model.ts";
import { basename } from "../../base/path.ts";
import { type Site, unresolvedName, unresolvedUses, type Why } from "../../graph/unresolved/mod.ts";
import { namingOf } from "../../languages/naming.ts";
import type { Unseen } from "../../quality/dead/unseen.ts";
import { FileFlag, type Index, type Sym } from "../../store/index.ts";
import { isMember, structuralTwins } from "./family.ts";
import type { Spellings } from "./text.ts";

/** Why a place is left over: it is an unresolved use, or one of these. */
export type Reason = Why | "guess" | "ambiguous" | "derived" | "unverified" | "shape" | "base" | "computed" | "file";

export interface Leftover {
  readonly path: string;
  readonly offset: number;
  readonly why: Reason;
}

/** The accessors that a code generator may derive from a field. */
const ACCESSORS = ["get", "set", "is", "with"];

const DOCUMENTATION = /(?:^|\/)(?:docs?|javadoc|src\/site|changes)\//i;

const folded = (name: string) => name.replace(/_|\.\w+$/g, "").toLowerCase();

/** The functions that a type's name may select at run time, as `Case` does `visit_case`. */
function namedAfter(index: Index, type: string): Sym[] {
  const part = folded(type);
  return index.names().flatMap((name, number) => {
    const whole = name.length > type.length ? folded(name) : "";
    return whole.startsWith(part) || whole.endsWith(part) ? index.symbol(number) : [];
  }).filter(({ kind }) => isCallable(kind));
}

/** What may depend on one definition's name without spelling it, or without an edge to it. */
async function around(unseen: Unseen, member: Sym, texts: ReadonlyMap<number, Spellings>): Promise<Leftover[]> {
  const { workspace, index } = unseen;
  const { file, name, kind } = member;
  const at = (symbol: Sym, why: Reason): Leftover => ({
    path: symbol.file.path,
    offset: texts.get(symbol.file.number)?.nameOf(symbol) ?? index.definition(symbol.number).span.start,
    why,
  });
  const isOptional = (one: Sym) => {
    const { start } = index.definition(one.number).span;
    return workspace.excerpt(one.file, start, start + one.name.length + 20).includes(`${one.name}?`);
  };
  const found = structuralTwins(index, member, isOptional).map((twin) => at(twin, "shape"));
  const base = await unseen.libraryBase(member);
  if (base) found.push({ path: base.file.path, offset: base.offset, why: "base" });
  const computed = [member, ...isType(kind) ? namedAfter(index, name) : []].flatMap((one) => unseen.computedNames(one));
  for (const { file, offset } of computed) found.push({ path: file.path, offset, why: "computed" });
  const isLoaded = namingOf(file.language).typeFile === "derived" && (isType(kind) || kind === "ns");
  if (isLoaded && folded(basename(file.path)) === folded(name)) found.push(at(member, "file"));
  for (const verb of kind === "field" && !namingOf(file.language).reflective ? ACCESSORS : []) {
    const accessor = verb + name[0].toUpperCase() + name.slice(1);
    if (index.named(accessor).some(({ parent }) => parent === member.parent)) continue;
    const { sites } = unresolvedName(index, workspace, accessor, { ...member, kind: "method", path: file.path });
    found.push(
      ...sites.filter(({ why }) => why === "receiver" || why === "unbound").map(({ path, offset }): Leftover => ({
        path,
        offset,
        why: "derived",
      })),
    );
  }
  // A member of a type that has no name makes no definition, and may still describe ours.
  for (const text of isMember(index, member) && namingOf(file.language).structural ? texts.values() : []) {
    const named = new Set(index.named(name).filter((one) => one.file === text.file).map((one) => text.nameOf(one)));
    for (const offset of text.offsets) {
      const [, outer = ""] = text.typesAt(offset, 2);
      const isOpen = /^(?:property|method)_signature$/.test(outer) && !named.has(offset);
      if (isOpen && index.edgesInto(member.parent).some(({ from }) => index.fileOf(from) === text.file.number)) {
        found.push({ path: text.file.path, offset, why: "shape" });
      }
    }
  }
  return found;
}

/** Whether the syntax shows that a site means something else: another type's key, or a member of a library's type. */
function meansOther(text: Spellings | undefined, { offset, why }: Site, family: readonly Sym[]): boolean {
  if (!text) return false;
  const isOurs = (symbol: number | undefined) => family.some(({ number }) => number === symbol);
  if (text.keys.get(offset)?.every((member) => !isOurs(member?.number))) return true;
  // A value that is stored in a field has a second reference, which stays open when the value is no function.
  const edges = text.edgesAt(offset).filter(({ role }) => role !== "link");
  if (why === "unbound" && edges.length > 0 && edges.every(({ evidence, to }) => evidence !== "name" && !isOurs(to))) {
    return true;
  }
  const before = text.text.slice(Math.max(0, offset - 80), offset);
  const owner = /(\b[A-Z][a-z]\w*)::$/.exec(before)?.[1];
  // The name may also be an alias, or a type parameter.
  const isLibrary = owner !== undefined && owner !== "Self" && text.index.named(owner).length === 0 &&
    !text.naming.reflective &&
    !new RegExp(`\\bas ${owner}\\b|\\b${owner}\\s*:(?!:)|\\b(?:typename|class) ${owner}\\b`).test(text.text);
  return isLibrary || (text.isProse(offset) && before.endsWith("\\") && text.stem.length === 1);
}

/** Whether a site is text that cannot reach the definitions: documentation, or a string where nothing is looked up by name. */
function isOnlyText(text: Spellings | undefined, { why, path, offset }: Site, family: readonly Sym[]): boolean {
  if (why !== "string" && why !== "config" && why !== "template") return false;
  if (DOCUMENTATION.test(path)) return true;
  // As in `requireNonNull(total, "total")`, it only labels the value before it.
  if (text?.text.endsWith(`(${text.stem}, "`, offset)) return true;
  const isRead = why === "string" &&
    (text?.text[offset - 1] === "{" || text?.typesAt(offset).some((type) => /attribute/.test(type)));
  return !isRead && family.every(({ file, flags, name }) => {
    const { unreflected } = namingOf(file.language);
    // A template may be compiled with the code.
    return name.startsWith("#") ||
      (unreflected === "all" ? why !== "template" && !(flags & Flag.Entry) : unreflected && !(flags & Flag.Public));
  });
}

/** The places that may use a family, beyond those that have an edge to it. Some may be rewritten all the same. */
export async function possibleUses(
  unseen: Unseen,
  family: readonly Sym[],
  texts: ReadonlyMap<number, Spellings>,
): Promise<{ leftovers: Leftover[]; prose: Site[]; unsearched: number }> {
  const { sites, unsearched } = unresolvedUses(unseen.index, unseen.workspace, family);
  const textOf = ({ file }: Site) => texts.get(file?.number ?? -1);
  const { prose = [], open = [] } = Object.groupBy(
    sites.filter((site) => !meansOther(textOf(site), site, family)),
    (site) => isOnlyText(textOf(site), site, family) ? "prose" : "open",
  );
  const leftovers: Leftover[] = open.map(({ path, offset, why }) => ({ path, offset, why }));
  // A value that was taken for a library's may be ours, and a name of several words is seldom shared by chance.
  const [first] = family;
  const isDistinct = isMember(unseen.index, first) && isCompound(first.name) &&
    namingOf(first.file.language).reflective;
  for (const text of isDistinct ? [...texts.values()].filter(({ naming }) => naming.reflective) : []) {
    const unknown = text.offsets.filter((offset) =>
      text.edgesAt(offset).length === 0 && text.occurrencesAt(offset).some(({ member }) => member)
    );
    leftovers.push(...unknown.map((offset): Leftover => ({ path: text.file.path, offset, why: "receiver" })));
  }
  for (const member of family) leftovers.push(...await around(unseen, member, texts));
  return { leftovers, prose, unsearched };
}

/** Where comments, strings and documents spell the name. */
export function mentionsIn(text: Spellings): { path: string; offset: number }[] {
  const { path, flags } = text.file;
  const isText = (flags & (FileFlag.Doc | FileFlag.Data)) !== 0;
  return offsetsOfName(text.text, text.stem).filter((offset) => isText || text.isProse(offset))
    .map((offset) => ({ path, offset }));
}
