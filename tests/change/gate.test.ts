import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

const paths = (data) => data.t.map(({ p }) => p);

async function gateAfter(files, edits, args = {}) {
  using project = new Project(files).commit();
  return await project.write(edits).ask("test_gate", args);
}

const TEMPS = {
  "temps.py": "def to_kelvin(c):\n    return c + 273\n\n\ndef to_fahrenheit(c):\n    return c * 9 / 5 + 32\n",
  "tests/test_lab.py":
    "from temps import to_kelvin\n\n\ndef test_cold():\n    assert to_kelvin(0)\n\n\ndef test_other():\n    assert 1\n",
  "tests/test_temps.py": "from temps import to_fahrenheit\n\n\ndef test_cold():\n    assert to_fahrenheit(0)\n",
};
const WARMER = { "temps.py": TEMPS["temps.py"].replace("273", "273.15") };

Deno.test("names the test and case that reach the changed function, not the namesake that uses its neighbour", async () => {
  const data = await gateAfter(TEMPS, WARMER);
  assert.deepEqual(paths(data), ["tests/test_lab.py"]);
  assert.deepEqual(data.t[0].c, [{ n: "test_cold", l: 4 }]);
  assert.equal(data.t[0].run, "python -m pytest tests/test_lab.py");
  assert.match(data.at, /^[0-9a-f]{9}\+dirty$/);
});

Deno.test("exits 0 on a clean tree and 4 with something to run", async () => {
  using project = new Project(TEMPS).commit();
  assert.equal((await project.cli([".", "--test-gate"])).code, 0);
  assert.equal((await project.write(WARMER).cli([".", "--test-gate"])).code, 4);
});

Deno.test("line endings, a byte order mark and moving a function change nothing", async () => {
  const [first, second] = TEMPS["temps.py"].split("\n\n\n");
  for (const text of [TEMPS["temps.py"].replaceAll("\n", "\r\n"), `\ufeff${second}\n\n${first}`]) {
    const data = await gateAfter(TEMPS, { "temps.py": text });
    assert.deepEqual([data.tests, data.untested], [0, 0]);
  }
});

Deno.test("a new import or comment selects nothing, and a statement at the top level selects every importer", async () => {
  assert.deepEqual(paths(await gateAfter(TEMPS, { "temps.py": `# Scales.\nimport math\n\n${TEMPS["temps.py"]}` })), []);
  const data = await gateAfter(TEMPS, { "temps.py": `${TEMPS["temps.py"]}\n\nprint(1 / 0)\n` });
  assert.deepEqual(paths(data).sort(), ["tests/test_lab.py", "tests/test_temps.py"]);
});

Deno.test("a main block does not make every importer a test of what it calls", async () => {
  const main = '\n\nif __name__ == "__main__":\n    print(to_kelvin(1))\n';
  const data = await gateAfter({ ...TEMPS, "temps.py": TEMPS["temps.py"] + main }, {
    "temps.py": WARMER["temps.py"] + main,
  });
  assert.deepEqual(paths(data), ["tests/test_lab.py"]);
});

Deno.test("a deleted function, a deleted file and a renamed file select the tests that still need them", async () => {
  const rest = TEMPS["temps.py"].split("\n\n\n")[1];
  assert.deepEqual(paths(await gateAfter(TEMPS, { "temps.py": rest })), ["tests/test_lab.py"]);
  assert.equal((await gateAfter(TEMPS, { "temps.py": null })).tests, 2);
  assert.equal((await gateAfter(TEMPS, { "temps.py": null, "heat.py": TEMPS["temps.py"] })).tests, 2);
});

Deno.test("a new function that nothing calls is untested, and points at the file's own test", async () => {
  const data = await gateAfter(TEMPS, { "temps.py": `${TEMPS["temps.py"]}\n\ndef to_rankine(c):\n    return c\n` });
  assert.deepEqual(data.u.map(({ sym }) => sym), ["to_rankine"]);
  assert.deepEqual([data.t[0].p, data.t[0].why], ["tests/test_temps.py", "sibling"]);
});

Deno.test("fixtures select the tests that ask for them, and automatic ones their whole folder", async () => {
  const files = (decorator) => ({
    "pantry.py": "def stock():\n    return 1\n",
    "tests/conftest.py": `import pytest\nfrom pantry import stock\n\n\n${decorator}\ndef food():\n    return stock()\n`,
    "tests/test_asks.py": "def test_it(food):\n    pass\n",
    "tests/test_marked.py": 'import pytest\n\n\n@pytest.mark.usefixtures("food")\ndef test_it():\n    pass\n',
    "tests/test_plain.py": "def test_it():\n    pass\n",
    "other/test_far.py": "def test_it():\n    pass\n",
  });
  const edit = { "pantry.py": "def stock():\n    return 2\n" };
  const asked = await gateAfter(files("@pytest.fixture"), edit);
  assert.deepEqual(paths(asked).sort(), ["tests/test_asks.py", "tests/test_marked.py"]);
  assert.deepEqual([asked.t[0].why, asked.untested], ["fixture", 0]);
  assert.equal((await gateAfter(files("@pytest.fixture(autouse=True)"), edit)).tests, 3);
});

Deno.test("a set-up hook selects the cases of its group, and a call through an interface its implementation's", async () => {
  const data = await gateAfter({
    "package.json": '{"devDependencies":{"vitest":"4"}}',
    "src/store.ts":
      "export interface Store { load(): number }\nexport function read(store: Store) { return store.load(); }\n",
    "src/disk.ts":
      'import type { Store } from "./store";\nexport class Disk implements Store {\n  load() { return 1; }\n}\n',
    "test/my flow.test.ts":
      'import { read } from "../src/store";\ndescribe("a", () => {\n  beforeEach(() => {\n    read(x);\n  });\n' +
      '  it("inside", () => {});\n});\nit("outside", () => {});\n',
  }, {
    "src/disk.ts":
      'import type { Store } from "./store";\nexport class Disk implements Store {\n  load() { return 2; }\n}\n',
  });
  assert.equal(data.t[0].run, "npx vitest run 'test/my flow.test.ts'");
  assert.deepEqual(data.t[0].c.map(({ n }) => n), ["inside"]);
});

Deno.test("a test that starts a script, or a program that a manifest declares, is selected for what that calls", async () => {
  const data = await gateAfter({
    ...TEMPS,
    "pyproject.toml": '[project.scripts]\nthermo = "tool:main"\n',
    "tool.py":
      'from temps import to_kelvin\n\n\ndef main():\n    print(to_kelvin(1))\n\n\nif __name__ == "__main__":\n    main()\n',
    "tests/test_path.py": 'import subprocess\n\n\ndef test_it():\n    subprocess.run(["python", "tool.py"])\n',
    "tests/test_name.py": 'import subprocess\n\n\ndef test_it():\n    subprocess.run(["thermo"])\n',
    "tests/smoke.sh": '#!/bin/sh\npython "$ROOT/tool.py"\n',
  }, WARMER);
  assert.deepEqual(Object.fromEntries(data.t.map(({ p, why }) => [p, why])), {
    "tests/test_lab.py": "calls",
    "tests/test_path.py": "literal",
    "tests/test_name.py": "manifest",
    "tests/smoke.sh": "literal",
  });
});

Deno.test("a data file selects the tests of the code that names it", async () => {
  const data = await gateAfter({
    ...TEMPS,
    "data/rates.csv": "a,1\n",
    "rates.py": 'def load():\n    return open("data/rates.csv")\n',
    "tests/test_money.py": "from rates import load\n\n\ndef test_it():\n    load()\n",
  }, { "data/rates.csv": "a,2\n" });
  assert.deepEqual(data.t.map(({ p, why }) => [p, why]), [["tests/test_money.py", "literal"]]);
});

Deno.test("repeated co-change selects a test that the graph cannot tie to the file", async () => {
  using project = new Project({ "tests/test_idle.py": "def test_it():\n    pass\n" });
  const server = (n) => ({ "server.py": `def serve():\n    return ${n}\n` });
  for (let n = 0; n < 4; n++) {
    project.write({ ...server(n), "tests/test_http.py": `def test_it():\n    assert ${n}\n` }).commit();
  }
  const data = await project.write(server(9)).ask("test_gate");
  assert.deepEqual(data.t.map(({ p, why }) => [p, why]), [["tests/test_http.py", "cochange"]]);
});

Deno.test("a list of files needs no repository, and the work tree does", async () => {
  using project = new Project(TEMPS);
  assert.equal((await project.ask("test_gate", { files: ["./temps.py"] })).tests, 2);
  await assert.rejects(project.ask("test_gate", { files: ["tmeps.py"] }), { kind: "not-found", retry: ["temps.py"] });
  await assert.rejects(project.ask("test_gate"), /needs a git repository/);
});

Deno.test("a pasted diff gives the same tests before and after it is applied", async () => {
  using project = new Project(TEMPS).commit();
  const diff = project.write(WARMER).git(["diff"]);
  for (const files of [WARMER, TEMPS]) {
    const data = await project.write(files).ask("situ", { diff });
    assert.deepEqual(data.changed_files[0].symbols, ["to_kelvin"]);
    assert.deepEqual(data.tests_to_run.map(({ p }) => p), ["tests/test_lab.py"]);
  }
  await assert.rejects(project.ask("situ", { diff: "hello" }), { kind: "argument" });
});

Deno.test("situ and pr-context name a forgotten partner, and pr-context counts from the merge base", async () => {
  using project = new Project(TEMPS);
  for (let n = 0; n < 4; n++) {
    project.write({ "temps.py": `${TEMPS["temps.py"]}\nN = ${n}\n`, "NEWS.md": `# ${n}\n` }).commit();
  }
  project.git(["checkout", "-qb", "topic"]);
  project.write({ "temps.py": project.read("temps.py").replace("to_kelvin(c)", "to_kelvin(c, exact)") });
  assert.deepEqual((await project.ask("situ")).forgotten.map(({ p }) => p), ["NEWS.md"]);
  assert.match((await project.cli([".", "--situ"])).out, /pytest tests\/test_lab\.py[^]*NEWS\.md/);
  project.commit("exact").git(["checkout", "-q", "main"]);
  project.write({ "later.py": "x = 1\n" }).commit().git(["checkout", "-q", "topic"]);
  assert.equal((await project.ask("pr_context")).files, 0);
  const { file } = await project.ask("pr_context", { ref: "main" });
  assert.deepEqual(file.map(({ p }) => p), ["temps.py"]);
  assert.deepEqual(file[0]["changed-symbols"].s.map(({ n, contract }) => [n, contract]), [["to_kelvin", true]]);
  assert.deepEqual([file[0].tests.t[0].p, file[0].cochange.f[0].p], ["tests/test_lab.py", "NEWS.md"]);
  assert.equal(file[0].owners.top, "test@example.com");
});

Deno.test("a change that reaches most of the suite lists half of it, and the command for all", async () => {
  const many = Array.from({ length: 28 }, (_, i) => [`tests/test_${i}.py`, TEMPS["tests/test_lab.py"]]);
  using project = new Project({ ...TEMPS, ...Object.fromEntries(many) }).commit().write(WARMER);
  const data = await project.ask("test_gate");
  assert.deepEqual([data.tests, data.shown, data.rest], [29, 15, [{ tests: 14, run: "python -m pytest" }]]);
  assert.deepEqual((await project.ask("test_gate", { offset: 15 })).rest, []);
});

Deno.test("tests inside a source file, and those of a Go package, come with their runner's command", async () => {
  const crate = (n) =>
    `pub fn double(x: i32) -> i32 {\n    x * ${n}\n}\n\npub fn idle() {}\n\n#[cfg(test)]\nmod tests {\n    use super::*;\n\n` +
    "    #[test]\n    fn doubles() {\n        assert_eq!(double(1), 2);\n    }\n\n    #[test]\n    fn idles() {\n        idle();\n    }\n}\n";
  const pkg = (n) => `package calc\n\nfunc Half(x int) int {\n\treturn x / ${n}\n}\n`;
  const data = await gateAfter({
    "Cargo.toml": '[package]\nname = "calc"\n',
    "src/lib.rs": "mod math;\n",
    "src/math.rs": crate(2),
    "go.mod": "module example.com/m\n",
    "calc/calc.go": pkg(2),
    "calc/x_test.go": 'package calc\n\nimport "testing"\n\nfunc TestHalf(t *testing.T) {\n\tHalf(2)\n}\n',
  }, { "src/math.rs": crate(3), "calc/calc.go": pkg(3) });
  assert.deepEqual(data.t.map(({ why, run, c }) => [why, run, ...c.map(({ n }) => n)]).sort(), [
    ["calls", "cargo test math::", "doubles"],
    ["calls", "go test ./calc", "TestHalf"],
  ]);
  assert.equal(data.untested, 0);
});

Deno.test("several roots are each compared with their own repository", async () => {
  using project = new Project(TEMPS).commit().write(WARMER);
  using other = new Project({ "idle.py": "x = 1\n" }).commit();
  const data = await project.ask("test_gate", {}, { roots: [project.root, other.root] });
  assert.deepEqual([data.changed, data.tests, data.at.split(",").length], [1, 1, 2]);
  assert.match(data.t[0].p, /repo\/tests\/test_lab\.py$/);
});

Deno.test("a change to a property's setter selects the tests that assign it", async () => {
  const box = (value) =>
    "class Box:\n    def __init__(self, size):\n        self.size = size\n\n    @property\n    def size(self):\n        return self._size\n\n" +
    `    @size.setter\n    def size(self, size):\n        self._size = ${value}\n`;
  const test = "from box import Box\n\n\ndef test_it():\n    Box(1)\n";
  const data = await gateAfter({ "box.py": box("size"), "test_packing.py": test }, { "box.py": box("int(size)") });
  assert.deepEqual(paths(data), ["test_packing.py"]);
});

Deno.test("a selection of most of the suite says what the tests get there through, and a narrow one does not", async () => {
  const app = ({ port = 1, scale = 1, rare = 1 }) => ({
    "app.py": `print(${port})\n\n\ndef scale():\n    return ${scale}\n\n\ndef create():\n    return scale()\n\n\n` +
      `def rare():\n    return ${rare}\n`,
  });
  const test = "from app import create\n\n\ndef test_it():\n    create()\n";
  const many = Array.from({ length: 12 }, (_, i) => [`tests/test_${i}.py`, test]);
  using project = new Project({ ...app({}), ...Object.fromEntries(many) }).commit();
  const wide = async (edit) => (await project.write(app(edit)).ask("test_gate")).wide;
  assert.equal(await wide({ rare: 2 }), undefined);
  assert.deepEqual(await wide({ port: 2 }), { tests: 12, why: "import", p: "app.py" });
  assert.deepEqual(await wide({ scale: 2 }), { tests: 12, why: "calls", via: "create", p: "app.py:8" });
  assert.match((await project.cli([".", "--situ"])).out, /most of the suite: 12 of them get there through create/);
});

Deno.test("a method with a common name selects the test that is named after it and calls it", async () => {
  const reply = (space) => ({
    "reply.js": `var res = module.exports = {};\nres.json = function (value) {\n  return encode(value);\n};\n` +
      `function encode(value) {\n  return JSON.stringify(value, null, ${space});\n}\n`,
  });
  const test = 'it("answers", function () {\n  serve(function (res) {\n    res.json(1);\n  });\n});\n';
  const data = await gateAfter({ ...reply(0), "test/res.json.js": test, "test/fetch.js": test }, reply(2));
  assert.deepEqual(data.t.map(({ p, why, via }) => [p, why, via]), [["test/res.json.js", "name", "json"]]);
});
