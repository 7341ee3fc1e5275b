// Texts on which the real grammars loop, trap or crawl.

import { extract } from "../../src/ingest/extract.ts";
import { parseInRuntime } from "../../src/ingest/parser.ts";
import { languageOfPath } from "../../src/languages/registry.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

const LOOPS = "class A {\n  val offset = 1\n\n  @Jvm";
const OVERRUNS = "- ".repeat(300) + "a\n";
const TRAPS = `x = <<${"A".repeat(260)}\ntext\n`;
const SOUND = {
  "z.kt": "fun tick() = 1\nfun hourly() = tick()\n",
  "z.rb": "def tick; end\ndef daily\n  tick\nend\n",
  "z.yml": "tick: 1\n",
};
/** Enough bytes for the files to be parsed in threads. */
const BULK = { "bulk.py": "x = 1\n".repeat(60_000) };

const parse = (path, text) => extract(path, languageOfPath(path), text);

for (const [where, more] of [["the main thread", {}], ["threads", BULK]]) {
  Deno.test(`in ${where}, a grammar that loops, overruns or traps loses that file alone`, async () => {
    using project = new Project({ "a.kt": LOOPS, "b.yml": OVERRUNS, "c.rb": TRAPS, ...SOUND, ...more });
    const { code, out, err } = await project.cli(["--skipped", "--json"]);
    assert.equal(code, 0);
    assert.deepEqual(JSON.parse(out).f.map(({ p, why }) => `${p} ${why}`), [
      "a.kt too-complex",
      "b.yml too-complex",
      "c.rb crashed",
    ]);
    assert.equal(err, "ripwire: c.rb is left out: its parser failed (the grammar trapped)\n");
    assert.match((await project.cli(["--callers=z.kt:tick"])).out, /n="hourly"/);
    assert.match((await project.cli(["--callers=z.rb:tick"])).out, /n="daily"/);
  });
}

Deno.test("the runtime stops a scanner as the driver does, and parses on", async () => {
  for (const [path, text, error] of [["z.kt", LOOPS, /too much work/], ["z.yml", OVERRUNS, /nests too deeply/]]) {
    const { grammar } = languageOfPath(path);
    await assert.rejects(parse(path, text), error);
    await assert.rejects(parseInRuntime(grammar, text), error);
    assert.equal((await parseInRuntime(grammar, SOUND[path])).columns.errors, 0);
    assert.ok((await parse(path, SOUND[path])).definitions.some(({ name }) => name === "tick"));
  }
});

Deno.test("recovery from syntax errors is given up in time", async () => {
  const broken = `void f() { c${"&,".repeat(50)} }\n`.repeat(5);
  let now = 0;
  performance.now = () => now += 4000;
  await assert.rejects(parse("a.c", broken), /no tree in 10 s/).finally(() => delete performance.now);
  assert.ok((await parse("a.c", broken)).errors > 0);
});

Deno.test("an edit after which a grammar loops or traps is reported by the verbs that read the change", async () => {
  using project = new Project(SOUND);
  project.commit();
  project.write({ "z.kt": LOOPS, "z.rb": TRAPS });
  for (const flag of ["--pr-context", "--test-gate", "--situ", "--quality-delta"]) {
    const { code, err } = await project.cli([flag]);
    assert.equal(code, 0, err);
    assert.match(err, /z\.kt is not indexed \(too-complex\), so the effect of its change is unknown/);
    assert.match(err, /z\.rb is not indexed \(crashed\)/);
  }
});

Deno.test("an earlier version that cannot be parsed is named, not taken for an empty file", async () => {
  using project = new Project({ "z.kt": LOOPS, "z.rb": TRAPS });
  project.commit();
  project.write(SOUND);
  const { err } = await project.cli(["--pr-context"]);
  assert.match(err, /a version of z\.kt could not be parsed \(it takes too much work to parse\)/);
  assert.match(err, /a version of z\.rb could not be parsed \(the grammar trapped\)/);
});

Deno.test("a payload on which the grammar gives up is refused", async () => {
  const text = "fun tick() = 1";
  using project = new Project({ "z.kt": text });
  await assert.rejects(project.ask("replace_symbol_body", { symbol: "tick", new_body: LOOPS }), /cannot be parsed/);
  assert.equal(project.read("z.kt"), text);
});
