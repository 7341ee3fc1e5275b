// The questions that memory asks of git. Answers that the warm path needs are kept, and git's code is loaded only when
// there is a note or a decision to ask about.

import { fnv1a64 } from "../base/hash.ts";
import { dirname, inside, join } from "../base/path.ts";
import { decode } from "../base/text.ts";
import { keep, kept } from "../history/kept.ts";
import { type Head, openRepository, type Repository } from "../history/repository.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { fingerprint } from "./catalog.ts";
import type { Decision, Store } from "./decision.ts";
import { rootOf } from "./files.ts";

/** The repository that holds a workspace path. */
export function repositoryOf(workspace: Workspace, path: string): Promise<Repository | undefined> {
  return openRepository(workspace, rootOf(workspace, path)?.root);
}

/** HEAD of the repository that holds a workspace path; undefined without git or before the first commit. */
export async function headOf(workspace: Workspace, path = ""): Promise<Head | undefined> {
  return (await repositoryOf(workspace, path))?.head;
}

/** The tip of the default branch. A repository's only branch is its default, whatever its name. */
async function reviewedTip(repository: Repository): Promise<string | undefined> {
  const named = await repository.defaultBranch();
  if (named) return named.sha;
  const branches = await repository.branches();
  return branches.length === 1 ? branches[0].sha : undefined;
}

/** The fingerprints of the decisions that the default branch holds; undefined when there is no git to ask. */
async function reviewedPrints(workspace: Workspace, store: Store): Promise<Set<number> | undefined> {
  const repository = await repositoryOf(workspace, store.base);
  if (!repository) return undefined;
  const tip = await reviewedTip(repository);
  if (tip === undefined) return new Set();
  // Git knows a linked folder by where it really is.
  const { root } = repository;
  const shelf = join(root.label, inside(root.path, workspace.locate(store.folder)) ?? "", "decisions");
  const name = `reviewed-1-${fnv1a64(shelf)}`;
  let prints = kept<number[]>(workspace.derived, name, tip);
  if (!prints) {
    const paths = [...(await repository.tree(tip)).keys()].filter((path) => dirname(path) === shelf);
    const texts = (await repository.filesAt(tip, paths)).map((bytes) => bytes && decode(bytes)?.text);
    if (repository.lacked > 0) return undefined;
    prints = keep(workspace.derived, name, tip, texts.flatMap((text) => text === undefined ? [] : fingerprint(text)));
  }
  return new Set(prints);
}

/** Whether a person has approved a canonical decision as it now reads. */
export type Review = "reviewed" | "unreviewed" | "unverified";

/** Judges these decisions by their stores' gates. Under `pr`, reviewed means that the default branch holds this text. */
export async function reviewOf(
  workspace: Workspace,
  decisions: readonly Decision[],
): Promise<(decision: Decision) => Review> {
  const held = new Map<Store, Set<number> | undefined>();
  for (const { store, status } of decisions) {
    if (status === "canonical" && store.gate === "pr" && !held.has(store)) {
      held.set(store, await reviewedPrints(workspace, store));
    }
  }
  return ({ store, print }) => {
    if (!held.has(store)) return "reviewed";
    const prints = held.get(store);
    return !prints ? "unverified" : prints.has(print) ? "reviewed" : "unreviewed";
  };
}
