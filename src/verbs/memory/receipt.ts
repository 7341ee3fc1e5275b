// The answer of every verb that writes decision files.

import type { Answer } from "../../base/answer.ts";
import type { Decision } from "../../memory/decision.ts";
import type { Proposal } from "../../memory/propose.ts";
import { type DecisionRow, rowMaker } from "../../memory/serve.ts";
import type { Workspace } from "../../workspace/workspace.ts";

export interface ReceiptRow extends DecisionRow {
  /** It already said the same, so nothing was written. */
  duplicate?: true;
  /** The id of an older decision that it nearly restates. */
  near_duplicate?: string;
  refs?: string[];
}

/** The result of `decision_propose`. */
export interface DecisionReceipt {
  /** How many files were added, for a verb that proposes. */
  created?: number;
  decisions: ReceiptRow[];
}

/** Says where some decisions stand now. */
export async function receipt(workspace: Workspace, decisions: readonly Decision[]): Promise<Answer<DecisionReceipt>> {
  const { short } = await rowMaker(workspace, decisions);
  const rows = decisions.map((one) => ({ ...short(one), path: one.path }));
  const waiting = rows.some(({ status }) => status === "unreviewed");
  const notices = waiting
    ? ["an unreviewed decision binds once the default branch holds it: commit it for review"]
    : [];
  return { tag: "decisions", data: { decisions: rows }, notices };
}

/** Says what became of some drafts. With `evidence`, rows hold all that a reviewer needs. */
export async function proposalReceipt(
  workspace: Workspace,
  proposals: readonly Proposal[],
  { evidence = false } = {},
): Promise<Answer<DecisionReceipt>> {
  const { tag, data, notices = [] } = await receipt(workspace, proposals.map(({ decision }) => decision));
  const rows = proposals.map(({ decision: { content }, created, near }, i): ReceiptRow => {
    const { id, status } = data.decisions[i];
    if (near) notices.push(`${id} is a near duplicate of ${near.id} (${near.status}); keep one of them`);
    if (!created && !evidence) notices.push(`nothing was written: this is a duplicate of ${id} (${status})`);
    const whole = evidence && created ? { refs: content.refs, why: content.rationale, text: content.pattern } : {};
    return { ...data.decisions[i], duplicate: !created || undefined, near_duplicate: near?.id, ...whole };
  });
  return { tag, data: { created: proposals.filter(({ created }) => created).length, decisions: rows }, notices };
}
