// Serving by a task and areas that someone typed, for `--decisions=TASK` and its MCP twin.

import { inside, normalize } from "../../base/path.ts";
import type { Problem } from "../../memory/decision.ts";
import { exists } from "../../memory/files.ts";
import type { Relevant } from "../../memory/relevance.ts";
import { type Area, normalizeScope, pathPart } from "../../memory/scope.ts";
import { eligibleFor, inServingOrder, MOST_SERVED, relevantTo } from "../../memory/serve.ts";
import { findStores } from "../../memory/stores.ts";
import { fromOpened } from "../../memory/targets.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { page, type PageArgs, type PageInfo } from "../page.ts";

const MOST_AREAS = 200;

function areaOf(workspace: Workspace, written: string): Area {
  const name = normalizeScope(inside(workspace.roots[0].path, normalize(written)) ?? fromOpened(workspace, written));
  const rooted = name !== "" && exists(workspace, pathPart(name));
  return { name: rooted && !name.includes("::") ? pathPart(name) : name, rooted };
}

/** The areas in a list of them, and the paths that the task mentions. A path with spaces in it stays whole. */
function areasIn(workspace: Workspace, list: string, task: string): Area[] {
  const named = list.split(",").slice(0, MOST_AREAS).flatMap((part) => {
    const whole = areaOf(workspace, part);
    return whole.rooted ? [whole] : part.split(/\s+/).slice(0, MOST_AREAS).map((word) => areaOf(workspace, word));
  });
  const mentioned = task.split(/[\s,;`'"()]+/).filter((word) => /\w[/.]\w/.test(word)).slice(0, MOST_AREAS)
    .map((word) => areaOf(workspace, word.replace(/[.:?!]+$/, ""))).filter(({ rooted }) => rooted);
  return [...named, ...mentioned].filter(({ name }) => name !== "");
}

/** One page of the canonical decisions for a task and its areas, in serving order. */
export async function servedFor(
  workspace: Workspace,
  task: string,
  areas: string,
  paging: PageArgs = {},
): Promise<{ served: Relevant[]; info: PageInfo; errors: Problem[] }> {
  const eligible = await eligibleFor(workspace, await findStores(workspace), areasIn(workspace, areas, task));
  const { rows, info } = page(relevantTo(eligible, task), paging, MOST_SERVED);
  return { served: await inServingOrder(workspace, rows), info, errors: eligible.errors };
}
