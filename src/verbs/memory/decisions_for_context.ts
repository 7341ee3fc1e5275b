import type { Answer } from "../../base/answer.ts";
import { describeProblem } from "../../memory/decision.ts";
import { queryId } from "../../memory/feedback.ts";
import { type DecisionRow, rowMaker } from "../../memory/serve.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { servedFor } from "./served.ts";

export interface ForContextArgs {
  file_path_or_area: string;
  task_description: string;
}

/** The result of `get_decisions_for_context`. */
export interface DecisionsForContextResult {
  query: string;
  total: number;
  decisions: DecisionRow[];
}

/** Later lines are indented, so that no pattern can pass for another entry. */
function entry({ confidence, text, scope, why, status }: DecisionRow, i: number): string {
  const lines = [
    `[${i + 1}] [${confidence}] ${text.replaceAll("\n", "\n    ")}`,
    `  scope: ${scope.replace(/\s+/g, " ")}`,
  ];
  if (why) lines.push(`  why: ${why}`);
  if (status === "unreviewed") lines.push("  status: unreviewed; not binding until the default branch holds it");
  return lines.join("\n");
}

/** Serves decisions in the text form that Metatron's clients expect. */
export async function run(workspace: Workspace, args: ForContextArgs): Promise<Answer<DecisionsForContextResult>> {
  const { served, info, errors } = await servedFor(workspace, args.task_description, args.file_path_or_area);
  const decisions = served.map(({ decision }) => decision);
  const rows = served.map((await rowMaker(workspace, decisions)).served);
  const query = queryId(decisions);
  const total = info.total ?? served.length;
  const lines = [`metatron:query ${query}`, ...rows.map(entry)];
  if (total === 0) lines.push("No matching decisions.");
  if (total > served.length) {
    lines.push(`${total - served.length} weaker matches withheld; name a narrower area for others.`);
  }
  if (errors.length > 0) lines.push(`Not read: ${errors.slice(0, 3).map(describeProblem).join("; ")}`);
  return { tag: "decisions", data: { query, total, decisions: rows }, document: `${lines.join("\n")}\n` };
}
