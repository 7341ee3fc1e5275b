// Commands from the C++ ripwire's guides.

import * as fc from "fast-check";
import { readdirSync } from "node:fs";
import { parseCommand } from "../../src/cli/parse.ts";
import { addLink, louvain } from "../../src/graph/louvain.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";
import { SHOP } from "./clients.ts";

const parse = (line) => parseCommand(line.split(" "));
const ask = (project, line) => project.ask(parse(line).name, parse(line).args);

Deno.test("its other spellings and shaping options are accepted, and the rest refused with our way", () => {
  const same = {
    "--callers=a --legend=compact": "--callers=a",
    "--html=map.html": "--export=html:map.html",
    "--mermaid --around=a": "--export=mermaid --around=a",
    "--quality-delta --sarif": "--quality-delta --format=sarif",
    "--uses=a --format=lines": "--uses=a --format=text",
    "--community=3": "--communities=3",
    "install codex --doctor": "--doctor --agent=codex",
  };
  for (const [theirs, ours] of Object.entries(same)) assert.deepEqual(parse(theirs), parse(ours));
  assert.deepEqual(parse("--expand=a --compress").notices, ["--compress has no effect in this ripwire"]);
  assert.throws(() => parse("--lint --legend=compact"), /here, --quality-panel/);
  assert.throws(() => parse("--rank-by=churn"), /here, --hotspots/);
  assert.throws(() => parse("--calers=a"), { retry: ["--callers", "--callees"] });
});

Deno.test("--grep narrows by --and and --not, and shows masked context", async () => {
  using project = new Project({ "a.py": `key = "ghp_${"a1B2".repeat(9)}"\r\nf(a, b)\r\nf(a)\r\n`, "b.py": "f(c)\n" });
  const lines = async (line) => (await ask(project, line)).f.flatMap(({ p, hit }) => hit.map(({ l }) => `${p}:${l}`));
  assert.deepEqual(await lines("--grep=f( --and=a, --and=b"), ["a.py:2"]);
  assert.deepEqual(await lines("--grep=f( --not=, --not=c"), ["a.py:3"]);
  assert.deepEqual(await lines("--regex=^f --not=key --grep-scope=file"), ["b.py:1"]);
  const [{ b, a }] = (await ask(project, "--grep=b) --grep-context=2")).f[0].hit;
  assert.deepEqual([b.text.startsWith("key ="), b.text.includes("a1B2a1B2"), a.text], [true, false, "f(a)"]);
});

Deno.test("the views of tests and of structure", async () => {
  using project = new Project({
    ...SHOP,
    "shop/tax.py": `${SHOP["shop/tax.py"]}\n\ndef duty():\n    return 1\n`,
    "tests/test_duty.py": "from shop.tax import duty\n\n\ndef test_duty():\n    assert duty()\n",
    "web/page.py": "from shop.tax import duty\n\n\ndef show():\n    return duty()\n",
  }).commit();
  const tests = async (item) => (await ask(project, `--affected=${item}`)).test.map(({ p }) => p).sort();
  assert.deepEqual(await tests("duty"), ["tests/test_duty.py"]);
  assert.deepEqual(await tests("./shop/tax.py:3"), ["tests/test_cart.py", "tests/test_duty.py"]);
  await assert.rejects(tests("dutty"), /dutty/);
  const { s } = await ask(project, "--exercises=test_cart.py");
  assert.deepEqual(s.map(({ n, d }) => [n, d]), [["total", 1], ["tax", 2]]);
  await assert.rejects(ask(project, "--exercises=shop/tax.py"), /holds no tests/);
  const { seam } = await ask(project, "--seams");
  assert.deepEqual(seam.map(({ from, to, edge }) => [from, to, edge[0].callee]), [["web", "shop", "duty"]]);
  const { community } = await ask(project, "--communities");
  assert.deepEqual(community.map(({ member }) => member.map(({ n }) => n).sort().join()).sort(), [
    "duty,show",
    "tax,total",
  ]);
  await assert.rejects(ask(project, "--community=2"), /no community 2/);
  assert.match((await ask(project, "--report")).text, /## Modules[^]*`shop\/tax.py`, imported by/);
});

Deno.test("Louvain finds the cliques of a ring", () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 8 }), fc.integer({ min: 4, max: 7 }), (count, size) => {
      const links = Array.from({ length: count * size }, () => new Map());
      const cliqueOf = (node) => Math.floor(node / size);
      for (const a of links.keys()) {
        const ends = [...links.keys()].filter((b) => b > a && cliqueOf(a) === cliqueOf(b));
        for (const b of a % size === size - 1 ? [(a + 1) % links.length] : ends) {
          addLink(links, a, b, 1);
          addLink(links, b, a, 1);
        }
      }
      assert.deepEqual(louvain(links), links.map((_, node) => cliqueOf(node)));
    }),
    { seed: 1, numRuns: 20 },
  );
});

Deno.test("--since takes a revision, a date or an age from HEAD", async () => {
  using project = new Project();
  for (const n of [1, 2, 3, 4, 5]) {
    project.write({ "a.py": `def f(x):\n    if x:\n        return ${n}\n`, "b.py": `B = ${n}\n` }).commit();
  }
  const churn = async (since) => (await project.ask("hotspots", { since })).f[0]?.churn;
  assert.deepEqual(await Promise.all(["HEAD~2", "2026-01-02", "2 days ago", "2027-01-01"].map(churn)), [
    2,
    4,
    3,
    undefined,
  ]);
  assert.equal((await ask(project, "--cochange=a.py --since=HEAD~3")).f[0].together, 3);
  await assert.rejects(churn("soon"), /--since takes/);
});

Deno.test("--quality-delta judges a range, whatever the work tree holds", async () => {
  const [few, many] = ["a", "a, b, c, d, e, f, g, h"].map((params) =>
    `def pay(${params}):\n    return a\n\n\npay(1)\n`
  );
  using project = new Project({ "a.py": few }).commit().write({ "a.py": many }).commit();
  const kinds = async (range) => (await project.ask("quality_delta", { range })).r.map(({ kind }) => kind);
  const worse = await kinds("HEAD~1..HEAD");
  assert.ok(worse.includes("params"));
  project.write({ "a.py": few });
  assert.deepEqual([await kinds("HEAD~1...main"), await kinds("HEAD"), await kinds("HEAD~1..")], [worse, worse, []]);
  assert.deepEqual(readdirSync(project.cache, { recursive: true }).filter((path) => path.includes("commit-")), []);
  await assert.rejects(kinds("HEAD~1"), /no parent/);
});
