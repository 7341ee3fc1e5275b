import type { Answer } from "../../base/answer.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Confidence } from "../../memory/decision.ts";
import { propose } from "../../memory/propose.ts";
import { isLink, rootRelative, scopeFrom } from "../../memory/targets.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type DecisionReceipt, proposalReceipt } from "./receipt.ts";

export interface ProposeArgs {
  pattern: string;
  scope: string;
  rationale: string;
  confidence?: Confidence;
  source_refs?: readonly string[];
  keywords?: readonly string[];
}

/** Writes a decision where the review gate says that a new one goes. */
export async function run(workspace: Workspace, args: ProposeArgs): Promise<Answer<DecisionReceipt>> {
  if (args.rationale.trim() === "") throw new Refusal("argument", "the rationale cannot be empty");
  const scope = await scopeFrom(workspace, args.scope);
  const refs = args.source_refs?.map((ref) => isLink(ref) ? ref : rootRelative(workspace, ref));
  const proposals = await propose(workspace, [{ ...args, scope, refs }], { followGate: true });
  const { created, decision } = proposals[0];
  if (created && decision.shelf === "candidate" && decision.store.gate === "pr") {
    workspace.notice("the pr gate needs a git repository, so this is a candidate until --decision-promote");
  }
  return proposalReceipt(workspace, proposals);
}
