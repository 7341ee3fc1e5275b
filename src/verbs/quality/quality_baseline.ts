// `--quality-baseline`: a baseline other than HEAD, for work that starts from a dirty tree or has no repository.

import type { Answer } from "../../base/answer.ts";
import { Refusal } from "../../base/refusal.ts";
import { openRepository, short } from "../../history/repository.ts";
import { exclusively, kindAt } from "../../memory/files.ts";
import { BASELINE_FILE, writeBaseline } from "../../quality/delta/baseline.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** The result of `quality_baseline`. */
export interface QualityBaselineResult {
  wrote: string;
  symbols: number;
  head?: string;
  replaced?: true;
}

/** Records the work tree as the baseline of `--quality-delta`. */
export async function run(workspace: Workspace): Promise<Answer<QualityBaselineResult>> {
  const there = kindAt(workspace, BASELINE_FILE);
  if (there && there !== "file") {
    throw new Refusal("denied", `${BASELINE_FILE} is a link or a folder, not a plain file`);
  }
  const head = (await openRepository(workspace))?.head?.sha;
  const [text, symbols] = writeBaseline(workspace, await workspace.index(), head);
  const bytes = new TextEncoder().encode(text);
  await exclusively(workspace, () => workspace.host.writer.write(workspace.locate(BASELINE_FILE), bytes));
  const data = { wrote: BASELINE_FILE, symbols, head: head && short(head), replaced: there && true as const };
  return { tag: "quality-baseline", data };
}
