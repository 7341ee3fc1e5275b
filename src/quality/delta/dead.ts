// Functions that the change left without a user. The graph may miss uses, so a name that is written anywhere else, even
// in a string or a config file, is taken to be in use.

import { Flag } from "../../base/model.ts";
import { unresolvedUses } from "../../graph/unresolved/mod.ts";
import { lexiconOf } from "../../languages/profiles.ts";
import { withoutComments } from "../../languages/common/tokenize.ts";
import { FileFlag, type Index, type IndexedFile, type Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { isFunction, usersOf } from "../scope.ts";
import { filesWith } from "../words.ts";
import type { Finding } from "./finding.ts";
import type { Floor } from "./floor.ts";
import type { Present } from "./pairs.ts";

const CALLED_UNSEEN = Flag.Entry | Flag.Override | Flag.Implicit | Flag.Constructor | Flag.Fixture;

function isDead(workspace: Workspace, index: Index, symbol: Sym): boolean {
  if (!isFunction(symbol) || symbol.flags & CALLED_UNSEEN || !/^[\w$]+$/.test(symbol.name)) return false;
  if (symbol.name === "default" || usersOf(index, symbol.number).size > 0) return false;
  const { leadStart, span, doc } = index.definition(symbol.number);
  const { text } = workspace.source(symbol.file);
  // A decorator may register it, and a function that is a value goes wherever its holder does.
  const lead = text.slice(doc.end > leadStart && doc.end <= span.start ? doc.end : leadStart, span.start);
  if (/^\s*(?:@|#?\[)/m.test(lead) || /^export\s+default\b/.test(text.slice(span.start, span.start + 20))) return false;
  const holder = index.symbol(symbol.parent);
  if (holder.kind === "var" || holder.kind === "field" || (symbol.kind === "method" && symbol.flags & Flag.Local)) {
    return false;
  }
  if (index.edgesFrom(symbol.number).some(({ role }) => role === "overrides")) return false;
  if (index.isWired(symbol.number) || isWrittenElsewhere(workspace, index, symbol)) return false;
  return unresolvedUses(index, workspace, [symbol]).sites.length === 0;
}

/** Whether the name stands anywhere but in the definition, its prototypes, comments and files that cannot see it. */
function isWrittenElsewhere(workspace: Workspace, index: Index, symbol: Sym): boolean {
  const { leadStart, span } = index.definition(symbol.number);
  const own = (file: IndexedFile) => file.number === symbol.file.number;
  const prototypes = index.named(symbol.name).filter(({ flags, file }) => flags & Flag.Declaration && own(file));
  // A file that is included in others shares even its private names.
  const sealed = symbol.flags & Flag.Private && index.edgesInto(symbol.file.firstSymbol).length === 0;
  for (const { file, offsets } of filesWith(workspace, index, symbol.name, (file) => !sealed || own(file))) {
    let left = offsets.filter((offset) => !own(file) || offset < leadStart || offset >= span.end);
    const lexicon = lexiconOf(file.language);
    if (lexicon && left.length > 0) {
      const text = withoutComments(workspace.source(file).text, lexicon);
      left = left.filter((offset) => text[offset] !== " ");
    }
    if (left.length > (own(file) ? prototypes.length : 0)) return true;
  }
  return false;
}

/** New functions that nothing uses, and old ones that lost their last user. */
export function deadCode(workspace: Workspace, index: Index, present: readonly Present[], floor: Floor): Finding[] {
  const added = new Set(present.filter(({ was }) => !was).map(({ symbol }) => symbol.number));
  return [...new Set([...added, ...floor.onceUsed])].flatMap((number): Finding | [] => {
    const symbol = index.symbol(number);
    const fresh = added.has(number);
    const open = lexiconOf(symbol.file.language)?.open && symbol.kind !== "method";
    const offered = (symbol.flags & Flag.Public) !== 0 && !open;
    if ((fresh && offered) || symbol.file.flags & FileFlag.Example || !isDead(workspace, index, symbol)) return [];
    return { kind: "dead-code", symbol, minor: offered, fresh };
  });
}
