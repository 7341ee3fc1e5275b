// Given a commit's subject, asked at its parent: does the answer name every source file that the commit changed, and show
// the lines that it changed?
//
//   COMMITS_REPOS=../app,../other deno bench -A bench/localize/commits.bench.ts
//
// The tasks are each repository's newest COMMITS_COUNT (100) commits that modified one to five source files or templates.
// Each is scored twice: with all of those files, and without its templates.

import type { Workspace } from "../../src/workspace/workspace.ts";
import { percent } from "../change/clone.ts";
import { eachCheckout } from "./checkout.ts";
import { type Reading, readingOf, VERBS } from "./reading.ts";
import { type CommitTask, type Hunk, hunksOf, isTemplate, tasksFromCommits } from "./tasks.ts";

interface Score {
  verb: string;
  /** Whether templates count as files to find. */
  templates: boolean;
  named: boolean;
  hunks: number;
  /** The hunks with all their old lines shown, and with any. */
  whole: number;
  touched: number;
  bytes: number;
}

/** An insertion has no old lines, so either line beside it stands for it. */
function countShown(hunks: readonly Hunk[], { lines }: Reading): Pick<Score, "whole" | "touched"> {
  const shown = hunks.map(({ path, first, last, insertion }) => {
    const seen = Array.from({ length: last - first + 1 }, (_, i) => lines.has(`${path}:${first + i}`));
    return { touched: seen.includes(true), whole: insertion ? seen.includes(true) : !seen.includes(false) };
  });
  return { whole: shown.filter(({ whole }) => whole).length, touched: shown.filter(({ touched }) => touched).length };
}

async function score(workspace: Workspace, { repo, id, task, gold_files }: CommitTask): Promise<Score[]> {
  const hunks = hunksOf(repo, id, gold_files);
  const scores: Score[] = [];
  for (const verb of VERBS) {
    const reading = await readingOf(workspace, verb, task);
    for (const templates of [true, false]) {
      const files = gold_files.filter((path) => templates || !isTemplate(path));
      if (files.length === 0) continue;
      const own = hunks.filter(({ path }) => files.includes(path));
      const named = files.every((path) => reading.paths.has(path));
      scores.push({ verb, templates, named, hunks: own.length, ...countShown(own, reading), bytes: reading.bytes });
    }
  }
  return scores;
}

function table(title: string, scores: readonly Score[]): string {
  const rows = [...Map.groupBy(scores, ({ verb }) => verb)].map(([verb, own]) => {
    const sum = (of: (one: Score) => number) => own.reduce((total, one) => total + of(one), 0);
    const hunks = sum((one) => one.hunks);
    const median = own.map(({ bytes }) => bytes).sort((a, b) => a - b)[own.length >> 1];
    const cells = [
      percent(sum(({ named }) => Number(named)), own.length),
      percent(sum((one) => one.whole / (one.hunks || 1)), own.length),
      percent(sum(({ whole }) => whole), hunks),
      percent(sum(({ touched }) => touched), hunks),
      `${(median / 1000).toFixed(1)} KB`,
    ];
    return verb.padEnd(10) + cells.map((cell) => cell.padStart(18)).join("");
  });
  const head = ["every file named", "hunks, per task", "hunks, pooled", "in part, pooled", "median size"];
  const heading = " ".repeat(10) + head.map((cell) => cell.padStart(18)).join("");
  return [`\n${title}: ${scores.length / VERBS.length} tasks`, heading, ...rows].join("\n");
}

function report(title: string, scores: readonly Score[]): string {
  return [...Map.groupBy(scores, ({ templates }) => templates)]
    .map(([templates, own]) => table(templates ? title : `${title}, without templates`, own)).join("\n");
}

async function evaluate(folders: readonly string[], count: number): Promise<void> {
  const all: Score[] = [];
  for (const folder of folders) {
    const own: Score[] = [];
    await eachCheckout(folder, tasksFromCommits(folder, count), async (workspace, task) => {
      own.push(...await score(workspace, task));
    });
    console.log(report(folder, own));
    all.push(...own);
  }
  if (folders.length > 1) console.log(report("all", all));
}

const folders = Deno.env.get("COMMITS_REPOS")?.split(",");
if (folders) {
  // The runner calls a benchmark more than once, and one evaluation is enough. It awaits only an `async` function.
  let done: Promise<void> | undefined;
  const count = Number(Deno.env.get("COMMITS_COUNT") ?? 100);
  Deno.bench("answers to commit subjects", { n: 1, warmup: 0 }, async () => await (done ??= evaluate(folders, count)));
}
