import { percent } from "../change/clone.ts";
import type { Outcome } from "./measure.ts";

/** The part of an outcome that file-level scores need. */
export interface Ranked {
  task: { repo: string; language?: string };
  ranks: number[];
  confidence: number;
}

const CUTS = [1, 5, 10];
const RESAMPLES = 2000;

const mean = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const quantile = (values: readonly number[], at: number) =>
  values.toSorted((a, b) => a - b)[Math.floor(at * (values.length - 1))];
const strict = (rows: readonly Ranked[], k: number) => mean(rows.map(({ ranks }) => Number(Math.max(...ranks) <= k)));
const any = (rows: readonly Ranked[], k: number) => mean(rows.map(({ ranks }) => Number(Math.min(...ranks) <= k)));
const cell = (share: number) => (share * 100).toFixed(1).padStart(6);

/** The 95% interval of a score, resampling whole repositories, or tasks when there is only one. */
function interval(rows: readonly Ranked[], score: (rows: Ranked[]) => number): string {
  const repositories = [...Map.groupBy(rows, ({ task }) => task.repo).values()];
  const groups = repositories.length > 1 ? repositories : rows.map((row) => [row]);
  let seed = 1;
  const draw = () => groups[(seed = seed * 48271 % 2147483647) % groups.length];
  const scores = Array.from({ length: RESAMPLES }, () => score(groups.flatMap(draw)));
  return [0.025, 0.975].map((at) => (quantile(scores, at) * 100).toFixed(0)).join("-");
}

/** The chance that a task with a gold file in the first five has a higher confidence than one without. */
function auroc(rows: readonly Ranked[]): number {
  const { true: hits = [], false: misses = [] } = Object.groupBy(rows, ({ ranks }) => `${Math.min(...ranks) <= 5}`);
  return mean(hits.flatMap((hit) => misses.map((miss) => (Math.sign(hit.confidence - miss.confidence) + 1) / 2)));
}

/** Strict and any file@k, by language and by the number of gold files, and what the confidence is worth. */
export function fileReport(rows: readonly Ranked[]): string {
  const groups: [string, readonly Ranked[]][] = [
    ["all", rows],
    ...Map.groupBy(rows, ({ ranks }) => ranks.length > 1 ? "multi-file" : "single-file"),
    ...Map.groupBy(rows.filter(({ task }) => task.language), ({ task }) => task.language!),
  ];
  const bands = [[0, 0.5], [0.5, 0.8], [0.8, 0.95], [0.95, 1.01]].flatMap(([low, high]) => {
    const band = rows.filter(({ confidence }) => confidence >= low && confidence < high);
    return band.length > 0 ? `from ${low}: ${percent(any(band, 5), 1)} of ${band.length}` : [];
  });
  return [
    "            tasks strict@1    @5   @10  any@1    @5   @10  95% intervals of strict",
    ...groups.map(([name, group]) =>
      `${name.padEnd(12)}${String(group.length).padStart(5)}   ${CUTS.map((k) => cell(strict(group, k))).join("")} ` +
      `${CUTS.map((k) => cell(any(group, k))).join("")}  ` +
      CUTS.map((k) => interval(group, (sample) => strict(sample, k))).join(" ")
    ),
    `confidence: AUROC ${auroc(rows).toFixed(3)}; a gold file in the first five, ${bands.join(", ")}`,
  ].join("\n");
}

/** Everything that the outcomes can tell. */
export function report(outcomes: readonly Outcome[]): string {
  const lines = [fileReport(outcomes)];
  const labelled = outcomes.filter(({ symbolRanks }) => symbolRanks.length > 0);
  if (labelled.length > 0) {
    const recall = (k: number) => mean(labelled.map(({ symbolRanks }) => mean(symbolRanks.map((r) => Number(r <= k)))));
    const cells = [1, 5, 10, 20].map((k) => `@${k} ${percent(recall(k), 1)}`);
    lines.push(`function recall on ${labelled.length} tasks: ${cells.join(", ")}`);
  }
  for (const [verb, own] of Map.groupBy(outcomes.flatMap(({ served }) => served), ({ verb }) => verb)) {
    lines.push(
      `${verb}: every gold file named in ${percent(own.filter(({ complete }) => complete).length, own.length)}, ` +
        `median ${quantile(own.map(({ bytes }) => bytes), 0.5)} bytes; ` +
        `the fullest answer used ${percent(Math.max(...own.map(({ fullest }) => fullest)), 1)} of its budget`,
    );
  }
  return lines.join("\n");
}
