// `--pack-task`: one packet to start a task from, or one for each of several agents.

import type { Answer } from "../../base/answer.ts";
import { Refusal } from "../../base/refusal.ts";
import { DECISION_SHARE, type DecisionList, decisionsForTask } from "../../memory/join.ts";
import type { Hit } from "../../rank/search.ts";
import { printedTokens } from "../../serialize/wire.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { EMPTY_PACKET, pack, type Packet } from "./packet.ts";
import { byPriority, find, type RankingSummary, type SearchContext, summaryOf } from "./ranked.ts";

export interface PackArgs {
  task: string;
  budget_tokens?: number;
  partition?: number;
}

/** The core that every agent gets, or one agent's slice. */
export interface Bundle {
  role: "core" | "slice";
  ordinal?: number;
  packet: Packet & { decisions?: DecisionList };
}

/** A packet or, with `partition`, its bundles. */
export interface PackTaskResult extends RankingSummary, Partial<Packet> {
  decisions?: DecisionList;
  partitions?: number;
  requested?: number;
  split?: number;
  overlap_max?: number;
  bundles?: Bundle[];
}

const DEFAULT_TOKENS = 6000;
const HITS = 100;
/** Decisions are matched against this many of the best symbols. */
const GOVERNED = 12;
const CORE = { symbols: 3, share: 1 / 3 };
const SLICE_SYMBOLS = 8;
/** What the elements around a core and a slice cost. */
const WRAPPING = 60;

/** The largest share of their files that any two slices have in common. */
function overlap(files: readonly ReadonlySet<string>[]): number {
  const pairs = files.flatMap((a, i) => files.slice(i + 1).map((b) => a.intersection(b).size / (a.union(b).size || 1)));
  return Number(Math.max(0, ...pairs).toFixed(2));
}

async function partition(found: SearchContext, requested: number, budget: number, decisions?: DecisionList) {
  const { communities } = await import("../../rank/communities.ts");
  const wanted = byPriority(found);
  const shared = Math.min(CORE.symbols, Math.max(1, wanted.length - requested));
  const rest = new Map<number, Hit>(
    wanted.slice(shared, shared + SLICE_SYMBOLS * (requested + 1)).map((hit) => [hit.symbol, hit]),
  );
  const groups = communities(found.index, [...rest.keys()].map((symbol) => found.index.symbol(symbol)), requested);
  const coreBudget = Math.max(EMPTY_PACKET, budget * CORE.share);
  const core = await pack(found, wanted.slice(0, shared), coreBudget);
  const bundles: Bundle[] = [{ role: "core", packet: { ...core, decisions } }];
  for (const group of groups) {
    const packet = await pack(found, group.map(({ number }) => rest.get(number)!), budget - printedTokens(core));
    bundles.push({ role: "slice", ordinal: bundles.length, packet });
  }
  const owned = groups.flatMap((group) => [...new Set(group.map(({ file }) => file.path))]);
  return {
    partitions: groups.length,
    requested,
    split: new Set(owned.filter((path, i) => owned.indexOf(path) < i)).size,
    overlap_max: overlap(
      bundles.slice(1).map(({ packet }) => new Set(packet.signatures.files.map(({ path }) => path))),
    ),
    bundles,
  };
}

/** Everything needed to start on a task, within a budget. */
export async function run(workspace: Workspace, args: PackArgs): Promise<Answer<PackTaskResult>> {
  const { task, budget_tokens: budget = DEFAULT_TOKENS, partition: parts } = args;
  const found = await find(workspace, task, Math.ceil(HITS * Math.max(1, budget / DEFAULT_TOKENS, (parts ?? 0) / 8)));
  const summary = summaryOf(found);
  const head = printedTokens(summary) + (parts ? WRAPPING : 0);
  const least = head + EMPTY_PACKET * (parts ? 2 : 1);
  if (budget < least) {
    throw new Refusal("argument", `an empty packet takes ${least} tokens; raise the budget, or ask --for`);
  }
  const wanted = byPriority(found);
  const symbols = wanted.slice(0, GOVERNED).map(({ symbol }) => found.index.symbol(symbol));
  const share = Math.floor(Math.min(budget * DECISION_SHARE, budget - least));
  const decisions = await decisionsForTask(workspace, task, { symbols }, share);
  const left = budget - head - (decisions ? printedTokens(decisions) : 0);
  if (parts) return { tag: "ctx-partitions", data: { ...summary, ...await partition(found, parts, left, decisions) } };
  const packet = await pack(found, wanted, left);
  return { tag: "ctx", data: { ...summary, ...packet, decisions } };
}
