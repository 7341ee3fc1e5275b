// `--report`: the heads of `--communities`, `--deps` and the map, as one page of Markdown.

import type { Answer } from "../../base/answer.ts";
import { locationOf, qualified } from "../../graph/symbols.ts";
import { importanceOf } from "../../rank/importance.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { run as deps } from "../navigate/deps.ts";
import { oneLine } from "../signature.ts";
import { run as communities } from "./communities.ts";

const ROWS = 10;

/** A summary of the architecture. */
export interface ReportResult {
  text: string;
}

/** Inline code, fenced by more backticks than it holds. */
function code(text: string): string {
  const fence = "`".repeat(Math.max(0, ...Array.from(text.matchAll(/`+/g), ([run]) => run.length)) + 1);
  return fence.length > 1 ? `${fence} ${oneLine(text)} ${fence}` : fence + oneLine(text) + fence;
}

function section(title: string, flag: string, rows: readonly string[], total = rows.length): string[] {
  const extent = rows.length < total ? `${rows.length} of ${total}; ` : "";
  return [
    "",
    `## ${title} (${extent}${flag})`,
    "",
    ...rows.length > 0 ? rows.map((row) => `- ${row}`) : ["None found."],
  ];
}

/** Summarizes the modules, the most imported files, the cycles and the central definitions. */
export async function run(workspace: Workspace): Promise<Answer<ReportResult>> {
  const index = await workspace.index();
  const { data: groups } = await communities(workspace, { limit: ROWS });
  const { data: { godfiles, cycles } } = await deps(workspace, {});
  const modules = groups.communities.map(({ id, dir, size, members }) =>
    `${id}: ${code(dir)}, ${size} definitions around ${members.slice(0, 3).map(({ name }) => code(name)).join(", ")}`
  );
  const imported = godfiles?.files.map(({ path, afferent }) => `${code(path)}, imported by ${afferent}`) ?? [];
  const loops = cycles.rows.map(({ size, files }) =>
    `${size} files: ${files.slice(0, 4).map(({ path }) => code(path)).join(", ")}${size > 4 ? ", …" : ""}`
  );
  const central = [...importanceOf(workspace, index, []).order.slice(0, ROWS)].map((number) => index.symbol(number))
    .map((symbol) => `${code(qualified(symbol))} at ${code(locationOf(symbol))}`);
  const text = [
    "# Architecture report",
    "",
    `${index.fileCount} files and ${
      index.symbolCount - index.fileCount
    } definitions. Counts of calls and imports are floors.`,
    ...section("Modules", "--communities", modules, groups.modules),
    ...section("Most imported files", "--deps", imported),
    ...section("Import cycles", "--deps", loops, cycles.total),
    ...section("Central definitions", "the map", central),
    "",
  ].join("\n");
  return { tag: "report", data: { text }, document: text };
}
