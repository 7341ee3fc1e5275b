// The chance that one of the first five files is one to change: a logistic model over the shape of the ranking.

import { type Signal, SIGNALS } from "./signals.ts";

/** One of the best files. */
export interface Contender {
  readonly score: number;
  /** Its part of the odds of all of them. */
  readonly share: number;
  /** In the order of SIGNALS. */
  readonly signals: ArrayLike<number>;
}

/** Scores this close are tied. */
const TIE = 0.5;

const signalOf = (file: Contender, name: Signal) => file.signals[SIGNALS.indexOf(name)];

/** The model's inputs: a constant, the log odds of the first five files, and how specific the best one's evidence is. */
export function shapeOf(best: readonly Contender[]): number[] {
  const firstFive = best.slice(0, 5).reduce((sum, { share }) => sum + share, 0);
  const evidence = (["covered", "rarest", "titlePhrase", "long"] as const).map((name) => signalOf(best[0], name) - 0.5);
  return [1, Math.log((firstFive + 0.01) / (1.01 - firstFive)), ...evidence];
}

/**
 * The confidence in a ranking, given its best files in order. The model has only seen real tasks, so two limits hold
 * beside it: five of many tied files are only their share, and a task that has nothing but a title is doubted when most
 * of its words are not found.
 */
export function confidenceOf(best: readonly Contender[], weights: readonly number[]): number {
  if (best.length === 0) return 0;
  const fitted = 1 / (1 + Math.exp(-shapeOf(best).reduce((sum, input, i) => sum + input * weights[i], 0)));
  const tied = best.filter(({ score }) => score > best[0].score - TIE).length;
  const covered = Math.max(...best.slice(0, 5).map((file) => signalOf(file, "covered")));
  return Math.min(fitted, 5 / tied, signalOf(best[0], "long") ? 1 : 2 * covered);
}
