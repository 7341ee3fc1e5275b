// How tests run affected code without calling it: fixtures, launched programs, configuration.

import { append } from "../../base/collections.ts";
import { Flag, isType } from "../../base/model.ts";
import { basename, dirname, inside } from "../../base/path.ts";
import { isCode, isTestCode } from "../../graph/symbols.ts";
import { configuresTests, isFolderFixture, isOptInFixture, makesRequests, mockedBy, programNames } from "../runners.ts";
import { FileFlag, type IndexedFile } from "../../store/index.ts";
import type { Corpus } from "../corpus.ts";
import { wordsOf } from "../../base/identifiers.ts";
import { occurrences } from "../../history/lines.ts";
import { filesUsing } from "../../graph/imports.ts";
import { languageById } from "../../languages/registry.ts";
import { profileOf } from "../../languages/profiles.ts";
import { loadersOf, readersOf } from "./readers.ts";
import type { ImpactSearch, Link, PathEnd, Reached } from "./search.ts";

import { ownersOf, providedBy, type TestFile } from "./suite.ts";

const COST = { hook: 1, literal: 1.5, folder: 2, sameName: 2, request: 3 };
const MOST_ROUTES = 0.8;
/** Farther from the change than this, a method's name is not looked for. */
const SAME_NAME_HOPS = 1;
/** A path in an import or a comment launches nothing. Imports are followed through the graph. */
const IMPORT_OR_COMMENT = /^\s*(?:import|export|from|\} from|#\s*include|\/\/|\*|# )|\brequire\(/;

/** Where a word stands, with its line up to there and the character behind it. */
interface Place {
  readonly path: string;
  readonly file: IndexedFile | undefined;
  readonly offset: number;
  readonly before: string;
  readonly after: string;
}

/** Extends a search to the tests that run affected code through hooks, strings and manifests. */
export class IndirectTests {
  /** By path, the test files that run affected code as a whole, and not through one of their symbols. */
  readonly whole = new Map<string, PathEnd>();
  /** Affected symbols that a whole test file runs. */
  readonly entries = new Set<number>();
  readonly #corpus: Corpus;
  readonly #search: ImpactSearch;
  readonly #suite: readonly TestFile[];
  /** Tests and their helpers. */
  readonly #paths: string[];
  /** Positions in `#paths`: of the indexed files by file number, and of the others. */
  readonly #positions = new Map<number, number>();
  readonly #unindexed: number[] = [];
  readonly #configs: string[];
  /** The test files, by each word of their names. */
  readonly #byWord = new Map<string, IndexedFile[]>();
  #byBasename: Map<string, string[]> | undefined;
  #handlers: Set<number> | undefined;
  readonly #done = new Set<number | string>();

  constructor(corpus: Corpus, search: ImpactSearch, suite: readonly TestFile[]) {
    this.#corpus = corpus;
    this.#search = search;
    this.#suite = suite;
    const helpers = corpus.index.files().filter((file) => isCode(file) && file.flags & FileFlag.Test);
    this.#paths = [...new Set([...suite, ...helpers].map(({ path }) => path))];
    this.#paths.forEach((path, at) => {
      const file = corpus.index.fileAt(path);
      if (file) this.#positions.set(file.number, at);
      else this.#unindexed.push(at);
    });
    this.#configs = corpus.index.paths().filter(configuresTests);
    for (const { path, file } of suite) {
      if (!file) continue;
      for (const word of wordsOf(basename(path).replace(/\.\w+$/, ""))) append(this.#byWord, word, file);
    }
  }

  #hit(path: string, from: Reached | undefined, cost: number, link: Link): void {
    const via = from && !isTestCode(from.symbol) ? from.symbol : from?.via;
    const hit = { cost: (from?.cost ?? 0) + cost, hops: (from?.hops ?? 0) + 1, link, via, previous: from };
    if (hit.cost < (this.whole.get(path)?.cost ?? Infinity)) this.whole.set(path, hit);
    if (from) this.entries.add(from.symbol.number);
  }

  #folder(folder: string, from: Reached | undefined, link: Link): void {
    for (const { path } of this.#suite) {
      if (inside(folder, path) !== undefined) this.#hit(path, from, COST.folder, link);
    }
  }

  /** The tests and helpers that may hold one of these words. Reading all of them for each launched file is quadratic. */
  #containing(words: readonly string[]): string[] {
    const indexed = this.#corpus.holding(words).flatMap(({ number }) => this.#positions.get(number) ?? []);
    return [...indexed, ...this.#unindexed].sort((a, b) => a - b).map((at) => this.#paths[at]);
  }

  /** The occurrences of these words in tests and helpers. Every launched file of a project asks for its programs. */
  #places(words: readonly string[]): Place[] {
    const corpus = this.#corpus;
    return corpus.memo(this.#places, words.join("\0"), () =>
      this.#containing(words).flatMap((path) => {
        const text = corpus.text(path);
        const file = corpus.index.fileAt(path);
        return words.flatMap((word) =>
          occurrences(text, word).map((offset): Place => {
            const before = text.slice(Math.max(text.lastIndexOf("\n", offset) + 1, offset - 200), offset);
            return { path, file, offset, before, after: text[offset + word.length] ?? "\n" };
          })
        ).filter(({ before }) => !IMPORT_OR_COMMENT.test(before));
      }));
  }

  /** Follows each occurrence of these words in test code whose surrounding text passes `fits`. */
  #mentions(words: string[], from: Reached | undefined, link: Link, fits: (before: string, after: string) => boolean) {
    const corpus = this.#corpus;
    for (const { path, file, offset, before, after } of words.length > 0 ? this.#places(words) : []) {
      // Tests inside a source file start no programs, and a file does not start itself.
      if (file && link !== "fixture" && (file === from?.symbol.file || !(file.flags & FileFlag.Test))) continue;
      if (!fits(before, after)) continue;
      const symbol = file && corpus.symbolAt(file, corpus.lineAt(path, offset));
      if (!symbol) this.#hit(path, from, COST.literal, link);
      else if (!isTestCode(symbol)) continue;
      else if (from) this.#search.step(from, symbol.number, COST.literal, link, { hop: true });
      else this.#search.seed(symbol, COST.literal, link);
    }
  }

  /** Tests that start a file as a program, by its path or by the name that a manifest gives it. */
  launch(path: string, from: Reached | undefined): void {
    if (this.#done.has(path)) return;
    this.#done.add(path);
    const corpus = this.#corpus;
    const name = basename(path);
    this.#byBasename ??= Map.groupBy(corpus.index.paths(), basename);
    const unique = path === name || (this.#byBasename.get(name)?.length ?? 0) < 2;
    this.#mentions([name], from, "literal", (before) => {
      const folder = before.endsWith("/") ? /(?<![$\w{])([\w-]+)\/$/.exec(before)?.[1] : undefined;
      return folder === undefined ? unique && /["'`/\s]$/.test(before) : folder === basename(dirname(path));
    });
    const project = corpus.projectOf(path);
    const programs = programNames(project.path, project.files);
    this.#mentions(
      programs,
      from,
      "manifest",
      (before, after) => /(?:["'`/]|^\s*)$/.test(before) && /["'`\s{]/.test(after),
    );
    for (const config of this.#configs) {
      const relative = inside(dirname(config), path)?.replace(/\.[^./]*$/, "");
      const setUp = /(?:setup\w*|require|globalSetup)["']?\s*[:=]\s*(\[[^\]]*\]|.*)/gi;
      if (relative && corpus.text(config).matchAll(setUp).some(([, value]) => value.includes(relative))) {
        this.#folder(dirname(config), from, "manifest");
      }
    }
    if (configuresTests(path)) this.#folder(dirname(path), from, "manifest");
  }

  #hook(from: Reached): void {
    const { index } = this.#corpus;
    const { symbol } = from;
    const { path } = symbol.file;
    const { leadStart, bodyStart } = index.definition(symbol.number);
    const lead = this.#corpus.text(path).slice(leadStart, bodyStart);
    if (isFolderFixture(path, symbol.kind === "module" ? undefined : symbol.name, lead)) {
      return this.#folder(dirname(path), from, "fixture");
    }
    if (!(symbol.flags & Flag.Fixture)) {
      for (const test of providedBy(this.#corpus, symbol)) this.#search.step(from, test, COST.hook, "fixture");
      return;
    }
    if (isOptInFixture(lead)) {
      this.#mentions([symbol.name], from, "fixture", (before) => /fixture\w*\([^)]*["']$/.test(before));
      return;
    }
    // It runs for the cases around it, and for those of the classes that inherit it.
    const groups = new Set([symbol.parent]);
    for (const group of groups) {
      const { file, line, endLine, kind } = index.symbol(group);
      for (const one of this.#corpus.symbolsIn(file)) {
        const within = kind === "module" || (line <= one.line && one.endLine <= endLine);
        if (within && one.flags & Flag.TestCase) this.#search.step(from, one.number, COST.hook, "fixture");
      }
      for (const edge of index.edgesInto(group)) if (edge.role === "extends") groups.add(edge.from);
    }
  }

  /** A test method also runs in each class that inherits it. */
  #heirs(from: Reached): void {
    const { index } = this.#corpus;
    const classes = new Set([from.symbol.parent]);
    for (const one of classes) {
      for (const edge of index.edgesInto(one).filter(({ role }) => role === "extends")) {
        classes.add(edge.from);
        const { file } = index.symbol(edge.from);
        if (file.number !== from.symbol.file.number) this.#hit(file.path, from, COST.hook, from.link);
      }
    }
  }

  /** Code that loads an affected file by a pattern, and tests for which a runner puts it in another's place. */
  #loaders(from: Reached): void {
    const corpus = this.#corpus;
    const { file } = from.symbol;
    if (this.#done.has(`load ${file.path}`)) return;
    this.#done.add(`load ${file.path}`);
    const mocked = mockedBy(file.path);
    if (mocked) this.#mentions([mocked], from, "fixture", (before) => /[mM]ock\w*\(\s*["'`][^"'`]*$/.test(before));
    const isProduct = (user: number) => user !== file.number && !(corpus.index.file(user).flags & FileFlag.Test);
    if (file.flags & FileFlag.Test || filesUsing(corpus.index, file).values().some(isProduct)) return;
    const isTemplate = languageById(file.language)?.content === "markup";
    for (const { number } of isTemplate ? readersOf(corpus, file.path) : loadersOf(corpus, file.path)) {
      this.#search.step(from, number, COST.literal, "literal", { hop: true });
    }
  }

  /** Middleware of nearly every route also runs for the requests that match no known route. */
  #aroundRequests(from: Reached): void {
    const { index } = this.#corpus;
    if (this.#done.has("requests") || !index.isWired(from.symbol.number)) return;
    const handlers = this.#handlers ??= new Set(index.routes().flatMap(({ handlers }) => handlers));
    const users = new Set(
      index.edgesInto(from.symbol.number).filter(({ role }) => role === "call").map(({ from }) => from),
    );
    if (users.intersection(handlers).size <= handlers.size * MOST_ROUTES) return;
    this.#done.add("requests");
    for (const { path, file } of this.#suite) {
      if (file?.language !== from.symbol.file.language || !makesRequests(this.#corpus.text(path))) continue;
      this.#hit(path, from, COST.request, from.link);
    }
  }

  /** A class that configures a container runs in every test that starts one. */
  #atStartup(from: Reached): void {
    const corpus = this.#corpus;
    const { file, number, kind, parent } = from.symbol;
    const startup = profileOf(file.language)?.testing.startup;
    if (!startup || kind === "module" || from.link === "name" || this.#done.has("startup")) return;
    const { leadStart, bodyStart } = corpus.index.definition(isType(kind) ? number : parent);
    if (isTestCode(from.symbol) || !startup.code.test(corpus.text(file.path).slice(leadStart, bodyStart))) return;
    this.#done.add("startup");
    for (const { path } of this.#suite) {
      if (startup.tests.test(corpus.text(path))) this.#hit(path, from, COST.request, "fixture");
    }
  }

  /** Selects the tests that a stored result belongs to, and says whether there are any. */
  selectOwners(path: string): boolean {
    const owners = ownersOf(this.#suite, path);
    for (const owner of owners) this.#hit(owner.path, undefined, COST.hook, "fixture");
    return owners.length > 0;
  }

  /** A name such as `json` is too common for the resolver to guess by, but not in a test that is named after it. */
  #namedAfter(from: Reached): void {
    const { name, file: home } = from.symbol;
    for (const file of this.#byWord.get(name) ?? []) {
      if (file.language !== home.language) continue;
      const text = this.#corpus.text(file.path);
      for (const { symbol, offset } of this.#corpus.dangling(file, name)) {
        if (text[offset - 1] !== "." || !isTestCode(symbol)) continue;
        this.#search.step(from, symbol.number, COST.sameName, "name", { hop: true });
      }
    }
  }

  /** Runs the search until hooks and launches add nothing to it. */
  runToFixpoint(): void {
    const search = this.#search;
    for (let known = -1; known < search.reached.size;) {
      search.run();
      known = search.reached.size;
      const unfollowed = search.unfollowed();
      for (const from of [...search.reached.values()]) {
        const { symbol } = from;
        if (this.#done.has(symbol.number) || unfollowed.has(symbol.number)) continue;
        this.#done.add(symbol.number);
        if (isTestCode(symbol) && !(symbol.flags & Flag.TestCase)) this.#hook(from);
        if (symbol.kind === "method" && isTestCode(symbol)) {
          if (symbol.flags & (Flag.TestCase | Flag.Fixture) || /^test/.test(symbol.name)) this.#heirs(from);
        }
        this.#loaders(from);
        this.#aroundRequests(from);
        this.#atStartup(from);
        if (!isTestCode(symbol) && symbol.kind === "method" && from.hops <= SAME_NAME_HOPS) this.#namedAfter(from);
        const starts = symbol.kind === "module" ? from.link !== "import" : symbol.flags & Flag.Entry;
        if (starts || (symbol.name === "main" && symbol.kind === "fn")) this.launch(symbol.file.path, from);
      }
      for (const [path, from] of search.templates) {
        if (this.#done.has(`read ${path}`)) continue;
        this.#done.add(`read ${path}`);
        for (const { number } of readersOf(this.#corpus, path)) search.step(from, number, COST.literal, "literal");
      }
      for (const [file, from] of search.launchers) this.launch(this.#corpus.index.file(file).path, from);
    }
    search.run();
  }
}
