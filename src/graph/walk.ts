// Graph traversal. A call to a base method also reaches its overrides; that is worked out here, not stored.

import { Flag, isCallable, isType, type Kind, type Role } from "../base/model.ts";
import { partitionPoint } from "../base/order.ts";
import type { Edge, Index, IndexedFile, Sym } from "../store/index.ts";
import { holderName } from "./symbols.ts";

/** An edge, which may have been reached through a base method. */
export interface Step extends Edge {
  /** The base method or the field that the call names, when `to` overrides the one or is stored in the other. */
  readonly via?: number;
}

function related(index: Index, symbol: number, direction: "up" | "down"): number[] {
  const seen = new Set([symbol]);
  for (const at of seen) {
    for (const edge of direction === "up" ? index.edgesFrom(at) : index.edgesInto(at)) {
      if (edge.role === "overrides") seen.add(direction === "up" ? edge.to : edge.from);
    }
  }
  return [...seen].slice(1).sort((a, b) => a - b);
}

/** Every base method that a method overrides, however far up. */
export function overridden(index: Index, symbol: number): number[] {
  const { kind } = index.symbol(symbol);
  // A plain function can implement what a schema declares.
  return kind === "method" || kind === "fn" ? related(index, symbol, "up") : [];
}

/** Every override of a method, however far down. */
function overriders(index: Index, symbol: number): number[] {
  const { kind } = index.symbol(symbol);
  return kind === "method" || kind === "field" ? related(index, symbol, "down") : [];
}

/** Edges into a symbol with one of the roles, then those that can dispatch to it. */
export function stepsInto(index: Index, symbol: number, roles: readonly Role[]): Step[] {
  const direct: Step[] = index.edgesInto(symbol).filter(({ role }) => roles.includes(role));
  for (const via of overridden(index, symbol)) {
    for (const edge of index.edgesInto(via)) {
      if (roles.includes(edge.role) && !edge.exact && edge.role !== "overrides") {
        direct.push({ ...edge, to: symbol, via });
      }
    }
  }
  return direct;
}

/** Edges out of a symbol with one of the roles, each followed by the overrides that it can dispatch to. */
export function stepsFrom(index: Index, symbol: number, roles: readonly Role[]): Step[] {
  return index.edgesFrom(symbol).filter(({ role }) => roles.includes(role)).flatMap((edge): Step[] => {
    const dispatches = !edge.exact && edge.role !== "overrides";
    return [edge, ...(dispatches ? overriders(index, edge.to) : []).map((to) => ({ ...edge, to, via: edge.to }))];
  });
}

/** The edges of a symbol that lie where one of its others does. A stored function is paired with its field by that. */
function beside(index: Index, edges: readonly Edge[], role: Role): Edge[] {
  return [...Map.groupBy(edges, ({ from }) => from)].flatMap(([from, own]) => {
    const offsets = new Set(own.map(({ offset }) => offset));
    return index.edgesFrom(from).filter((edge) => edge.role === role && offsets.has(edge.offset));
  });
}

/** The calls through fields that a function is stored in. */
function callsThroughFields(index: Index, symbol: number, steps: readonly Step[]): Step[] {
  const reads = isCallable(index.symbol(symbol).kind) ? steps.filter(({ role }) => role === "read") : [];
  const fields = new Set(beside(index, reads, "link").map(({ to }) => to));
  return [...fields].filter((field) => index.symbol(field).kind === "field").flatMap((via) =>
    index.edgesInto(via).filter(({ role }) => role === "call").map((edge) => ({ ...edge, to: symbol, via }))
  );
}

/** The functions that are stored in the fields that some steps call. */
function functionsInFields(index: Index, steps: readonly Step[]): Step[] {
  return steps.filter(({ role, to }) => role === "call" && index.symbol(to).kind === "field").flatMap((step) =>
    beside(index, index.edgesInto(step.to).filter(({ role }) => role === "link"), "read")
      .map(({ to }) => ({ ...step, to, via: step.to }))
  );
}

/** The call sites that can reach a symbol. Reading or writing a property calls it. */
export function callersOf(index: Index, symbol: number): Step[] {
  return stepsInto(index, symbol, index.symbol(symbol).flags & Flag.Property ? ["call", "read", "write"] : ["call"]);
}

/** The call sites in a symbol. */
export function calleesOf(index: Index, symbol: number): Step[] {
  return stepsFrom(index, symbol, ["call", "read", "write"])
    .filter(({ role, to }) => role === "call" || index.symbol(to).flags & Flag.Property);
}

/** A symbol and every definition inside it, in order. */
export function within(index: Index, symbol: number): number[] {
  const { firstSymbol, symbolCount } = index.file(index.fileOf(symbol));
  const inside = [symbol];
  for (let at = symbol + 1; at < firstSymbol + symbolCount && index.symbol(at).parent >= symbol; at++) inside.push(at);
  return inside;
}

/** `within`, and for a type also its extensions and the methods that are defined apart from it. */
export function partsOf(index: Index, symbol: number): number[] {
  const own = within(index, symbol);
  const { kind, name } = index.symbol(symbol);
  if (!isType(kind)) return own;
  const attached = index.edgesInto(symbol).map(({ from }) => index.symbol(from)).filter((user) =>
    (user.kind === "ext" && user.name === name) ||
    (user.kind === "method" && holderName(user) === name && !isType(index.symbol(user.parent).kind))
  );
  const bodies = own.flatMap((at) => index.edgesFrom(at)).filter(({ role }) => role === "declares");
  const apart = new Set([...attached.map(({ number }) => number), ...bodies.map(({ to }) => to)]);
  return [...new Set([...own, ...[...apart].sort((a, b) => a - b).flatMap((at) => within(index, at))])];
}

/**
 * The innermost definition around an offset, its doc comment and decorators included; at worst, the file's top level.
 */
export function symbolAt(index: Index, { firstSymbol, symbolCount }: IndexedFile, offset: number): Sym {
  const before = partitionPoint(symbolCount - 1, (at) => index.definition(firstSymbol + 1 + at).leadStart <= offset);
  let symbol = index.symbol(firstSymbol + before);
  while (symbol.parent >= 0 && (symbol.kind === "package" || index.definition(symbol.number).span.end <= offset)) {
    symbol = index.symbol(symbol.parent);
  }
  return symbol;
}

/** How a walk first came to a symbol. */
export interface Reached {
  readonly symbol: number;
  readonly depth: number;
  /** The step between it and the symbol that led to it; none for a start. */
  readonly step?: Step;
  /** Every path to it has an edge that rests on a name alone. */
  readonly byName: boolean;
}

export interface ReachOptions {
  /** `in` finds what depends on the starts, `out` what they depend on. By default, `in`. */
  direction?: "in" | "out";
  depth?: number;
  /**
   * By default: calls, functions passed as values, and the variables that may hold either, such as a table of handlers.
   */
  roles?: readonly Role[];
  /** Every use of a start is followed, so that a constant or a type leads to the code that names it. */
  anyUseOfStarts?: boolean;
  /** The walk ends with the first symbol for which this holds. */
  until?: (reached: Reached) => boolean;
}

const carries = (kind: Kind) => isCallable(kind) || kind === "var";
const USES: readonly Role[] = ["call", "read", "write", "extends", "type"];

function leadsToRunning(index: Index, { role, from, to }: Step): boolean {
  if (role === "call" || role === "extends") return role === "call";
  // An annotation can hand a function to a framework, also through an alias: `User = Annotated[str, Depends(f)]`.
  return carries(index.symbol(to).kind) && (role !== "type" || isCallable(index.symbol(from).kind));
}

/** Everything that the starts lead to, the starts included. Proven paths come first, and shorter ones among them. */
export function reach(index: Index, starts: Iterable<number>, options: ReachOptions = {}): Map<number, Reached> {
  const { direction = "in", depth: limit = Infinity, roles } = options;
  const follow = direction === "in" ? stepsInto : stepsFrom;
  const stepsOf = ({ symbol, depth }: Reached) => {
    const anyUse = depth === 0 && options.anyUseOfStarts;
    if (roles && !anyUse) return follow(index, symbol, roles);
    const steps = follow(index, symbol, USES).filter((step) => anyUse || leadsToRunning(index, step));
    return steps.concat(
      direction === "in" ? callsThroughFields(index, symbol, steps) : functionsInFields(index, steps),
    );
  };
  const reached = new Map<number, Reached>();
  // A queue for each depth, since name-only edges are deferred until the proven ones are done, and can start at any
  // depth.
  const proven: Reached[][] = [Array.from(starts, (symbol) => ({ symbol, depth: 0, byName: false }))];
  const guessed: Reached[][] = [];
  for (const queues of [proven, guessed]) {
    for (let depth = 0; depth < queues.length; depth++) {
      for (const entry of queues[depth] ?? []) {
        if (reached.has(entry.symbol)) continue;
        reached.set(entry.symbol, entry);
        if (options.until?.(entry)) return reached;
        for (const step of depth < limit ? stepsOf(entry) : []) {
          const symbol = direction === "in" ? step.from : step.to;
          const byName = entry.byName || step.evidence === "name";
          if (reached.has(symbol)) continue;
          ((byName ? guessed : proven)[depth + 1] ??= []).push({ symbol, depth: depth + 1, step, byName });
        }
      }
    }
  }
  return reached;
}
