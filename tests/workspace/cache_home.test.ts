// A cache home that cannot be written gives way to a private folder in the temporary directory.

import { chmodSync, mkdirSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { Refusal } from "../../src/base/refusal.ts";
import { temporaryHome } from "../../src/workspace/cache_home.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";
import { workOf } from "../support/work.ts";

const FILES = { "a.py": "def tick(): pass\n", "b.py": "from a import tick\ntick()\n" };
const UNIX = { ignore: Deno.build.os === "windows" };

/** A sandbox that lets the cache home be read, whoever runs the test. */
function sandbox(project) {
  const guarded = (write, at) => (...args) => {
    if (args[at].startsWith(project.cache)) throw new Refusal("denied", `cannot write ${args[at]}: Permission denied`);
    return write(...args);
  };
  const folder = `${project.scratch}/tmp`;
  mkdirSync(folder);
  return {
    env: { TMPDIR: folder, TEMP: folder },
    changes: ({ writer, ...host }) => ({
      ...host,
      writer: { ...writer, write: guarded(writer.write, 0), share: guarded(writer.share, 1) },
    }),
  };
}

Deno.test("with a read-only home, the second call is warm and the folder is private", UNIX, async () => {
  using project = new Project(FILES);
  const confined = sandbox(project);
  const first = await workOf(project, confined);
  assert.deepEqual(await workOf(project, confined), { ...first, notices: [], work: { parsing: 0, resolving: 0 } });
  const [home] = readdirSync(confined.env.TMPDIR);
  assert.equal(statSync(`${confined.env.TMPDIR}/${home}`).mode & 0o777, 0o700);
});

Deno.test("an index in a read-only home is the start of the temporary one", async () => {
  using project = new Project(FILES);
  await workOf(project);
  const confined = sandbox(project);
  project.write({ "b.py": "import a\na.tick()\n" });
  const edited = await workOf(project, confined);
  assert.deepEqual([edited.work.parsing, edited.notices], [1, []]);
  assert.equal((await workOf(project, confined)).work.parsing, 0);
  assert.deepEqual((await workOf(project)).result, edited.result);
});

Deno.test("a temporary folder that is open to others, or a link, is not used", UNIX, async () => {
  for (const linked of [false, true]) {
    using project = new Project(FILES);
    const confined = sandbox(project);
    const home = temporaryHome(await project.host(confined.env), project.cache);
    const real = linked ? `${project.scratch}/elsewhere` : home;
    mkdirSync(real);
    chmodSync(real, linked ? 0o700 : 0o777);
    if (linked) symlinkSync(real, home);
    assert.match((await workOf(project, confined)).notices.join(), /not kept.*Permission denied/);
    assert.deepEqual(readdirSync(real), []);
  }
});
