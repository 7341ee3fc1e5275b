// Where each agent reads its servers, skills, instructions and hooks: for the user, and in a project.

import { join, resolve, slashed } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import { confine } from "../host/confine.ts";
import type { Host } from "../host/host.ts";
import { AGENT_NAMES, type AgentName, AGENTS } from "./agents.ts";
import { findProgram } from "./launch.ts";

/** An agent's files. A part is absent where the agent has no file for it. */
export interface Layout {
  server?: string;
  hooks?: string;
  skills?: string;
  /**
   * Instruction files, of which the agent reads the first that exists. A new one could hide a later one, so the block
   * goes into the first that exists, and into `fresh`, by default the first, only when none does.
   */
  instructions?: readonly string[];
  fresh?: string;
  /** Where version 0.1.0 put the skills. An agent that finds them twice reports a conflict. */
  formerSkills?: string;
}

function variable(host: Host, name: string): string | undefined {
  const value = host.env(name);
  return value === undefined ? undefined : resolve(host.cwd(), slashed(value, host.windows));
}

/** A path in the user's home folder. */
export function home(host: Host, name = ""): string {
  const folder = (host.windows ? variable(host, "USERPROFILE") : undefined) ?? variable(host, "HOME");
  if (folder === undefined) throw new Refusal("unavailable", "HOME is not set, or may not be read without --allow-env");
  return join(folder, name);
}

function xdgConfig(host: Host): string {
  return variable(host, "XDG_CONFIG_HOME") ?? home(host, ".config");
}

/** The folder of desktop programs' settings, on Windows, macOS or Linux. */
function desktopConfig(host: Host): string {
  if (host.windows) return variable(host, "APPDATA") ?? home(host, "AppData/Roaming");
  const mac = home(host, "Library/Application Support");
  return host.reader.stat(mac) ? mac : xdgConfig(host);
}

/** The folder of the user's settings. */
const FOLDERS: Record<AgentName, (host: Host) => string> = {
  claude: (host) => variable(host, "CLAUDE_CONFIG_DIR") ?? home(host, ".claude"),
  cursor: (host) => home(host, ".cursor"),
  windsurf: (host) => home(host, ".codeium/windsurf"),
  gemini: (host) => join(variable(host, "GEMINI_CLI_HOME") ?? home(host), ".gemini"),
  codex: (host) => variable(host, "CODEX_HOME") ?? home(host, ".codex"),
  opencode: (host) => join(xdgConfig(host), "opencode"),
  copilot: (host) => join(desktopConfig(host), "Code/User"),
  zed: (host) => host.windows ? join(desktopConfig(host), "Zed") : join(xdgConfig(host), "zed"),
  aider: (host) => home(host, ".aider"),
};

/** Every agent but Claude Code reads skills here, so they share one copy. */
const SHARED_SKILLS = ".agents/skills";

function opencodeSettings(host: Host, folder: string): string {
  const commented = join(folder, "opencode.jsonc");
  return host.reader.stat(commented) ? commented : join(folder, "opencode.json");
}

function userLayout(host: Host, name: AgentName): Layout {
  const own = (path: string) => join(FOLDERS[name](host), path);
  const skills = home(host, SHARED_SKILLS);
  const moved = { skills, formerSkills: own("skills") };
  switch (name) {
    case "claude": {
      const server = join(variable(host, "CLAUDE_CONFIG_DIR") ?? home(host), ".claude.json");
      return { server, hooks: own("settings.json"), skills: own("skills"), instructions: [own("CLAUDE.md")] };
    }
    case "cursor":
      return { ...moved, server: own("mcp.json"), hooks: own("hooks.json") };
    case "windsurf":
      return { ...moved, server: own("mcp_config.json"), instructions: [own("memories/global_rules.md")] };
    case "gemini": {
      const settings = own("settings.json");
      const files = { server: settings, hooks: settings, instructions: [own("GEMINI.md")] };
      return { ...moved, ...files, skills: own(`../${SHARED_SKILLS}`) };
    }
    case "codex": {
      // Version 0.1.0 followed this variable, which Codex does not read.
      const former = variable(host, "AGENTS_HOME");
      const files = { server: own("config.toml"), hooks: own("hooks.json"), fresh: own("AGENTS.md") };
      const instructions = [own("AGENTS.override.md"), files.fresh];
      return { ...files, skills, instructions, formerSkills: former && join(former, "skills") };
    }
    case "opencode": {
      const instructions = [own("AGENTS.md"), home(host, ".claude/CLAUDE.md")];
      return { ...moved, server: opencodeSettings(host, own("")), instructions };
    }
    case "copilot": {
      const instructions = [home(host, ".copilot/instructions/ripwire.instructions.md")];
      return { server: own("mcp.json"), hooks: home(host, ".copilot/hooks/ripwire.json"), skills, instructions };
    }
    case "zed":
      return { server: own("settings.json"), skills, instructions: [own("AGENTS.md")] };
    case "aider":
      return {};
  }
}

const ZED_RULES = [".rules", ".cursorrules", ".windsurfrules", ".clinerules", ".github/copilot-instructions.md"];

/** With paths from the project's root. */
function projectLayout(host: Host, name: AgentName, root: string): Layout {
  const usual = { skills: SHARED_SKILLS, instructions: ["AGENTS.md"], fresh: "AGENTS.md" };
  switch (name) {
    case "claude": {
      const instructions = ["CLAUDE.md", ".claude/CLAUDE.md", ".claude/rules/ripwire.md"];
      const fresh = instructions[host.reader.stat(join(root, "AGENTS.md")) ? 2 : 0];
      return { server: ".mcp.json", hooks: ".claude/settings.json", skills: ".claude/skills", instructions, fresh };
    }
    case "cursor":
      return { ...usual, server: ".cursor/mcp.json", hooks: ".cursor/hooks.json" };
    case "windsurf":
      return usual;
    case "gemini": {
      const settings = ".gemini/settings.json";
      return { skills: SHARED_SKILLS, server: settings, hooks: settings, instructions: ["GEMINI.md"] };
    }
    case "codex":
      return { ...usual, server: ".codex/config.toml", hooks: ".codex/hooks.json" };
    case "opencode":
      return { ...usual, server: opencodeSettings(host, root), instructions: ["AGENTS.md", "CLAUDE.md"] };
    case "copilot": {
      const instructions = [".github/copilot-instructions.md", "AGENTS.md"];
      return { ...usual, server: ".vscode/mcp.json", hooks: ".github/hooks/ripwire.json", instructions };
    }
    case "zed": {
      const instructions = [...ZED_RULES, "AGENT.md", "AGENTS.md", "CLAUDE.md", "GEMINI.md"];
      return { ...usual, server: ".zed/settings.json", instructions };
    }
    case "aider":
      return {};
  }
}

/** An agent's files for the user or, given its real folder, for a project, whose links may not lead out of it. */
export function layoutOf(host: Host, name: AgentName, project?: string): Layout {
  if (project === undefined) return userLayout(host, name);
  const { server, hooks, skills, instructions, fresh } = projectLayout(host, name, project);
  const real = (path: string) => confine(host.reader, project, path);
  return {
    server: server && real(server),
    hooks: hooks && real(hooks),
    skills: skills && real(skills),
    instructions: instructions?.map(real),
    fresh: fresh && real(fresh),
  };
}

/** The instruction file that holds, or is to hold, our block. */
export function instructionFile({ reader }: Host, { instructions = [], fresh }: Layout): string | undefined {
  return instructions.find((path) => reader.stat(reader.realPath(path) ?? path)?.kind === "file") ?? fresh ??
    instructions[0];
}

/** The agents whose program is on PATH or whose settings folder exists. */
export function installedAgents(host: Host): AgentName[] {
  return AGENT_NAMES.filter((name) =>
    findProgram(host, AGENTS[name].program ?? name) || host.reader.stat(FOLDERS[name](host))
  );
}
