// Given a task, are the files that its fix changed among the first that --for names?
//
//   LOCALIZE_TASKS=tasks.jsonl LOCALIZE_REPOS='../clones/{owner}/{name}' deno bench -A bench/localize/localize.bench.ts
//   LOCALIZE_REPOS=../hono,../vite deno bench -A bench/localize/localize.bench.ts
//
// Without tasks, each repository's newest LOCALIZE_COMMITS (100) commits are the tasks. LOCALIZE_COSTS=0 skips the default
// answers and their sizes, which take most of the time.

import { eachCheckout } from "./checkout.ts";
import { measure, type Outcome } from "./measure.ts";
import { report } from "./report.ts";
import { folderOf, type LabelledTask, readLines, tasksFromCommits } from "./tasks.ts";

const setting = (name: string) => Deno.env.get(`LOCALIZE_${name}`);
const [file, repos] = ["TASKS", "REPOS"].map(setting);

async function evaluate(tasks: readonly LabelledTask[], cloneOf: (repo: string) => string): Promise<void> {
  const outcomes: Outcome[] = [];
  for (const [repo, own] of Map.groupBy(tasks, ({ repo }) => repo)) {
    await eachCheckout(cloneOf(repo), own, async (workspace, task) => {
      outcomes.push(await measure(workspace, task, setting("COSTS") !== "0"));
    });
  }
  console.log(outcomes.length > 0 ? `\n${report(outcomes)}` : "there are no tasks");
}

function register(name: string, run: () => Promise<void>): void {
  // The runner calls a benchmark more than once, and one evaluation is enough. It awaits only an `async` function.
  let done: Promise<void> | undefined;
  Deno.bench(`localization on ${name}`, { n: 1, warmup: 0 }, async () => await (done ??= run()));
}

if (file) {
  if (!repos) throw new Error("set LOCALIZE_REPOS to where the clones are, such as '../clones/{owner}/{name}'");
  register(file, () => evaluate(readLines(file), (repo) => folderOf(repos, repo)));
} else {
  for (const folder of repos?.split(",") ?? []) {
    const count = Number(setting("COMMITS") ?? 100);
    register(`the commits of ${folder}`, () => evaluate(tasksFromCommits(folder, count), () => folder));
  }
}
