// An updated index must read exactly as a cold one, whatever was edited and in whatever order.

import * as fc from "fast-check";
import { readdirSync, utimesSync } from "node:fs";
import { languageOfPath, LANGUAGES } from "../../src/languages/registry.ts";
import { openSession } from "../../src/workspace/session.ts";
import { assert } from "../support/assert.ts";
import { dumpIndex } from "../support/dump.ts";
import { Project } from "../support/project.ts";
import { VERSIONS } from "./versions.ts";

const FIRST = Object.fromEntries(Object.entries(VERSIONS).map(([path, versions]) => [path, versions[0]]));
const edit = fc.constantFrom(
  ...Object.entries(VERSIONS).flatMap(([path, versions]) => versions.map((text) => [path, text])),
);

Deno.test("the edited project has references across files in every programming language", async () => {
  using project = new Project(FIRST);
  const linked = await project.request(async (workspace) => {
    const index = await workspace.index();
    const languages = new Set();
    index.eachEdge((from, to) => {
      if (index.fileOf(from) !== index.fileOf(to)) languages.add(index.file(index.fileOf(from)).language);
    });
    return languages;
  });
  assert.deepEqual(LANGUAGES.filter(({ id, content }) => !content && !linked.has(id)).map(({ id }) => id), []);
});

// Edits to one family's files meet each other far more often than in the whole project.
for (const family of new Set(LANGUAGES.filter(({ content }) => !content).map(({ family }) => family))) {
  Deno.test(`an updated index is the same as a cold one over random edits to the ${family} family`, async () => {
    const paths = Object.keys(VERSIONS).filter((path) => languageOfPath(path)?.family === family);
    const edits = paths.flatMap((path) => VERSIONS[path].length > 1 ? VERSIONS[path].map((text) => [path, text]) : []);
    const order = fc.shuffledSubarray([...edits, ...edits], { minLength: edits.length * 2 });
    await fc.assert(
      fc.asyncProperty(order, async (steps) => {
        using project = new Project(Object.fromEntries(paths.map((path) => [path, FIRST[path]])));
        await project.request(dumpIndex);
        for (const [path, text] of steps) {
          project.write({ [path]: text });
          assert.deepEqual(await project.request(dumpIndex), await project.request(dumpIndex, { cache: false }));
        }
      }),
      { seed: Number(Deno.env.get("SEED") ?? 5), numRuns: 1 },
    );
  });
}

Deno.test("cold, warm and updated indexes are the same over random edits", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.array(edit, { minLength: 1, maxLength: 3 }), { minLength: 6, maxLength: 10 }),
      async (steps) => {
        using project = new Project(FIRST);
        const living = openSession(await project.host(), { roots: [project.root], cache: false });
        for (const step of [[], ...steps]) {
          project.write(Object.fromEntries(step));
          const cold = await project.request(dumpIndex, { cache: false });
          assert.deepEqual(await project.request(dumpIndex), cold);
          assert.deepEqual(await project.request(dumpIndex), cold);
          assert.deepEqual((await living.request(dumpIndex)).result, cold);
        }
      },
    ),
    { seed: Number(Deno.env.get("SEED") ?? 5), numRuns: 8 },
  );
});

Deno.test("a large change folds the delta into a new base, on any number of threads", async () => {
  const filler = (n) => Array.from({ length: 2500 }, (_, i) => `// ${"padding ".repeat(8)}${i + n}\n`).join("");
  using project = new Project(FIRST);
  const bases = () => readdirSync(project.cache, { recursive: true }).filter((name) => name.includes("/base-"));
  await project.request(dumpIndex);
  const before = bases();
  project.write({ "src/pets.ts": VERSIONS["src/pets.ts"][3] });
  await project.request(dumpIndex);
  assert.deepEqual(bases(), before);
  project.write({ "a.ts": filler(1), "z.ts": filler(2) });
  assert.deepEqual(
    await project.request(dumpIndex, { workers: 3 }),
    await project.request(dumpIndex, { cache: false, workers: 1 }),
  );
  assert.equal(bases().filter((name) => !before.includes(name)).length, 1);
});

Deno.test("a changed or new part of a package does not resolve again the files that only name the package", async () => {
  const padding = `// ${"padding ".repeat(8)}\n`.repeat(6000);
  const parts = Array.from({ length: 500 }, (_, i) => [`P${i}.kt`, `package zoo\nclass P${i} { val zoo = 1 }\n`]);
  using project = new Project({
    ...Object.fromEntries(parts),
    "Use.kt": `import zoo.P0\nfun use() = unknown().zoo()\n${padding}`,
  });
  const bases = () => readdirSync(project.cache, { recursive: true }).filter((name) => name.includes("/base-"));
  await project.request(dumpIndex);
  const before = bases();
  project.write({ "P1.kt": `\n${parts[1][1]}`, "Q.kt": "package zoo\nclass Q\n" });
  assert.deepEqual(await project.request(dumpIndex), await project.request(dumpIndex, { cache: false }));
  // Use.kt is too large for the delta, so resolving it would have made a new base.
  assert.deepEqual(bases(), before);
});

Deno.test("a result that rests on thousands of files is made again when one of them changes", async () => {
  const many = Array.from(
    { length: 2100 },
    (_, i) => [[`p${i}/package.json`, `{"name": "p${i}"}`], [`g/f${i}.go`, "package g\n"]],
  );
  using project = new Project({
    ...Object.fromEntries(many.flat()),
    "p7/index.ts": "export function run() {}\n",
    "app.ts": 'import { run } from "renamed";\nrun();\n',
    "g/job.go": "package g\ntype Runner interface { Run() }\ntype Job struct{}\n",
  });
  const rolesInto = (name) =>
    project.request(async (workspace) => {
      const index = await workspace.index();
      return index.edgesInto(index.named(name)[0].number).map(({ role }) => role);
    });
  assert.deepEqual([await rolesInto("run"), await rolesInto("Runner")], [[], []]);
  project.write({ "g/f9.go": "package g\nfunc (Job) Run() {}\n" });
  assert.deepEqual(await rolesInto("Runner"), ["extends"]);
  project.write({ "p7/package.json": '{"name": "renamed"}' });
  assert.deepEqual(await rolesInto("run"), ["import", "call"]);
});

Deno.test("a name that becomes too common to match, or rare enough again, is noticed from any distance", async () => {
  const classes = (count) => Array.from({ length: count }, (_, i) => `class C${i}:\n    spin = 0\n`).join("");
  using project = new Project({ "a.py": "class A:\n    def spin(self): pass\ndef use(x):\n    x.spin()\n" });
  for (const [count, edges] of [[300, 0], [10, 1], [118, 1], [120, 0], [119, 1], [290, 0], [300, 0], [0, 1]]) {
    project.write({ "b.py": classes(count) });
    const { symbols } = await project.request(dumpIndex);
    assert.equal(symbols.find(({ name }) => name === "use").from.length, edges, `beside ${count} others`);
  }
});

Deno.test("an edit that keeps the size and the modification time is seen", async () => {
  using project = new Project();
  const names = () => project.request(async (workspace) => (await workspace.index()).names());
  for (const name of ["red", "tan"]) {
    project.write({ "a.py": `def ${name}(): pass\n` });
    utimesSync(`${project.root}/a.py`, 1e9, 1e9);
    assert.deepEqual(await names(), ["a.py", name]);
  }
});

Deno.test("an unchanged tree is checked without reading a file or writing the cache", async () => {
  using project = new Project(FIRST);
  const host = { ...await project.host(), now: () => Date.now() + 60_000 };
  const ask = async (host) => {
    const session = openSession(host, { roots: [project.root] });
    return await session.request(async (workspace) => (await workspace.index()).stamp).finally(() => session.close());
  };
  const first = await ask(host);
  const touched = [];
  const spy = (path) => void touched.push(path);
  assert.deepEqual(
    await ask({ ...host, reader: { ...host.reader, read: spy, list: spy }, writer: { write: spy, locked: spy } }),
    first,
  );
  assert.deepEqual(touched, []);
});

Deno.test("an artifact serves another checkout, and an unusable one says why", async () => {
  using origin = new Project(FIRST);
  await origin.request(dumpIndex);
  origin.write({ "src/make.ts": VERSIONS["src/make.ts"][1] });
  await origin.ask("index_out", { base: `${origin.scratch}/ci` });
  const lean = `${origin.scratch}/ci.lean.ripwirecache`;
  const bytes = Deno.readFileSync(lean);
  const attempt = async (content) => {
    using other = new Project({ ...FIRST, "app.ts": VERSIONS["app.ts"][1], "notes.md": null });
    Deno.writeFileSync(lean, content);
    let parsed = 0;
    const session = openSession(await other.host(), { roots: [other.root], cache: lean });
    const { result, notices } = await session.request(dumpIndex, {
      onProgress: (done, _, step) => parsed = step === "parsing" ? done : parsed,
    });
    session.close();
    assert.deepEqual(result, await other.request(dumpIndex, { cache: false }));
    return { parsed, notice: notices.join() };
  };
  assert.deepEqual(await attempt(bytes), { parsed: 2, notice: "" });
  assert.match((await attempt(bytes.subarray(0, -9))).notice, /truncated/);
  assert.match(
    (await attempt(new TextEncoder().encode("RWCACHE1 of another tool"))).notice,
    /not an index of this ripwire/,
  );
  assert.match((await attempt(bytes.with(-5, bytes.at(-5) ^ 1))).notice, /checksum/);
});
