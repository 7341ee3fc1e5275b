// `install.sh`, against a stand-in for a release on loopback: first with the right checksum, then with a damaged file.

import { createHash } from "node:crypto";
import { join } from "node:path";
import { CHECKOUT } from "../build/packages.ts";
import { check, EXECUTABLE, expect, mainJob, run, writeRepository } from "./job.ts";

await check("install.sh, which refuses a damaged download", async (scratch) => {
  const name = `ripwire-${Deno.build.os === "darwin" ? "macos" : "linux"}-${
    Deno.build.arch === "x86_64" ? "x64" : "arm64"
  }`;
  let served = await Deno.readFile(EXECUTABLE);
  const sums = `${createHash("sha256").update(served).digest("hex")}  ${name}\n`;
  await using server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    ({ url }) => new Response(url.endsWith("/SHA256SUMS") ? sums : served),
  );
  const env = {
    HOME: scratch,
    XDG_DATA_HOME: scratch,
    RIPWIRE_RELEASE: `http://127.0.0.1:${server.addr.port}`,
    no_proxy: "127.0.0.1",
  };
  const install = () => run(["sh", join(CHECKOUT, "scripts", "install.sh")], { cwd: scratch, env });
  await install();
  served = served.subarray(0, 1000);
  expect(await install().catch(String), "fails its checksum");
  const root = await writeRepository(scratch);
  await mainJob([join(scratch, ".local", "bin", "ripwire")], root, { cwd: root, env });
});
