// What `--for` and `--pack-task` share: the search, and its hits as signatures under their files.

import { isCallable, type Kind } from "../../base/model.ts";
import { indexBeforeHistory } from "../../history/ahead.ts";
import { decisionFolders, type NoteRow } from "../../memory/join.ts";
import { DOUBTFUL } from "../../rank/confidence.ts";
import { type Hit, type Ranking, search } from "../../rank/search.ts";
import { printedTokens } from "../../serialize/wire.ts";
import type { Index, Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { clip, signatureOf } from "../signature.ts";
import { idUnlessPlain } from "./map_rows.ts";
import { type ChangeCost, historiesIn, Measures } from "./measures.ts";

/** A task's ranking, with what its rows are made from. */
export interface SearchContext extends Ranking {
  readonly workspace: Workspace;
  readonly index: Index;
  readonly measures: Measures;
}

/** Ranks `count` symbols for a task, with history where there is any. Decision files are served apart, not ranked. */
export async function find(workspace: Workspace, task: string, count: number): Promise<SearchContext> {
  const index = await indexBeforeHistory(workspace);
  const histories = await historiesIn(workspace);
  const ranking = await search(workspace, task, count, { histories, hidden: await decisionFolders(workspace) });
  return { ...ranking, workspace, index, measures: new Measures(index, histories) };
}

/** How a ranking came about, and how far to trust it. */
export interface RankingSummary {
  task: string;
  route: string;
  confidence: number;
  advice?: string;
}

export function summaryOf({ task, route, confidence, hits }: Ranking): RankingSummary {
  const advice = hits.length === 0
    ? "nothing matches; try other words, or a plain search with --grep"
    : confidence < DOUBTFUL
    ? "the ranking is flat or the match weak; add a name or an error message, or try a plain search with --grep"
    : undefined;
  return {
    task: clip(task.title, 80),
    route: route === "name" ? "[routed: name-exact]" : "[routed: BM25]",
    confidence: Number(confidence.toFixed(2)),
    advice,
  };
}

/** A definition's signature, with what changing it would cost. */
export interface SignatureRow extends ChangeCost {
  line: number;
  name: string;
  id?: string;
  /** Given when the signature does not show it. */
  kind?: Kind;
  complexity?: number;
  cognitive_complexity?: number;
  text: string;
  notes?: NoteRow[];
}

export interface SignatureFile {
  path: string;
  notes?: NoteRow[];
  symbols: SignatureRow[];
}

/** Signatures under their files, best file first. */
export interface Signatures {
  shown: number;
  capped: boolean;
  files: SignatureFile[];
}

function signatureRow({ workspace, index, measures }: SearchContext, symbol: Sym): SignatureRow {
  const { cx, ccx } = index.definition(symbol.number);
  return {
    line: symbol.line,
    name: symbol.name,
    id: idUnlessPlain(symbol),
    kind: symbol.kind === "module" ? symbol.kind : undefined,
    ...isCallable(symbol.kind) ? { complexity: cx, cognitive_complexity: ccx } : {},
    ...measures.of(symbol),
    text: signatureOf(workspace, index, symbol, 140),
  };
}

/** The first hit of this many files comes before any file's fourth: a fix's second file matters more than more rows. */
const BREADTH = 14;
const DEPTH = 3;
/** How far below the best score a file's first hit, and any other, becomes noise. */
const HORIZON = { first: 5.5, other: 4 };

/** The hits in the order in which they deserve room. */
export function byPriority({ hits, named, route }: Ranking): Hit[] {
  const within = (horizon: number) => ({ score }: Hit) =>
    score >= hits[0].score - horizon * (route === "name" ? 0.6 : 1);
  const near = hits.filter(within(HORIZON.other));
  const firsts = [...Map.groupBy(hits, ({ file }) => file).values()].slice(0, BREADTH).map(([first]) => first)
    .filter(within(HORIZON.first));
  return [...new Set([...near.slice(0, 1), ...named, ...near.slice(0, DEPTH), ...firsts, ...near])];
}

/** The signatures of as many of `wanted` as fit the budget, in the order of the ranking. */
export function signaturesOf(
  found: SearchContext,
  wanted: readonly Hit[],
  budget: number,
  notes: ReadonlyMap<string, NoteRow[]> = new Map(),
): { signatures: Signatures; symbols: Sym[] } {
  let left = budget - printedTokens({ shown: 10, capped: true, files: [{}] });
  const kept: { hit: Hit; symbol: Sym; row: SignatureRow }[] = [];
  const files = new Set<number>();
  for (const hit of wanted) {
    const symbol = found.index.symbol(hit.symbol);
    const { path } = symbol.file;
    const row = { ...signatureRow(found, symbol), notes: symbol.id === path ? undefined : notes.get(symbol.id) };
    left -= printedTokens(files.has(hit.file) ? row : { path, notes: notes.get(path), symbols: [row] });
    if (left < 0) break;
    files.add(hit.file);
    kept.push({ hit, symbol, row });
  }
  const places = new Map(found.hits.map(({ symbol }, place) => [symbol, place]));
  kept.sort((a, b) => (places.get(a.hit.symbol) ?? places.size) - (places.get(b.hit.symbol) ?? places.size));
  const groups = [...Map.groupBy(kept, ({ symbol }) => symbol.file.path)]
    .map(([path, rows]) => ({ path, notes: notes.get(path), symbols: rows.map(({ row }) => row) }));
  return {
    signatures: { shown: kept.length, capped: kept.length < wanted.length, files: groups },
    symbols: kept.map((one) => one.symbol),
  };
}
