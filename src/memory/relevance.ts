// Selects the decisions that are relevant to a task. Feedback comes in only after they are chosen, so it can never
// bring one in or push one out.

import { compareText } from "../base/order.ts";
import { CONFIDENCES, type Decision } from "./decision.ts";
import { wordHashes } from "./words.ts";

/** Why a decision was served, strongest first. */
export const MATCHES = ["scope+topic", "topic", "scope"] as const;

/** A word is rare when at most this many decisions use it, and under half of them. */
const RARE = 2;

export interface Relevant {
  decision: Decision;
  /** A position in MATCHES. */
  tier: number;
  score: number;
}

function bestFirst(a: Relevant, b: Relevant): number {
  return a.tier - b.tier || b.score - a.score || compareText(a.decision.path, b.decision.path);
}

/** The decisions that are in scope or on topic, best first. `fit` measures a decision's scope. */
export function rankDecisions(
  decisions: readonly Decision[],
  task: string,
  fit: (decision: Decision) => number,
): Relevant[] {
  // The document frequency of each word of the task: how many decisions use it.
  const users = new Map(Array.from(wordHashes(task), (word) => [word, 0]));
  // This loop sees every word of every decision, and a filter table rejects most of them faster than a map lookup
  // would.
  const maybe = new Uint8Array(1 << 16);
  for (const word of users.keys()) maybe[word & 0xffff] = 1;
  const hits = decisions.map(({ content: { words } }) => {
    const shared: number[] = [];
    for (let i = 0, end = words.length; i < end; i++) {
      if (maybe[words[i] & 0xffff] === 0 || !users.has(words[i])) continue;
      users.set(words[i], users.get(words[i])! + 1);
      shared.push(words[i]);
    }
    return shared;
  });

  const rare = Math.min(RARE, Math.max(1, (decisions.length - 1) >> 1));
  const relevant: Relevant[] = [];
  decisions.forEach((decision, i) => {
    const scope = fit(decision);
    const topical = hits[i].length > 1 || (hits[i].length === 1 && users.get(hits[i][0])! <= rare);
    if (scope === 0 && !topical) return;
    let score = 10 * scope + 0.1 * (CONFIDENCES.indexOf(decision.content.confidence) + 1);
    for (const word of hits[i]) score += Math.log((decisions.length + 1) / (users.get(word)! + 1));
    const match = !topical ? "scope" : scope > 0 ? "scope+topic" : "topic";
    // Rounded, so that the order of a sum cannot break a tie.
    relevant.push({ decision, tier: MATCHES.indexOf(match), score: Math.round(score * 1e6) / 1e6 });
  });
  return relevant.sort(bestFirst);
}

/** The same decisions, reordered inside their tiers by `helpfulness`, which runs from -1 to 1. */
export function reorder(chosen: readonly Relevant[], helpfulness: (decision: Decision) => number): Relevant[] {
  return chosen.map((one) => ({ ...one, score: one.score + 2 * helpfulness(one.decision) })).sort(bestFirst);
}
