// Asks one task through the shipped verbs, and scores the answers.

import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import type { Answer } from "../../src/base/answer.ts";
import { remember } from "../../src/base/collections.ts";
import { serialize } from "../../src/serialize/mod.ts";
import { ask, type DataOf } from "../../src/verbs/ask.ts";
import type { Workspace } from "../../src/workspace/workspace.ts";
import { isSource, type LabelledTask } from "./tasks.ts";

/** An answer's real tokens, and whether it shows every gold file. */
export interface Served {
  tokens: number;
  complete: boolean;
}

export interface Outcome {
  task: LabelledTask;
  /** Of each gold file among the distinct files; Infinity when it is absent. */
  ranks: number[];
  /** Of each gold symbol among the functions. */
  symbolRanks: number[];
  confidence: number;
  costs?: { for: Served; pack: Served; baseline: number; fullest: number };
}

const CANDIDATES = 400;
const SMALL_BUDGETS = [500, 1200];
const MOST_READ = 10;

const tokensOf = (text: string) => countTokens(text, { disallowedSpecial: new Set() });
const printed = (answer: Answer) => tokensOf(serialize(answer, "xml"));
const fileTokens = new Map<number, number>();

/**
 * The tokens of grep-and-read: search the source files for the title's words of four letters or more, order the files by
 * the rarity of those that they hold, and read them whole until every gold file is read. After ten files it is handed the
 * gold files that it lacks. The search's own output is not counted.
 */
async function grepAndRead(workspace: Workspace, { task, gold_files }: LabelledTask): Promise<number> {
  const index = await workspace.index();
  const words = [...new Set(task.trim().split("\n")[0].toLowerCase().match(/\w{4,}/g))];
  const files = index.files().filter(({ path }) => isSource(path)).map((file) => {
    const text = workspace.source(file).text.toLowerCase();
    return { file, holds: words.map((word) => text.includes(word)) };
  });
  const idf = words.map((_, i) => Math.log(files.length / (1 + files.filter(({ holds }) => holds[i]).length)));
  const score = (holds: boolean[]) => holds.reduce((sum, held, i) => sum + (held ? idf[i] : 0), 0);
  const order = files.sort((a, b) => score(b.holds) - score(a.holds)).slice(0, MOST_READ).map(({ file }) => file.path);
  const last = Math.max(...gold_files.map((path) => order.includes(path) ? order.indexOf(path) : MOST_READ));
  return [...new Set([...order.slice(0, last + 1), ...gold_files])].flatMap((path) => index.fileAt(path) ?? [])
    .reduce((sum, file) => sum + remember(fileTokens, file.hash, () => tokensOf(workspace.source(file).text)), 0);
}

async function costsOf(workspace: Workspace, row: LabelledTask): Promise<Outcome["costs"]> {
  const { task, gold_files } = row;
  const served = (answer: Answer<DataOf<"for" | "pack_task">>) => ({
    tokens: printed(answer),
    complete: gold_files.every((path) => answer.data.sigs?.f.some(({ p }) => p === path)),
  });
  const brief = served(await ask(workspace, "for", { task }));
  const pack = served(await ask(workspace, "pack_task", { task }));
  const used = [brief.tokens / 2000, pack.tokens / 6000];
  for (const budget_tokens of SMALL_BUDGETS) {
    for (const verb of ["for", "pack_task"] as const) {
      used.push(printed(await ask(workspace, verb, { task, budget_tokens })) / budget_tokens);
    }
  }
  return { for: brief, pack, baseline: await grepAndRead(workspace, row), fullest: Math.max(...used) };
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
    costs: withCosts ? await costsOf(workspace, task) : undefined,
  };
}
