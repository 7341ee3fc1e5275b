// Under each fault the answer is right, or the refusal names its cause.

import * as fc from "fast-check";
import { readdirSync, statSync } from "node:fs";
import { Refusal } from "../../src/base/refusal.ts";
import { reader } from "../../src/host/reader.ts";
import { startThread } from "../../src/host/workers.ts";
import { ingestFile } from "../../src/ingest/ingest_file.ts";
import { ingestAll } from "../../src/ingest/pool.ts";
import { openSession } from "../../src/workspace/session.ts";
import { spawn } from "../fronts/clients.ts";
import { assert } from "../support/assert.ts";
import { dumpIndex } from "../support/dump.ts";
import { Project } from "../support/project.ts";

const FILES = {
  "a.py": "def tick():\n    return 1\n",
  "b.py": "from a import tick\n\ndef hourly():\n    return tick()\n",
};
const cacheFiles = (project) =>
  readdirSync(project.cache, { recursive: true }).map((name) => `${project.cache}/${name}`).filter((path) =>
    statSync(path).isFile()
  );

async function requestWith(project, changes, action = dumpIndex) {
  const host = await project.host();
  const session = openSession({ ...host, ...changes(host) }, { roots: [project.root] });
  return await session.request(action).finally(() => session.close());
}

Deno.test("flipped bytes and truncation anywhere in the cache change no answer", async () => {
  using project = new Project(FILES);
  await project.request(dumpIndex);
  project.write({ "a.py": `\n${FILES["a.py"]}` });
  const right = await project.request(dumpIndex);
  await fc.assert(
    fc.asyncProperty(fc.nat(), fc.nat(), fc.integer({ min: 0, max: 255 }), async (which, where, flip) => {
      const files = cacheFiles(project).filter((path) => !path.endsWith("roots"));
      const path = files[which % files.length];
      const bytes = Deno.readFileSync(path);
      const at = where % Math.max(1, bytes.length);
      Deno.writeFileSync(path, flip % 8 === 0 ? bytes.subarray(0, at) : bytes.with(at, bytes[at] ^ flip));
      assert.deepEqual(await project.request(dumpIndex), right);
    }),
    { seed: 2, numRuns: 120 },
  );
});

Deno.test("a full disk at any write of an update costs only the cache, and says so", async () => {
  for (let allowed = 0; allowed < 3; allowed++) {
    using project = new Project(FILES);
    let writes = 0;
    const { result, notices } = await requestWith(project, ({ writer }) => ({
      writer: {
        ...writer,
        write(path, ...rest) {
          if (writes++ >= allowed) throw new Refusal("failed", `cannot write ${path}: No space left on device`);
          writer.write(path, ...rest);
        },
      },
    }));
    assert.match(notices.join(), /not kept.*No space left/);
    assert.deepEqual(result, await project.request(dumpIndex));
  }
});

Deno.test("an unreadable file is reported, and indexed once it can be read", async () => {
  using project = new Project(FILES);
  const { result } = await requestWith(project, () => ({
    reader: {
      ...reader,
      read(path) {
        if (path.endsWith("b.py")) throw new Refusal("denied", "Permission denied");
        return reader.read(path);
      },
    },
  }));
  assert.deepEqual(result.skipped.map(({ path, why }) => [path, why]), [["b.py", "unreadable"]]);
  assert.equal((await project.request(dumpIndex)).totals.edges, 1);
});

Deno.test("a file that changes under a request restarts it", async () => {
  using project = new Project(FILES);
  let runs = 0;
  const text = await project.request(async (workspace) => {
    const index = await workspace.index();
    if (runs++ === 0) project.write({ "a.py": "def tock():\n    return 2\n" });
    const { span } = index.definition(1);
    return `${index.symbol(1).name}: ${workspace.source(index.file(0)).text.slice(span.start, span.end)}`;
  });
  assert.equal(text, "tock: def tock():\n    return 2");
});

Deno.test("a thread that dies or hangs on one file loses that file alone", async () => {
  using project = new Project({ ...FILES, "fatal.py": "pass\n" });
  const jobs = ["a.py", "b.py", "fatal.py"].map((path) => ({ path, location: `${project.root}/${path}`, size: 10 }));
  const dying = () => ({
    ask: (batch) =>
      batch.some(({ path }) => path === "fatal.py")
        ? Promise.reject(new Error("no answer in 120 s"))
        : Promise.all(batch.map((job) => ingestFile(reader, job))),
    stop() {},
  });
  const outcomes = await ingestAll(reader, jobs, { workers: 2, startThread: dying });
  assert.deepEqual(outcomes.get("fatal.py"), { skipped: "crashed", cause: "no answer in 120 s" });
  assert.deepEqual([outcomes.get("a.py").lines, outcomes.get("b.py").lines], [2, 4]);
});

Deno.test("a real thread that stays silent is given up", async () => {
  const text = "def f():\n    return 1\n".repeat(50_000);
  using project = new Project({ "big.py": text });
  const job = { path: "big.py", location: `${project.root}/big.py`, size: text.length };
  const thread = startThread("ingest");
  await assert.rejects(thread.ask([job], 0), /no answer in 0 s/).finally(() => thread.stop());
});

Deno.test("Ctrl-C in the middle of an edit ends the process quietly, and frees the file for the next", async () => {
  using project = new Project(FILES);
  await project.request(dumpIndex);
  project.write({ "big.py": "def f():\n    return 1\n".repeat(3000), "../payload": "def tick():\n    return 2\n" });
  using watcher = Deno.watchFs(project.cache);
  const child = spawn(project, ["--replace-symbol-body=tick", "--edit-payload=../payload"]);
  // The edit updates the index while it holds the lock.
  await watcher[Symbol.asyncIterator]().next();
  child.kill("SIGINT");
  const [{ stderr }] = await Promise.all([child.output(), child.stdin.close()]);
  assert.equal(stderr.length, 0);
  assert.ok([FILES["a.py"], project.read("../payload")].includes(project.read("a.py")));
  await project.ask("replace_symbol_body", { symbol: "tick", new_body: "def tick():\n    return 3" });
  assert.match(project.read("a.py"), /return 3/);
});

Deno.test("each permission denied in turn gives the answer or names the permission", async () => {
  using project = new Project(FILES);
  const right = (await project.cli(["--callers=tick", "--no-cache"])).out;
  assert.match(right, /hourly/);
  for (const denied of ["write", "env", "run", "net", "sys"]) {
    const { code, out, err } = await project.cli(["--callers=tick"], { permissions: ["-A", `--deny-${denied}`] });
    assert.deepEqual([code, out], [0, right], err);
    if (denied === "write" || denied === "env") assert.match(err, new RegExp(`--allow-${denied}`));
  }
  const blind = await project.cli(["--callers=tick"], { permissions: ["--allow-env"] });
  assert.equal(blind.code, 1);
  assert.match(blind.err, /^ripwire: .*--allow-read\n$/);
});

Deno.test("16 processes share one cache while files change and vanish", async () => {
  using project = new Project(FILES);
  let round = 0;
  const churn = setInterval(() => {
    round++;
    project.write({ [`n${round % 3}.py`]: round % 4 ? `def noise${round}(): pass\n` : null });
  }, 15);
  const runs = await Promise.all(Array.from({ length: 16 }, () => project.cli(["--callers=tick"]))).finally(() =>
    clearInterval(churn)
  );
  const right = await project.cli(["--callers=tick", "--no-cache"]);
  for (const run of runs) assert.deepEqual(run, right);
  assert.deepEqual(await project.request(dumpIndex), await project.request(dumpIndex, { cache: false }));
});

Deno.test("a process killed at any moment of an update leaves a cache that gives right answers", async () => {
  using project = new Project(FILES);
  const cli = new URL("../../cli.ts", import.meta.url).href;
  for (let round = 0; round < 6; round++) {
    project.write({
      [`more${round}.py`]: `from a import tick\n${"def f():\n    tick()\n".repeat(round % 2 ? 3 : 2000)}`,
    });
    const options = { cwd: project.root, env: { RIPWIRE_CACHE_DIR: project.cache }, stdout: "null", stderr: "null" };
    const child = new Deno.Command(Deno.execPath(), { args: ["run", "-A", cli, "--skipped"], ...options }).spawn();
    const kill = () => {
      try {
        child.kill("SIGKILL");
      } catch { /* It has finished. */ }
    };
    // The first rounds die early; the later ones as soon as the cache is being written.
    const timer = setTimeout(kill, round < 2 ? 60 * (round + 1) : 60_000);
    const watcher = round < 2 ? undefined : Deno.watchFs(project.cache);
    watcher?.[Symbol.asyncIterator]().next().then(kill);
    await child.status;
    clearTimeout(timer);
    watcher?.close();
    const stamp = async (workspace) => (({ stamp, totals }) => ({ stamp, totals }))(await workspace.index());
    assert.deepEqual(await project.request(stamp), await project.request(stamp, { cache: false }));
  }
});

Deno.test("the cache is private to its user and stays under its cap", async () => {
  using first = new Project(FILES);
  using second = new Project(FILES);
  await first.request(dumpIndex);
  for (const path of cacheFiles(first)) assert.equal(statSync(path).mode & 0o077, 0);
  assert.equal(statSync(first.cache).mode & 0o077, 0);
  const [old] = readdirSync(first.cache);
  await second.request(dumpIndex, { env: { RIPWIRE_CACHE_DIR: first.cache, RIPWIRE_CACHE_MAX_MB: "0.001" } });
  assert.equal(readdirSync(first.cache).length, 1);
  assert.notEqual(readdirSync(first.cache)[0], old);
});

Deno.test("a repository's manifests cannot lead a read outside the root", async () => {
  using project = new Project({
    "../outside/secret.ts": "export function secret() {}\n",
    "../outside/base.json": "{}",
    "tsconfig.json": '{"extends":"../outside/base.json","compilerOptions":{"paths":{"x":["../outside/secret"]}}}',
    "a.ts": 'import { secret } from "x";\nimport "../outside/secret";\nsecret();\n',
  });
  const read = [];
  const { result } = await requestWith(
    project,
    () => ({ reader: { ...reader, read: (path) => (read.push(path), reader.read(path)) } }),
  );
  assert.equal(result.totals.edges, 0);
  assert.deepEqual(read.filter((path) => path.includes("outside")), []);
});
