import type { Answer } from "../../base/answer.ts";
import { promote } from "../../memory/lifecycle.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type DecisionReceipt, receipt } from "./receipt.ts";

/** Moves a candidate among the decisions. */
export async function run(workspace: Workspace, args: { id: string }): Promise<Answer<DecisionReceipt>> {
  return receipt(workspace, await promote(workspace, args.id));
}
