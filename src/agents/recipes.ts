// What `wrap` prints. Every line that is not to be pasted is a `#` comment.

import type { AgentName } from "./agents.ts";
import type { Launch } from "./launch.ts";
import { shellLine } from "./shell.ts";

/** Steps that wire ripwire into one agent. */
export function recipe(agent: AgentName, launch: Launch, windows: boolean): string {
  const shell = (...words: string[]) => shellLine(words, windows);
  const ripwire = shell(...launch.words);
  const server = [...launch.words, "--mcp"];
  const servers = (where: string, key = "mcpServers") => [
    `# Merge this into ${where}:`,
    JSON.stringify({ [key]: { ripwire: { command: server[0], args: server.slice(1) } } }),
  ];
  const install = `# Or have it done for you, with skills and instructions: ${
    ripwire.replace(/[\r\n]/g, " ")
  } install ${agent}`;
  const local = { ripwire: { type: "local", command: server } };
  const steps: Record<AgentName, string[]> = {
    claude: [
      "# Run this in the project. With `--scope user` after `add`, it holds for every project.",
      shell("claude", "mcp", "add", "ripwire", "--", ...server),
      install,
    ],
    cursor: [...servers(".cursor/mcp.json, or ~/.cursor/mcp.json for every project"), install],
    windsurf: [...servers("~/.codeium/windsurf/mcp_config.json"), install],
    gemini: [...servers("~/.gemini/settings.json"), install],
    codex: [
      "# Add this to ~/.codex/config.toml:",
      "[mcp_servers.ripwire]",
      // A JSON string is also a TOML basic string.
      `command = ${JSON.stringify(launch.absolute[0])}`,
      `args = [${[...launch.absolute.slice(1), "--mcp"].map((word) => JSON.stringify(word)).join(", ")}]`,
      install,
    ],
    opencode: [
      "# The command line costs no tokens until it is used. Add this to AGENTS.md:",
      `Before reading files, run \`${ripwire} . --find="<task>"\`. Use \`--callers=SYM\` and \`--impact=SYM\` before ` +
      "changing a definition, and `--test-gate` afterwards.",
      "# For MCP tools, merge this into opencode.json (opencode 1):",
      JSON.stringify({ mcp: local }),
      "# or this (opencode 2):",
      JSON.stringify({ mcp: { servers: local } }),
      install,
    ],
    copilot: [...servers(".vscode/mcp.json", "servers"), install],
    zed: [...servers("Zed's settings.json", "context_servers"), install],
    aider: [
      "# aider has no MCP client, so hand it a map of the task:",
      `${ripwire} . --for="<task>" > .ripwire-map.txt`,
      "aider --read .ripwire-map.txt",
    ],
  };
  return steps[agent].join("\n");
}
