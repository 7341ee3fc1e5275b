// How much a changed file needs a reviewer: how far it reaches, and how little of that any test runs.

import { FileFlag } from "../../base/model.ts";
import { isCode, isTestCode } from "../../graph/symbols.ts";
import type { Index } from "../../store/index.ts";
import { configuresBuild } from "../runners.ts";
import type { FileDiff } from "../symbol_changes.ts";
import type { Reach } from "./reach.ts";

/** What is not the product's code comes after all that is. */
const RANK = { prose: 0, test: 0.25, data: 0.5, build: 0.75, code: 1 };
/** An affected definition that no test runs counts as this many that one does. */
const UNTESTED = 4;

/** Higher for more risk. Without `reach`, the changed definitions and their direct users stand for it. */
export function riskOf(index: Index, diff: FileDiff, reach: Reach | undefined): number {
  const file = index.fileAt(diff.path);
  const flags = file?.flags ?? 0;
  if (configuresBuild(diff.path)) return RANK.build;
  if (flags & FileFlag.Doc) return RANK.prose;
  if (flags & FileFlag.Test) return RANK.test;
  if (file ? !isCode(file) : diff.symbols.length === 0) return RANK.data;
  const users = (symbol: number) => index.edgesInto(symbol).map(({ from }) => from);
  const changed = diff.symbols.flatMap(({ symbol }) => symbol ?? []);
  const affected = new Set(reach?.search.reached.keys() ?? [...changed, ...changed.flatMap(users)]);
  const isTested = (symbol: number) =>
    reach
      ? reach.tested.has(symbol) || reach.unfollowed.has(symbol)
      : users(symbol).some((user) => isTestCode(index.symbol(user)));
  return affected.values().filter((symbol) => !isTestCode(index.symbol(symbol)))
    .reduce((sum, symbol) => sum + (isTested(symbol) ? 1 : UNTESTED), RANK.code);
}
