import { type AgentName, agentNamed, AGENTS, skillsFolder } from "../../agents/agents.ts";
import type { Change } from "../../agents/change.ts";
import { findLaunch } from "../../agents/launch.ts";
import { planHooks } from "../../agents/place_hooks.ts";
import { planSkills } from "../../agents/place_skills.ts";
import { shellLine } from "../../agents/shell.ts";
import { skillsFor } from "../../agents/skills.ts";
import type { Answer } from "../../base/answer.ts";
import { Refusal } from "../../base/refusal.ts";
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
  dry_run?: boolean;
  uninstall?: boolean;
  force?: boolean;
}

/** Puts our skills and hooks into an agent's settings, or takes them out. */
export function run({ host }: Workspace, args: InstallArgs): Answer<InstallResult> {
  const agent = agentNamed(args.agent);
  const folder = skillsFolder(host, AGENTS[agent]);
  if (!folder) throw new Refusal("argument", `${agent} loads no skills or hooks; see \`ripwire wrap ${agent}\``);
  const launch = findLaunch(host);
  const skills = args.uninstall ? new Map<string, string>() : skillsFor(shellLine(launch.words, host.windows));
  const changes = [
    ...planHooks(host, agent, args.uninstall ? undefined : launch.absolute),
    ...planSkills(host, folder, skills, args.force ?? false),
  ];
  if (!args.dry_run) changes.forEach((change) => change.apply?.());

  const changed = changes.filter((change) => change.apply).length;
  const notices = changes.filter(({ action }) => action === "keep")
    .map(({ path }) => `kept ${path}, which is not as ripwire wrote it; --force overrides`);
  if (changed > 0 && !args.uninstall && !args.dry_run) {
    if (agent === "codex") notices.push("Codex runs new hooks only after you trust them: open /hooks there");
    notices.push(`for the MCP server, see \`ripwire wrap ${agent}\``);
  }
  const files = changes.map(({ path, action }) => ({ path, action }));
  const data = { agent, dry_run: args.dry_run || undefined, changed, files };
  return { tag: args.uninstall ? "uninstall" : "install", data, notices };
}
