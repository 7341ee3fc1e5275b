// `--seams`: the calls from one folder into another that no test was found to reach.

import type { Answer } from "../../base/answer.ts";
import { isCallable } from "../../base/model.ts";
import { dirname } from "../../base/path.ts";
import { locationOf, qualified } from "../../graph/symbols.ts";
import type { Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { positionOf } from "../place.ts";
import { productCalls } from "./calls.ts";
import { gateFor } from "./gate.ts";

const EDGES_SHOWN = 5;

/** The calls between folders, and by pair of folders those that no test reaches. */
export interface SeamsResult {
  bridges: number;
  untested: number;
  seams: {
    from: string;
    to: string;
    untested: number;
    edges: { caller: string; path: string; line: number; callee: string; callee_location: string }[];
  }[];
}

const folderOf = ({ file }: Sym) => dirname(file.path) || ".";

/** Finds the untested calls between folders. */
export async function run(workspace: Workspace): Promise<Answer<SeamsResult>> {
  const index = await workspace.index();
  const bridges = productCalls(index).filter(({ from, to }) => folderOf(from) !== folderOf(to));
  const callers = bridges.map(({ from }) => from).filter(({ kind }) => isCallable(kind));
  const gate = callers.length > 0 ? await gateFor(workspace, callers) : undefined;
  const unreached = new Set(gate?.untested.map(({ number }) => number));
  const untested = bridges.filter(({ from }) => unreached.has(from.number));
  const pairs = Map.groupBy(untested, ({ from, to }) => `${folderOf(from)}\0${folderOf(to)}`);
  const seams = [...pairs.values()].sort((a, b) => b.length - a.length).map((calls) => ({
    from: folderOf(calls[0].from),
    to: folderOf(calls[0].to),
    untested: calls.length,
    edges: calls.slice(0, EDGES_SHOWN).map(({ from, to }) => ({
      caller: qualified(from),
      ...positionOf(from),
      callee: qualified(to),
      callee_location: locationOf(to),
    })),
  }));
  return { tag: "seams", data: { bridges: bridges.length, untested: untested.length, seams } };
}
