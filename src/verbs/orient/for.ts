// `--for`: the signatures to read for a task.

import type { Answer } from "../../base/answer.ts";
import type { Kind } from "../../base/model.ts";
import { type DecisionList, decisionsGoverning, notesOn } from "../../memory/join.ts";
import { printedTokens } from "../../serialize/wire.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { signatureOf } from "../signature.ts";
import {
  byPriority,
  find,
  type RankingSummary,
  type SearchContext,
  type Signatures,
  signaturesOf,
  summaryOf,
} from "./ranked.ts";

export interface ForArgs {
  task: string;
  budget_tokens?: number;
  top_k?: number;
  format?: "candidates";
}

/** One row of the flat ranking. */
export interface Candidate {
  rank: number;
  score: number;
  name: string;
  id: string;
  kind: Kind;
  path: string;
  start_line: number;
  signature: { text: string };
}

/** Signatures by file or, in the format `candidates`, a flat list. */
export interface ForResult extends RankingSummary {
  signatures?: Signatures;
  decisions?: DecisionList;
  count?: number;
  capped?: boolean;
  candidates?: Candidate[];
}

const DEFAULT_TOKENS = 2000;
const DEFAULT_CANDIDATES = 50;
/** No row costs less. */
const ROW_TOKENS = 25;
/** Decisions are looked up for this many of the best symbols, and may take this share of the budget. */
const GOVERNED = 8;
const DECISION_SHARE = 0.25;

function candidates(found: SearchContext, count: number, budget = Infinity): ForResult {
  const { workspace, index, hits } = found;
  const summary = summaryOf(found);
  const rows: Candidate[] = [];
  let left = budget - printedTokens({ ...summary, count, capped: true, candidates: [{}] });
  for (const hit of hits.slice(0, count)) {
    const symbol = index.symbol(hit.symbol);
    const { name, id, kind, file: { path }, line: start_line } = symbol;
    const signature = { text: signatureOf(workspace, index, symbol) };
    const row = {
      rank: rows.length + 1,
      score: Number(hit.score.toFixed(3)),
      name,
      id,
      kind,
      path,
      start_line,
      signature,
    };
    if (budget < Infinity && (left -= printedTokens(row, "for")) < 0) break;
    rows.push(row);
  }
  return { ...summary, count: rows.length, capped: rows.length < hits.length, candidates: rows };
}

/** The definitions to read for a task. */
export async function run(workspace: Workspace, args: ForArgs): Promise<Answer<ForResult>> {
  const { task, top_k } = args;
  if (args.format === "candidates") {
    const count = top_k ?? DEFAULT_CANDIDATES;
    const found = await find(workspace, task, Math.max(count + 1, DEFAULT_CANDIDATES));
    return { tag: "candidates", data: candidates(found, count, args.budget_tokens) };
  }
  const budget = args.budget_tokens ?? DEFAULT_TOKENS;
  const found = await find(workspace, task, Math.ceil(Math.max(budget, DEFAULT_TOKENS) / ROW_TOKENS));
  const all = byPriority(found);
  // With the C++ tool, `--top-k=0` beside another verb means "and no map".
  const wanted = all.slice(0, top_k || undefined);
  const symbols = wanted.slice(0, budget / ROW_TOKENS).map(({ symbol }) => found.index.symbol(symbol));
  let decisions = await decisionsGoverning(workspace, { symbols: symbols.slice(0, GOVERNED) });
  while (decisions?.rows.length && printedTokens(decisions) > budget * DECISION_SHARE) {
    const { rows, total = rows.length } = decisions;
    decisions = { ...decisions, total, rows: rows.slice(0, -1) };
  }
  const summary = summaryOf(found);
  const left = budget - printedTokens({ ...summary, decisions, signatures: {} });
  const { signatures } = signaturesOf(found, wanted, left, await notesOn(workspace, { symbols }));
  return {
    tag: "ctx",
    data: { ...summary, signatures: { ...signatures, capped: signatures.shown < all.length }, decisions },
  };
}
