// One scratch work tree for all of a repository's tasks. It borrows the repository's objects and has no refs, so nothing
// leads from a task's commit to a later one.

import { system } from "../../src/host/system.ts";
import { openSession } from "../../src/workspace/session.ts";
import type { Workspace } from "../../src/workspace/workspace.ts";
import { git } from "../change/clone.ts";
import type { LabelledTask } from "./tasks.ts";

/** Makes an empty repository at `root` that can read the objects of `source`. */
export function borrow(source: string, root: string): void {
  git(".", "init", "--quiet", root);
  Deno.mkdirSync(`${root}/.git/info`, { recursive: true });
  const folder = git(source, "rev-parse", "--path-format=absolute", "--git-common-dir").trim();
  Deno.writeTextFileSync(`${root}/.git/objects/info/alternates`, `${folder}/objects\n`);
  if (system.reader.stat(`${folder}/shallow`)) Deno.copyFileSync(`${folder}/shallow`, `${root}/.git/shallow`);
}

/** Checks a commit out, less any large files that a mirror lacks. */
export function moveTo(root: string, commit: string, lacksFiles: boolean): void {
  if (!lacksFiles) return void git(root, "checkout", "--quiet", "--force", "--detach", commit);
  const objects = git(root, "rev-list", "--objects", "--no-walk", "--missing=print", commit).split("\n");
  const missing = new Set(objects.filter((line) => line.startsWith("?")).map((line) => line.slice(1)));
  const absent = git(root, "ls-tree", "-rz", commit).split("\0").map((entry) => entry.split("\t"))
    .filter(([object]) => missing.has(object.split(" ")[2])).map(([, path]) => `!/${path}`);
  Deno.writeTextFileSync(`${root}/.git/info/sparse-checkout`, ["/*", ...absent, ""].join("\n"));
  git(root, "-c", "core.sparseCheckout=true", "checkout", "--quiet", "--force", "--detach", commit);
}

/** Visits each task at its commit, oldest first, so that the index and the history are only extended. */
export async function eachCheckout<Task extends LabelledTask>(
  source: string,
  tasks: readonly Task[],
  visit: (workspace: Workspace, task: Task) => Promise<void>,
): Promise<void> {
  if (tasks.length === 0) return;
  const scratch = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "ripwire-bench-" }));
  const root = `${scratch}/repo`;
  borrow(source, root);
  const env = (name: string) => name === "RIPWIRE_CACHE_DIR" ? `${scratch}/cache` : system.env(name);
  const session = openSession({ ...system, env }, { roots: [root], workers: 1 });
  try {
    const byCommit = Map.groupBy(tasks, (task) => task.tree_commit ?? task.base_commit);
    const commits = git(root, "rev-list", "--no-walk", "--reverse", ...byCommit.keys()).trim().split("\n");
    const lacksFiles = /^\?/m.test(git(root, "rev-list", "--objects", "--no-walk", "--missing=print", ...commits));
    for (const commit of commits) {
      moveTo(root, commit, lacksFiles);
      for (const [head, own] of Map.groupBy(byCommit.get(commit)!, ({ base_commit }) => base_commit)) {
        Deno.writeTextFileSync(`${root}/.git/HEAD`, `${head}\n`);
        await session.request(async (workspace) => {
          for (const task of own) await visit(workspace, task);
        });
      }
    }
  } finally {
    session.close();
    Deno.removeSync(scratch, { recursive: true });
  }
}
