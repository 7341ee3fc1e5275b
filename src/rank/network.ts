// The model behind the ranking of files and of regions: a weighted sum plus one small hidden layer, which lets one signal
// count for more or less depending on others.

/** Fitted weights. Each row holds a weight for the sum, then one for each hidden unit. */
export interface Network<Input extends string> {
  readonly inputs: Partial<Record<Input, readonly number[]>>;
  readonly bias: readonly number[];
  /** How much each column adds to the score. */
  readonly output: readonly number[];
}

/** A function from values, in the order of `names`, to a score: the log of the odds, up to a constant. */
export function scorerOf<Input extends string>(
  { inputs, bias, output }: Network<Input>,
  names: readonly Input[],
): (values: ArrayLike<number>) => number {
  const rows = names.map((name) => inputs[name] ?? []);
  const sums = new Float64Array(bias.length);
  return (values) => {
    sums.set(bias);
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const value = values[i];
      if (value !== 0) { for (let unit = 0; unit < row.length; unit++) sums[unit] += row[unit] * value; }
    }
    let score = sums[0] * output[0];
    for (let unit = 1; unit < sums.length; unit++) score += Math.tanh(sums[unit]) * output[unit];
    return score;
  };
}

/** Scores as shares that sum to 1. */
export function softmax(scores: readonly number[]): number[] {
  const best = scores.reduce((most, score) => Math.max(most, score), -Infinity);
  const odds = scores.map((score) => Math.exp(score - best));
  const total = odds.reduce((sum, one) => sum + one, 0);
  return odds.map((one) => one / total);
}
