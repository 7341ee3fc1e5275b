import type { Answer } from "../../base/answer.ts";
import { readCatalog } from "../../memory/catalog.ts";
import type { Problem } from "../../memory/decision.ts";
import { openReports, queryId, readFeedback } from "../../memory/feedback.ts";
import { FEEDBACK_FILE } from "../../memory/files.ts";
import { type DecisionRow, noticeProblems, rowMaker } from "../../memory/serve.ts";
import { findStores } from "../../memory/stores.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { page, type PageArgs, type PageInfo } from "../page.ts";
import { servedFor } from "./served.ts";

export interface DecisionsArgs extends PageArgs {
  task?: string;
  scope?: string;
}

/** The result of `decisions`. */
export interface DecisionsResult extends PageInfo {
  /** The id under which to rate what was served. */
  query?: string;
  gate?: string;
  /** Missing-context reports that no decision answers. */
  reports?: number;
  malformed?: number;
  decisions: DecisionRow[];
}

const ROWS = 40;

function malformed(workspace: Workspace, problems: readonly Problem[]): number | undefined {
  noticeProblems(workspace, problems);
  return new Set(problems.map(({ path }) => path)).size || undefined;
}

/** Lists every decision that was not rejected, or serves the canonical ones that bear on a task or a scope. */
export async function run(workspace: Workspace, args: DecisionsArgs): Promise<Answer<DecisionsResult>> {
  if (args.task || args.scope) {
    const { served, info, errors } = await servedFor(workspace, args.task ?? "", args.scope ?? "", args);
    const decisions = served.map(({ decision }) => decision);
    const query = served.length > 0 ? queryId(decisions) : undefined;
    const rows = served.map((await rowMaker(workspace, decisions)).served);
    return { tag: "decisions", data: { query, ...info, malformed: malformed(workspace, errors), decisions: rows } };
  }
  const { stores, problems } = await findStores(workspace);
  const catalog = await readCatalog(workspace, stores, ["decisions", "candidate"]);
  const feedback = readFeedback(workspace, FEEDBACK_FILE);
  const { rows, info } = page(catalog.decisions, args, ROWS);
  return {
    tag: "decisions",
    data: {
      gate: stores[0]?.gate,
      ...info,
      reports: openReports(feedback.events).length || undefined,
      malformed: malformed(workspace, [...problems, ...catalog.errors, ...feedback.problems]),
      decisions: rows.map((await rowMaker(workspace, rows)).whole),
    },
  };
}
