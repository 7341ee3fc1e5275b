// How much of a repository a sparse checkout leaves out. No answer can cover those files.

import { inside, join } from "../base/path.ts";
import { languageOfPath } from "../languages/registry.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { keep, kept } from "./kept.ts";
import { openRepositories, type Repository } from "./repository.ts";
import { Staged } from "./staged.ts";

async function absentIn(repository: Repository): Promise<number> {
  const { workspace: { derived, host }, head, root } = repository;
  if (!head) return 0;
  const staged = new Staged(repository);
  const [name, key] = [repository.keptName("sparse"), `${head.sha} ${staged.stamp}`];
  const known = kept<number>(derived, name, key);
  if (known !== undefined) return known;
  const absent = [...(await repository.tree(head.sha)).values()].filter(({ path, kind }) => {
    const language = kind === "file" && languageOfPath(path);
    return language && !language.content && staged.leavesOut(path) &&
      !host.reader.stat(join(root.path, inside(root.label, path) ?? path));
  });
  return keep(derived, name, key, absent.length);
}

/** How many tracked source files under the roots are not checked out. */
export async function absentSources(workspace: Workspace): Promise<number> {
  const counts = await Promise.all((await openRepositories(workspace)).map(absentIn));
  return counts.reduce((sum, count) => sum + count, 0);
}
