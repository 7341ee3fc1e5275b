// `--stray-content`: which branches are safe to delete, judged by their content and not by ancestry.

import type { Answer } from "../../base/answer.ts";
import { compareText } from "../../base/order.ts";
import { readLog } from "../../history/log.ts";
import { requireHead, requireRepository, short } from "../../history/repository.ts";
import { type BranchVerdict, type FileVerdict, StrayJudge } from "../../impact/commits/stray.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { branchesNamed } from "./branches.ts";

type Verdict = "unmerged" | "superseded" | "unknown";

interface RefRow {
  name: string;
  verdict: Verdict;
  how?: BranchVerdict["how"];
  /** The lines that it added or removed and HEAD did not. */
  stray: number;
  commits: number;
  tip: string;
  date: string;
  /** How many files differ, when not all are shown. */
  file_count?: number;
  files: { path: string; verdict: Verdict; stray: number }[];
}

/** The work on other branches that HEAD lacks. */
export interface StrayContentResult {
  ref_count: number;
  unmerged: number;
  superseded: number;
  merged: number;
  unknown?: number;
  at: string;
  history_cut?: true;
  refs: RefRow[];
}

const FILES_A_REF = 5;
const ORDER: readonly Verdict[] = ["unmerged", "unknown", "superseded"];

function fileRows(files: readonly FileVerdict[]): RefRow["files"] {
  return files.flatMap(({ path, verdict, stray }): RefRow["files"] =>
    verdict === "landed" ? [] : [{ path, verdict: verdict === "rewritten" ? "superseded" : verdict, stray }]
  ).sort((a, b) =>
    ORDER.indexOf(a.verdict) - ORDER.indexOf(b.verdict) || b.stray - a.stray || compareText(a.path, b.path)
  );
}

/** The work on other branches that HEAD lacks. */
export async function run(workspace: Workspace, { kind }: { kind?: string }): Promise<Answer<StrayContentResult>> {
  const repository = await requireRepository(workspace, "--stray-content");
  const head = requireHead(repository, "--stray-content");
  const branches = await branchesNamed(repository, kind);
  const { commits: log, cut } = await readLog(repository, head.sha);
  const merged = new Set(log.map(({ sha }) => sha));
  const open = branches.filter(({ sha }) => !merged.has(sha));
  const tips = await repository.commits(open.map(({ sha }) => sha));
  const judge = new StrayJudge(repository, head.sha, log);
  const rows: RefRow[] = [];
  for (const [i, { name, sha }] of open.entries()) {
    const { verdict, how, commits, files: judged } = await judge.judge(sha);
    if (verdict === "merged") continue;
    const all = fileRows(judged);
    const file = branches.length === 1 ? all.slice(0, FILES_A_REF * 20) : all.slice(0, FILES_A_REF);
    const stray = all.reduce((sum, one) => sum + one.stray, 0);
    const files = file.length < all.length ? all.length : undefined;
    rows.push({
      name,
      verdict,
      how,
      stray,
      commits,
      tip: short(sha),
      date: tips[i].day,
      file_count: files,
      files: file,
    });
  }
  rows.sort((a, b) =>
    ORDER.indexOf(a.verdict) - ORDER.indexOf(b.verdict) || compareText(b.date, a.date) || compareText(a.name, b.name)
  );
  const count = (verdict: Verdict) => rows.filter((row) => row.verdict === verdict).length;
  const data: StrayContentResult = {
    ref_count: branches.length,
    unmerged: count("unmerged"),
    superseded: count("superseded"),
    merged: branches.length - rows.length,
    unknown: count("unknown") || undefined,
    at: short(head.sha),
    history_cut: cut || undefined,
    refs: rows,
  };
  return { tag: "stray-content", data };
}
