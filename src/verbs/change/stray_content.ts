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
  v: Verdict;
  how?: BranchVerdict["how"];
  /** The lines that it added or removed and HEAD did not. */
  stray: number;
  commits: number;
  tip: string;
  date: string;
  /** How many files differ, when not all are shown. */
  files?: number;
  file: { p: string; v: Verdict; stray: number }[];
}

export interface StrayContentData {
  refs: number;
  unmerged: number;
  superseded: number;
  merged: number;
  unknown?: number;
  at: string;
  history_cut?: true;
  ref: RefRow[];
}

const FILES_A_REF = 5;
const ORDER: readonly Verdict[] = ["unmerged", "unknown", "superseded"];

function fileRows(files: readonly FileVerdict[]): RefRow["file"] {
  return files.flatMap(({ path, verdict, stray }): RefRow["file"] =>
    verdict === "landed" ? [] : [{ p: path, v: verdict === "rewritten" ? "superseded" : verdict, stray }]
  ).sort((a, b) => ORDER.indexOf(a.v) - ORDER.indexOf(b.v) || b.stray - a.stray || compareText(a.p, b.p));
}

/** The work on other branches that HEAD lacks. */
export async function run(workspace: Workspace, { kind }: { kind?: string }): Promise<Answer<StrayContentData>> {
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
    const { verdict: v, how, commits, files: judged } = await judge.judge(sha);
    if (v === "merged") continue;
    const all = fileRows(judged);
    const file = branches.length === 1 ? all.slice(0, FILES_A_REF * 20) : all.slice(0, FILES_A_REF);
    const stray = all.reduce((sum, one) => sum + one.stray, 0);
    const files = file.length < all.length ? all.length : undefined;
    rows.push({ name, v, how, stray, commits, tip: short(sha), date: tips[i].day, files, file });
  }
  rows.sort((a, b) =>
    ORDER.indexOf(a.v) - ORDER.indexOf(b.v) || compareText(b.date, a.date) || compareText(a.name, b.name)
  );
  const count = (verdict: Verdict) => rows.filter(({ v }) => v === verdict).length;
  const data: StrayContentData = {
    refs: branches.length,
    unmerged: count("unmerged"),
    superseded: count("superseded"),
    merged: branches.length - rows.length,
    unknown: count("unknown") || undefined,
    at: short(head.sha),
    history_cut: cut || undefined,
    ref: rows,
  };
  return { tag: "stray-content", data };
}
