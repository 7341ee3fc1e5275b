import { AGENT_NAMES, type AgentName, agentNamed, AGENTS } from "../../agents/agents.ts";
import { installedAgents } from "../../agents/layouts.ts";
import { findLaunch } from "../../agents/launch.ts";
import { recipe } from "../../agents/recipes.ts";
import { scanProject } from "../../agents/scan/scan.ts";
import type { Answer } from "../../base/answer.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { formatPlace } from "../place.ts";

/** The result of `wrap`. */
export interface WrapResult {
  recipes: { agent: AgentName; text: string }[];
}

/** Scans the project's skills, and gives a line for each finding. */
function screen({ host, roots: [root] }: Workspace, force: boolean): string[] {
  const report = scanProject(host.reader, root.path);
  // A file's name is the repository's to choose, and must not drive the terminal.
  const lines = report.findings.map(({ rule, severity, ...place }) =>
    `${severity.toUpperCase()} ${rule} ${formatPlace(place).replace(/\p{Cc}/gu, "?")}`
  );
  if (report.verdict !== "critical" || force) return lines;
  throw new Refusal(
    "denied",
    ["the skill scan has critical findings; read them, or pass --force", ...lines].join("\n"),
  );
}

/** Prints how to wire ripwire into an agent. It writes nothing. */
export function run(
  workspace: Workspace,
  args: { agent?: string; all?: boolean; force?: boolean },
): Answer<WrapResult> {
  const { host } = workspace;
  if (args.agent && args.all) throw new Refusal("argument", "name an agent or pass --all, not both", { exit: 2 });
  if (!args.agent && !args.all) {
    const document = `Usage: ripwire wrap AGENT|--all [--force]\nAgents: ${AGENT_NAMES.join(" ")}\n`;
    return { tag: "wrap", data: { recipes: [] }, document };
  }
  const agents = args.agent ? [agentNamed(args.agent)] : installedAgents(host);
  const notices = screen(workspace, args.force ?? false);
  const launch = findLaunch(host);
  const recipes = agents.map((agent) => ({ agent, text: recipe(agent, launch, host.windows) }));
  const document = recipes.map(({ agent, text }) => `# ripwire for ${AGENTS[agent].title}\n${text}\n`).join("\n") ||
    `# No agent was found on PATH or in the home folder. Name one of: ${AGENT_NAMES.join(" ")}\n`;
  return { tag: "wrap", data: { recipes }, document, notices };
}
