// Asks one task through the shipped verbs, and scores the answers.

import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { serialize } from "../../src/serialize/mod.ts";
import { ask } from "../../src/verbs/ask.ts";
import type { Workspace } from "../../src/workspace/workspace.ts";
import { readingOf, VERBS } from "./reading.ts";
import type { LabelledTask } from "./tasks.ts";

/** An answer's size, and whether it names every gold file. */
export interface Served {
  verb: string;
  bytes: number;
  complete: boolean;
  /** The greatest share of a budget that it used, in real tokens. */
  fullest: number;
}

export interface Outcome {
  task: LabelledTask;
  /** Of each gold file among the distinct files; Infinity when it is absent. */
  ranks: number[];
  /** Of each gold symbol among the functions. */
  symbolRanks: number[];
  confidence: number;
  served: Served[];
}

const CANDIDATES = 400;
const BUDGETS = [500, 2000];

async function serve(workspace: Workspace, verb: typeof VERBS[number], row: LabelledTask): Promise<Served> {
  const { task, gold_files } = row;
  const { paths, bytes } = await readingOf(workspace, verb, task);
  let fullest = 0;
  for (const budget_tokens of BUDGETS) {
    const printed = serialize(await ask(workspace, verb, { task, budget_tokens }));
    fullest = Math.max(fullest, countTokens(printed, { disallowedSpecial: new Set() }) / budget_tokens);
  }
  return { verb, bytes, complete: gold_files.every((path) => paths.has(path)), fullest };
}

export async function measure(workspace: Workspace, task: LabelledTask, withCosts: boolean): Promise<Outcome> {
  const { data } = await ask(workspace, "for", { task: task.task, format: "candidates", top_k: CANDIDATES });
  const rows = data.cand ?? [];
  const files = [...new Set(rows.map(({ p }) => p))];
  const functions = rows.filter(({ k }) => k === "fn" || k === "method")
    .map(({ id }) => id.replace(/#\w*$/, "").replace("::", ":").replaceAll("::", "."));
  return {
    task,
    ranks: task.gold_files.map((path) => files.indexOf(path) + 1 || Infinity),
    symbolRanks: (task.gold_symbols ?? []).map((name) => functions.indexOf(name) + 1 || Infinity),
    confidence: data.confidence,
    served: withCosts ? await Array.fromAsync(VERBS, (verb) => serve(workspace, verb, task)) : [],
  };
}
