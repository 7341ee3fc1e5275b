// The agents that ripwire can be wired into, and the shape of each one's settings. `layouts.ts` says where those lie.

import { nearest } from "../base/nearest.ts";
import { Refusal } from "../base/refusal.ts";

/** How an agent declares the hook that runs after an edit. */
export interface HookFormat {
  event: string;
  /** The tools that edit, where the agent can filter by them. */
  matcher?: string;
  /** Twenty seconds, in the agent's unit. */
  timeout: number;
  /** Handlers stand directly under the event. */
  flat?: boolean;
  /** Its file has a `version`, and a hook answers with `additional_context`. */
  versioned?: boolean;
  /** On Windows, it runs the command in PowerShell. */
  powershell?: boolean;
}

/** How an agent declares an MCP server. */
export interface ServerFormat {
  /** The key of the table of servers. */
  key: string;
  /** The entry's `type`. A `local` one has the program and its arguments in one list. */
  type?: "stdio" | "local";
}

export interface Agent {
  title: string;
  /** Its command, if that differs from its name. */
  program?: string;
  /** The npm package of its program, if there is one. */
  npm?: string;
  server?: ServerFormat;
  hooks?: HookFormat;
  /** What the user must still do after an installation. */
  nextStep?: string;
}

const TABLE = {
  claude: {
    title: "Claude Code",
    npm: "@anthropic-ai/claude-code",
    server: { key: "mcpServers", type: "stdio" },
    hooks: { event: "PostToolUse", matcher: "Edit|MultiEdit|Write", timeout: 20 },
    nextStep: "Claude Code starts servers only in a folder that you trust",
  },
  cursor: {
    title: "Cursor",
    server: { key: "mcpServers", type: "stdio" },
    hooks: {
      event: "postToolUse",
      matcher: "Write|Delete",
      timeout: 20,
      flat: true,
      versioned: true,
      powershell: true,
    },
  },
  windsurf: { title: "Windsurf", server: { key: "mcpServers" } },
  gemini: {
    title: "Gemini CLI",
    npm: "@google/gemini-cli",
    server: { key: "mcpServers" },
    hooks: { event: "AfterTool", matcher: "^(replace|write_file)$", timeout: 20_000, powershell: true },
    nextStep: "Gemini CLI starts servers only in a folder that you trust",
  },
  codex: {
    title: "Codex",
    npm: "@openai/codex",
    server: { key: "mcp_servers" },
    hooks: { event: "PostToolUse", matcher: "apply_patch", timeout: 20, powershell: true },
    nextStep: "Codex runs new hooks only after you trust them: open /hooks there",
  },
  opencode: { title: "opencode", npm: "opencode-ai", server: { key: "mcp", type: "local" } },
  copilot: {
    title: "Copilot in VS Code",
    program: "code",
    server: { key: "servers", type: "stdio" },
    hooks: { event: "PostToolUse", timeout: 20, flat: true, powershell: true },
  },
  zed: { title: "Zed", server: { key: "context_servers" } },
  aider: { title: "aider" },
} as const satisfies Record<string, Agent>;

export type AgentName = keyof typeof TABLE;

/** Every agent, by name. */
export const AGENTS: Readonly<Record<AgentName, Agent>> = TABLE;

/** The keys of `AGENTS`, in the order in which they are listed. */
export const AGENT_NAMES = Object.keys(AGENTS) as AgentName[];

/** Checks a name that the user gave. */
export function agentNamed(word: string, exit = 2): AgentName {
  const name = word === "vscode" ? "copilot" : AGENT_NAMES.find((known) => known === word);
  if (name) return name;
  const message = `unknown agent "${word}"; the agents are ${AGENT_NAMES.join(", ")}`;
  throw new Refusal("argument", message, { retry: nearest(word, AGENT_NAMES), exit });
}
