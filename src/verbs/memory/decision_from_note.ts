import type { Answer } from "../../base/answer.ts";
import { nearest } from "../../base/nearest.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Confidence, Draft } from "../../memory/decision.ts";
import { readNotes, symbolsAt } from "../../memory/notes.ts";
import { propose } from "../../memory/propose.ts";
import { fromOpened, noteTarget, scopeFrom } from "../../memory/targets.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type DecisionReceipt, proposalReceipt } from "./receipt.ts";

export interface FromNoteArgs {
  note: string;
  scope?: string;
  rationale?: string;
  confidence?: Confidence;
}

/** Turns the note on a target into a candidate. `TARGET: words` picks among several. The note stays. */
export async function run(holder: Workspace, args: FromNoteArgs): Promise<Answer<DecisionReceipt>> {
  const workspace = holder.opened?.workspace ?? holder;
  const cut = args.note.search(/:\s|$/);
  const [given, words] = [args.note.slice(0, cut).trim(), args.note.slice(cut + 1).trim()];
  const index = await workspace.index();
  const [root] = workspace.roots;
  const { notes } = readNotes(workspace, index, root);
  const idOf = (target: string) => {
    const symbols = symbolsAt(workspace, index, root, target);
    return symbols.length === 1 ? symbols[0].id : target;
  };
  const id = idOf(notes.some(({ target }) => target === given) ? given : (await noteTarget(workspace, given)).target);
  const holding = notes.filter(({ target, text }) => text.includes(words) && idOf(target) === id);
  const found = holding.some(({ text }) => text === words) ? holding.filter(({ text }) => text === words) : holding;
  if (found.length === 0) {
    const retry = nearest(given, notes.map(({ target }) => target));
    throw new Refusal("not-found", `no note on ${id}${words && ` holds "${words}"`}`, { retry });
  }
  if (found.some(({ text }) => text !== found[0].text)) {
    const retry = found.map(({ text }) => `${given}: ${text}`);
    throw new Refusal("ambiguous", `${id} has ${found.length} notes; add some words of the one to use`, { retry });
  }
  const [{ text, date, sha }] = found;
  const draft: Draft = {
    pattern: text,
    rationale: args.rationale ?? /\bbecause\b.*/is.exec(text)?.[0].replace(/^b/, "B") ??
      `From a field note (${date}). No reason is on record apart from its text.`,
    scope: await scopeFrom(holder, args.scope ?? id),
    confidence: args.confidence,
    refs: [fromOpened(holder, id), ...sha ? [sha] : []],
  };
  return proposalReceipt(holder, await propose(holder, [draft]));
}
