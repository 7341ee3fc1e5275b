// A work packet: signatures, bodies, callers, notes and tests, each with a share of the budget. What one leaves goes to
// the next.

import { Flag, isCallable, isType } from "../../base/model.ts";
import { type NoteRow, notesOn } from "../../memory/join.ts";
import type { Hit } from "../../rank/search.ts";
import { printedTokens } from "../../serialize/wire.ts";
import type { Index, Sym } from "../../store/index.ts";
import { bodyOf, type BodyRow } from "../navigate/body.ts";
import { type TestRow, testsNear } from "./near_tests.ts";
import { type SearchContext, type Signatures, signaturesOf } from "./ranked.ts";

/** What a section says of its cut. */
interface Cut {
  shown: number;
  capped: boolean;
  total?: number;
}

/** A symbol that calls or uses one of the packet's best. */
export interface CallerRow {
  name: string;
  /** The place of the call. */
  path: string;
  line: number;
  of: string;
  /** Present when the call rests on the name alone. */
  provenance?: "name";
}

export interface Packet {
  signatures: Signatures;
  bodies: Cut & { rows: BodyRow[] };
  callers: Cut & { counts_floor: true; rows: CallerRow[] };
  notes: Cut & { rows: { id: string; notes: NoteRow[] }[] };
  tests: Cut & { rows: TestRow[] };
}

/** How much of the budget is spent by the end of each section. */
const SPENT_BY = { signatures: 0.4, bodies: 0.7, callers: 0.85, notes: 0.9, tests: 1 };
/** What a section costs before it has a row. */
const SECTION_TOKENS = 24;
/** The least budget that holds an empty packet. */
export const EMPTY_PACKET = SECTION_TOKENS * 5;
/** This many of the best symbols have their types, callers and tests looked up. */
const FOCUS = 4;
/** As many have their bodies shown if there is room, or one for each so many tokens of a large budget. */
const TOKENS_PER_BODY = 1400;
/** How far below the best hit's score they may be. */
const CLOSE = 4;
const MOST_TYPES = 8;
const CALLERS_EACH = 4;
/** A body is not begun with less room than this. */
const LEAST_BODY = 90;

/** The first rows that fit. `total` is how many there are in all. */
function fitted<Row extends object>(rows: readonly Row[], budget: number, total = rows.length): Cut & { rows: Row[] } {
  let left = budget;
  const over = rows.findIndex((row) => (left -= printedTokens(row)) < 0);
  const shown = over < 0 ? rows.length : over;
  return { shown, capped: shown < total, total: shown < total ? total : undefined, rows: rows.slice(0, shown) };
}

/** The types that functions take and return. */
function typesOf(index: Index, symbols: readonly Sym[]): Sym[] {
  const numbers = symbols.filter(({ kind }) => isCallable(kind)).flatMap(({ number }) => {
    const { span, bodyStart } = index.definition(number);
    return index.edgesFrom(number)
      .filter(({ role, offset, split }) => role !== "call" && offset >= span.start && offset < bodyStart && split <= 1)
      .map(({ to }) => to);
  });
  return [...new Set(numbers)].map((number) => index.symbol(number)).filter(({ kind }) => isType(kind))
    .slice(0, MOST_TYPES);
}

/** The best hit, and the functions, types and sections that come close to it. */
function focusOf(index: Index, wanted: readonly Hit[], most: number): Sym[] {
  const close = wanted.filter(({ score }) => score >= wanted[0].score - CLOSE).sort((a, b) => b.score - a.score)
    .slice(0, most * 4).map(({ symbol }) => index.symbol(symbol))
    .filter(({ kind, file }) =>
      isCallable(kind) || isType(kind) || kind === "sec" || kind === "test" || file.symbolCount === 1
    )
    // A prototype or a one-line stub says no more than its signature.
    .filter(({ flags, line, endLine }) => !(flags & Flag.Declaration) && endLine > line);
  return [...new Set([...wanted.slice(0, 1).map(({ symbol }) => index.symbol(symbol)), ...close])].slice(0, most);
}

/** The first body may take all the room. Each later one may take two thirds of the room that is left, so a long one does not shut out all others. */
function bodiesOf({ workspace, index }: SearchContext, focus: readonly Sym[], types: readonly Sym[], budget: number) {
  const holds = (outer: Sym, inner: Sym) =>
    outer !== inner && outer.file === inner.file && outer.line <= inner.line && inner.endLine <= outer.endLine;
  // A class gives way to its method, and a local to its function.
  const wanted = focus.filter((one) =>
    !focus.some((other) =>
      isCallable(other.kind) && holds(other, one) || !isCallable(one.kind) && holds(one, other) && !holds(other, one)
    )
  );
  const rows: BodyRow[] = [];
  let left = budget;
  const add = (row: BodyRow) => {
    left -= printedTokens(row);
    rows.push(row);
  };
  for (const [i, symbol] of wanted.entries()) {
    if (left < LEAST_BODY) break;
    let row = bodyOf(workspace, index, symbol, left);
    const last = i === wanted.length - 1 || left < LEAST_BODY * 4;
    if (!last && i > 0 && (row.next || printedTokens(row) > left * 2 / 3)) {
      row = bodyOf(workspace, index, symbol, left * 2 / 3);
    }
    if (row.text) add(row);
  }
  const capped = rows.length < wanted.length || rows.some(({ next }) => next);
  const withheld = wanted.length - rows.length;
  for (const type of types.filter((one) => !wanted.some((other) => other === one || holds(one, other)))) {
    const row = type.endLine - type.line > 30 ? undefined : bodyOf(workspace, index, type, left);
    if (row && !row.next) add(row);
  }
  return { shown: rows.length, capped, total: withheld > 0 ? rows.length + withheld : undefined, rows };
}

function callersOf(
  { index, measures: { usage } }: SearchContext,
  focus: readonly Sym[],
  budget: number,
): Packet["callers"] {
  const all = focus.filter(({ kind }) => kind !== "module").map((symbol) => ({
    symbol,
    edges: usage.users(symbol.number).filter(({ from }) => !usage.isTest(from)),
  }));
  const rows = all.flatMap(({ symbol, edges }) => {
    const byName = (edge: { evidence: string }) => Number(edge.evidence === "name");
    return edges.toSorted((a, b) => byName(a) - byName(b)).slice(0, CALLERS_EACH).map((edge): CallerRow => {
      const { name, file } = index.symbol(edge.from);
      return { name, path: file.path, line: edge.line, of: symbol.name, provenance: byName(edge) ? "name" : undefined };
    });
  }).sort((a, b) => Number(a.provenance !== undefined) - Number(b.provenance !== undefined));
  const { rows: kept, ...cut } = fitted(rows, budget, all.reduce((sum, { edges }) => sum + edges.length, 0));
  return { ...cut, counts_floor: true, rows: kept };
}

/** A packet of the hits, which come in order of priority. */
export async function pack(found: SearchContext, wanted: readonly Hit[], budget: number): Promise<Packet> {
  const { workspace, index } = found;
  const room = budget - EMPTY_PACKET;
  const best = focusOf(index, wanted, Math.max(FOCUS, Math.floor(budget / TOKENS_PER_BODY)));
  const focus = best.slice(0, FOCUS);
  const types = typesOf(index, focus);
  const typeHits = types.map(({ number, file }) => ({ symbol: number, file: file.number, score: -Infinity }));
  const listed = new Map([...wanted.slice(0, 3), ...typeHits, ...wanted].map((hit) => [hit.symbol, hit]));
  const { signatures, symbols } = signaturesOf(
    found,
    [...listed.values()],
    room * SPENT_BY.signatures + SECTION_TOKENS,
  );

  let spent = printedTokens(signatures.files);
  const bodies = bodiesOf(found, best, types, room * SPENT_BY.bodies - spent);
  spent += printedTokens(bodies.rows);
  const callers = callersOf(found, focus, room * SPENT_BY.callers - spent);
  spent += printedTokens(callers.rows);
  const noted = [...await notesOn(workspace, { symbols })].map(([id, note]) => ({ id, notes: note }));
  const { rows: targets, ...notes } = fitted(noted, room * SPENT_BY.notes - spent);
  spent += printedTokens(targets);
  const near = testsNear(found, focus);
  const { rows: testRows, ...tests } = fitted(near.rows, room * SPENT_BY.tests - spent, near.total);
  return { signatures, bodies, callers, notes: { ...notes, rows: targets }, tests: { ...tests, rows: testRows } };
}
