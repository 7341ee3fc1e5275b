// The rows of `--edit-check`: a definition's callers, those that are broken first, and its own broken calls.

import { type Definition, Flag, isType } from "../../base/model.ts";
import { unresolvedName, type Why } from "../../graph/unresolved/mod.ts";
import { within } from "../../graph/walk.ts";
import { type Callee, fits, incompatibility, parametersOf } from "../../impact/calls/binding.ts";
import { publicness } from "../../impact/calls/contract.ts";
import type { Corpus } from "../../impact/corpus.ts";
import { linesOf } from "../../history/lines.ts";
import { mayUse } from "../../impact/gate/seeds.ts";
import type { Uncommitted } from "../../impact/uncommitted.ts";
import { statementKind } from "../../impact/statements.ts";
import type { Edge, Sym } from "../../store/index.ts";
import { formatPlace, positionOf } from "../place.ts";

/** A caller of the definition. */
export interface CallerRow {
  name: string;
  /** The caller, or for an incompatible one the call. */
  path: string;
  line: number;
  incompatible?: true;
  why?: string;
  /** It rests on a name alone, so nothing about it is proven. */
  by_name?: true;
  /** The contract changed, and one of its calls is proven neither to fit nor to break. */
  unchecked?: true;
}

/** A call of `name` at `path`, in the definition, that cannot bind. */
export interface BrokenCall {
  name: string;
  path: string;
  line: number;
  why: string;
}

const HIDDEN = "no longer public";
/** The unresolved sites that are references. A string or a key that spells the name is only a `<maybe>`. */
const REFERENCES: readonly Why[] = ["receiver", "unbound", "library", "syntax", "unparsed"];

/** Code that still names a definition which it can no longer reach. */
function stranded(corpus: Corpus, path: string, definition: Definition, why: string): Map<number, CallerRow> {
  const { name, kind, flags, scope } = definition;
  const { sites } = unresolvedName(corpus.index, corpus.workspace, name, { path, kind, flags, scope });
  const references = new Set(sites.filter((site) => REFERENCES.includes(site.why)).map(formatPlace));
  const could = mayUse(corpus, path);
  const rows = new Map<number, CallerRow>();
  for (const file of corpus.holding([name])) {
    const text = corpus.text(file.path);
    if (!text.includes(name) || !could(file, scope)) continue;
    const lines = linesOf(text);
    const found = Map.groupBy(corpus.dangling(file, name), ({ line }) => statementKind(lines, line - 1));
    const imports = found.get("binding") ?? [];
    const imported = imports.length > 0;
    const uses = found.get("effect")?.filter(({ line }) => references.has(formatPlace({ path: file.path, line })));
    for (const { symbol, line } of uses?.length ? uses : imports) {
      // A free name that the file imports, or that was its own, can have meant nothing else.
      const proof = scope === "" && (imported || file.path === path)
        ? { incompatible: true as const, why }
        : { by_name: true as const };
      if (!rows.has(symbol.number)) rows.set(symbol.number, { name: symbol.name, path: file.path, line, ...proof });
    }
  }
  return rows;
}

/** The calls of a symbol. A constructor is called through its type, and a definition through its declaration. */
function callsOf({ index }: Corpus, symbol: Sym): Edge[] {
  const declared = [...index.edgesFrom(symbol.number), ...index.edgesInto(symbol.number)]
    .filter(({ role }) => role === "declares").flatMap(({ from, to }) => [from, to]);
  const members = isType(symbol.kind)
    ? index.symbolsIn(symbol.file.number).filter(({ parent, flags }) =>
      parent === symbol.number && flags & Flag.Constructor
    )
    : [];
  const owner = symbol.flags & Flag.Constructor && isType(index.symbol(symbol.parent).kind) ? [symbol.parent] : [];
  const targets = new Set([symbol.number, ...declared, ...owner, ...members.map(({ number }) => number)]);
  return [...targets].flatMap((target) => index.edgesInto(target)).filter(({ role }) => role === "call")
    .sort((a, b) => a.from - b.from || a.offset - b.offset);
}

function ordered(rows: ReadonlyMap<number, CallerRow>): CallerRow[] {
  const rank = (row: CallerRow) => row.incompatible ? 0 : row.by_name ? 2 : 1;
  return [...rows].sort((a, b) => rank(a[1]) - rank(b[1]) || a[0] - b[0]).map(([, row]) => row);
}

/** The code that still names a deleted definition. */
export function strandedRows(corpus: Corpus, path: string, definition: Definition): CallerRow[] {
  return ordered(stranded(corpus, path, definition, "removed"));
}

/** Every caller of a definition, each by its first broken call if it has one. `retyped` says that only types changed. */
export async function callerRows(
  corpus: Corpus,
  edits: Uncommitted,
  callee: Callee,
  retyped = false,
): Promise<CallerRow[]> {
  const { symbol, was, now: { definition } } = callee;
  const narrowed = was !== undefined && publicness(was.definition) !== publicness(definition) &&
    !(definition.flags & Flag.Public);
  const rows = narrowed ? stranded(corpus, symbol.file.path, definition, HIDDEN) : new Map<number, CallerRow>();
  const changed = was !== undefined && parametersOf(was) !== parametersOf(callee.now) || retyped;

  const rowOf = async (caller: Sym, calls: readonly Edge[]): Promise<CallerRow> => {
    const sure = calls.filter(({ evidence }) => evidence !== "name");
    const hidden = narrowed && definition.flags & Flag.Private && caller.file.number !== symbol.file.number;
    for (const edge of sure) {
      const why = hidden ? HIDDEN : await incompatibility(corpus, edge, callee, await edits.touches(caller));
      if (why) return { name: caller.name, path: caller.file.path, line: edge.line, incompatible: true, why };
    }
    const doubtful = retyped || sure.length < calls.length || sure.some((edge) => !fits(corpus, edge, callee));
    const unchecked = changed && doubtful || undefined;
    return { name: caller.name, ...positionOf(caller), by_name: sure.length === 0 || undefined, unchecked };
  };
  for (const [from, calls] of Map.groupBy(callsOf(corpus, symbol), (edge) => edge.from)) {
    if (!rows.get(from)?.incompatible) rows.set(from, await rowOf(corpus.index.symbol(from), calls));
  }
  return ordered(rows);
}

/** The calls in a definition's text that cannot bind to what they call, in source order. */
export async function brokenCallsIn(corpus: Corpus, edits: Uncommitted, symbol: Sym): Promise<BrokenCall[]> {
  const { index } = corpus;
  const calls = within(index, symbol.number).flatMap((inner) => index.edgesFrom(inner))
    .filter(({ role, evidence }) => role === "call" && evidence !== "name");
  const rows: BrokenCall[] = [];
  for (const [, edges] of [...Map.groupBy(calls, ({ offset }) => offset)].sort((a, b) => a[0] - b[0])) {
    const edited = await edits.touches(index.symbol(edges[0].from));
    const reasons: (string | undefined)[] = [];
    for (const edge of edges) {
      reasons.push(await incompatibility(corpus, edge, await edits.calleeOf(index.symbol(edge.to)), edited));
    }
    // A call with several targets, such as a type and its constructor, is broken only if none takes it.
    const [why] = reasons;
    if (why === undefined || reasons.includes(undefined)) continue;
    rows.push({ name: index.symbol(edges[0].to).name, path: symbol.file.path, line: edges[0].line, why });
  }
  return rows;
}
