// The signals of each task's candidates, kept so that weights can be fitted without indexing anything again.

import type { History } from "../../src/history/history.ts";
import { MOST_FILES } from "../../src/rank/excerpts.ts";
import { rankFiles } from "../../src/rank/files.ts";
import { scoreRegions } from "../../src/rank/regions.ts";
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

/** The regions of a changed file are an example if it ranks this high. */
const DEEPEST = 20;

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
  const changed = Map.groupBy(hunks, ({ path }) => path);
  if (changed.size === 0) return examples;
  // A region's signals depend on the other files that are read with it.
  const read = ranking.candidates.slice(0, DEEPEST).filter((_, i) => i < MOST_FILES || changed.has(files[i].name));
  for (const [at, regions] of scoreRegions(workspace, ranking, asked, read).entries()) {
    const own = changed.get(index.file(read[at].file).path);
    if (!own) continue;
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
