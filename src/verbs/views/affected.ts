// `--affected`: the tests of `--test-gate` for files or symbols, as a plain list that exits 0.

import type { Answer } from "../../base/answer.ts";
import { filesMatching, select, trySelect } from "../../graph/select.ts";
import type { Index } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type ScopeRow, scopeRows, type TestRow, testRow } from "../change/rows.ts";
import { gateFor } from "./gate.ts";

/** The tests that reach some files or symbols. */
export interface AffectedResult {
  changed: readonly string[];
  seeded_by: "file" | "symbol" | "mixed";
  test_count: number;
  reached: number;
  counts_floor: true;
  scopes: ScopeRow[];
  tests: TestRow[];
}

/** A row's `p`, pasted with its line. */
const LINE_SUFFIX = /:\d+(?:-\d+)?$/;

/** An item is a file unless it is a symbol and no file's name. One that is neither is refused as what it looks like. */
function isSymbol(index: Index, item: string): boolean {
  const path = item.replace(LINE_SUFFIX, "");
  const files = filesMatching(index, path);
  if (files.some((file) => `/${file.path}`.endsWith(`/${path}`))) return false;
  return trySelect(index, item).some(({ kind }) => kind !== "module") || (files.length === 0 && !/[./]/.test(item));
}

/** Lists the tests for files and symbols, as if all of each had changed. */
export async function run(
  workspace: Workspace,
  { items }: { items: readonly string[] },
): Promise<Answer<AffectedResult>> {
  const index = await workspace.index();
  const selectors = items.filter((item) => isSymbol(index, item));
  const paths = items.filter((item) => !selectors.includes(item)).map((item) => item.replace(LINE_SUFFIX, ""));
  const gate = await gateFor(workspace, selectors.flatMap((selector) => select(index, selector)), paths);
  const data: AffectedResult = {
    changed: items,
    seeded_by: selectors.length === 0 ? "file" : paths.length === 0 ? "symbol" : "mixed",
    test_count: gate.tests.length,
    reached: gate.impacted.length,
    counts_floor: true,
    scopes: scopeRows(gate),
    tests: gate.tests.map((test) => testRow(gate, test)),
  };
  return { tag: "affected", data };
}
