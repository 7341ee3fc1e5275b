// Opens the history for the verbs that answer from it alone, and reports its revision and whether it is complete.

import { historiesOf, type History } from "../../history/history.ts";
import { openRepositories, type Repository, requireHead, requireRepository } from "../../history/repository.ts";
import { revisionsOf } from "../../history/working.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** What an answer from history says about itself. */
export interface HistoryInfo {
  at?: string;
  /** Older commits are missing, so counts are floors. */
  history_cut?: true;
}

/** The histories of the roots, for a verb that cannot do without. */
export async function requireHistory(
  workspace: Workspace,
  what: string,
): Promise<{ repositories: Repository[]; histories: History[]; info: HistoryInfo }> {
  const opened = (await openRepositories(workspace)).filter(({ head }) => head);
  const repositories = opened.length > 0 ? opened : [await requireRepository(workspace, what)];
  requireHead(repositories[0], what);
  const [histories, at] = await Promise.all([historiesOf(repositories), revisionsOf(repositories)]);
  return { repositories, histories, info: { at, history_cut: histories.some(({ cut }) => cut) || undefined } };
}
