import { type AgentName, agentNamed, AGENTS } from "../../agents/agents.ts";
import type { Change } from "../../agents/change.ts";
import { findLaunch, findProgram, type Launch } from "../../agents/launch.ts";
import { layoutOf } from "../../agents/layouts.ts";
import { planAgent } from "../../agents/plan.ts";
import type { Answer } from "../../base/answer.ts";
import type { Host } from "../../host/host.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** The result of `install`. */
export interface InstallResult {
  agent: AgentName;
  dry_run?: true;
  changed: number;
  files: { path: string; action: Change["action"] }[];
}

interface InstallArgs {
  agent: string;
  project?: boolean;
  dry_run?: boolean;
  uninstall?: boolean;
  force?: boolean;
}

/** What an installation leaves for the user to do. */
function nextSteps(
  host: Host,
  agent: AgentName,
  { portable: [program] }: Launch,
  project: string | undefined,
): string[] {
  const { title, nextStep } = AGENTS[agent];
  const { server, instructions } = layoutOf(host, agent, project);
  return [
    nextStep,
    !server && `${title} has no servers of a project; register it with \`ripwire install ${agent}\``,
    !instructions && `${title} has no instruction file of a user; add --project in a repository for one`,
    project && !findProgram(host, program) && `these files start \`${program}\`, which is not on your PATH`,
  ].filter((step) => typeof step === "string");
}

/** Puts our server, skills, instructions and hook into an agent's settings, or takes them out. */
export function run({ host, roots }: Workspace, args: InstallArgs): Answer<InstallResult> {
  const agent = agentNamed(args.agent);
  const launch = args.uninstall ? undefined : findLaunch(host);
  const project = args.project ? roots[0].path : undefined;
  const changes = planAgent(host, agent, { launch, project, force: args.force ?? false });
  if (!args.dry_run) changes.forEach((change) => change.apply?.());

  const changed = changes.filter((change) => change.apply).length;
  const notices = changes.filter(({ action }) => action === "keep")
    .map(({ path }) => `kept ripwire's part of ${path}, which is not as ripwire wrote it; --force overrides`);
  if (changed > 0 && launch && !args.dry_run) notices.push(...nextSteps(host, agent, launch, project));
  const files = changes.map(({ path, action }) => ({ path, action }));
  const data = { agent, dry_run: args.dry_run || undefined, changed, files };
  return { tag: args.uninstall ? "uninstall" : "install", data, notices };
}
