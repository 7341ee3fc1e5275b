// Turns a ranking of symbols into the map, within a budget.

import type { Answer } from "../../base/answer.ts";
import { isCallable } from "../../base/model.ts";
import { partitionPoint } from "../../base/order.ts";
import { basename } from "../../base/path.ts";
import { openRepositories } from "../../history/repository.ts";
import { changedIndexedPaths, revisionLabel } from "../../history/working.ts";
import { importanceOf } from "../../rank/importance.ts";
import { printedTokens, toWire } from "../../serialize/wire.ts";
import type { Index, Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { byFile, type MapFile, type MapHeader, mapHeader, type MapRow, mapRow, overloadKey } from "./map_rows.ts";
import { unlessUnreadable } from "./measures.ts";

/** How much of the map to show, and in which order. */
export interface MapArgs {
  top_k?: number;
  max_tokens?: number;
  token_budget?: number;
  stable?: boolean;
}

/** The map, or what stands for it when it is over `token_budget`. */
export interface MapResult<Row = MapRow> {
  header?: MapHeader;
  root?: string;
  at?: string;
  /** How many indexed files differ from HEAD. */
  changed?: number;
  est_tokens?: number;
  capped?: boolean;
  withheld_est_tokens?: number;
  budget?: number;
  withheld?: boolean;
  files: MapFile<Row>[];
}

const DEFAULT_ROWS = 200;
/** These rows are grouped apart, so that a long file cannot push the next most important symbol off the first screen. */
const FIRST_SCREEN = 30;
/** The bytes that `--max-tokens` allows for a token. */
const BYTES_PER_TOKEN = 2.36 * 0.9;
const OVER_BUDGET = 3;

/** No fewer than the bytes of a map, without printing it: JSON spends a little more on each row than XML does. */
function bytesOf(data: object): number {
  const json = JSON.stringify(toWire("map", data));
  return new TextEncoder().encode(json).length + 5 * (json.match(/[&<>]|\\"/g)?.length ?? 0);
}

/** The first `count` symbols in order, with overloads of one function folded into the first. */
function pick(index: Index, order: Uint32Array, count: number): Sym[] {
  const picked = new Map<string, Sym>();
  for (let at = 0; at < order.length && picked.size < count; at++) {
    const symbol = index.symbol(order[at]);
    if (!picked.has(overloadKey(symbol))) picked.set(overloadKey(symbol), symbol);
  }
  return [...picked.values()];
}

function overloadsOf(index: Index, symbol: Sym): number | undefined {
  if (!isCallable(symbol.kind)) return undefined;
  const same = (at: number) =>
    at >= 0 && at < index.symbolCount && overloadKey(index.symbol(at)) === overloadKey(symbol);
  if (!symbol.id.includes("#") && !same(symbol.number - 1) && !same(symbol.number + 1)) return undefined;
  const count = index.symbolsIn(symbol.file.number).filter(({ number }) => same(number)).length;
  return count > 1 ? count : undefined;
}

interface WorkingState {
  at?: string;
  changed?: string[];
}

/** The revision, and the indexed files that differ from it. Without git there are neither. */
function workingStateOf(workspace: Workspace): Promise<WorkingState> {
  return unlessUnreadable<WorkingState>(workspace, "changes are", {}, async () => {
    const repositories = (await openRepositories(workspace)).filter(({ head }) => head);
    const changed = (await Promise.all(repositories.map(changedIndexedPaths))).flat();
    return { at: workspace.roots.length > 1 ? undefined : revisionLabel(repositories[0], changed.length > 0), changed };
  });
}

/** The map, with whatever `extend` adds to each row. */
export async function drawMap<Row>(
  workspace: Workspace,
  index: Index,
  args: MapArgs,
  extend: (row: MapRow, symbol: Sym) => Row,
): Promise<Answer<MapResult<Row>>> {
  const { top_k = DEFAULT_ROWS, max_tokens, token_budget, stable } = args;
  // A stable map must not move with every edit.
  const { at, changed = [] } = stable ? {} : await workingStateOf(workspace);
  const { order, rank } = top_k > 0 ? importanceOf(workspace, index, changed) : { order: new Uint32Array(), rank: [] };
  const symbols = pick(index, order, top_k + 1);
  const rows = symbols.slice(0, top_k).map((symbol) => {
    const row = mapRow(index, symbol, stable ? undefined : rank[symbol.number], rank);
    return { symbol, row: extend({ ...row, overloads: overloadsOf(index, symbol) }, symbol) };
  });
  const root = workspace.roots.length === 1 ? "." : workspace.roots.map(({ label }) => basename(label)).join(",");
  const first = (count: number): MapResult<Row> => {
    const shown = rows.slice(0, count);
    const files = stable
      ? byFile(shown.sort((a, b) => a.symbol.number - b.symbol.number))
      : count <= FIRST_SCREEN * 2
      ? byFile(shown)
      : [...byFile(shown.slice(0, FIRST_SCREEN)), ...byFile(shown.slice(FIRST_SCREEN))];
    const capped = count < symbols.length || (top_k === 0 && index.symbolCount > index.fileCount) || undefined;
    const data = {
      header: mapHeader(index, count),
      root,
      at,
      changed: changed.length || undefined,
      est_tokens: 9999,
      capped,
      files,
    };
    return { ...data, est_tokens: stable ? undefined : printedTokens(data) };
  };
  const fits = (data: MapResult<Row>, most: number) =>
    bytesOf(data) <= most * BYTES_PER_TOKEN && printedTokens(data) <= most;
  const data = first(
    max_tokens === undefined ? rows.length : partitionPoint(rows.length, (i) => fits(first(i + 1), max_tokens)),
  );
  const cost = data.est_tokens ?? printedTokens(data);
  if (token_budget === undefined || cost <= token_budget) return { tag: "r", data };
  return {
    tag: "r",
    data: { withheld_est_tokens: cost, budget: token_budget, withheld: true, files: [] },
    exit: OVER_BUDGET,
    notices: [`the map is about ${cost} tokens; --max-tokens=${token_budget} trims it to fit`],
  };
}
