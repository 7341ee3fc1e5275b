// `--quality-panel`: functions worth a second look. One lens alone is noisy, so a preset asks that several agree.

import type { Answer } from "../../base/answer.ts";
import { historiesOf } from "../../history/history.ts";
import { openRepositories } from "../../history/repository.ts";
import { type Lens, LENSES, readFunctions } from "../../quality/panel/lenses.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { positionOf } from "../place.ts";

type Preset = "strict" | "default" | "lenient";

/** How many lenses must fire, and those that do not count towards it. */
const PRESETS: Record<Preset, { cut: number; without: readonly Lens[] }> = {
  strict: { cut: 2, without: ["historical", "colocation"] },
  default: { cut: 2, without: [] },
  lenient: { cut: 1, without: [] },
};

interface PanelRow {
  path: string;
  line: number;
  name: string;
  fired_count: number;
  of: number;
  fired: Lens[];
  lenses: { lens: Lens; counted: boolean; why: string }[];
}

/** Functions by how many lenses fire on them, and then by complexity. */
export interface QualityPanelResult {
  preset: Preset;
  cut: number;
  function_count: number;
  /** A lens that could not look. */
  unavailable?: Lens;
  history_cut?: true;
  functions: PanelRow[];
}

/** Functions by how many lenses fire on them, and then by complexity. */
export async function run(
  workspace: Workspace,
  { preset = "default" }: { preset?: Preset },
): Promise<Answer<QualityPanelResult>> {
  const index = await workspace.index();
  const histories = await historiesOf(await openRepositories(workspace));
  const { cut, without } = PRESETS[preset];
  const unavailable = histories.length === 0 ? "historical" : undefined;
  const counted = LENSES.filter((lens) => !without.includes(lens) && lens !== unavailable);
  const readings = readFunctions(workspace, index, histories);
  const functions = readings.map((reading) => ({ ...reading, fired: counted.filter((lens) => reading.evidence[lens]) }))
    .filter(({ fired }) => fired.length >= cut)
    .sort((a, b) => b.fired.length - a.fired.length || b.ccx - a.ccx || a.symbol.number - b.symbol.number)
    .map(({ symbol, evidence, fired }): PanelRow => ({
      ...positionOf(symbol),
      name: symbol.name,
      fired_count: fired.length,
      of: counted.length,
      fired,
      lenses: LENSES.flatMap((lens) =>
        evidence[lens] ? { lens, counted: counted.includes(lens), why: evidence[lens] } : []
      ),
    }));
  const history_cut = histories.some((history) => history.cut) || undefined;
  return {
    tag: "quality_panel",
    data: { preset, cut, function_count: readings.length, unavailable, history_cut, functions },
  };
}
