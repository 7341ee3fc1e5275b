// The published package. `deno publish` uploads to a stand-in for JSR on loopback, which serves that very archive back.

import { createHash } from "node:crypto";
import { join } from "node:path";
import { CHECKOUT } from "../build/packages.ts";
import { check, expect, mainJob, PERMISSIONS, run, writeRepository } from "./job.ts";

const { name, version, exports } = JSON.parse(await Deno.readTextFile(join(CHECKOUT, "deno.json")));

const CONSUMER = `import { open } from "jsr:${name}";
using repository = open(Deno.args[0]);
const { data } = await repository.ask("callers", { symbol: "tax" });
const names: string[] = data.s.map((row) => row.n);
console.log("called by", names.join());
`;

async function unpack(archive: Uint8Array, folder: string): Promise<Map<string, Uint8Array<ArrayBuffer>>> {
  await Deno.mkdir(folder);
  await Deno.writeFile(`${folder}.tgz`, archive);
  await run(["tar", "-xzf", `${folder}.tgz`, "-C", folder]);
  const paths = await run(["tar", "-tzf", `${folder}.tgz`]);
  return new Map(
    paths.trim().split("\n").map((path) => [path.replace(/^\.?\/?/, "/"), Deno.readFileSync(join(folder, path))]),
  );
}

function registry(folder: string): (request: Request) => Promise<Response> {
  let files = new Map<string, Uint8Array<ArrayBuffer>>();
  return async (request) => {
    const path = new URL(request.url).pathname;
    if (request.method === "POST") {
      files = await unpack(await request.bytes(), folder);
      return Response.json({ id: "1", status: "success", error: null });
    }
    if (path.startsWith("/api/")) {
      return Response.json({ latestVersion: null }, { status: path.includes("/versions/") ? 404 : 200 });
    }
    if (path === `/${name}/meta.json` && files.size > 0) return Response.json({ versions: { [version]: {} } });
    if (path === `/${name}/${version}_meta.json` && files.size > 0) {
      const entry = (bytes: Uint8Array) => ({
        size: bytes.length,
        checksum: `sha256-${createHash("sha256").update(bytes).digest("hex")}`,
      });
      return Response.json({
        exports,
        manifest: Object.fromEntries([...files].map(([file, bytes]) => [file, entry(bytes)])),
      });
    }
    const bytes = files.get(path.replace(`/${name}/${version}`, ""));
    const type = path.endsWith(".ts") ? "text/typescript" : "text/plain";
    return bytes ? new Response(bytes, { headers: { "content-type": type } }) : new Response(null, { status: 404 });
  };
}

await check(`deno run jsr:${name}, and the library in another project`, async (scratch) => {
  await using server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    registry(join(scratch, "package")),
  );
  // The stand-in's modules stay out of the user's cache; only the npm packages are shared, to spare their download.
  const { npmCache } = JSON.parse(await run([Deno.execPath(), "info", "--json"]));
  await Deno.mkdir(join(scratch, "deno"));
  await Deno.symlink(npmCache, join(scratch, "deno", "npm"));
  const env = { JSR_URL: `http://127.0.0.1:${server.addr.port}/`, DENO_DIR: join(scratch, "deno") };
  const publish = [Deno.execPath(), "publish", "--allow-dirty", "--no-provenance"];
  await run([...publish, "--dry-run"], { cwd: CHECKOUT, env });
  await run([...publish, "--no-check", "--token=unused"], { cwd: CHECKOUT, env });

  const root = await writeRepository(scratch);
  await mainJob([Deno.execPath(), "run", ...PERMISSIONS, `jsr:${name}`], root, { cwd: scratch, env });
  await Deno.writeTextFile(join(scratch, "consumer.ts"), CONSUMER);
  const consume = [Deno.execPath(), "run", "--check", "--allow-read", "consumer.ts", root];
  expect(await run(consume, { cwd: scratch, env }), "called by total");
});
