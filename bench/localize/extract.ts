// Prints the examples that fit.ts reads.
//
//   deno run -A bench/localize/extract.ts commits ../app NAME SKIP COUNT
//   deno run -A bench/localize/extract.ts issues tasks.jsonl '../clones/{owner}/{name}'
//
// `commits` takes COUNT tasks after the newest SKIP. `issues` takes the issues and a few commits after each.

import { historiesIn } from "../../src/verbs/orient/measures.ts";
import { eachCheckout } from "./checkout.ts";
import { type CommitTask, folderOf, type LabelledTask, readLines } from "./tasks.ts";
import { askCommit, askIssue, hunksInCheckout, laterCommits, olderCommits } from "./training.ts";

function extract(folder: string, tasks: readonly (LabelledTask | CommitTask)[]): Promise<void> {
  return eachCheckout(folder, tasks, async (workspace, task) => {
    const histories = await historiesIn(workspace);
    const examples = "body" in task
      ? await askCommit(workspace, histories, task, hunksInCheckout(folder, task))
      : await askIssue(workspace, histories, task);
    for (const example of examples) console.log(JSON.stringify(example));
  });
}

const [mode, source, ...rest] = Deno.args;
if (mode === "commits") await extract(source, olderCommits(source, rest[0], Number(rest[1]), Number(rest[2])));
else if (mode === "issues") {
  for (const [repo, issues] of Map.groupBy(readLines<LabelledTask>(source), ({ repo }) => repo)) {
    const folder = folderOf(rest[0], repo);
    await extract(folder, [...issues, ...laterCommits(folder, issues)]);
  }
} else throw new Error("the first argument is `commits` or `issues`");
