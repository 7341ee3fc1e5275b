// The agents that ripwire can be wired into, and where each keeps its settings.

import { nearest } from "../base/nearest.ts";
import { join, resolve, slashed } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import type { Host } from "../host/host.ts";
import { findProgram } from "./launch.ts";

/** The moments at which a hook may advise. */
export type Moment = "session" | "prompt" | "search";

/** How an agent declares its hooks. */
export interface HookFormat {
  /** The JSON file in the agent's folder. */
  file: string;
  /** Its name for each moment at which it takes added context. */
  events: Partial<Record<Moment, string>>;
  /** The tools that search. */
  matcher?: string;
  /** Ten seconds, in the agent's unit. */
  timeout: number;
  /** Handlers stand directly under an event, in a file with a `version`, and answer with `additional_context`. */
  flat?: boolean;
}

export interface Agent {
  title: string;
  /** The folder of the user's settings. */
  folder(host: Host): string;
  /** The folder that holds its `skills` folder, when that is another; `false` when it reads no skills. */
  skills?: false | ((host: Host) => string);
  hooks?: HookFormat;
}

function variable(host: Host, name: string): string | undefined {
  const value = host.env(name);
  return value === undefined ? undefined : resolve(host.cwd(), slashed(value, host.windows));
}

function home(host: Host, name = ""): string {
  const folder = (host.windows ? variable(host, "USERPROFILE") : undefined) ?? variable(host, "HOME");
  if (folder === undefined) throw new Refusal("unavailable", "HOME is not set, or may not be read without --allow-env");
  return join(folder, name);
}

const EVENTS = { session: "SessionStart", prompt: "UserPromptSubmit", search: "PreToolUse" };

const TABLE = {
  claude: {
    title: "Claude Code",
    folder: (host: Host): string => variable(host, "CLAUDE_CONFIG_DIR") ?? home(host, ".claude"),
    hooks: { file: "settings.json", events: EVENTS, matcher: "Grep|Bash", timeout: 10 },
  },
  cursor: {
    title: "Cursor",
    folder: (host: Host): string => home(host, ".cursor"),
    hooks: { file: "hooks.json", events: { session: "sessionStart" }, timeout: 10, flat: true },
  },
  windsurf: { title: "Windsurf", folder: (host: Host): string => home(host, ".codeium/windsurf") },
  gemini: {
    title: "Gemini CLI",
    folder: (host: Host): string => join(variable(host, "GEMINI_CLI_HOME") ?? home(host), ".gemini"),
    hooks: {
      file: "settings.json",
      events: { session: "SessionStart", prompt: "BeforeAgent", search: "AfterTool" },
      matcher: "grep_search|search_file_content|run_shell_command",
      timeout: 10_000,
    },
  },
  codex: {
    title: "Codex",
    folder: (host: Host): string => variable(host, "CODEX_HOME") ?? home(host, ".codex"),
    skills: (host: Host): string => variable(host, "AGENTS_HOME") ?? home(host, ".agents"),
    hooks: { file: "hooks.json", events: EVENTS, matcher: "Bash", timeout: 10 },
  },
  opencode: {
    title: "opencode",
    folder: (host: Host): string => join(variable(host, "XDG_CONFIG_HOME") ?? home(host, ".config"), "opencode"),
  },
  aider: { title: "aider", folder: (host: Host): string => home(host, ".aider"), skills: false },
} satisfies Record<string, Agent>;

export type AgentName = keyof typeof TABLE;

/** Every agent, under the name of its program. */
export const AGENTS: Readonly<Record<AgentName, Agent>> = TABLE;

/** The keys of `AGENTS`, in the order in which they are listed. */
export const AGENT_NAMES = Object.keys(AGENTS) as AgentName[];

/** Checks a name that the user gave. */
export function agentNamed(word: string, exit = 2): AgentName {
  const name = AGENT_NAMES.find((known) => known === word);
  if (name) return name;
  const message = `unknown agent "${word}"; the agents are ${AGENT_NAMES.join(", ")}`;
  throw new Refusal("argument", message, { retry: nearest(word, AGENT_NAMES), exit });
}

/** The agents whose program is on PATH or whose settings folder exists. */
export function installedAgents(host: Host): AgentName[] {
  return AGENT_NAMES.filter((name) => findProgram(host, name) || host.reader.stat(AGENTS[name].folder(host)));
}

/** Where an agent looks for the user's skills; undefined when it has none. */
export function skillsFolder(host: Host, agent: Agent): string | undefined {
  return agent.skills === false ? undefined : join((agent.skills ?? agent.folder)(host), "skills");
}
