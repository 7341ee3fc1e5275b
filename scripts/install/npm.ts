// The npm package, packed and then started by npx, as an agent would start it.

import { join } from "node:path";
import { PACKAGE } from "../../src/base/version.ts";
import { build, check, expect, mainJob, run, writeRepository } from "./job.ts";

const hasNpm = await run(["npm", "--version"]).then(() => true, () => false);
if (!hasNpm) console.log("skipped: the npm package, since there is no npm");
else {
  await check("the npm package, through npx", async (scratch) => {
    await build("--kind=npm", `--output=${join(scratch, "package")}`);
    const tarball = (await run(["npm", "pack", "--silent", "./package"], { cwd: scratch })).trim();
    const project = join(scratch, "project");
    await Deno.mkdir(project);
    await Deno.writeTextFile(join(project, "package.json"), "{}");
    await run(["npm", "install", "--no-audit", "--no-fund", "--prefer-offline", join(scratch, tarball)], {
      cwd: project,
    });
    const npx = ["npx", "--no", "--", PACKAGE];
    await mainJob(npx, await writeRepository(scratch), { cwd: project });

    // What `install` registers must start a server.
    await run([...npx, "install", "claude"], { cwd: project, env: { CLAUDE_CONFIG_DIR: scratch } });
    const { command, args } = JSON.parse(await Deno.readTextFile(join(scratch, ".claude.json"))).mcpServers.ripwire;
    const request = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" });
    const env = { RIPWIRE_CACHE_DIR: join(scratch, "cache") };
    expect(
      await run(["sh", "-c", 'echo "$0" | "$@"', request, command, ...args], { cwd: project, env }),
      '"name":"find"',
    );
  });
}
