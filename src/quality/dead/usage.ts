// The one rule for what is in use. The graph may miss uses, so a name that is written anywhere else, even in a string
// or a config file, counts as a use by the code around it.

import { remember } from "../../base/collections.ts";
import { Flag, isCallable, isType } from "../../base/model.ts";
import { ancestors, basename, dirname } from "../../base/path.ts";
import { isTestCode } from "../../graph/symbols.ts";
import { unresolvedUses } from "../../graph/unresolved/mod.ts";
import { symbolAt } from "../../graph/walk.ts";
import { withoutComments } from "../../languages/common/tokenize.ts";
import { namingOf } from "../../languages/naming.ts";
import { lexiconOf, profileOf, TESTING } from "../../languages/profiles.ts";
import { languageById } from "../../languages/registry.ts";
import { FileFlag, type Index, type IndexedFile, type Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { isOwnCode } from "../scope.ts";
import { filesWith } from "../words.ts";
import { hasFixedName, hierarchy, Unseen } from "./unseen.ts";

/** Why something that no edge leads to may be used all the same. */
export type Kept =
  | "entry"
  | "framework"
  | "test"
  | "implicit"
  | "override"
  | "decorated"
  | "value"
  | "base"
  | "protocol"
  | "computed";

const MANIFESTS = new Set(TESTING.flatMap(({ manifests }) => manifests));
/** Files that a tool loads by their name, and reads by the names of their definitions. */
const LOADED_BY_TOOL = /(?:^|[._-])(?:conf|config|settings|stories|d)\.\w+$|^\./;

/** Whether a definition is of a kind that can be found dead. A field may be read by a serializer. */
export function isJudged(symbol: Sym): boolean {
  const { kind, flags, file } = symbol;
  if (!isOwnCode(file) || file.flags & FileFlag.Example || languageById(file.language)?.content) return false;
  if (kind === "var") {
    // Where all is public by default, a module's variables are how it talks to a framework.
    return symbol.scope === "" && !(flags & Flag.Local) && !(flags & Flag.Public && lexiconOf(file.language)?.open);
  }
  return (isCallable(kind) && !(flags & Flag.Declaration)) || isType(kind);
}

export class Usage {
  readonly #unseen: Unseen;
  readonly #possible = new Map<number, Set<number>>();
  readonly #code = new Map<number, string>();
  readonly #serving = new Map<string, boolean>();
  readonly #published = new Map<number, boolean>();
  #projects: { folders: Set<string>; serving: Set<string> } | undefined;

  constructor(readonly workspace: Workspace, readonly index: Index) {
    this.#unseen = new Unseen(workspace, index);
  }

  #projectOf(path: string, folders: ReadonlySet<string>): string {
    return ancestors(dirname(path)).find((folder) => folders.has(folder)) ?? "";
  }

  /** Whether a file's project serves routes, and so is an application. */
  #isInApplication({ path }: IndexedFile): boolean {
    const { index } = this;
    if (!this.#projects) {
      const folders = new Set(index.paths().filter((path) => MANIFESTS.has(basename(path))).map(dirname));
      const routed = index.routes().map(({ file }) => index.file(file))
        .filter(({ flags }) => !(flags & (FileFlag.Test | FileFlag.Example)));
      this.#projects = { folders, serving: new Set(routed.map(({ path }) => this.#projectOf(path, folders))) };
    }
    return this.#projects.serving.has(this.#projectOf(path, this.#projects.folders));
  }

  /** Whether other projects may use a definition. */
  isOffered(symbol: Sym): boolean {
    const { file, flags, kind } = symbol;
    // A subclass elsewhere can use a protected member.
    const isShared = flags & Flag.Public || (kind === "method" && !(flags & Flag.Private) && this.#isProtected(symbol));
    if (!isShared || flags & Flag.Local || isTestCode(symbol)) return false;
    return remember(this.#published, file.number, () => {
      const text = (path: string) => this.index.fileAt(path) && this.workspace.source(this.index.fileAt(path)!).text;
      return namingOf(file.language).isPublished?.(file.path, { text }) ?? !this.#isInApplication(file);
    });
  }

  #isProtected({ number, file }: Sym): boolean {
    const { span, bodyStart } = this.index.definition(number);
    return /\bprotected\b/.test(this.workspace.source(file).text.slice(span.start, bodyStart));
  }

  /** Whether nothing imports a file, and it has a default export or is a route. Its loader may read any export. */
  #isLoadedByFramework({ number, firstSymbol, language }: IndexedFile, text: string): boolean {
    const { index } = this;
    if (!namingOf(language).structural || index.edgesInto(firstSymbol).length > 0) return false;
    return /^export default\b/m.test(text) ||
      (!lexiconOf(language)?.open && index.routes().some(({ file }) => file === number));
  }

  /** Whether a constant has its value from its place in a list, or gives the next one its own. */
  #isCounted({ number, file }: Sym, text: string): boolean {
    return [number, number + 1].some((at) => {
      if (at >= file.firstSymbol + file.symbolCount || !(this.index.symbol(at).flags & Flag.Constant)) return false;
      const { start, end } = this.index.definition(at).span;
      return !text.slice(start, end).includes("=");
    });
  }

  /** Why a definition is used whenever what holds it is, whatever the graph says. */
  async keptBy(symbol: Sym): Promise<Kept | undefined> {
    const { index } = this;
    const { number, flags, kind, name, file } = symbol;
    if (flags & Flag.Entry || name === "default") return "entry";
    if (index.isWired(number) || (flags & Flag.Public && LOADED_BY_TOOL.test(basename(file.path)))) return "framework";
    if (flags & (Flag.TestCase | Flag.Fixture)) return "test";
    if (flags & (Flag.Implicit | Flag.Constructor) || !/^#?[\w$]+[?!]?$/.test(name) || name === "_") return "implicit";
    const edges = index.edgesFrom(number);
    if (flags & Flag.Override || hasFixedName(symbol) || edges.some(({ role }) => role === "overrides")) {
      return "override";
    }
    const { leadStart, span, doc } = index.definition(number);
    const { text } = this.workspace.source(file);
    if (/^export\s+default\b/.test(text.slice(span.start, span.start + 20))) return "entry";
    if (flags & Flag.Public && symbol.scope === "" && this.#isLoadedByFramework(file, text)) return "framework";
    // An ambient interface adds to one that is declared elsewhere.
    if (kind === "iface" && /^declare\b/m.test(text)) return "implicit";
    const lead = text.slice(doc.end > leadStart && doc.end <= span.start ? doc.end : leadStart, span.start);
    if (/^\s*(?:@|#?\[)/m.test(lead) && !profileOf(file.language)?.statements.inertAnnotations) return "decorated";
    // A function that is a value goes wherever its holder does, and making a variable's value may have effects.
    const holder = index.symbol(symbol.parent).kind;
    if (
      holder === "var" || holder === "field" ||
      (flags & Flag.Local && (kind === "method" || namingOf(file.language).typeFile === "derived"))
    ) return "value";
    if (kind === "var" && (edges.some(({ role }) => role === "call") || this.#isCounted(symbol, text))) return "value";
    // A base class can find its subclasses.
    const isFound = isType(kind) && lexiconOf(file.language)?.open && hierarchy(index, [number], "up").size > 1;
    if (isType(kind) && namingOf(file.language).typeFile === "derived") return "framework";
    if (isFound || await this.#unseen.libraryBase(symbol)) return "base";
    if (this.#mayServeLibrary(symbol)) return "protocol";
    return this.#unseen.computedNames(symbol).length > 0 ? "computed" : undefined;
  }

  /**
   * Whether a method may be part of an interface that a library expects and nothing declares: its class is named in a
   * string or a setting, or most of the class's public methods have no user here.
   */
  #mayServeLibrary({ kind, flags, scope, file, parent }: Sym): boolean {
    const { workspace, index } = this;
    const { reflective, duckTyped } = namingOf(file.language);
    if (kind !== "method" || !(flags & Flag.Public) || !(reflective || duckTyped)) return false;
    return remember(this.#serving, `${file.number} ${scope}`, () => {
      const methods = index.symbolsIn(file.number).filter((one) =>
        one.scope === scope && one.kind === "method" && one.flags & Flag.Public &&
        !(one.flags & (Flag.Constructor | Flag.Implicit))
      );
      if (methods.filter(({ number }) => this.users(number).size === 0).length * 2 >= methods.length) return true;
      const types = lexiconOf(file.language)?.open && isType(index.symbol(parent).kind)
        ? [...hierarchy(index, [parent], "down")]
        : [];
      return unresolvedUses(index, workspace, types.map((type) => index.symbol(type))).sites
        .some(({ why }) => why === "string" || why === "config");
    });
  }

  /** The other symbols with an edge to one. An import counts only in a file that does nothing else with it. */
  users(symbol: number): Set<number> {
    const { index } = this;
    const edges = index.edgesInto(symbol).filter(({ from, role }) => from !== symbol && role !== "declares");
    const using = new Set(edges.filter(({ role }) => role !== "import").map(({ from }) => index.fileOf(from)));
    return new Set(
      edges.filter(({ role, from }) => role !== "import" || !using.has(index.fileOf(from))).map(({ from }) => from),
    );
  }

  /**
   * The symbols that may use one without an edge: its name stands in them, outside comments, its own text and its
   * prototypes. -1 stands for a file that is not indexed.
   */
  possibleUsers(symbol: Sym): Set<number> {
    return remember(this.#possible, symbol.number, () => {
      const { workspace, index } = this;
      const { leadStart, span } = index.definition(symbol.number);
      const own = (file: IndexedFile) => file.number === symbol.file.number;
      const place = (file: number, offset: number) => `${file} ${offset}`;
      const resolved = new Set(
        index.edgesInto(symbol.number).map(({ from, offset }) => place(index.fileOf(from), offset)),
      );
      const importing = new Set(
        index.edgesInto(symbol.file.firstSymbol).map(({ from, line }) => place(index.fileOf(from), line)),
      );
      // A file that is included in others shares even its private names.
      const sealed = symbol.flags & Flag.Private && index.edgesInto(symbol.file.firstSymbol).length === 0;
      const found = new Set<number>();
      for (const { file, offsets } of filesWith(workspace, index, symbol.name, (file) => !sealed || own(file))) {
        const lexicon = lexiconOf(file.language);
        const code = () =>
          remember(this.#code, file.number, () => withoutComments(workspace.source(file).text, lexicon!));
        for (const offset of offsets) {
          if ((own(file) && offset >= leadStart && offset < span.end) || resolved.has(place(file.number, offset))) {
            continue;
          }
          if (lexicon && code()[offset] === " ") continue;
          // A file is often named after what it defines, and the path that imports it is no use.
          if (
            lexicon && code()[offset - 1] === "/" &&
            importing.has(place(file.number, workspace.source(file).lines.lineAt(offset)))
          ) continue;
          const around = symbolAt(index, file, offset);
          if (!(own(file) && around.name === symbol.name && around.flags & Flag.Declaration)) found.add(around.number);
        }
      }
      for (const { file, offset } of unresolvedUses(index, workspace, [symbol]).sites) {
        found.add(file ? symbolAt(index, file, offset).number : -1);
      }
      found.delete(symbol.number);
      return found;
    });
  }

  /** Takes out of `pending` whatever is used by a symbol outside it, and so on. What is in `gone` uses nothing. */
  async spread(pending: Set<number>, gone: (symbol: number) => boolean, keepsOffered: boolean): Promise<void> {
    const { index } = this;
    const isLive = (symbol: number) => symbol < 0 || !(pending.has(symbol) || gone(symbol));
    const isUsed = (symbol: Sym) =>
      this.users(symbol.number).values().some(isLive) || (!isJudged(symbol) && isLive(symbol.parent)) ||
      (symbol.flags & Flag.Entry) !== 0 || index.isWired(symbol.number) ||
      (keepsOffered && isLive(symbol.parent) && this.isOffered(symbol));
    const mayBeUsed = async (symbol: Sym) => {
      if (!isJudged(symbol)) return false;
      if (isLive(symbol.parent) && await this.keptBy(symbol)) return true;
      // An extension method is called without a word of its class.
      return (isLive(symbol.parent) || (symbol.flags & Flag.Static) !== 0) &&
        this.possibleUsers(symbol).values().some(isLive);
    };
    const revive = (first: number) => {
      pending.delete(first);
      const queue = [first];
      for (const at of queue) {
        const next = index.edgesFrom(at).filter(({ role }) => role !== "import" && role !== "declares").map(({ to }) =>
          to
        );
        for (const symbol of [index.symbol(at).parent, ...next]) if (pending.delete(symbol)) queue.push(symbol);
      }
    };
    // The graph settles most symbols, so text is read only for the rest.
    for (let size = Infinity; pending.size < size;) {
      size = pending.size;
      for (const number of pending) if (isUsed(index.symbol(number))) revive(number);
      if (pending.size < size) continue;
      for (const number of pending) if (await mayBeUsed(index.symbol(number))) revive(number);
    }
  }
}
