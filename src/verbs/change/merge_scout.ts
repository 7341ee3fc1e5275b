// `--merge-scout`: where branches would collide, found without a checkout or a merge.

import type { Answer } from "../../base/answer.ts";
import { type Repository, requireHead, requireRepository, short } from "../../history/repository.ts";
import { isConflict, type Overlap, overlapsOf, Scout, type Work } from "../../impact/commits/scout.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { forkOf } from "./branches.ts";

interface Overlaps {
  conflict_count: number;
  risk_count: number;
  conflicts: Overlap[];
  risks: Overlap[];
}

/** Where branches overlap with each other and with HEAD, and an order in which to land them. */
export interface MergeScoutResult {
  arm_count: number;
  head: string;
  /** `changed` counts definitions, and files that have none. */
  arms: {
    ref: string;
    base: string;
    changed: number;
    head_conflicts: number;
    conflicts: Overlap[];
    risks: Overlap[];
  }[];
  /** `contains` names the one that already holds all of the other's commits. */
  pairs: ({ first: string; second: string; contains?: string } & Overlaps)[];
  landing: { order: string[] };
}

interface Arm {
  readonly ref: string;
  readonly sha: string;
  readonly base: string;
  readonly work: Work;
  readonly changed: number;
  readonly withHead: Overlaps;
}

const ROWS = 5;

function summarize(overlaps: readonly Overlap[], limit: number): Overlaps {
  const conflicts = overlaps.filter(isConflict);
  const risks = overlaps.filter((one) => !isConflict(one))
    .sort((a, b) => Number(b.why === "contract") - Number(a.why === "contract"));
  return {
    conflict_count: conflicts.length,
    risk_count: risks.length,
    conflicts: conflicts.slice(0, limit),
    risks: risks.slice(0, limit),
  };
}

async function armOf(repository: Repository, scout: Scout, head: string, ref: string, limit: number): Promise<Arm> {
  const { sha, base } = await forkOf(repository, head, ref);
  const work = await scout.work(base, sha);
  const changed = work.values().reduce((sum, { edits }) => sum + Math.max(1, edits.length), 0);
  return {
    ref,
    sha,
    base,
    work,
    changed,
    withHead: summarize(overlapsOf(work, await scout.work(base, head, work)), limit),
  };
}

/** Each time, the arm that depends on no other and overlaps the rest least. */
function landingOrder(arms: readonly Arm[], pairs: MergeScoutResult["pairs"]): string[] {
  const left = new Map(arms.filter(({ changed }) => changed > 0).map((arm) => [arm.ref, arm]));
  const order: string[] = [];
  while (left.size > 0) {
    const costs = [...left.values()].map(({ ref, changed, withHead }) => {
      const own = pairs.filter(({ first: a, second: b }) => (a === ref || b === ref) && left.has(a) && left.has(b));
      const sum = (key: "conflict_count" | "risk_count") => own.reduce((all, pair) => all + pair[key], withHead[key]);
      return {
        ref,
        waits: own.filter(({ contains }) => contains === ref).length,
        conflict_count: sum("conflict_count"),
        risk_count: sum("risk_count"),
        changed,
      };
    });
    const [{ ref }] = costs.sort((a, b) =>
      a.waits - b.waits || a.conflict_count - b.conflict_count || a.risk_count - b.risk_count || a.changed - b.changed
    );
    order.push(ref);
    left.delete(ref);
  }
  return order;
}

/** Where branches overlap with each other and with HEAD, and an order in which to land them. */
export async function run(
  workspace: Workspace,
  { refs, limit = ROWS }: { refs: readonly string[]; limit?: number },
): Promise<Answer<MergeScoutResult>> {
  const repository = await requireRepository(workspace, "--merge-scout");
  const head = requireHead(repository, "--merge-scout").sha;
  const scout = new Scout(repository);
  const arms: Arm[] = [];
  for (const ref of new Set(refs)) arms.push(await armOf(repository, scout, head, ref, limit));

  const pair: MergeScoutResult["pairs"] = [];
  for (const [i, a] of arms.entries()) {
    for (const b of arms.slice(i + 1)) {
      // Commits that two arms share and HEAD lacks are no overlap, so then the two are compared from their own fork.
      const fork = await repository.mergeBase(a.sha, b.sha);
      const stacked = fork !== undefined && await repository.mergeBase(head, fork) !== fork;
      const [x, y] = stacked ? [await scout.work(fork, a.sha), await scout.work(fork, b.sha)] : [a.work, b.work];
      const contains = !stacked ? undefined : fork === a.sha ? b.ref : fork === b.sha ? a.ref : undefined;
      pair.push({ first: a.ref, second: b.ref, contains, ...summarize(overlapsOf(x, y), limit) });
    }
  }
  const arm = arms.map(({ ref, base, changed, withHead }) => ({
    ref,
    base: short(base),
    changed,
    head_conflicts: withHead.conflict_count,
    conflicts: withHead.conflicts,
    risks: withHead.risks.filter(({ why }) => why === "contract"),
  }));
  const landing = { order: landingOrder(arms, pair) };
  return { tag: "merge-scout", data: { arm_count: arms.length, head: short(head), arms: arm, pairs: pair, landing } };
}
