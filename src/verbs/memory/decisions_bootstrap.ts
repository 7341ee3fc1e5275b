import type { Answer } from "../../base/answer.ts";
import { historyOf } from "../../history/history.ts";
import { openRepository } from "../../history/repository.ts";
import { fromCochange } from "../../memory/bootstrap/cochange.ts";
import { fromReverts } from "../../memory/bootstrap/reverts.ts";
import { fromStructure } from "../../memory/bootstrap/structure.ts";
import { propose } from "../../memory/propose.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type DecisionReceipt, proposalReceipt } from "./receipt.ts";

/** Proposes a few candidates from reverts, shared structure and files that change together. */
export async function run(workspace: Workspace): Promise<Answer<DecisionReceipt>> {
  const index = await workspace.index();
  const repository = await openRepository(workspace);
  const history = repository && await historyOf(repository);
  if (!history) workspace.notice("there is no git history, so only the structure of the code was read");
  else if (history.cut) workspace.notice("older commits are missing from this clone, and were not read");
  const drafts = [
    ...repository && history ? await fromReverts(index, repository, history) : [],
    ...fromStructure(index),
    ...history ? await fromCochange(index, history) : [],
  ];
  return proposalReceipt(workspace, await propose(workspace, drafts), { evidence: true });
}
