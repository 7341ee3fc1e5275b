import type { Answer } from "../../base/answer.ts";
import { checkMemory, type FindingKind } from "../../memory/check.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** The result of `decisions_check`. */
export interface DecisionsCheckResult {
  decisions: number;
  finding_count: number;
  /** Citations that git could not be asked about. */
  unverified?: number;
  findings: { kind: FindingKind; path: string; line: number; why: string }[];
}

/** Reports what is malformed, dead or out of date among the decisions. */
export async function run(workspace: Workspace): Promise<Answer<DecisionsCheckResult>> {
  const { decisions, findings, unverified } = await checkMemory(workspace);
  const rows = findings.map(({ kind, path, line, why }) => ({ kind, path, line, why }));
  return {
    tag: "decisions-check",
    data: { decisions, finding_count: rows.length, unverified: unverified || undefined, findings: rows },
  };
}
