// From what a user types to branches and the commits at which they left HEAD.

import { nearest } from "../../base/nearest.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Branch, Repository } from "../../history/repository.ts";

/** The branches other than the current one whose names hold `part`. A remote's exact copy of a local one is left out. */
export async function branchesNamed(repository: Repository, part = ""): Promise<Branch[]> {
  const all = await repository.branches();
  const named = all.filter(({ name }) => name.includes(part));
  if (part !== "" && named.length === 0) {
    const retry = nearest(part, all.map(({ name }) => name));
    throw new Refusal("not-found", `no branch has "${part}" in its name`, { retry });
  }
  const tips = new Map(named.map(({ name, sha }) => [name, sha]));
  const isCopy = ({ name, sha, remote }: Branch) => remote && tips.get(name.slice(name.indexOf("/") + 1)) === sha;
  return named.filter((branch) => branch.name !== repository.head?.branch && !isCopy(branch));
}

/** The commit that a ref names, and the one at which it left `head`. */
export async function forkOf(
  repository: Repository,
  head: string,
  ref: string,
): Promise<{ sha: string; base: string }> {
  const sha = await repository.require(ref);
  const base = await repository.mergeBase(head, sha);
  if (base !== undefined) return { sha, base };
  const cut = repository.shallow.length > 0 ? " in this shallow clone; deepen it with git fetch" : "";
  throw new Refusal("not-found", `HEAD and "${ref}" share no history${cut}`);
}
