// A long update reports its progress, lets other events in, and can be cancelled.

import { existsSync } from "node:fs";
import { Workspaces } from "../../src/mcp/workspaces.ts";
import { openSession } from "../../src/workspace/session.ts";
import { assert } from "../support/assert.ts";
import { dumpIndex } from "../support/dump.ts";
import { Project } from "../support/project.ts";

const FILES = { "a.py": "def f(): pass\n", "b.py": "from a import f\nf()\n", "c.py": "from a import f\nf()\n" };

Deno.test("a request that waits hears the progress of the one that runs, or is cancelled at once", async () => {
  using project = new Project(FILES);
  const session = openSession(await project.host(), { roots: [project.root] });
  const gate = Promise.withResolvers();
  const first = session.request(async (workspace) => (await gate.promise, dumpIndex(workspace)));
  const cancel = new AbortController();
  const cancelled = session.request(() => assert.fail("it ran"), { signal: cancel.signal });
  const heard = [];
  const last = session.request(dumpIndex, {
    onProgress: (done, total, step) => heard.push(`${step} ${done}/${total}`),
  });
  cancel.abort();
  await assert.rejects(cancelled, /cancelled/);
  gate.resolve();
  assert.deepEqual(await last, await first);
  assert.equal(heard.join(), "parsing 1/6,parsing 2/6,parsing 3/6,resolving 4/6,resolving 5/6,resolving 6/6");
  session.close();
});

Deno.test("resolving stops when it is cancelled, and the next request is right", async () => {
  using project = new Project(FILES);
  const session = openSession(await project.host(), { roots: [project.root] });
  await session.request(dumpIndex);
  project.write({ "a.py": "class f: pass\n" });
  const cancel = new AbortController();
  let resolved = 0;
  const onProgress = (_done, _total, step) => step === "resolving" && (resolved++, cancel.abort());
  await assert.rejects(session.request(dumpIndex, { signal: cancel.signal, onProgress }), /cancelled/);
  assert.equal(resolved, 1);
  assert.deepEqual((await session.request(dumpIndex)).result, await project.request(dumpIndex, { cache: false }));
  session.close();
});

Deno.test("a server indexes its roots before any call, and the first call gets the notices", async () => {
  using project = new Project(FILES);
  for (const env of [{}, { RIPWIRE_CACHE_DIR: "", HOME: "" }]) {
    const workspaces = new Workspaces(await project.host(env), { roots: [project.root] });
    workspaces.start();
    const { notices } = await workspaces.use(workspaces.home, (session) => session.request(() => {}));
    assert.ok(existsSync(project.cache));
    assert.equal(/not kept/.test(notices.join()), "HOME" in env);
    workspaces.close();
  }
});
