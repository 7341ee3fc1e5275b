// What a change affects: a shortest-path search against the direction of the edges. A path's cost is about its
// number of calls, plus more for each step that is a guess. Unlike `--impact`, it follows every way in which code
// gets run: reads of a function as a value, dispatch, construction, set-up hooks and loading a module.

import { languageById } from "../../languages/registry.ts";
import { append, remember } from "../../base/collections.ts";
import { isCompound } from "../../base/identifiers.ts";
import { Flag, isCallable, isType } from "../../base/model.ts";
import { dirname, inside } from "../../base/path.ts";
import { isTestCode } from "../../graph/symbols.ts";
import { overridden } from "../../graph/walk.ts";
import { statementKind } from "../statements.ts";
import type { Edge, Sym } from "../../store/index.ts";
import type { Corpus } from "../corpus.ts";
import { DynamicUses } from "./dynamic.ts";
import { isCalledFromOutside, onlyQualifies, ownerOf, supertypes } from "./members.ts";
import { linesOf } from "../../history/lines.ts";

/** The weakest kind of step on a path, strongest first. */
export const LINKS = ["calls", "fixture", "literal", "manifest", "navigation", "import", "name"] as const;
export type Link = typeof LINKS[number];

export interface Reached {
  readonly symbol: Sym;
  readonly cost: number;
  /** The references followed from the change. */
  readonly hops: number;
  readonly link: Link;
  /** The last symbol outside test code on the path. */
  readonly via: Sym | undefined;
  /** The step before it on its path; none where the path starts. */
  readonly previous: Reached | undefined;
  /** It is a changed type, or made of one, so that code which only names it as a type is affected too. */
  readonly shape: boolean;
}

/** The end of a path, without the symbol there. */
export type PathEnd = Pick<Reached, "cost" | "hops" | "link" | "via" | "previous">;

/** What may run a definition unseen: a framework or library, a request, or a file that spells its name. */
export type Blindness = "framework" | "route" | "unresolved";

export type Navigation = "redirect" | "page";

/** Costs are multiples of this, so that a list of buckets serves as the queue. */
const STEP = 0.25;
const COST = { hop: 1, guess: 1.5, enclosing: 0.25, dispatch: 0.5, implicit: 1.5, load: 2.5, unresolved: 3, key: 2 };
/** For this many changed definitions, markup and data are searched for their names too. */
const MOST_SEARCHED = 30;

/** Once it has reached this many definitions and this share of the test files, the answer is the whole suite. */
const SATURATED = { definitions: 8000, share: 2 / 3 };

/** An edge, or a site that is taken for one. */
type Use = Pick<Edge, "from" | "to" | "role" | "evidence" | "line" | "split"> & { readonly offset?: number };

const isMarkup = ({ file }: Pick<Sym, "file">) => languageById(file.language)?.content === "markup";

/** The search. Seed it, `run` it, and read `reached`; it may be seeded and run again. */
export class ImpactSearch {
  readonly reached = new Map<number, Reached>();
  /** Files whose top level refers to affected code without running it on load, as a script's main block does. */
  readonly launchers = new Map<number, Reached>();
  /** Affected definitions that something runs which the graph does not show, with what that is. */
  readonly blind = new Map<number, Blindness>();
  /** The steps that only some tests take: from a handler to the code that redirects to it, or to a page that links it. */
  readonly onward: Record<Navigation, { from: Reached; to: number }[]> = { redirect: [], page: [] };
  /** Files that are not code, and whose template expressions name affected code. */
  readonly templates = new Map<string, Reached>();
  readonly #corpus: Corpus;
  readonly #dynamic: DynamicUses;
  readonly #handlers: Set<number>;
  #searched = 0;
  readonly #queue: Reached[][] = [];
  /** For each symbol, the affected symbols that running it runs. */
  readonly #runs = new Map<number, number[]>();
  readonly #lines = new Map<number, string[]>();
  /** The test files that are not reached yet, and how few of them may be left before the search is saturated. */
  readonly #unreached: Set<string>;
  readonly #fewest: number;
  readonly #expanded = new Set<number>();

  /** With `tests`, the paths of the suite, it stops when it is saturated. */
  constructor(corpus: Corpus, tests: readonly string[] = []) {
    this.#corpus = corpus;
    this.#unreached = new Set(tests);
    this.#fewest = tests.length * (1 - SATURATED.share);
    this.#dynamic = new DynamicUses(corpus);
    this.#handlers = new Set(corpus.index.routes().flatMap(({ handlers }) => handlers));
  }

  /** Starts from a symbol. `previous` is what affects it without a reference between them. */
  seed(symbol: Sym, cost: number, link: Link = "calls", previous?: Reached): void {
    this.#relax({ symbol, cost, hops: 0, link, via: undefined, previous, shape: isType(symbol.kind) });
  }

  /** Extends a path to a symbol that runs its last one. */
  step(from: Reached, to: number, cost: number, link: Link = "calls", { hop = false, shape = false } = {}): void {
    if (to < 0) return;
    if (link !== "import") append(this.#runs, to, from.symbol.number);
    if ((this.reached.get(to)?.cost ?? Infinity) <= from.cost + cost) return;
    this.#relax({
      symbol: this.#corpus.index.symbol(to),
      cost: from.cost + Math.ceil(cost / STEP) * STEP,
      hops: from.hops + Number(hop),
      link: LINKS[Math.max(LINKS.indexOf(link), LINKS.indexOf(from.link))],
      via: isTestCode(from.symbol) ? from.via : from.symbol,
      previous: from,
      shape,
    });
  }

  #relax(reached: Reached): void {
    if ((this.reached.get(reached.symbol.number)?.cost ?? Infinity) <= reached.cost) return;
    this.reached.set(reached.symbol.number, reached);
    if (isTestCode(reached.symbol)) this.#unreached.delete(reached.symbol.file.path);
    (this.#queue[Math.round(reached.cost / STEP)] ??= []).push(reached);
  }

  /** Whether going on would take long and could only select more of a suite that is to be run whole anyway. */
  get isSaturated(): boolean {
    return this.reached.size >= SATURATED.definitions && this.#unreached.size < this.#fewest;
  }

  /** The affected symbols whose users were not all followed, up to tests or to the end. None unless it is saturated. */
  unfollowed(): Set<number> {
    const isOpen = ({ symbol }: Reached) => isTestCode(symbol) || !this.#expanded.has(symbol.number);
    return this.runBy(this.isSaturated ? this.reached.values().filter(isOpen).map(({ symbol }) => symbol.number) : []);
  }

  /** Runs until the queue is empty or the search is saturated. */
  run(): void {
    for (let bucket = 0; bucket < this.#queue.length; bucket++) {
      for (const one of this.#queue[bucket] ?? []) {
        // The changed definitions themselves are always followed.
        if (this.reached.get(one.symbol.number) !== one || (this.isSaturated && one.cost > 0)) continue;
        this.#expanded.add(one.symbol.number);
        this.#expand(one);
      }
    }
    this.#queue.length = 0;
  }

  /** Whether a reference at a file's top level does anything when the file is loaded. */
  #takesEffect({ file }: Sym, line: number): boolean {
    if (isMarkup({ file })) return true;
    const lines = remember(this.#lines, file.number, () => linesOf(this.#corpus.text(file.path)));
    return statementKind(lines, line - 1) === "effect";
  }

  #runsTarget({ role, evidence, to }: Use, user: Sym): boolean {
    if (role === "overrides" || role === "import") return false;
    if (!this.#handlers.has(to) || evidence !== "framework" || isTestCode(user)) {
      return role !== "link" || isTestCode(user);
    }
    // Rendering a page neither follows its links nor submits its forms.
    return role !== "link" && !isMarkup(user);
  }

  #follow(from: Reached, edge: Use, extra: number): void {
    const user = this.#corpus.index.symbol(edge.from);
    if (edge.role === "declares") return this.step(from, edge.from, 0, "calls", { shape: from.shape });
    if (edge.role === "type" && !from.shape) return;
    if (!this.#runsTarget(edge, user)) {
      const navigates = edge.evidence === "framework" && this.#handlers.has(edge.to);
      if (navigates && isMarkup(user)) this.onward.page.push({ from, to: user.number });
      else if (navigates && isCallable(user.kind)) this.onward.redirect.push({ from, to: user.number });
      return;
    }
    if (user.kind === "module" && !isTestCode(user) && !this.#takesEffect(user, edge.line)) {
      this.launchers.set(user.file.number, this.launchers.get(user.file.number) ?? from);
      return;
    }
    const guess = edge.evidence === "name" ? COST.guess + Math.log2(edge.split) / 2 : 0;
    const link = guess ? "name" : from.symbol.flags & Flag.Fixture ? "fixture" : "calls";
    this.step(from, edge.from, COST.hop + guess + extra, link, { hop: true, shape: from.shape && isType(user.kind) });
  }

  /** The uses that may be of another definition: calls of what it overrides, and its name where that is unresolved. */
  #possibleUses(reached: Reached): { use: Use; extra: number }[] {
    const { symbol, cost } = reached;
    const { index } = this.#corpus;
    const to = symbol.number;
    const dispatched = overridden(index, to).flatMap((base) => index.edgesInto(base)).filter(({ exact }) => !exact);
    const guess = (from: number, line: number): Use => ({ from, to, line, role: "call", evidence: "name", split: 1 });
    const guesses = index.possibleUses(to)
      .filter(({ from, kind }) => kind !== "route" || isTestCode(index.symbol(from)))
      .map(({ from, line }) => guess(from, line));
    const named = (isCallable(symbol.kind) || cost === 0) && !(symbol.flags & (Flag.Local | Flag.TestCase)) &&
      !this.#handlers.has(to);
    const thorough = named && cost === 0 && this.#searched++ < MOST_SEARCHED;
    for (const { site: { file, line, why }, user } of named ? this.#dynamic.sitesOf(symbol, thorough) : []) {
      // A name in the body of a class declares or configures, and calls nothing.
      if (user && !isType(user.kind)) guesses.push(guess(user.number, line));
      else if (file && !user && why === "template") {
        this.templates.set(file.path, this.templates.get(file.path) ?? reached);
      } else if (!user && (why !== "config" || isCompound(symbol.name))) this.blind.set(to, "unresolved");
    }
    return [
      ...dispatched.map((use) => ({ use, extra: COST.dispatch })),
      ...guesses.filter(({ from }) => from !== to).map((use) => ({ use, extra: COST.unresolved - COST.guess })),
    ];
  }

  /** Whether a guess is worth following. One common word is weak evidence after another guess, or beside known callers. */
  #isLikely({ symbol, hops, link }: Reached, user: Sym, hasCallers: boolean): boolean {
    if (user.file.number === symbol.file.number || isCompound(symbol.name)) return true;
    if (this.#corpus.index.isWired(symbol.number)) return isTestCode(user) && this.#handlers.has(symbol.number);
    if (link === "name" && !isTestCode(user)) return false;
    if (!hasCallers || hops === 0) return true;
    const [own, other] = [symbol, user].map(({ file }) => dirname(file.path));
    return inside(own, other) !== undefined || inside(other, own) !== undefined || isTestCode(user);
  }

  /** Follows the uses of a definition, and says whether the product is seen to run it. */
  #followUses(from: Reached): { proven: boolean; possible: boolean } {
    const { index } = this.#corpus;
    const { symbol } = from;
    const choosers = isTestCode(symbol) ? [] : this.#dynamic.choosers(symbol);
    for (const { number } of choosers) this.step(from, number, COST.key, "literal", { hop: true });
    const used = { proven: choosers.length > 0, possible: false };
    const direct = index.edgesInto(symbol.number).map((use) => ({ use, extra: 0 }));
    const isKnown = direct.some(({ use }) => use.role === "call" && use.evidence !== "name");
    for (const { use, extra } of [...direct, ...this.#possibleUses(from)]) {
      const user = index.symbol(use.from);
      const certain = extra === 0 && use.evidence !== "name";
      if (choosers.length > 0 && !certain && user.file.number !== symbol.file.number) continue;
      if (use.evidence === "name" && !this.#isLikely(from, user, isKnown)) continue;
      // A test's double runs only in the tests that make one.
      const isOwn = user.file.number === symbol.file.number || (isTestCode(user) && !this.#corpus.isTest(symbol.file));
      if (!certain && isTestCode(symbol) && !isOwn) continue;
      if (
        !from.shape && isType(symbol.kind) && (use.from === symbol.parent || onlyQualifies(this.#corpus, use, symbol))
      ) {
        continue;
      }
      this.#follow(from, use, extra);
      const runs = use.role === "call" || (use.role === "read" && isCallable(symbol.kind));
      if (!runs || isTestCode(user) || !this.#runsTarget(use, user) || use.from === symbol.number) continue;
      used[use.evidence === "name" ? "possible" : "proven"] = true;
    }
    return used;
  }

  /** A definition that no code is seen to run may be run by reflection, a framework or a library. */
  #deadEnd(from: Reached): void {
    const { number, name, kind, flags } = from.symbol;
    if (this.#handlers.has(number)) return void this.blind.set(number, "route");
    if (this.#corpus.index.isWired(number) || flags & Flag.Entry) this.blind.set(number, "framework");
    if (!isCallable(kind) || flags & (Flag.Private | Flag.Constructor | Flag.Implicit | Flag.Local)) return;
    if (kind !== "method" && !isCompound(name)) return;
    for (const speller of this.#dynamic.spellers(name)) {
      this.step(from, speller.number, COST.unresolved, "name", { hop: true });
    }
  }

  /** Where no code is seen to make an object, a container does, before any of its methods runs. */
  #injected(from: Reached, owner: Sym): void {
    const { index } = this.#corpus;
    const makes = ({ role, from, exact, evidence }: Edge) =>
      role === "call" && !exact && evidence !== "framework" && !isTestCode(index.symbol(from));
    if (this.#dynamic.choosers(from.symbol).length > 0) return;
    if ([from.symbol, owner].some(({ number }) => index.edgesInto(number).some(makes))) return;
    for (const { number, parent, kind, flags } of this.#corpus.symbolsIn(owner.file)) {
      if (parent === owner.number && kind === "method" && !(flags & Flag.Static)) {
        this.step(from, number, COST.dispatch);
      }
    }
  }

  #expand(from: Reached): void {
    const { index } = this.#corpus;
    const { symbol } = from;
    if (symbol.kind === "module") {
      // A file has users other than its importers when it is a template.
      for (const edge of index.edgesInto(symbol.number)) this.#follow(from, edge, 0);
      return this.#load(from);
    }
    const { proven, possible } = this.#followUses(from);
    const called = proven || possible;
    if (!proven && !isTestCode(symbol)) this.#deadEnd(from);
    // A call of its declaration is a call of it.
    for (const { role, to } of index.edgesFrom(symbol.number)) if (role === "declares") this.step(from, to, 0);

    // A property is one member, though its getter, its setter and assignments to it may each be a symbol.
    for (const twin of symbol.flags & Flag.Property ? index.named(symbol.name) : []) {
      const shared = twin.parent === symbol.parent ||
        (twin.kind === "field" && supertypes(this.#corpus, twin.parent).has(symbol.parent));
      if (shared) this.step(from, twin.number, 0);
    }

    const parent = index.symbol(symbol.parent);
    if (symbol.flags & Flag.TestCase) return;
    if (symbol.flags & Flag.Local || isCallable(parent.kind) || parent.kind === "var" || parent.kind === "field") {
      return this.step(from, parent.number, COST.enclosing);
    }
    const owner = parent.kind === "ext" || (symbol.scope && parent.kind === "module")
      ? ownerOf(this.#corpus, symbol)
      : parent;
    if (!owner || !isType(owner.kind)) return;
    const isPart = from.hops === 0 && !(isType(symbol.kind) && from.previous) &&
      (!isCallable(symbol.kind) || owner.kind === "iface" || owner.kind === "type");
    if (symbol.flags & Flag.Constructor) {
      this.step(from, owner.number, 0);
      this.#injected(from, owner);
    } else if (isPart && !(symbol.kind === "method" && called)) {
      this.step(from, owner.number, COST.hop, "calls", { shape: true });
    } else if (from.link === "name" && !isTestCode(symbol)) {
      // A guess is too little to implicate every holder of the object.
      return;
    } else if (
      symbol.flags & Flag.Implicit ||
      (!called && !this.#handlers.has(symbol.number) && isCalledFromOutside(this.#corpus, symbol, owner))
    ) {
      // The language or a library calls it, for any code that holds such an object.
      this.step(from, owner.number, COST.implicit);
    }
  }

  /** A file's top-level code runs for every file that imports it. */
  #load(from: Reached): void {
    const { index } = this.#corpus;
    const { firstSymbol, symbolCount } = from.symbol.file;
    const cost = from.link === "import" ? COST.hop : COST.load;
    for (let symbol = firstSymbol; symbol < firstSymbol + symbolCount; symbol++) {
      for (const edge of index.edgesInto(symbol)) {
        if (edge.role !== "import") continue;
        append(this.#runs, edge.from, from.symbol.number);
        this.step(from, edge.from, cost, "import", { hop: true });
      }
    }
  }

  /** The affected symbols that running these ones runs, themselves included. */
  runBy(starts: Iterable<number>): Set<number> {
    const run = new Set(starts);
    for (const symbol of run) for (const next of this.#runs.get(symbol) ?? []) run.add(next);
    return run;
  }
}
