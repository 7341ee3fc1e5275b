// `--hotspots`: where a review or a refactoring pays most.

import type { Answer } from "../../base/answer.ts";
import { CHURN_MONTHS } from "../../history/history.ts";
import { type Hotspot, hotspotsOf } from "../../history/hotspots.ts";
import { windowsSince } from "../../history/since.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type HistoryInfo, requireHistory } from "./past.ts";

/** The files that are both complex and often changed. */
export interface HotspotsResult extends HistoryInfo {
  window: string;
  ranked: number;
  files: Hotspot[];
}

/** The files that are both complex and often changed. */
export async function run(workspace: Workspace, { since }: { since?: string }): Promise<Answer<HotspotsResult>> {
  const index = await workspace.index();
  const { repositories, histories, info } = await requireHistory(workspace, "--hotspots");
  const files = hotspotsOf(index, histories, await windowsSince(repositories, histories, since));
  return { tag: "hotspots", data: { window: since ?? `${CHURN_MONTHS}mo`, ranked: files.length, ...info, files } };
}
