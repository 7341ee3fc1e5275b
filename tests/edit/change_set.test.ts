import { applyChanges } from "../../src/edit/change_set.ts";
import { whileEditing } from "../../src/edit/write.ts";
import { Refusal } from "../../src/base/refusal.ts";
import { openSession } from "../../src/workspace/session.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

const PATHS = Array.from({ length: 20 }, (_, n) => `d${n % 3}/f${n}.txt`);
const version = (word) => Object.fromEntries(PATHS.map((path) => [path, `${word} ${path}\nkept\n`]));
const OLD = version("old");
/** One file also moves. */
const { [PATHS[7]]: moved, ...rest } = version("new");
const NEW = { ...rest, "d1/moved.txt": moved };
/** The journal, 20 files, the moved one's removal, and the journal's removal. */
const STEPS = 23;

function filesOf(project, folder = "") {
  return Object.fromEntries(
    [...Deno.readDirSync(`${project.root}/${folder}`)].flatMap(({ name, isDirectory }) =>
      isDirectory
        ? Object.entries(filesOf(project, `${folder}${name}/`))
        : [[folder + name, project.read(folder + name)]]
    ),
  );
}

/** Runs a request on a host that calls `before(step)` ahead of each write and removal. */
async function request(project, before, action = () => {}) {
  const host = await project.host();
  let step = 0;
  const watched = (name) => (...args) => (before(step++), host.writer[name](...args));
  const writer = { ...host.writer, write: watched("write"), remove: watched("remove") };
  const session = openSession({ ...host, writer }, { roots: [project.root], cache: false });
  try {
    return await session.request(action);
  } catch (error) {
    if (error.name !== "Refusal") throw error;
    return { refusal: error.message };
  } finally {
    session.close();
  }
}

const change = (workspace) =>
  whileEditing(workspace, () => {
    const changes = PATHS.map((path) => ({
      path,
      source: { ...workspace.readText(path), bytes: Deno.readFileSync(workspace.locate(path)) },
      splices: [{ start: 0, end: 3, text: "new" }],
      newPath: path === PATHS[7] ? "d1/moved.txt" : undefined,
    }));
    return Promise.resolve(applyChanges(workspace, changes));
  });

const failing = (when) => (step) => {
  if (when(step)) throw new Refusal("failed", "the disk is full");
};
/** Once nothing more can be written, the disk holds what a kill would leave. */
const from = (first) => failing((step) => step >= first);
const never = () => {};

Deno.test("a change set that stops at any step is all old or all new after the next call", async () => {
  for (let step = 0; step <= STEPS; step++) {
    using project = new Project(OLD);
    const { refusal } = await request(project, from(step), change);
    await request(project, never);
    assert.equal(refusal === undefined, step >= STEPS - 1, `step ${step}`);
    assert.deepEqual(filesOf(project), refusal ? OLD : NEW, `step ${step}`);
  }
});

Deno.test("one failed write rolls the others back at once", async () => {
  for (let step = 1; step < STEPS - 1; step++) {
    using project = new Project(OLD);
    const { refusal } = await request(project, failing((at) => at === step), change);
    assert.match(refusal, /the disk is full; every file is as it was/);
    assert.deepEqual(filesOf(project), OLD, `step ${step}`);
  }
});

Deno.test("a recovery that stops at any step is taken up again", async () => {
  for (let step = 0; step < STEPS - 2; step++) {
    using project = new Project(OLD);
    await request(project, from(STEPS - 2), change);
    assert.match((await request(project, from(step))).notices[0], /cannot be rolled back \(the disk is full\)/);
    assert.match((await request(project, never)).notices[0], /rolled back$/);
    assert.deepEqual(filesOf(project), OLD, `step ${step}`);
  }
});

Deno.test("recovery keeps a later edit, and goes the way that it went", async () => {
  for (const [path, rest, outcome] of [[PATHS[2], NEW, "finished"], [PATHS[15], OLD, "rolled back"]]) {
    using project = new Project(OLD);
    await request(project, from(12), change);
    const edited = { [path]: `${project.read(path)}mine\n` };
    project.write(edited);
    const { notices } = await request(project, never);
    assert.ok(notices[0].endsWith(`${outcome}; edited since, and left alone: ${path}`), notices[0]);
    assert.deepEqual(filesOf(project), { ...rest, ...edited });
  }
});

Deno.test("a file that another program saves midway is kept, and the change starts over", async () => {
  using project = new Project(OLD);
  await request(project, (step) => step === 5 && project.write({ [PATHS[9]]: "old and mine\n" }), change);
  assert.deepEqual(filesOf(project), { ...NEW, [PATHS[9]]: "new and mine\n" });
});

Deno.test("a journal from another folder writes nothing", async () => {
  using project = new Project(OLD);
  await request(project, from(4), change);
  using copy = new Project(filesOf(project));
  assert.match((await request(copy, never)).notices[0], /written for another folder/);
  assert.match((await request(copy, never, change)).refusal, /unfinished change/);
  assert.deepEqual(filesOf(copy), filesOf(project));
});

Deno.test("a damaged journal is reported, and writes nothing", async () => {
  using project = new Project(OLD);
  await request(project, from(4), change);
  const journal = project.read(".ripwire_journal");
  for (const damaged of [journal.slice(0, -1), journal.slice(0, 20), ""]) {
    const files = filesOf(project.write({ ".ripwire_journal": damaged }));
    assert.match((await request(project, never)).notices[0], /cannot be rolled back/);
    assert.deepEqual(filesOf(project), files);
  }
});

Deno.test({ name: "a moved file keeps its mode", ignore: Deno.build.os === "windows" }, async () => {
  using project = new Project(OLD);
  Deno.chmodSync(`${project.root}/${PATHS[7]}`, 0o750);
  await request(project, never, change);
  assert.equal(Deno.statSync(`${project.root}/d1/moved.txt`).mode & 0o777, 0o750);
});
