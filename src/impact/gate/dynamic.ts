// The users of a definition that have no edge to it: unresolved sites, and tests that choose it by a name in their data.

import { remember } from "../../base/collections.ts";
import { hashText } from "../../base/hash.ts";
import { isCompound, offsetsOfName } from "../../base/identifiers.ts";
import { Flag, isType } from "../../base/model.ts";
import { M, MENTION_KINDS, MentionBit, offsetOf } from "../../facts/mentions.ts";
import { isCode, isTestCode } from "../../graph/symbols.ts";
import { type Site, unresolvedUses } from "../../graph/unresolved/mod.ts";
import { canMean, isSealed } from "../../graph/unresolved/reach.ts";
import { symbolAt } from "../../graph/walk.ts";
import { languageById } from "../../languages/registry.ts";
import { FileFlag, type IndexedFile, type Sym } from "../../store/index.ts";
import type { Corpus } from "../corpus.ts";

/** The string before a class on the line that registers it, as in `register("for", For)` or `"for": For`. */
const KEY_BEFORE = /["']([^"'\s]+)["']\s*(?:,|:|=>|\]\s*=)\s*[\w:.\\]*$/;
/** What stands on its line before a word of a module's path, which is either quoted or qualified. */
const BEFORE_MODULE_PATH =
  /(?:(?<![.\w"'])(?:from|import|require(?:_relative)?)[ (]*["'][^"']*|^\s*(?:from|import|using|(?:pub )?use)\s[\w\s.:,]*[.:])$/;
const MOST_LEAD_CHARS = 200;

export interface UseSite {
  readonly site: Site;
  /** None outside code. */
  user: Sym | undefined;
}

export class DynamicUses {
  readonly #corpus: Corpus;
  readonly #sites = new Map<string, UseSite[]>();
  readonly #spellers = new Map<string, Sym[]>();
  readonly #choosers = new Map<number, Sym[]>();

  constructor(corpus: Corpus) {
    this.#corpus = corpus;
  }

  /** Those of some sites of a name that may run what they name, each with the code that it is in. */
  #running(sites: readonly Site[], name: string, thorough: boolean): UseSite[] {
    const distinct = isCompound(name);
    return sites.filter(({ why, flags, file, offset }) => {
      if (why === "library" || why === "key") return false;
      if (why === "string" && !(distinct && (thorough || !(flags & MentionBit.weak)))) return false;
      if (why !== "string" && why !== "receiver" && flags & MentionBit.weak) return false;
      // What an import takes has a reference. The words without one are the module's path.
      const mayBePath = (why === "receiver" || why === "string") && !(flags & MentionBit.referenced);
      return !(mayBePath && file && this.#inModulePath(file, offset));
    }).map((site) => ({ site, user: undefined }));
  }

  /** The unresolved mentions of a name in source. Many methods share a name, so they are gathered once. */
  #mentions(name: string): UseSite[] {
    return remember(this.#sites, name, () => {
      const sites = this.#corpus.index.mentions(hashText(name.replace(/[?!=]$/, ""))).map(({ file, row }): Site => {
        const flags = row[M.info];
        const why = MENTION_KINDS[flags & MentionBit.kind];
        return {
          path: file.path,
          file,
          offset: offsetOf(row[M.place]),
          line: flags >>> MentionBit.lineShift,
          why,
          flags,
        };
      });
      return this.#running(sites, name, false);
    });
  }

  /** Whether a word is part of a module's path in an import, as `tax` is in `from shop.tax import duty`. */
  #inModulePath({ path }: IndexedFile, offset: number): boolean {
    const text = this.#corpus.text(path);
    const lead = text.slice(Math.max(0, offset - MOST_LEAD_CHARS), offset);
    return BEFORE_MODULE_PATH.test(lead.slice(lead.lastIndexOf("\n") + 1));
  }

  /** The sites that may use a definition. `thorough` also searches markup and data, which takes reading them. */
  sitesOf(symbol: Sym, thorough: boolean): UseSite[] {
    const { index, workspace } = this.#corpus;
    const all = thorough
      ? this.#running(unresolvedUses(index, workspace, [symbol]).sites, symbol.name, true)
      : this.#mentions(symbol.name);
    if (all.length === 0 || (!thorough && isSealed(index, symbol))) return [];
    const sought = { ...symbol, path: symbol.file.path };
    const family = languageById(symbol.file.language)?.family;
    return all.filter((one) => {
      const { site, site: { why, flags, file, offset } } = one;
      // A name that built-in types have too counts only beside the definition, or in a test.
      const near = file?.number === symbol.file.number || (thorough && ((file?.flags ?? 0) & FileFlag.Test) !== 0);
      if ((why === "receiver" && flags & MentionBit.weak && !near) || !(thorough || canMean(site, sought, family))) {
        return false;
      }
      if (file && isCode(file)) one.user ??= symbolAt(index, file, offset);
      return true;
    });
  }

  /** The test code whose strings hold a word. */
  spellers(word: string): Sym[] {
    return remember(this.#spellers, word, () => {
      const corpus = this.#corpus;
      const files = corpus.holding([word]).filter(({ flags, path }) =>
        flags & FileFlag.Test && corpus.text(path).includes(word)
      );
      return files.flatMap((file) => {
        const strings = corpus.stringsIn(file);
        const offsets = /^\w/.test(word)
          ? offsetsOfName(strings, word)
          : Array.from(strings.matchAll(new RegExp(`(?<= )${RegExp.escape(word)}`, "g")), ({ index }) => index);
        const spelled = offsets.filter((offset) => !this.#inModulePath(file, offset));
        return [...new Set(spelled.map((offset) => symbolAt(corpus.index, file, offset).number))]
          .map((number) => corpus.index.symbol(number))
          // The top level of a helper holds paths and messages, and runs for every test.
          .filter(({ kind }) => kind !== "module" || corpus.isTest(file));
      });
    });
  }

  /** The functions and constants of the product that pass a key, such as a default. */
  #passers(key: string): Sym[] {
    const corpus = this.#corpus;
    const passed = new RegExp(`(?<![=!]= ?|when |case )["']${RegExp.escape(key)}["'](?!\\s*(?:,|:|=>)\\s*[A-Z])`, "g");
    return (/\w/.test(key) ? corpus.holding([key]) : []).filter(({ flags }) => !(flags & FileFlag.Test))
      .flatMap((file) =>
        Array.from(corpus.text(file.path).matchAll(passed), ({ index }) => symbolAt(corpus.index, file, index))
      ).filter(({ kind }) => kind !== "module" && !isType(kind));
  }

  /** The keys under which a class and its subclasses are registered; none if the product also makes one by itself. */
  #keysOf(type: number): string[] {
    const { index } = this.#corpus;
    const keys: string[] = [];
    const family = new Set([type]);
    for (const one of family) {
      for (const { from, role, offset, evidence } of index.edgesInto(one)) {
        const user = index.symbol(from);
        if (isTestCode(user) || evidence === "name") continue;
        if (role === "extends") family.add(from);
        if (role === "call") return [];
        if (role !== "read") continue;
        const text = this.#corpus.text(user.file.path);
        const key = KEY_BEFORE.exec(text.slice(Math.max(0, offset - 120), offset))?.[1];
        if (key) keys.push(key);
      }
    }
    return keys;
  }

  /**
   * For a member of a class that is made only through a registry, the code that spells its key. A call through its base
   * runs it only from there. Empty when the class is not of that kind, or no test is seen to choose it.
   */
  choosers({ parent, flags }: Sym): Sym[] {
    if (parent < 0 || flags & Flag.Test || !isType(this.#corpus.index.symbol(parent).kind)) return [];
    const { index } = this.#corpus;
    return remember(this.#choosers, parent, () => {
      const keys = this.#keysOf(parent);
      const spellers = keys.flatMap((key) => this.spellers(key));
      const makers = index.edgesInto(parent).map(({ from }) => index.symbol(from)).filter(isTestCode);
      return spellers.length > 0 ? [...spellers, ...makers, ...keys.flatMap((key) => this.#passers(key))] : [];
    });
  }
}
