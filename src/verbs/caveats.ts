// What any answer must say about the checkout that it was read from, whatever its verb.

import type { Answer } from "../base/answer.ts";
import { Refusal } from "../base/refusal.ts";
import { REPLACEMENT } from "../base/text.ts";
import { findGitFolder } from "../ingest/git_folder.ts";
import { quietStat } from "../ingest/stamp.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { addCells } from "./cells.ts";

/** Says why an answer shows replacement characters. */
function explainUndecodable({ undecodable, notice }: Workspace, answer: Answer): void {
  const shown = undecodable.size > 0 ? JSON.stringify(answer) : "";
  if (!shown.includes(REPLACEMENT)) return;
  const named = [...undecodable].filter(([path]) => shown.includes(path));
  const [[path, encoding], ...others] = named.length > 0 ? named : undecodable;
  const files = others.length > 0 ? `${path} and ${others.length} more are` : `${path} is`;
  notice(`${files} not valid ${encoding}, so some bytes show as U+FFFD; --encoding=LABEL reads a legacy source tree`);
}

/** Costs a few system calls, unless a root is in a sparse checkout. */
async function countAbsent(workspace: Workspace): Promise<number> {
  const { host, roots } = workspace;
  const sparse = roots.some(({ path }) => {
    const git = findGitFolder(host, path);
    return git && quietStat(host.reader, `${git.own}/info/sparse-checkout`);
  });
  try {
    return sparse ? await (await import("../history/sparse.ts")).absentSources(workspace) : 0;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    workspace.notice(`this checkout may be sparse, and its absent files cannot be counted: ${error.message}`);
    return 0;
  }
}

/** The answer, with what it could not see. */
export async function withCaveats(workspace: Workspace, answer: Answer): Promise<Answer> {
  explainUndecodable(workspace, answer);
  if (workspace.indexed()) await addCells(workspace, answer.data);
  const absent = workspace.indexed() ? await countAbsent(workspace) : 0;
  if (absent > 0) {
    workspace.notice(`this is a sparse checkout: ${absent} tracked source files are absent, and no answer covers them`);
    workspace.caveats.sparse_absent = absent;
  }
  return { ...answer, data: { ...answer.data, ...workspace.caveats } };
}
