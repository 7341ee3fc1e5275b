// deno run -A bench/agents.ts RIPWIRE BIN
// Installs ripwire into each agent whose program comes from npm, and asks that program whether the server is connected.
// BIN holds the programs. Each runs with a scratch home and no credentials, in a network namespace that reaches nothing,
// so this needs Linux and the right to call `unshare`.

import { dirname, join, resolve } from "node:path";
import { check, expect, run } from "../scripts/install/job.ts";

const [ripwire, bin] = Deno.args.map((path) => resolve(path));

/** `codex mcp list` starts no server, so its app server is asked, and its input is held open until it has answered. */
const CODEX_STATUS =
  `{ printf '%s\\n' '{"id":1,"method":"initialize","params":{"clientInfo":{"name":"check","version":"0"}}}' \
'{"method":"initialized"}' '{"id":2,"method":"mcpServerStatus/list","params":{}}'; sleep 15; } | codex app-server`;

/** Each agent's command, and what it prints of a connected server. */
const LISTINGS: Record<string, [command: string, connected: RegExp]> = {
  claude: ["claude mcp list", /ripwire: .* Connected/],
  gemini: ["gemini mcp list", /ripwire: .* Connected/],
  codex: [CODEX_STATUS, /"name":"ripwire".*"fetch_body"/],
  opencode: ["opencode mcp list", /✓ ripwire .*connected/],
};

for (const [agent, [command, connected]] of Object.entries(LISTINGS)) {
  await check(`${agent} connects after install`, async (home) => {
    const cwd = join(home, "project");
    await Deno.mkdir(cwd);
    // Claude Code and Gemini CLI start servers only in a folder that the user trusts, as this scratch user does.
    const trusted = { projects: { [cwd]: { hasTrustDialogAccepted: true } } };
    await Deno.writeTextFile(join(home, ".claude.json"), JSON.stringify(trusted, null, 2));
    const PATH = [bin, dirname(Deno.execPath()), "/usr/sbin", "/usr/bin", "/bin"].join(":");
    const env = { HOME: home, PATH, NO_COLOR: "1", GEMINI_CLI_TRUST_WORKSPACE: "true" };
    const offline = (script: string, ...args: string[]) =>
      run(["unshare", "-n", "sh", "-c", `ip link set lo up && ${script}`, ...args], { cwd, env, clearEnv: true });
    await offline('"$0" install "$1"', ripwire, agent);
    const listing = await offline(`${command} 2>&1`);
    if (!connected.test(listing)) throw new Error(`${agent} did not connect:\n${listing}`);
    const report = await offline('"$0" --doctor --agent="$1" || true', ripwire, agent);
    for (const part of ["mcp", "skills", "instructions"]) expect(report, `n="${agent}-${part}" ok="1"`);
  });
}
