import type { Answer } from "../../base/answer.ts";
import { reject } from "../../memory/lifecycle.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type DecisionReceipt, receipt } from "./receipt.ts";

/** Turns down a candidate, or withdraws a decision. */
export async function run(workspace: Workspace, args: { id: string }): Promise<Answer<DecisionReceipt>> {
  return receipt(workspace, await reject(workspace, args.id));
}
