import type { Answer } from "../../base/answer.ts";
import { supersede } from "../../memory/lifecycle.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type DecisionReceipt, receipt } from "./receipt.ts";

/** Replaces the first decision by the second. */
export async function run(workspace: Workspace, args: { ids: readonly string[] }): Promise<Answer<DecisionReceipt>> {
  const [old, next] = await supersede(workspace, args.ids[0], args.ids[1]);
  if (old.shelf === "decisions") {
    workspace.notice(`Metatron still serves ${old.path}; delete it, or move it out with --decision-reject=${old.id}`);
  }
  return receipt(workspace, [old, next]);
}
