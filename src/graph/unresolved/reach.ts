// Whether a site can mean a definition at all, and how likely it is to.

import { isCompound } from "../../base/identifiers.ts";
import { Flag, isCallable, isType, type Kind } from "../../base/model.ts";
import { MentionBit } from "../../facts/mentions.ts";
import { languageById } from "../../languages/registry.ts";
import { FileFlag, type Index, type Sym } from "../../store/index.ts";
import type { Site, Why } from "./site.ts";

/** What is known of the definition that is sought. One that is gone has no more than this. */
export type Sought = Pick<Sym, "name" | "kind" | "flags" | "scope"> & { readonly path: string };

const LIKELIHOOD: Readonly<Record<Why, number>> = {
  receiver: 6,
  framework: 6,
  template: 5,
  syntax: 5,
  unbound: 5,
  unparsed: 4,
  string: 3,
  language: 4,
  config: 3,
  skipped: 2,
  key: 2,
  library: 1,
};

const IN_CODE: readonly Why[] = ["receiver", "unbound", "library", "key", "syntax", "unparsed"];

/** What cannot stand before `::`. A macro can, since it may expand to a namespace. */
const NO_QUALIFIERS: readonly Kind[] = ["fn", "method", "field"];

function isMember({ kind, scope, flags }: Sought): boolean {
  return kind === "method" || kind === "field" || (scope !== "" && !(flags & Flag.Local));
}

/** Whether only its own file can name a definition: it is local or private, and is never handed on as a value. */
export function isSealed(index: Index, symbol: Sym): boolean {
  const { flags, file, number, kind } = symbol;
  if (isMember({ ...symbol, path: file.path }) || !(flags & (Flag.Local | Flag.Private))) return false;
  // A component's markup, and its parents', can see what its script does not export.
  if (languageById(file.language)?.embedded) return false;
  return kind === "type" || kind === "iface" ||
    index.edgesInto(number).every(({ role, from }) =>
      index.fileOf(from) === file.number && (role !== "read" && role !== "import" || kind === "var")
    );
}

/** Whether a site can mean a sealed definition: in its file, or in one that an `#include` may join to that. */
export function isWithinSeal({ why, path, file }: Site, sought: Sought, near: ReadonlySet<number>): boolean {
  if (why === "receiver" || why === "string" || why === "library") return false;
  return path === sought.path || (!(sought.flags & Flag.Local) && near.has(file?.number ?? -1));
}

/** Whether the rules of a site's language let it mean a definition. `family` is that of the definition's language. */
export function canMean(site: Site, sought: Sought, family: string | undefined): boolean {
  const { why, flags, file } = site;
  const member = isMember(sought);
  if (flags & MentionBit.qualifier && NO_QUALIFIERS.includes(sought.kind)) return false;
  if (why === "key" && sought.kind !== "field" && !(sought.flags & Flag.Property)) return false;
  if (
    flags & MentionBit.strict && why !== "string" &&
    (why === "receiver" ? !member : sought.kind === "method" || sought.kind === "field")
  ) {
    return false;
  }
  if (!file || !(IN_CODE.includes(why) || (why === "string" && flags & MentionBit.weak))) return true;
  if (sought.name.endsWith("=") && why !== "key" && why !== "string" && !(flags & MentionBit.assigned)) return false;
  if (languageById(file.language)?.family === family) return true;
  // Code in another language reaches a definition through a binding, which keeps a distinct name or calls a function.
  return why !== "key" && !(sought.flags & (Flag.Private | Flag.Local)) &&
    (isCompound(sought.name) || (!member && why === "receiver" && (flags & MentionBit.called) !== 0));
}

/**
 * Whether a site only happens to spell a free definition's name: that is one common word, and the site is in auxiliary
 * code that has nothing to do with the definition's file. In a test, only a string that is mere data is taken so.
 */
export function isCoincidence({ why, flags, file }: Site, sought: Sought, near: ReadonlySet<number>): boolean {
  if (!file || file.path === sought.path || near.has(file.number)) return false;
  if (isMember(sought) || !/^[a-z\d]+$/.test(sought.name)) return false;
  const isBorrowed = (file.flags & (FileFlag.Example | FileFlag.Vendored)) !== 0;
  return why === "string"
    ? !(flags & MentionBit.strict) && (isBorrowed || (file.flags & FileFlag.Test) !== 0)
    : why === "receiver" && isBorrowed;
}

export function stemOf(path: string): string {
  return path.replace(/\.[^./]+$/, "");
}

/** Higher for a site that is likelier to be a use. `near` are the files that are known to use what holds it. */
export function likelihood({ why, flags, file, path }: Site, sought: Sought, near: ReadonlySet<number>): number {
  const callable = (isCallable(sought.kind) && !(sought.flags & Flag.Property)) || isType(sought.kind);
  const fits = callable === ((flags & MentionBit.called) !== 0) || why === "string" || !IN_CODE.includes(why);
  const aside = FileFlag.Vendored | FileFlag.Generated;
  return LIKELIHOOD[why] + (fits ? 2 : 0) - (flags & MentionBit.weak ? 4 : 0) -
    (why === "receiver" && !isMember(sought) ? 3 : 0) +
    (stemOf(path) === stemOf(sought.path) || near.has(file?.number ?? -1) ? 2 : 0) -
    (!file || file.flags & aside ? 6 : file.flags & (FileFlag.Test | FileFlag.Example) ? 2 : 0);
}
