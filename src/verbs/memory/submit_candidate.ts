import type { Answer } from "../../base/answer.ts";
import { CONFIDENCES } from "../../memory/decision.ts";
import { propose } from "../../memory/propose.ts";
import { scopeFrom } from "../../memory/targets.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type DecisionReceipt, proposalReceipt } from "./receipt.ts";

export interface SubmitArgs {
  pattern: string;
  scope: string;
  rationale: string;
  confidence?: string;
  keywords?: readonly string[];
}

/** Stores an agent's proposal as a candidate, whatever the gate, or returns the decision that already says it. */
export async function run(workspace: Workspace, args: SubmitArgs): Promise<Answer<DecisionReceipt>> {
  const confidence = CONFIDENCES.find((one) => one === args.confidence?.toLowerCase());
  const draft = { ...args, confidence, scope: await scopeFrom(workspace, args.scope) };
  const proposals = await propose(workspace, [draft], { yieldToNear: true });
  // Metatron's clients take the whole reply as the id.
  return { ...await proposalReceipt(workspace, proposals), document: proposals[0].decision.id };
}
