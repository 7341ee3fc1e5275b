// Scores a round, and writes a transcript of each task to ROUND/transcripts.
//
//   deno run -A bench/trial/score.ts ROUND_FOLDER KEY.jsonl

import { readLines } from "../localize/tasks.ts";
import { type Arm, ARMS, type Keyed, logOf } from "./round.ts";

const OUTSIDE = /(?:^|[\s"'=])(?:\.\.\/|~|\/(?:tmp|home|usr|bin|root|proc)\/)|\.git\//;

const [round, key] = Deno.args;
const bytesOf = (text: string) => new TextEncoder().encode(text).length;

function outcomeOf(arm: Arm, { number, gold_files }: Keyed) {
  const log = logOf(round, arm, number);
  const calls = log.filter((entry) => "command" in entry);
  const submitted = log.find((entry) => "submitted" in entry)?.submitted;
  const missed = gold_files.filter((path) => !submitted?.includes(path));
  const bytes = calls.reduce((sum, { output }) => sum + bytesOf(output), 0);
  return { arm, calls, submitted, missed, found: gold_files.length - missed.length, bytes };
}

function transcript(task: Keyed, outcomes: readonly ReturnType<typeof outcomeOf>[]): string {
  return [
    `# ${task.number}. (${task.project}) ${task.task}\n\nCommit ${task.commit} changed ${task.gold_files.join(", ")}`,
    ...outcomes.flatMap(({ arm, calls, submitted = [], missed, bytes }) => [
      `## ${arm}: ${bytes} bytes, missed ${missed.join(", ") || "nothing"}`,
      ...calls.map(({ command, output }) => `$ ${command}\n${output}`),
      `Submitted: ${submitted.join(", ")}`,
    ]),
  ].join("\n\n");
}

Deno.mkdirSync(`${round}/transcripts`, { recursive: true });
const rows = readLines<Keyed>(key).map((task) => {
  const outcomes = ARMS.map((arm) => outcomeOf(arm, task));
  Deno.writeTextFileSync(`${round}/transcripts/${task.number}.md`, transcript(task, outcomes));
  const cells = outcomes.map(({ submitted, found, bytes, calls }) =>
    `${submitted ? found : "-"}/${task.gold_files.length} ${String(bytes).padStart(6)} B ${calls.length} calls`.padEnd(
      24,
    )
  );
  console.log(`${String(task.number).padStart(2)} ${cells.join("")}${task.task.slice(0, 60)}`);
  for (const { command } of outcomes.flatMap(({ calls }) => calls)) {
    if (OUTSIDE.test(command)) console.log(`   check this command: ${command}`);
  }
  return outcomes;
});

// Only a task that both arms finished can be compared.
const paired = rows.filter((outcomes) => outcomes.every(({ submitted }) => submitted));
console.log(`\n${paired.length} of ${rows.length} tasks were submitted by both arms`);
console.table(Object.fromEntries(ARMS.map((arm, i) => {
  const own = paired.map((outcomes) => outcomes[i]);
  const mean = (of: (one: typeof own[number]) => number) => own.reduce((sum, one) => sum + of(one), 0) / own.length;
  const rounded = (value: number) => Number(value.toFixed(2));
  return [arm, {
    "complete": own.filter(({ missed }) => missed.length === 0).length,
    "mean KB": rounded(mean(({ bytes }) => bytes / 1000)),
    "median KB": rounded((own.map(({ bytes }) => bytes).sort((a, b) => a - b)[own.length >> 1] ?? 0) / 1000),
    "calls": rounded(mean(({ calls }) => calls.length)),
    "files submitted": rounded(mean(({ submitted = [] }) => submitted.length)),
    "of them changed": rounded(mean(({ found }) => found)),
  }];
})));
