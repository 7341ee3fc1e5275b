// `--metrics`: the map, with what each row costs to change.

import type { Answer } from "../../base/answer.ts";
import { isCallable, isType } from "../../base/model.ts";
import type { Index, Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { drawMap, type MapArgs, type MapResult } from "./draw_map.ts";
import type { MapRow } from "./map_rows.ts";
import { type ChangeCost, historiesIn, Measures } from "./measures.ts";

/** A row of the map, with its measures. */
export interface MetricsRow extends MapRow, ChangeCost {
  fan_out: number;
  complexity?: number;
  cognitive_complexity?: number;
  line_count: number;
  parameter_count?: number;
  nesting?: number;
  coupling: number;
  role?: "hub";
}

/** The map, with measures on each row. */
export type MetricsResult = MapResult<MetricsRow>;

const HUB_USERS = 8;

/** How many other types and files a symbol refers to; for a type, with its members. */
function coupling(index: Index, symbol: Sym): number {
  const unitOf = (one: Sym) => isType(one.kind) ? one.id : one.scope ? `${one.file.path}::${one.scope}` : one.file.path;
  const own = unitOf(symbol);
  const parts = isType(symbol.kind)
    ? index.symbolsIn(symbol.file.number).filter((one) => unitOf(one) === own)
    : [symbol];
  const targets = parts.flatMap(({ number }) => index.edgesFrom(number)).filter(({ evidence }) => evidence !== "name");
  return new Set(targets.map(({ to }) => unitOf(index.symbol(to))).filter((unit) => unit !== own)).size;
}

/** The map, with the size, complexity and coupling of each row. */
export async function run(workspace: Workspace, args: MapArgs): Promise<Answer<MetricsResult>> {
  const index = await workspace.index();
  const measures = new Measures(index, await historiesIn(workspace));
  return drawMap(workspace, index, args, (row, symbol): MetricsRow => {
    const { cx, ccx, nest, parameters } = index.definition(symbol.number);
    const cost = measures.of(symbol);
    const calls = index.edgesFrom(symbol.number).filter(({ role }) => role === "call");
    return {
      ...row,
      ...cost,
      fan_out: new Set(calls.map(({ to }) => to)).size,
      ...isCallable(symbol.kind)
        ? { complexity: cx, cognitive_complexity: ccx, parameter_count: parameters.length, nesting: nest }
        : {},
      line_count: symbol.endLine - symbol.line + 1,
      coupling: coupling(index, symbol),
      role: cost.fan_in >= HUB_USERS ? "hub" : undefined,
      calls: undefined,
      callees: [],
    };
  });
}
