// Ways in which a definition is used with no edge and without its name being written: by a library's base class, and
// by a name that is put together at run time.

import { remember } from "../../base/collections.ts";
import { Flag, isType, ROLES } from "../../base/model.ts";
import { symbolAt } from "../../graph/walk.ts";
import type { Parsed } from "../../ingest/parsed.ts";
import { lists, namingOf } from "../../languages/naming.ts";
import { lexiconOf, profileOf } from "../../languages/profiles.ts";
import type { Index, IndexedFile, Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** A position in a file. */
export interface Spot {
  readonly file: IndexedFile;
  readonly offset: number;
}

/** A repository marks its overrides when it has `least` of them and marks this `share`. */
const MARKED = { least: 5, share: 0.9 } as const;
const OVERRIDES = ROLES.indexOf("overrides");
/** The fixed start or end of a string that is put together, as in `"visit_" + kind` or `f"{kind}_hook"`. */
const AFFIX = /["'`]([A-Za-z_]\w{2,})(?:[$#]?\{|%s|["']\s*[+.]+[\s$])|(?:\}|%s|[+.]\s*["'])(\w{3,})["'`]/g;

/** A name's words, since code often changes the case of a name that it has put together. */
const wordsOf = (name: string) => name.replace(/_+|(?<=[a-z\d])(?=[A-Z])/g, " ").trim().toLowerCase();

/** Some types and all that they extend, or all that extend them. */
export function hierarchy(index: Index, types: Iterable<number>, direction: "up" | "down"): Set<number> {
  const seen = new Set(types);
  for (const at of seen) {
    for (const { role, from, to, evidence } of direction === "up" ? index.edgesFrom(at) : index.edgesInto(at)) {
      if (role === "extends" && evidence !== "name") seen.add(direction === "up" ? to : from);
    }
  }
  return seen;
}

/** Whether a member's name is one that its language or standard library looks for. */
export function hasFixedName({ name, kind, file }: Sym): boolean {
  const { language } = file;
  return kind === "method" &&
    (lists(namingOf(language).fixed, name) || lists(profileOf(language)?.statements.protocolMethods, name));
}

/** Answers for one state of the index, and parses each file once. */
export class Unseen {
  readonly #parsed = new Map<number, Promise<Parsed | undefined>>();
  readonly #bases = new Map<number, Promise<Map<number, Spot>>>();
  readonly #affixes = new Map<number, RegExpExecArray[]>();
  readonly #marks = new Map<string, boolean>();

  constructor(readonly workspace: Workspace, readonly index: Index) {}

  parse(file: IndexedFile): Promise<Parsed | undefined> {
    return remember(this.#parsed, file.number, () => this.workspace.parse(file.path, this.workspace.source(file).text));
  }

  #marksOverrides(language: string): boolean {
    return remember(this.#marks, language, () => {
      if (namingOf(language).marksOverrides) return true;
      const overriders: number[] = [];
      this.index.eachEdge((from, _to, role) => void (role === OVERRIDES && overriders.push(from)));
      const own = overriders.map((from) => this.index.symbol(from)).filter(({ file }) => file.language === language);
      const marked = own.filter(({ flags }) => flags & Flag.Override);
      return own.length >= MARKED.least && marked.length >= own.length * MARKED.share;
    });
  }

  /** Where each type of a file names a base that is not in the repository and may call back into it. */
  async #libraryBasesIn(file: IndexedFile): Promise<Map<number, Spot>> {
    const parsed = await this.parse(file);
    const inert = profileOf(file.language)?.statements.inertBases;
    const found = new Map<number, Spot>();
    for (const { node, name, role } of parsed?.occurrences() ?? []) {
      if (role !== "extends" || lists(inert, name)) continue;
      const offset = parsed!.tree.start(node);
      const { number } = symbolAt(this.index, file, offset);
      if (!this.index.edgesFrom(number).some((edge) => edge.offset === offset)) found.set(number, { file, offset });
    }
    return found;
  }

  /** Where a library's base class is named that may know a member, or a type itself, by its name. */
  async libraryBase(symbol: Sym): Promise<Spot | undefined> {
    const { kind, flags, file } = symbol;
    const { reflective } = namingOf(file.language);
    const holder = this.index.symbol(symbol.parent);
    // A function that a macro holds without being local to it is a member of whatever expands the macro.
    const isMember = isType(holder.kind) || holder.kind === "ext" || holder.kind === "ns" ||
      (holder.kind === "macro" && !(flags & Flag.Local));
    const extended = holder.kind === "ext" ? this.index.edgesFrom(holder.number).map(({ to }) => to) : [];
    const exposed = isType(kind)
      ? reflective && lexiconOf(file.language)?.open
      : kind === "method"
      ? reflective || !(flags & Flag.Static || this.#marksOverrides(file.language))
      : reflective;
    if (!exposed || flags & Flag.Private || !(isMember || isType(kind))) return undefined;
    // A mixin's members meet the bases of the types that take it in.
    const types = isMember ? hierarchy(this.index, [holder.number, ...extended], "down") : [];
    for (const type of hierarchy(this.index, isType(kind) ? [symbol.number, ...types] : types, "up")) {
      const { file } = this.index.symbol(type);
      const spot = (await remember(this.#bases, file.number, () => this.#libraryBasesIn(file))).get(type);
      if (spot) return spot;
    }
  }

  /** The strings, in the files of a definition and of its type's bases, that may be the start or end of its name. */
  computedNames(symbol: Sym): Spot[] {
    if (!namingOf(symbol.file.language).reflective) return [];

    const files = new Set([...hierarchy(this.index, [symbol.parent], "up")].map((type) => this.index.fileOf(type)));
    const own = wordsOf(symbol.name);
    return [...files].flatMap((number) => {
      const file = this.index.file(number);
      const affixes = remember(this.#affixes, number, () => [...this.workspace.source(file).text.matchAll(AFFIX)]);
      return affixes.filter(([, start, end]) =>
        start ? own.startsWith(`${wordsOf(start)} `) : own.endsWith(` ${wordsOf(end)}`)
      ).map(({ index: offset }) => ({ file, offset }));
    });
  }
}
