// The tasks that weights are fitted to. Indexing is most of their cost, so one checkout serves several commits.

import type { History } from "../../src/history/history.ts";
import type { Workspace } from "../../src/workspace/workspace.ts";
import { git } from "../change/clone.ts";
import { type Example, examplesOf } from "./examples.ts";
import {
  commitsOf,
  type CommitTask,
  type Hunk,
  hunksOf,
  isSourceOrStyle,
  type LabelledTask,
  tasksFromCommits,
} from "./tasks.ts";

const COMMITS_PER_CHECKOUT = 10;
const COMMITS_PER_ISSUE = 6;
/** A shorter body adds little to its subject. */
const LONG_BODY = 200;

/** `count` commits of a repository, after the newest `skip` tasks, which stay unseen for measuring. */
export function olderCommits(folder: string, repo: string, skip: number, count: number): CommitTask[] {
  const unseen = tasksFromCommits(folder, skip).at(-1)?.id;
  const all = commitsOf(folder);
  const commits = all.slice(all.findIndex(({ id }) => id === unseen) + 1);
  const tasks = tasksFromCommits(folder, count, { commits, isGold: isSourceOrStyle }).reverse();
  return tasks.map((task, i) => ({ ...task, repo, tree_commit: tasks[i - i % COMMITS_PER_CHECKOUT].base_commit }));
}

/** The commits that came next after each issue's, asked in the issue's checkout. */
export function laterCommits(folder: string, issues: readonly LabelledTask[]): CommitTask[] {
  const oldestFirst = commitsOf(folder).reverse();
  const found = new Map<string, CommitTask>();
  for (const { repo, language, base_commit } of issues) {
    const time = Number(git(folder, "show", "-s", "--format=%ct", base_commit));
    const commits = oldestFirst.filter((commit) => commit.time > time).slice(0, COMMITS_PER_ISSUE * 4);
    for (const task of tasksFromCommits(folder, COMMITS_PER_ISSUE, { commits })) {
      found.set(task.id, { ...task, repo, language, base_commit });
    }
  }
  return [...found.values()];
}

/** A commit's hunks in those files that are the same in its checkout as in its parent. */
export function hunksInCheckout(folder: string, { id, base_commit, tree_commit, gold_files }: CommitTask): Hunk[] {
  const range = [tree_commit ?? base_commit, `${id}^`];
  const moved = git(folder, "diff", "--name-only", "--no-renames", ...range, "--", ...gold_files).split("\n");
  const same = gold_files.filter((path) => !moved.includes(path));
  return same.length > 0 ? hunksOf(folder, id, same) : [];
}

/** A commit asked by its subject, sometimes without history, and with its body where it has one. */
export async function askCommit(
  workspace: Workspace,
  histories: readonly History[],
  commit: CommitTask,
  hunks: readonly Hunk[],
): Promise<Example[]> {
  const index = await workspace.index();
  // A file that was made after the checkout cannot be found in it.
  const task = { ...commit, gold_files: commit.gold_files.filter((path) => index.fileAt(path)) };
  if (task.gold_files.length === 0) return [];
  const body = commit.body.replace(/^[\w-]+-(?:by|Id|RevId): .*$/gim, "").trim();
  const whole = { ...task, task: `${task.task}\n\n${body}` };
  return [
    ...await examplesOf(workspace, task, "commit", histories, hunks),
    .../[01]$/.test(task.id) ? await examplesOf(workspace, task, "commit, without history", []) : [],
    ...body.length >= LONG_BODY ? await examplesOf(workspace, whole, "commit with its body", histories, hunks) : [],
  ];
}

/** An issue asked whole, without history, and by its title. */
export async function askIssue(
  workspace: Workspace,
  histories: readonly History[],
  issue: LabelledTask,
): Promise<Example[]> {
  return [
    ...await examplesOf(workspace, issue, "issue", histories),
    ...await examplesOf(workspace, issue, "issue, without history", []),
    ...await examplesOf(workspace, { ...issue, task: issue.task.trim().split("\n")[0] }, "issue's title", histories),
  ];
}
