// Turns a ranking into chances, with logistic models over its shape: that a given file changes, and that one of the first
// five does.

import { type Signal, SIGNALS } from "./signals.ts";

/** One of the best files. */
export interface Contender {
  readonly score: number;
  /** Its part of the odds of all of them. */
  readonly share: number;
  /** In the order of SIGNALS. */
  readonly signals: ArrayLike<number>;
}

/** Below this confidence an answer says that it is a guess. */
export const DOUBTFUL = 0.5;
/** Scores this close are tied. */
const TIE = 0.5;

const signalOf = (file: Contender, name: Signal) => file.signals[SIGNALS.indexOf(name)];

/** The chance that a logistic model gives. */
export function logistic(inputs: readonly number[], weights: readonly number[]): number {
  return 1 / (1 + Math.exp(-inputs.reduce((sum, input, i) => sum + input * weights[i], 0)));
}

/**
 * For each file, the inputs of its own chance. Its share alone would not do: files change together, so a sure first file
 * does not make the second unlikely.
 */
export function standingsOf(best: readonly Contender[]): number[][] {
  const others = best.slice(1).reduce((sum, { share }) => sum + share, 1e-9);
  return best.map((file, place) => {
    const [ofAll, ofOthers] = [file.share, file.share / others].map((share) => Math.log(share + 1e-6) / 3);
    const ties = [signalOf(file, "cochange"), signalOf(file, "contract")];
    return place === 0 ? [1, 1, ofAll * 3, 0, 0, 0, 0] : [1, 0, 0, ofAll + 1, ofOthers + 1, ...ties];
  });
}

/** The inputs of the confidence: a constant, the log odds of the first five files, and how specific the best one's evidence is. */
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
  const fitted = logistic(shapeOf(best), weights);
  const tied = best.filter(({ score }) => score > best[0].score - TIE).length;
  const covered = Math.max(...best.slice(0, 5).map((file) => signalOf(file, "covered")));
  return Math.min(fitted, 5 / tied, signalOf(best[0], "long") ? 1 : 2 * covered);
}
