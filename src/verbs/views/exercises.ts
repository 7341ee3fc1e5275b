// `--exercises`: the inverse of `--affected`, for a failing test of which only the file is known.

import type { Answer } from "../../base/answer.ts";
import type { Kind } from "../../base/model.ts";
import { Refusal } from "../../base/refusal.ts";
import { selectFile } from "../../graph/select.ts";
import { isTestCode, qualified } from "../../graph/symbols.ts";
import { reach } from "../../graph/walk.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { positionOf } from "../place.ts";

/** The code that a test file reaches, nearest first. */
export interface ExercisesResult {
  of: string;
  reaches: number;
  counts_floor: true;
  symbols: { kind: Kind; name: string; path: string; line: number; depth: number; evidence?: "name" }[];
}

/** Lists the definitions outside tests that a test file leads to. */
export async function run(workspace: Workspace, args: { file: string }): Promise<Answer<ExercisesResult>> {
  const index = await workspace.index();
  const file = selectFile(index, args.file);
  const tests = index.symbolsIn(file.number).filter(isTestCode);
  if (tests.length === 0) {
    throw new Refusal("argument", `${file.path} holds no tests; --callees=SYM follows other code`);
  }
  const reached = reach(index, tests.map(({ number }) => number), { direction: "out" });
  const symbols = [...reached.values()].flatMap(({ symbol: number, depth, byName }) => {
    const symbol = index.symbol(number);
    const evidence = byName ? "name" as const : undefined;
    return isTestCode(symbol)
      ? []
      : { kind: symbol.kind, name: qualified(symbol), ...positionOf(symbol), depth, evidence };
  });
  return { tag: "exercises", data: { of: file.path, reaches: symbols.length, counts_floor: true, symbols } };
}
