// The signals of each task's candidates, kept so that weights can be fitted without indexing anything again.

import type { History } from "../../src/history/history.ts";
import { rankFiles } from "../../src/rank/files.ts";
import { RegionRanker } from "../../src/rank/regions.ts";
import { readTask } from "../../src/rank/task.ts";
import type { Workspace } from "../../src/workspace/workspace.ts";
import type { Hunk, LabelledTask } from "./tasks.ts";

/** A candidate: a file, or a region of a changed file. */
export interface Row {
  /** 1 for a changed file; for a region, how many hunks it holds. */
  gold: number;
  prior: number;
  /** In thousandths. */
  signals: number[];
  /** The file's path, or the region's lines. */
  name: string;
}

/** Candidates that compete. */
export interface Example {
  of: "files" | "regions";
  /** How the task was asked, such as "issue" or "commit, without history". */
  form: string;
  task: { id: string; repo: string; language?: string; title: string };
  /** How many files or hunks changed, among `rows` or not. */
  gold: number;
  rows: Row[];
}

const packed = (signals: readonly number[]) => signals.map((value) => Math.round(value * 1000));

/** The files for a task and, for each file with hunks, its regions. */
export async function examplesOf(
  workspace: Workspace,
  { id, repo, language, task: text, gold_files }: LabelledTask,
  form: string,
  histories: readonly History[],
  hunks: readonly Hunk[] = [],
): Promise<Example[]> {
  const index = await workspace.index();
  const asked = readTask(text);
  const task = { id, repo, language, title: asked.title };
  const ranking = await rankFiles(workspace, index, asked, { histories });
  const files = ranking.candidates.map(({ file, prior, signals }) => {
    const name = index.file(file).path;
    return { gold: Number(gold_files.includes(name)), prior, signals: packed(signals), name };
  });
  const examples: Example[] = [{ of: "files", form, task, gold: gold_files.length, rows: files }];
  const ranker = new RegionRanker(workspace, ranking, asked);
  for (const [path, own] of Map.groupBy(hunks, ({ path }) => path)) {
    const file = index.fileAt(path);
    if (!file || !files.slice(0, 20).some(({ name }) => name === path)) continue;
    const regions = ranker.regionsOf(file);
    const rows = regions.map(({ first, last, signals }) => (
      { gold: 0, prior: 0, signals: packed(signals), name: `${first}-${last}` }
    ));
    for (const hunk of own) {
      const touched = rows.filter((_, i) => regions[i].first <= hunk.last && hunk.first <= regions[i].last);
      for (const row of touched) row.gold += 1 / touched.length;
    }
    examples.push({ of: "regions", form, task, gold: own.length, rows });
  }
  return examples;
}
