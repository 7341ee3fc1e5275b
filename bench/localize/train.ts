// Fits a Network to examples: Adam on a ranking loss over each example's rows. It is deterministic.

import { type Network, softmax } from "../../src/rank/network.ts";
import type { Example, Row } from "./examples.ts";

/** How a network is fitted. */
export interface Recipe {
  hidden: number;
  epochs: number;
  /** The L2 penalty on every weight. */
  decay: number;
  /** The slope of an example's loss at each row's score. */
  errorsOf: (example: Example, scores: readonly number[]) => number[];
}

const BATCH = 64;
const RATE = 0.03;
const STEEPNESS = 2.5;
/** A changed row that the others outweigh by these odds is an outlier, and pulls less. */
const HOPELESS = 200;

/** A row's signals as numbers from 0 to about 1. */
export const valuesOf = ({ signals }: Row): number[] => signals.map((value) => value / 1000);

/** The weights as one array: a row for each input, one of biases and one of outputs. Column 0 is the linear part. */
class Model {
  readonly weights: Float64Array;
  readonly slope: Float64Array;
  readonly #width: number;
  readonly #bias: number;
  readonly #output: number;

  constructor(inputs: number, hidden: number, random: () => number) {
    const width = this.#width = hidden + 1;
    this.#bias = inputs * width;
    this.#output = this.#bias + width;
    this.weights = Float64Array.from({ length: this.#output + width }, (_, i) => i % width ? (random() - 0.5) / 2 : 0);
    this.slope = new Float64Array(this.weights.length);
  }

  /** A row's score. It leaves each unit's activation in `units`. */
  forward({ signals, prior }: Row, units: Float64Array): number {
    const { weights } = this;
    const width = this.#width;
    units.set(weights.subarray(this.#bias, this.#output));
    for (let i = 0; i < signals.length; i++) {
      const value = signals[i] / 1000;
      if (value !== 0) { for (let unit = 0; unit < width; unit++) units[unit] += weights[i * width + unit] * value; }
    }
    let score = prior + units[0];
    for (let unit = 1; unit < width; unit++) {
      score += (units[unit] = Math.tanh(units[unit])) * weights[this.#output + unit];
    }
    return score;
  }

  /** Adds to the slope, given that of the loss at the row's score. */
  backward({ signals }: Row, units: Float64Array, error: number): void {
    const { weights, slope } = this;
    const width = this.#width;
    units[0] = error;
    for (let unit = 1; unit < width; unit++) {
      slope[this.#output + unit] += error * units[unit];
      slope[this.#bias + unit] += units[unit] = error * weights[this.#output + unit] * (1 - units[unit] ** 2);
    }
    for (let i = 0; i < signals.length; i++) {
      const value = signals[i] / 1000;
      if (value !== 0) { for (let unit = 0; unit < width; unit++) slope[i * width + unit] += units[unit] * value; }
    }
  }

  network(names: readonly string[]): Network<string> {
    const rounded = Array.from(this.weights, (weight) => Number(weight.toFixed(2)) || 0);
    const row = (at: number) => rounded.slice(at, at + this.#width);
    return {
      inputs: Object.fromEntries(names.map((name, i) => [name, row(i * this.#width)])),
      bias: row(this.#bias),
      output: row(this.#output).with(0, 1),
    };
  }
}

/** The slope of the cross-entropy at each row's score. Changed rows do not compete with each other. */
export function entropyErrors({ rows }: Example, scores: readonly number[]): number[] {
  const best = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - best));
  const others = odds.reduce((sum, one, i) => rows[i].gold ? sum : sum + one, 1e-12);
  const pulls = rows.map(({ gold }, i) =>
    gold * others / (others + odds[i]) / (1 + others / (odds[i] * HOPELESS + 1e-12))
  );
  const total = pulls.reduce((sum, pull) => sum + pull, 0);
  return rows.map(({ gold }, i) => gold ? -pulls[i] : total * odds[i] / others);
}

/** The slope of the cross-entropy between the rows' softmax and their shares of the hunks. */
export function shareErrors({ rows, gold }: Example, scores: readonly number[]): number[] {
  const total = rows.reduce((sum, row) => sum + row.gold, 0);
  return softmax(scores).map((share, i) => (share * total - rows[i].gold) / gold ** 0.7);
}

/** The slope of a smooth form of "every changed row is among the first `cut`", which looks past the first places. */
export function cutErrors({ rows, gold }: Example, scores: readonly number[], cut: number): number[] {
  const errors = scores.map(() => 0);
  const changed = rows.flatMap((row, i) => {
    if (!row.gold) return [];
    const above = scores.map((score, j) => j === i ? 0 : 1 / (1 + Math.exp(2 * (scores[i] - score))));
    const rank = above.reduce((sum, chance) => sum + chance, 1);
    return { i, above, rank, inside: 1 / (1 + (rank / cut) ** STEEPNESS) };
  });
  if (changed.length < gold) return errors;
  const reachable = Math.sqrt(changed.reduce((product, { inside }) => product * inside, 1));
  for (const { i, above, rank, inside } of changed) {
    above.forEach((chance, j) => {
      const slope = reachable * (1 - inside) * STEEPNESS / rank * 2 * chance * (1 - chance);
      errors[j] += slope;
      errors[i] -= slope;
    });
  }
  return errors;
}

/** A network over the inputs `names`. */
export function train(all: readonly Example[], names: readonly string[], recipe: Recipe): Network<string> {
  let seed = 1;
  const random = () => (seed = seed * 48271 % 2147483647) / 2147483647;
  const examples = all.filter(({ rows }) => rows.some(({ gold }) => gold));
  const model = new Model(names.length, recipe.hidden, random);
  const { weights, slope } = model;
  const [mean, variance] = [weights, weights].map(({ length }) => new Float64Array(length));
  const longest = examples.reduce((most, { rows }) => Math.max(most, rows.length), 0);
  const units = Array.from({ length: longest }, () => new Float64Array(recipe.hidden + 1));
  const steps = Math.ceil(examples.length * recipe.epochs / BATCH);
  for (let step = 1; step <= steps; step++) {
    slope.fill(0);
    for (let n = 0; n < BATCH; n++) {
      const example = examples[Math.floor(random() * examples.length)];
      const { rows } = example;
      recipe.errorsOf(example, rows.map((row, i) => model.forward(row, units[i]))).forEach((error, i) => {
        if (Math.abs(error) > 1e-4) model.backward(rows[i], units[i], error / BATCH);
      });
    }
    const rate = RATE * (1 - step / (steps + 1)) * Math.sqrt(1 - 0.99 ** step) / (1 - 0.9 ** step);
    for (let i = 0; i < weights.length; i++) {
      const gradient = slope[i] + recipe.decay * weights[i];
      mean[i] += (gradient - mean[i]) * 0.1;
      variance[i] += (gradient ** 2 - variance[i]) * 0.01;
      weights[i] -= rate * mean[i] / (Math.sqrt(variance[i]) + 1e-8);
    }
  }
  return model.network(names);
}
