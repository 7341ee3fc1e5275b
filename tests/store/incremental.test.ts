// An updated index must read exactly as a cold one, whatever was edited and in whatever order.

import * as fc from "fast-check";
import { readdirSync, utimesSync } from "node:fs";
import { openSession } from "../../src/workspace/session.ts";
import { assert } from "../support/assert.ts";
import { dumpIndex } from "../support/dump.ts";
import { Project } from "../support/project.ts";

const cat = "export class Cat { speak() {} }\n";
const dog = "export class Dog { speak() {} fetch() {} }\n";

/** Each file's versions, null being its absence. They change return types, barrels, bases and manifests. */
const VERSIONS = {
  "src/pets.ts": [
    cat + dog,
    dog + cat,
    `${cat}export class Dog extends Cat {}\n`,
    `export function first() {}\n${cat}${dog}`,
    null,
  ],
  "src/pets/index.ts": [null, cat],
  "src/make.ts": [
    'import { Cat, Dog } from "./pets";\nexport function make(): Cat { return new Cat(); }\n',
    'import { Cat, Dog } from "./pets";\nexport function make(): Dog { return new Dog(); }\n',
    'import { Dog as Cat } from "./pets";\nexport function make() { const pet = new Cat(); return pet; }\n',
    "\n\nexport function make(pet) { return pet; }\n",
  ],
  "src/index.ts": [
    'export * from "./make";\n',
    'export { make } from "./other";\n',
    'export * from "./other";\n',
    null,
  ],
  "src/other.ts": [
    "export function make() {}\n",
    'export * from "./index";\nexport const toy = { fetch() {} };\n',
    null,
  ],
  "app.ts": [
    'import { make } from "@lib/index";\nexport function main(x) { make().speak(); x.fetch(); }\n',
    'import { make } from "pets";\nit("speaks", () => make().speak());\n',
  ],
  "tsconfig.json": ['{"compilerOptions":{"paths":{"@lib/*":["src/*"]}}}', '{"extends":"./base.json"}', null],
  "base.json": ['{"compilerOptions":{"paths":{"@lib/index":["src/other"]}}}', "{}"],
  "src/package.json": [null, '{"name":"pets","main":"make.js"}', '{"name":"pets"}'],
  "shop/__init__.py": ["from .tax import *\n", "from .fees import rate\n", "", null],
  "shop/tax.py": [
    "def rate():\n    return Rate()\nclass Rate:\n    def of(self): pass\n",
    "class Rate:\n    def of(self): pass\nrate = Rate\n",
    null,
  ],
  "shop/fees.py": [
    "from .tax import Rate\nclass Fee(Rate):\n    def of(self): pass\ndef rate() -> Fee: pass\n",
    "def rate(): pass\ndef rate(): pass\n",
  ],
  "tests/conftest.py": ["import shop\n@fixture\ndef vat():\n    return shop.rate()\n", null],
  "tests/test_vat.py": ["def test_vat(vat):\n    vat.of()\n", "\0binary"],
  "go.mod": ["module example.test/a\n", "module example.test/b\n", null],
  "bin/bin.go": [
    "package bin\ntype Bin struct{}\nfunc Open() *Bin { return nil }\n",
    "package bin\nfunc Open() Flusher { return nil }\n",
  ],
  "bin/flush.go": ["package bin\ntype Flusher interface{ Flush() }\nfunc (b *Bin) Flush() {}\n", null],
  "main.go": ['package main\nimport "example.test/a/bin"\nfunc main() { bin.Open().Flush() }\n'],
  "motor.h": ["int spin(int);\n", "static int spin(int x) { return x; }\n", null],
  "motor.c": ["int spin(int x) { return x; }\n", "static int spin(int x) { return x; }\n"],
  "drive.c": ['#include "motor.h"\nint drive(void) { return spin(1); }\n'],
  "Cargo.toml": [
    '[package]\nname = "pond"\nversion = "1.0.0"\n',
    '[package]\nname = "pond"\nversion = "1.2.0-rc.1"\n',
    '[package]\nname = "lake"\n',
  ],
  "src/lib.rs": ["pub mod duck;\npub use duck::*;\n", "pub fn swim() {}\n"],
  "src/duck.rs": ["pub struct Duck;\nimpl Duck { pub fn dive(&self) {} }\npub fn swim() -> Duck { Duck }\n", null],
  "src/any.rs": [
    null,
    "pub trait Any { fn len(&self) {} }\nimpl<T> Any for T {}\n",
    "pub trait Any { fn wade(&self) {} }\nimpl<T> Any for T {}\n",
  ],
  "src/main.rs": ["fn main() { pond::swim().dive(); String::new().wade(); }\n"],
  "zoo/A.scala": ["package zoo.birds\nobject Owl { def hoot() = 1 }\n", "package farm\nobject Owl\n", null],
  "zoo/B.scala": [null, "package zoo\npackage birds\nobject Jay { def sing() = 1 }\n", "package zoo\nobject Jay\n"],
  "zoo/C.scala": [
    "package zoo\nobject Keeper { def feed() = { birds.Owl.hoot(); birds.Jay.sing() } }\n",
    "import zoo.birds._\nobject Keeper { def feed() = { Owl.hoot(); Jay.sing() } }\n",
  ],
  "notes.md": ["# Pets\n", "# Make\n## Speak\n", null],
  ".gitignore": [null, "fees.py\n"],
};
const FIRST = Object.fromEntries(Object.entries(VERSIONS).map(([path, versions]) => [path, versions[0]]));
const edit = fc.constantFrom(
  ...Object.entries(VERSIONS).flatMap(([path, versions]) => versions.map((text) => [path, text])),
);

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
    { seed: Number(Deno.env.get("SEED") ?? 5), numRuns: 20 },
  );
});

Deno.test("a large change folds the delta into a new base, on any number of threads", async () => {
  const filler = (n) => Array.from({ length: 2500 }, (_, i) => `// ${"padding ".repeat(8)}${i + n}\n`).join("");
  using project = new Project(FIRST);
  const bases = () => readdirSync(project.cache, { recursive: true }).filter((name) => name.includes("base-"));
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
  assert.equal(bases().length, 1);
  assert.notDeepEqual(bases(), before);
});

Deno.test("a changed or new part of a package does not resolve again the files that only name the package", async () => {
  const padding = `// ${"padding ".repeat(8)}\n`.repeat(6000);
  const parts = Array.from({ length: 500 }, (_, i) => [`P${i}.kt`, `package zoo\nclass P${i} { val zoo = 1 }\n`]);
  using project = new Project({
    ...Object.fromEntries(parts),
    "Use.kt": `import zoo.P0\nfun use() = unknown().zoo()\n${padding}`,
  });
  const bases = () => readdirSync(project.cache, { recursive: true }).filter((name) => name.includes("base-"));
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

Deno.test("a settled tree is checked without reading a file or writing the cache", async () => {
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
    const { result, notices } = await session.request(dumpIndex, { onProgress: (done) => parsed = done });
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
