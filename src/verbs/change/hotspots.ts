// `--hotspots`: where a review or a refactoring pays most.

import type { Answer } from "../../base/answer.ts";
import { CHURN_MONTHS } from "../../history/history.ts";
import { type Hotspot, hotspotsOf } from "../../history/hotspots.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type HistoryInfo, requireHistory } from "./past.ts";

/** The files that are both complex and often changed. */
export interface HotspotsResult extends HistoryInfo {
  window: string;
  ranked: number;
  files: Hotspot[];
}

/** The files that are both complex and often changed. */
export async function run(workspace: Workspace): Promise<Answer<HotspotsResult>> {
  const index = await workspace.index();
  const { histories, info } = await requireHistory(workspace, "--hotspots");
  const files = hotspotsOf(index, histories);
  return { tag: "hotspots", data: { window: `${CHURN_MONTHS}mo`, ranked: files.length, ...info, files } };
}
