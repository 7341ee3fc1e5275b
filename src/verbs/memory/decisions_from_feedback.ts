import type { Answer } from "../../base/answer.ts";
import type { Draft } from "../../memory/decision.ts";
import { appendFeedback, openReports, readFeedback } from "../../memory/feedback.ts";
import { exclusively, FEEDBACK_FILE } from "../../memory/files.ts";
import { proposeUnderLock } from "../../memory/propose.ts";
import { noticeProblems } from "../../memory/serve.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type DecisionReceipt, proposalReceipt } from "./receipt.ts";

/** Turns each open missing-context report into a candidate that quotes it. */
export async function run(workspace: Workspace): Promise<Answer<DecisionReceipt>> {
  // Other writers should not have to wait while the tree is indexed.
  await (workspace.opened?.workspace ?? workspace).index();
  const proposals = await exclusively(workspace, async () => {
    const { events, problems } = readFeedback(workspace, FEEDBACK_FILE);
    noticeProblems(workspace, problems);
    const reports = openReports(events);
    const drafts = reports.map(({ missing = "", scope = "", date }): Draft => ({
      pattern: missing,
      rationale: `An agent reported this as missing${date ? ` (${date})` : ""}. Word it as a rule, and add the reason.`,
      scope,
      confidence: "low",
    }));
    const made = await proposeUnderLock(workspace, drafts, { yieldToNear: true });
    appendFeedback(
      workspace,
      reports.map(({ missing, scope }, i) => ({ v: 1, missing, scope, answer: made[i].decision.id })),
    );
    return made;
  });
  return proposalReceipt(workspace, proposals);
}
