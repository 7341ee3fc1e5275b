// How far an edit spreads: each case counts the files that are resolved again.

import { readdirSync } from "node:fs";
import { assert } from "../support/assert.ts";
import { dumpIndex } from "../support/dump.ts";
import { Project } from "../support/project.ts";
import { workOf } from "../support/work.ts";

/** How many files each edit in turn resolves. */
async function resolvedBy(files, ...edits) {
  using project = new Project(files);
  await workOf(project);
  const counts = [];
  for (const edit of edits) {
    const { result, work } = await workOf(project.write(edit));
    assert.deepEqual(result, await project.request(dumpIndex, { cache: false }));
    counts.push(work.resolving);
  }
  return counts;
}

Deno.test("a manifest's comments and unused settings resolve no source file", async () => {
  const cargo = '[package]\nname = "pond"\n';
  assert.deepEqual(
    await resolvedBy(
      { "Cargo.toml": cargo, "src/lib.rs": "pub fn swim() {}\n", "src/main.rs": "fn main() { pond::swim(); }\n" },
      { "Cargo.toml": `${cargo}# why\n` },
      { "Cargo.toml": `${cargo}[dependencies]\nserde = "1"\n` },
      { "Cargo.toml": '[package]\nname = "lake"\n' },
    ),
    [1, 1, 2],
  );
  const npm = (more) => ({ "package.json": JSON.stringify({ name: "app", ...more }) });
  assert.deepEqual(
    await resolvedBy(
      {
        ...npm(),
        "a.ts": 'import { f } from "lib";\nf();\n',
        "lib/package.json": "{}",
        "lib/index.ts": "export function f() {}\n",
      },
      npm({ scripts: { test: "x" }, dependencies: { react: "*" } }),
      npm({ dependencies: { lib: "file:lib" } }),
    ),
    [1, 2],
  );
  const module = "module example.com/a\n";
  assert.deepEqual(
    await resolvedBy(
      {
        "go.mod": module,
        "a.go": 'package a\nimport "example.com/a/b"\nvar x = b.F()\n',
        "b/b.go": "package b\nfunc F() {}\n",
      },
      { "go.mod": `// why\r\n\r\n${module}` },
    ),
    [1],
  );
});

Deno.test("one more class in a Ruby module resolves no file that only names the module, but an include does", async () => {
  assert.deepEqual(
    await resolvedBy(
      {
        "shop.rb": "module Shop\n  class Cart; end\nend\nmodule Taxed\n  def tax; end\nend\n",
        "use.rb": "def buy\n  Shop::Cart.new\n  Shop.tax\nend\n",
      },
      { "shop/till.rb": "module Shop\n  class Till; end\nend\n" },
      { "shop/till.rb": "module Shop\n  extend Taxed\nend\n" },
    ),
    [1, 2],
  );
});

Deno.test("a trait resolves calls on a library's types again only when it is implemented for such a type", async () => {
  const trait = "pub struct Own;\npub trait Make { fn new() {} }\n";
  assert.deepEqual(
    await resolvedBy(
      { "a.rs": "", "b.rs": "fn f() { Vec::new(); }\n" },
      { "a.rs": `${trait}impl Make for Own {}\n` },
      { "a.rs": `${trait}impl Make for Vec<u8> {}\n` },
    ),
    [1, 2],
  );
});

Deno.test("a file that resolves as before stays in the base, and keeps what it has looked up since", async () => {
  const padding = `// ${"padding ".repeat(8)}\n`.repeat(6000);
  using project = new Project({
    "lib.ts": 'export * from "./old";\n',
    "old.ts": "",
    "new.ts": "",
    "use.ts": `import { make } from "./lib";\nmake();\n${padding}`,
  });
  const bases = () => readdirSync(project.cache, { recursive: true }).filter((name) => name.includes("/base-"));
  await workOf(project);
  const before = bases();
  project.write({ "lib.ts": 'export * from "./new";\n' });
  assert.equal((await workOf(project)).work.resolving, 2);
  await workOf(project.write({ "other.ts": "" }));
  // use.ts is too large for the delta, so moving it there would have made a new base.
  assert.deepEqual(bases(), before);
  const { result, work } = await workOf(project.write({ "new.ts": "export function make() {}\n" }));
  assert.equal(work.resolving, 2);
  assert.deepEqual(result, await project.request(dumpIndex, { cache: false }));
});

Deno.test("a call finds its overload among hundreds", async () => {
  const each = (text) => Array.from({ length: 300 }, (_, i) => text(i)).join("\n");
  using project = new Project({
    "A.java": `class A {\n${each((i) => `void run(T${i} a) {}`)}\nvoid go() { run(new Sub()); }\n}
      class Sub extends T290 {}\n${each((i) => `class T${i} {}`)}`,
  });
  const { symbols } = await project.request(dumpIndex);
  const called = symbols.find(({ name }) => name === "go").from.map(({ to }) => symbols[to].id);
  assert.deepEqual(called.filter((id) => id.includes("run")), ["A.java::A::run#T290"]);
});
