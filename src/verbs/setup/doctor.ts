import type { Check } from "../../agents/doctor/check.ts";
import { checkCodex } from "../../agents/doctor/codex.ts";
import { checkInstallation } from "../../agents/doctor/installation.ts";
import { findLaunch } from "../../agents/launch.ts";
import type { Answer } from "../../base/answer.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** The result of `doctor`. */
export interface DoctorResult {
  check_count: number;
  passed: number;
  checks: Check[];
}

/** Checks the installation, and an agent's set-up if one is named. */
export async function run(workspace: Workspace, { agent }: { agent?: "codex" }): Promise<Answer<DoctorResult>> {
  const launch = findLaunch(workspace.host);
  const checks = [
    ...await checkInstallation(workspace, launch),
    ...agent ? await checkCodex(workspace.host, launch) : [],
  ];
  const passed = checks.filter(({ ok }) => ok).length;
  return {
    tag: "doctor",
    data: { check_count: checks.length, passed, checks },
    exit: passed < checks.length ? 1 : undefined,
  };
}
