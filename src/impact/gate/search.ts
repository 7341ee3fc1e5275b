// What a change affects: a shortest-path search against the direction of the edges. A path's cost is about its
// number of calls, plus more for each step that is a guess. Unlike `--impact`, it follows every way in which code
// gets run: reads of a function as a value, dispatch, construction, set-up hooks and loading a module.

import { languageById } from "../../languages/registry.ts";
import { append, remember } from "../../base/collections.ts";
import { Flag, isCallable, isType } from "../../base/model.ts";
import { holderName, isTestCode } from "../../graph/symbols.ts";
import { overridden } from "../../graph/walk.ts";
import { isProtocolMethod, namesBase, statementKind } from "../statements.ts";
import type { Edge, Sym } from "../../store/index.ts";
import type { Corpus } from "../corpus.ts";
import { linesOf } from "../../history/lines.ts";

/** The weakest kind of step on a path, strongest first. */
export const LINKS = ["calls", "fixture", "literal", "manifest", "import", "name"] as const;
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

/** Costs are multiples of this, so that a list of buckets serves as the queue. */
const STEP = 0.25;
const COST = { hop: 1, guess: 1.5, enclosing: 0.25, dispatch: 0.5, implicit: 1.5, load: 2.5 };

/** The search. Seed it, `run` it, and read `reached`; it may be seeded and run again. */
export class ImpactSearch {
  readonly reached = new Map<number, Reached>();
  /** Files whose top level refers to affected code without running it on load, as a script's main block does. */
  readonly launchers = new Map<number, Reached>();
  readonly #corpus: Corpus;
  readonly #queue: Reached[][] = [];
  /** For each symbol, the affected symbols that running it runs. */
  readonly #runs = new Map<number, number[]>();
  readonly #lines = new Map<number, string[]>();

  constructor(corpus: Corpus) {
    this.#corpus = corpus;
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
    (this.#queue[Math.round(reached.cost / STEP)] ??= []).push(reached);
  }

  /** Runs until the queue is empty. */
  run(): void {
    for (let bucket = 0; bucket < this.#queue.length; bucket++) {
      for (const one of this.#queue[bucket] ?? []) if (this.reached.get(one.symbol.number) === one) this.#expand(one);
    }
    this.#queue.length = 0;
  }

  /** Whether a reference at a file's top level does anything when the file is loaded. */
  #takesEffect({ file }: Sym, line: number): boolean {
    if (languageById(file.language)?.content === "markup") return true;
    const lines = remember(this.#lines, file.number, () => linesOf(this.#corpus.text(file.path)));
    return statementKind(lines, line - 1) === "effect";
  }

  #follow(from: Reached, edge: Edge, extra: number): void {
    const user = this.#corpus.index.symbol(edge.from);
    if (edge.role === "declares") return this.step(from, edge.from, 0, "calls", { shape: from.shape });
    if (edge.role === "overrides" || edge.role === "import" || (edge.role === "type" && !from.shape)) return;
    if (user.kind === "module" && !isTestCode(user) && !this.#takesEffect(user, edge.line)) {
      this.launchers.set(user.file.number, this.launchers.get(user.file.number) ?? from);
      return;
    }
    const guess = edge.evidence === "name" ? COST.guess + Math.log2(edge.split) / 2 : 0;
    const link = guess ? "name" : from.symbol.flags & Flag.Fixture ? "fixture" : "calls";
    this.step(from, edge.from, COST.hop + guess + extra, link, { hop: true, shape: from.shape && isType(user.kind) });
  }

  #expand(from: Reached): void {
    const { index } = this.#corpus;
    const { symbol } = from;
    const users = index.edgesInto(symbol.number);
    // A file has users other than its importers when it is a template.
    for (const edge of users) this.#follow(from, edge, 0);
    if (symbol.kind === "module") return this.#load(from);

    // A call of what it overrides may dispatch to it, and a call of its declaration is a call of it.
    const isCall = ({ role, evidence, from }: Edge) =>
      role === "call" && evidence !== "name" && !isTestCode(index.symbol(from));
    let called = users.some(isCall);
    for (const { role, to } of index.edgesFrom(symbol.number)) if (role === "declares") this.step(from, to, 0);
    for (const edge of overridden(index, symbol.number).flatMap((base) => index.edgesInto(base))) {
      if (edge.exact) continue;
      called ||= isCall(edge);
      this.#follow(from, edge, COST.dispatch);
    }

    // A property is one member, though its getter, its setter and assignments to it may each be a symbol.
    for (const twin of symbol.flags & Flag.Property ? index.named(symbol.name) : []) {
      const shared = twin.parent === symbol.parent ||
        (twin.kind === "field" && this.#supertypes(twin.parent).has(symbol.parent));
      if (shared) this.step(from, twin.number, 0);
    }

    const parent = index.symbol(symbol.parent);
    if (symbol.flags & Flag.TestCase) return;
    if (symbol.flags & Flag.Local || isCallable(parent.kind) || parent.kind === "var" || parent.kind === "field") {
      return this.step(from, parent.number, COST.enclosing);
    }
    const owner = parent.kind === "ext" || (symbol.scope && parent.kind === "module") ? this.#ownerOf(symbol) : parent;
    if (!owner || !isType(owner.kind)) return;
    const isPart = from.hops === 0 && (!isCallable(symbol.kind) || owner.kind === "iface" || owner.kind === "type");
    if (symbol.flags & Flag.Constructor) this.step(from, owner.number, 0);
    else if (isPart && !(symbol.kind === "method" && called)) {
      this.step(from, owner.number, COST.hop, "calls", { shape: true });
    } else if (symbol.flags & Flag.Implicit || (!called && this.#isCalledFromOutside(symbol, owner))) {
      // The language or a library calls it, for any code that holds such an object.
      this.step(from, owner.number, COST.implicit);
    }
  }

  #isCalledFromOutside({ name, kind, flags }: Sym, owner: Sym): boolean {
    if (kind === "field" || flags & Flag.Override || isProtocolMethod(name)) return true;
    const { index } = this.#corpus;
    // It may override a method of a base that lies outside the repository.
    return !(flags & Flag.Private) && this.#supertypes(owner.number).values().some((type) => {
      const { span, bodyStart } = index.definition(type);
      const head = this.#corpus.text(index.symbol(type).file.path).slice(span.start, bodyStart);
      return this.#supertypes(type).size === 1 && namesBase(head);
    });
  }

  /** A type and all that it extends. */
  #supertypes(type: number): Set<number> {
    const types = new Set([type]);
    for (const one of types) {
      for (const { role, to } of this.#corpus.index.edgesFrom(one)) if (role === "extends") types.add(to);
    }
    return types;
  }

  /** The type of a member that is defined outside it, nearest first. */
  #ownerOf(member: Sym): Sym | undefined {
    const distance = ({ file }: Sym) => Math.abs(file.number - member.file.number);
    const types = this.#corpus.index.named(holderName(member)).filter(({ kind }) => isType(kind));
    return types.toSorted((a, b) => distance(a) - distance(b))[0];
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
