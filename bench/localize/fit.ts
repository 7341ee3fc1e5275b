// Fits the ranker's weights to the examples that extract.ts printed.
//
//   deno run -A bench/localize/fit.ts EXAMPLES.jsonl...            scores them on repositories left out of the fit
//   deno run -A bench/localize/fit.ts --write EXAMPLES.jsonl...    replaces src/rank/weights.ts

import { confidenceOf, logistic, shapeOf, standingsOf } from "../../src/rank/confidence.ts";
import { type Network, scorerOf, softmax } from "../../src/rank/network.ts";
import { REGION_SIGNALS } from "../../src/rank/region_signals.ts";
import { SIGNALS } from "../../src/rank/signals.ts";
import type { Example } from "./examples.ts";
import { fileReport } from "./report.ts";
import { readLines } from "./tasks.ts";
import { cutErrors, entropyErrors, type Recipe, shareErrors, train, valuesOf } from "./train.ts";

const FOLDS = 5;
const REGRESSION_STEPS = 1_000_000;
const FILES: Recipe = {
  hidden: 8,
  epochs: 12,
  decay: 0.005,
  errorsOf(example, scores) {
    // Issues are few beside commits, and the only tasks with traces and samples, so each counts for more.
    const weight = example.form === "issue" ? 3 : 1;
    const [first, set] = [entropyErrors(example, scores), cutErrors(example, scores, 9)];
    return first.map((error, i) => weight * (0.3 * error / Math.sqrt(example.gold) + 2.1 * set[i]));
  },
};
const REGIONS: Recipe = { hidden: 4, epochs: 10, decay: 0.002, errorsOf: shareErrors };

function rank({ rows, gold }: Example, network: Network<string>) {
  const score = scorerOf(network, SIGNALS);
  const scored = rows.map((row) => ({
    gold: row.gold,
    signals: valuesOf(row),
    score: row.prior + score(valuesOf(row)),
  }))
    .sort((a, b) => b.score - a.score);
  const shares = softmax(scored.map(({ score }) => score));
  const found = scored.flatMap((file, i) => file.gold ? i + 1 : []);
  return {
    best: scored.map((file, i) => ({ ...file, share: shares[i] })),
    ranks: Array.from({ length: gold }, (_, i) => found[i] ?? Infinity),
  };
}

/** Logistic regression by stochastic gradient descent. The stride visits the rows out of order. */
function regress(rows: readonly { inputs: number[]; hit: boolean }[]): number[] {
  const weights = rows[0].inputs.map(() => 0);
  for (let step = 0; step < REGRESSION_STEPS; step++) {
    const { inputs, hit } = rows[step * 104_729 % rows.length];
    const error = logistic(inputs, weights) - Number(hit);
    for (let i = 0; i < inputs.length; i++) weights[i] -= 0.02 * (1 - step / REGRESSION_STEPS) * error * inputs[i];
  }
  return weights.map((weight) => Number(weight.toFixed(2)));
}

function calibrate(examples: readonly Example[], network: Network<string>): { confidence: number[]; chance: number[] } {
  const ranked = examples.filter(({ rows }) => rows.length > 0).map((example) => rank(example, network));
  const standings = ranked.flatMap(({ best }) =>
    standingsOf(best).slice(0, 30).map((inputs, i) => ({ inputs, hit: best[i].gold > 0 }))
  );
  return {
    confidence: regress(ranked.map(({ best, ranks }) => ({ inputs: shapeOf(best), hit: ranks[0] <= 5 }))),
    chance: regress(standings),
  };
}

function crossValidate(examples: readonly Example[]): void {
  const repositories = [...Map.groupBy(examples, ({ task }) => task.repo).values()].sort((a, b) => b.length - a.length);
  const outcomes = Array.from({ length: FOLDS }, (_, fold) => {
    const seen = repositories.filter((_, i) => i % FOLDS !== fold).flat();
    const network = train(seen, SIGNALS, FILES);
    const { confidence } = calibrate(seen, network);
    return repositories.filter((_, i) => i % FOLDS === fold).flat().map((example) => {
      const { best, ranks } = rank(example, network);
      return { ...example, ranks, confidence: confidenceOf(best, confidence) };
    });
  }).flat();
  for (const [form, own] of Map.groupBy(outcomes, ({ form }) => form)) {
    console.log(`\n${form}, cross-validated by repository\n${fileReport(own)}`);
  }
}

function declare(name: string, { inputs, bias, output }: Network<string>): string {
  const list = (weights: readonly number[] = []) => `[${weights.join(", ")}]`;
  const rows = Object.entries(inputs).map(([input, weights]) => `    ${input}: ${list(weights)},\n`).join("");
  return `export const ${name}: Network<string> = {\n  inputs: {\n${rows}  },\n` +
    `  bias: ${list(bias)},\n  output: ${list(output)},\n};\n`;
}

const all = Deno.args.filter((arg) => arg !== "--write").flatMap(readLines<Example>);
const { files = [], regions = [] } = Object.groupBy(all, ({ of }) => of);
if (new Set(files.map(({ task }) => task.repo)).size < 2) {
  throw new Error("the examples must come from several repositories");
}
if (Deno.args.includes("--write")) {
  const network = train(files, SIGNALS, FILES);
  const { confidence, chance } = calibrate(files, network);
  const source = [
    '// Written by bench/localize/fit.ts.\n\nimport type { Network } from "./network.ts";\n',
    declare("FILES", network),
    declare("REGIONS", train(regions, REGION_SIGNALS, REGIONS)),
    `export const CONFIDENCE: readonly number[] = [${confidence.join(", ")}];\n`,
    `export const CHANCE: readonly number[] = [${chance.join(", ")}];\n`,
  ];
  Deno.writeTextFileSync(new URL("../../src/rank/weights.ts", import.meta.url), source.join("\n"));
} else crossValidate(files);
