// `--for`: the signatures to read for a task.

import type { Answer } from "../../base/answer.ts";
import type { Kind } from "../../base/model.ts";
import { estimateTokens } from "../../base/tokens.ts";
import { type DecisionList, decisionsGoverning, notesOn } from "../../memory/join.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { signatureOf } from "../signature.ts";
import { byPriority, find, type Found, type Signatures, signaturesOf, type Verdict, verdictOf } from "./ranked.ts";

export interface ForArgs {
  task: string;
  budget_tokens?: number;
  top_k?: number;
  format?: "candidates";
}

/** One row of the flat ranking. */
export interface Candidate {
  r: number;
  s: number;
  n: string;
  id: string;
  k: Kind;
  p: string;
  l: number;
  sig: { text: string };
}

/** Signatures by file or, in the format `candidates`, a flat list. */
export interface ForData extends Verdict {
  sigs?: Signatures;
  decisions?: DecisionList;
  count?: number;
  capped?: boolean;
  cand?: Candidate[];
}

const USUAL_TOKENS = 2000;
const USUAL_CANDIDATES = 50;
/** No row costs less. */
const ROW_TOKENS = 25;
/** Decisions are looked up for this many of the best symbols, and may take this share of the budget. */
const GOVERNED = 8;
const DECISION_SHARE = 0.25;

function candidates(found: Found, count: number, budget = Infinity): ForData {
  const { workspace, index, hits } = found;
  const verdict = verdictOf(found);
  const cand: Candidate[] = [];
  let left = budget - estimateTokens({ ...verdict, count, capped: true, cand: [{}] });
  for (const hit of hits.slice(0, count)) {
    const symbol = index.symbol(hit.symbol);
    const { name: n, id, kind: k, file: { path: p }, line: l } = symbol;
    const sig = { text: signatureOf(workspace, index, symbol) };
    const row = { r: cand.length + 1, s: Number(hit.score.toFixed(3)), n, id, k, p, l, sig };
    if (budget < Infinity && (left -= estimateTokens(row)) < 0) break;
    cand.push(row);
  }
  return { ...verdict, count: cand.length, capped: cand.length < hits.length, cand };
}

/** The definitions to read for a task. */
export async function run(workspace: Workspace, args: ForArgs): Promise<Answer<ForData>> {
  const { task, top_k } = args;
  if (args.format === "candidates") {
    const count = top_k ?? USUAL_CANDIDATES;
    const found = await find(workspace, task, Math.max(count + 1, USUAL_CANDIDATES));
    return { tag: "candidates", data: candidates(found, count, args.budget_tokens) };
  }
  const budget = args.budget_tokens ?? USUAL_TOKENS;
  const found = await find(workspace, task, Math.ceil(Math.max(budget, USUAL_TOKENS) / ROW_TOKENS));
  const all = byPriority(found);
  // With the C++ tool, `--top-k=0` beside another verb means "and no map".
  const wanted = all.slice(0, top_k || undefined);
  const symbols = wanted.slice(0, budget / ROW_TOKENS).map(({ symbol }) => found.index.symbol(symbol));
  let decisions = await decisionsGoverning(workspace, { symbols: symbols.slice(0, GOVERNED) });
  while (decisions?.decision.length && estimateTokens(decisions) > budget * DECISION_SHARE) {
    const { decision, total = decision.length } = decisions;
    decisions = { ...decisions, total, decision: decision.slice(0, -1) };
  }
  const verdict = verdictOf(found);
  const left = budget - estimateTokens({ ...verdict, decisions, sigs: {} });
  const { sigs } = signaturesOf(found, wanted, left, await notesOn(workspace, { symbols }));
  return { tag: "ctx", data: { ...verdict, sigs: { ...sigs, capped: sigs.shown < all.length }, decisions } };
}
