import type { Check } from "../../agents/doctor/check.ts";
import { AGENT_NAMES, type AgentName, agentNamed } from "../../agents/agents.ts";
import { checkAgent, checkProgram } from "../../agents/doctor/agent.ts";
import { isSetUp } from "../../agents/plan.ts";
import { checkInstallation } from "../../agents/doctor/installation.ts";
import { findLaunch } from "../../agents/launch.ts";
import type { Answer } from "../../base/answer.ts";
import { isHome } from "../../workspace/roots.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** The result of `doctor`. */
export interface DoctorResult {
  check_count: number;
  passed: number;
  checks: Check[];
}

/** Checks the installation, and the set-up of one agent or of all that have one. */
export async function run(
  workspace: Workspace,
  args: { agent?: string; project?: boolean },
): Promise<Answer<DoctorResult>> {
  const { host, roots: [root] } = workspace;
  const named: AgentName | undefined = args.agent === undefined ? undefined : agentNamed(args.agent, 1);
  const launch = findLaunch(host);
  const checks = [...await checkInstallation(workspace, launch), ...named ? await checkProgram(host, named) : []];
  // In the home folder, a project's files would be the user's own.
  const atHome = isHome(host, root.path);
  const scopes = args.project ? [root.path] : atHome ? [undefined] : [undefined, root.path];
  for (const name of named ? [named] : AGENT_NAMES) {
    const found = scopes.filter((project) => isSetUp(host, name, project));
    for (const project of named && found.length === 0 ? scopes.slice(0, 1) : found) {
      checks.push(...await checkAgent(host, name, launch, project));
    }
  }
  const passed = checks.filter(({ ok }) => ok).length;
  return {
    tag: "doctor",
    data: { check_count: checks.length, passed, checks },
    exit: passed < checks.length ? 1 : undefined,
  };
}
