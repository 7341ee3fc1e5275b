// deno run -A bench/conformance.ts RIPWIRE CONFORMANCE
// Runs the MCP conformance suite's scenarios for what the server offers, over HTTP on loopback. CONFORMANCE is the
// program of @modelcontextprotocol/conformance. Its other scenarios need its own test tools, or prompts and resources.

import { resolve } from "node:path";
import { check } from "../scripts/install/job.ts";

const [ripwire, conformance] = Deno.args.map((path) => resolve(path));

/** How many checks of each scenario apply. */
const SCENARIOS: Record<string, Record<string, number | "all">> = {
  "2025-11-25": { "server-initialize": "all", "ping": "all", "tools-list": "all", "dns-rebinding-protection": "all" },
  "2026-07-28": {
    "tools-list": "all",
    "dns-rebinding-protection": "all",
    "http-header-validation": "all",
    "server-sse-multiple-streams": "all",
    // Four more need the suite's own test tools.
    "server-stateless": 24,
    // Three more need prompts and resources.
    "caching": 4,
  },
};

await check("the conformance suite", async (cwd) => {
  const server = new Deno.Command(ripwire, { args: [".", "--listen=0", "--no-cache"], cwd, stderr: "piped" }).spawn();
  try {
    const { value } = await server.stderr.pipeThrough(new TextDecoderStream()).getReader().read();
    const [url] = /http:\S+\/mcp/.exec(value ?? "") ?? [];
    if (!url) throw new Error(`the server did not start: ${value}`);
    for (const [revision, scenarios] of Object.entries(SCENARIOS)) {
      for (const [scenario, wanted] of Object.entries(scenarios)) {
        const options = ["--url", url, "--scenario", scenario, "--spec-version", revision];
        const { stdout } = await new Deno.Command(conformance, { args: ["server", ...options], cwd }).output();
        const report = new TextDecoder().decode(stdout);
        const [, passed, total] = /Passed: (\d+)\/(\d+)/.exec(report) ?? [];
        if (!(Number(passed) >= Number(wanted === "all" ? total : wanted))) throw new Error(report);
        console.log(`${revision} ${scenario}: ${passed} of ${total}`);
      }
    }
  } finally {
    server.kill();
  }
});
