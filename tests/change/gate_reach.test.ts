import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

const paths = (data) => data.t.map(({ p }) => p).sort();
const IDLE = { "tests/test_idle.py": "def test_idle():\n    pass\n" };
const IDLE_JS = { "test/idle.test.js": 'test("idles", () => {});\n' };

/** The gate after 41 has become 40 in one file. */
async function broken(files, path, args = {}) {
  using project = new Project(files).commit();
  return await project.write({ [path]: files[path].replace("41", "40") }).ask("test_gate", args);
}

const WITHOUT_CALLS = {
  "a snapshot": ["test/__snapshots__/sign.test.js.snap", "test/sign.test.js", {
    "test/__snapshots__/sign.test.js.snap": "exports[`a 1`] = `41`;\n",
    "test/sign.test.js": 'test("a", () => {});\n',
  }],
  "a manual mock": ["src/__mocks__/clock.js", "test/late.test.js", {
    "src/__mocks__/clock.js": "exports.now = function now() { return 41; };\n",
    "test/late.test.js": 'jest.mock("../src/clock");\ntest("a", () => {});\n',
  }],
  "a module that a pattern loads": ["src/kinds/a.js", "test/load.test.js", {
    "src/kinds/a.js": "export default function () { return 41; }\n",
    "src/load.js": "export function load(kind) { return import(`./kinds/${kind}.js`); }\n",
    "test/load.test.js": 'import { load } from "../src/load.js";\ntest("a", () => load("a"));\n',
  }],
  "a module that Jest maps": ["lib/a.js", "test/a.test.js", {
    "jest.config.js": 'module.exports = { moduleNameMapper: { "^@app/(.*)$": "<rootDir>/lib/$1" } };\n',
    "lib/a.js": "exports.size = function size() { return 41; };\n",
    "test/a.test.js": 'const { size } = require("@app/a");\ntest("a", () => size());\n',
  }],
  "a folder of samples": ["tests/golden/a.txt", "tests/test_all.py", {
    "tests/golden/a.txt": "41\n",
    "tests/test_all.py": 'def test_all():\n    list((HERE / "golden").iterdir())\n',
  }],
  "an embedded file": ["pages/a.txt", "a_test.go", {
    "pages/a.txt": "41\n",
    "a.go":
      'package a\n\nimport "embed"\n\n//go:embed pages/*\nvar pages embed.FS\n\nfunc Read() { pages.Open(name) }\n',
    "a_test.go": 'package a\n\nimport "testing"\n\nfunc TestRead(t *testing.T) { Read() }\n',
  }],
  "an inherited test": ["size.py", "tests/test_heir.py", {
    "size.py": "def size():\n    return 41\n",
    "tests/base.py": "from size import size\n\n\nclass Checks:\n    def test_size(self):\n        size()\n",
    "tests/test_heir.py": "from tests.base import Checks\n\n\nclass TestHeir(Checks):\n    pass\n",
  }],
  "a renamed fixture": ["conftest.py", "tests/test_asks.py", {
    "conftest.py": 'import pytest\n\n\n@pytest.fixture(name="size")\ndef make():\n    return 41\n',
    "tests/test_asks.py": "def test_it(size):\n    pass\n",
  }],
  "a provider": ["src/test/Sizes.java", "src/test/BoxTest.java", {
    "src/test/Sizes.java": "class Sizes {\n  static int[] every() { return new int[] {41}; }\n}\n",
    "src/test/BoxTest.java":
      'class BoxTest {\n  @ParameterizedTest\n  @MethodSource("Sizes#every")\n  void fits(int n) {}\n}\n',
  }],
  "a method that is called by its name": ["filters.py", "tests/test_text.py", {
    "filters.py": "class Filters:\n    def shorten(self):\n        return 41\n",
    "tests/test_text.py": 'def test_it():\n    render("{{ a | shorten }}")\n',
  }],
};

for (const [name, [changed, test, files]] of Object.entries(WITHOUT_CALLS)) {
  Deno.test(`the gate follows ${name}`, async () => {
    const data = await broken({ ...IDLE, ...IDLE_JS, ...files }, changed);
    assert.deepEqual([paths(data), data.scope], [[test], undefined]);
  });
}

Deno.test("a class in a registry selects the tests that spell its key, not all that call its base", async () => {
  const test = (word) => `from engine import run\n\n\ndef test_it():\n    run("{% ${word} %}")\n`;
  const data = await broken({
    "tags.py":
      "class Tag:\n    def draw(self):\n        pass\n\n\nclass Loop(Tag):\n    def draw(self):\n        return 41\n\n\n" +
      'TAGS = {"loop": Loop}\n',
    "engine.py": "from tags import Tag\n\n\ndef run(tag: Tag):\n    tag.draw()\n",
    "tests/test_a.py": test("loop"),
    "tests/test_b.py": test("echo"),
  }, "tags.py");
  assert.deepEqual(paths(data), ["tests/test_a.py"]);
});

const WEB = {
  "app.py": "from flask import Flask, redirect, url_for\n\napp = Flask(__name__)\n\n\n" +
    '@app.route("/new")\ndef test_new():\n    return 41\n\n\n@app.route("/old")\ndef old():\n    return redirect(url_for("test_new"))\n',
  "tests/test_stays.py": 'def test_it(client):\n    client.get("/old")\n',
  "tests/test_goes.py": 'def test_it(client):\n    client.get("/old", follow_redirects=True)\n',
};

Deno.test("a redirect counts only for a test that follows it, and a handler is no test", async () => {
  const data = await broken(WEB, "app.py");
  assert.deepEqual([data.suite, data.t.map(({ p, why }) => [p, why])], [2, [["tests/test_goes.py", "navigation"]]]);
  assert.deepEqual([data.untested, data.scope], [0, undefined]);
});

Deno.test("code that only a framework runs is not called untested, and gets a scope", async () => {
  const data = await broken({ ...IDLE, "jobs.py": '@hub.on("tick")\ndef tick():\n    return 41\n' }, "jobs.py");
  assert.deepEqual([data.untested, data.t[0].why], [0, "scope"]);
  assert.deepEqual(data.scope.map(({ why, p, run }) => [why, p, run]), [[
    "framework",
    "jobs.py:2",
    "python -m pytest",
  ]]);
});

Deno.test("a lock file calls for its project's tests and its dependents', and prose for none", async () => {
  const crate = (name, text = "") => ({
    [`${name}/package.json`]: JSON.stringify({ name, main: "a.js", devDependencies: { jest: "1" } }),
    [`${name}/a.js`]: "exports.a = function a() {};\n",
    [`${name}/a.test.js`]: `${text}test("a", () => {});\n`,
  });
  using project = new Project({ ...crate("core"), ...crate("user", 'require("core").a();\n'), ...crate("other") })
    .commit();
  assert.equal((await project.write({ "core/README.md": "# Core\n" }).cli([".", "--test-gate"])).code, 0);
  assert.equal((await project.write({ "core/yarn.lock": "a@1\n" }).cli([".", "--test-gate"])).code, 4);
  const { scope } = await project.ask("test_gate");
  assert.deepEqual(scope.map(({ why, run }) => [why, run]), [
    ["manifest", "cd core && npx jest"],
    ["manifest", "cd user && npx jest"],
  ]);
});

Deno.test("a module's path in an import is no use of a function of that name", async () => {
  const python = (head, call) => `${head}\n\n\ndef test_it():\n    ${call}\n`;
  for (
    const [path, text, others] of [
      ["shop/tax.py", "def tax():\n    return 41\n\n\ndef duty():\n    return 1\n", {
        "tests/test_from.py": python("from shop.tax import duty", "duty()"),
        "tests/test_alias.py": python("import shop.tax as levies", "levies.duty()"),
        "tests/test_used.py": python("from shop.tax import duty", "unknown().tax()"),
      }],
      ["shop/tax/Rates.java", "package shop.tax;\nclass Rates { public int tax() { return 41; } }\n", {
        "shop/tax/Duty.java": "package shop.tax;\npublic class Duty {}\n",
        "test/DutyTest.java": "import shop.tax.Duty;\nclass DutyTest { @Test void it() { new Duty(); } }\n",
        "test/UsedTest.java": "class UsedTest { @Test void it() { unknown().tax(); } }\n",
      }],
      ["src/cart.js", "export class Cart { tax() { return 41; } }\n", {
        "src/tax.js": "export function duty() {}\n",
        "test/duty.test.js": 'import { duty } from "../src/tax.js";\ntest("a", () => duty());\n',
        "test/used.test.js": 'test("a", () => invoke("tax"));\n',
      }],
    ]
  ) {
    const data = await broken({ [path]: text, ...others }, path);
    assert.deepEqual(paths(data), Object.keys(others).filter((one) => /used/i.test(one)), path);
  }
});

Deno.test("after one guess, a common word leads to tests but to no other file of the product", async () => {
  const files = (name) => ({
    "rate.py": "class Rate:\n    def net_rate(self):\n        return 41\n",
    "line.py": `class Line:\n    def ${name}(self, rate):\n        return rate.net_rate()\n`,
    "page.py": `def show(part):\n    return part.${name}(1)\n`,
    "tests/test_near.py": `def test_it(part):\n    part.${name}(1)\n`,
    "tests/test_far.py": "from page import show\n\n\ndef test_it():\n    show(1)\n",
  });
  assert.deepEqual(paths(await broken(files("draw"), "rate.py")), ["tests/test_near.py"]);
  assert.deepEqual(paths(await broken(files("draw_line"), "rate.py")), ["tests/test_far.py", "tests/test_near.py"]);
});

const HIDDEN = {
  ...IDLE,
  "calc.py": "def one():\n    return 1\n\n\ndef size():\n    return 41\n",
  "tests/test_one.py": "def test_it():\n    pass\n",
  "tests/test_far.py": "def test_it():\n    pass\n",
};
const REPORT = JSON.stringify({
  files: {
    "calc.py": {
      executed_lines: [1, 2, 5, 6],
      contexts: { 1: [""], 2: ["tests/test_one.py::test_it|run"], 5: [""], 6: ["tests.test_far.test_it"] },
    },
  },
});
const LCOV = "TN:tests/test_one.py\nSF:/ci/calc.py\nDA:2,1\nDA:6,0\nend_of_record\n" +
  "TN:tests_test_far_py\nSF:/ci/calc.py\nDA:2,0\nDA:6,3\nend_of_record\n";

Deno.test("coverage selects the tests that ran a function, also after commits have moved it", async () => {
  using project = new Project(HIDDEN).commit();
  const moved = `# Sums.\n\n\n${HIDDEN["calc.py"]}`;
  project.write({ "calc.py": moved }).commit().write({ "calc.py": moved.replace("41", "40") });
  for (const coverage of [REPORT, LCOV, LCOV.replaceAll("\n", "\r\n"), LCOV.replaceAll("\n", "\r")]) {
    const data = await project.ask("test_gate", { coverage });
    assert.deepEqual([data.t.map(({ p, why }) => [p, why]), data.untested], [[["tests/test_far.py", "coverage"]], 0]);
  }
});

Deno.test("coverage that is stale is reported, and one that is damaged or has no tests is refused", async () => {
  const stale = await broken(HIDDEN, "calc.py", { coverage: LCOV.replaceAll("DA:6", "DA:60") });
  assert.deepEqual([stale.coverage_stale, stale.tests], [["calc.py"], 0]);
  using project = new Project(HIDDEN).commit();
  for (
    const [coverage, cause] of [
      [REPORT.slice(0, 40), /not valid JSON/],
      [LCOV.slice(0, -15), /cut short/],
      [LCOV.replace(/TN:.*/g, "TN:"), /names no tests/],
      [LCOV.replace(/TN:.*/g, "TN:gone"), /no test of this tree/],
      ["hello", /neither LCOV/],
    ]
  ) await assert.rejects(project.ask("test_gate", { coverage }), cause);
});

Deno.test("pr-context starts with what reaches most and is tested least, and notes go with the change", async () => {
  const files = (n) => ({
    "CHANGELOG.md": `# ${n}\n`,
    "a_tested.py": `def safe():\n    return ${n}\n`,
    "z_bare.py": `def risky():\n    return ${n}\n\n\ndef user():\n    return risky()\n`,
    "tests/test_a.py": "from a_tested import safe\n\n\ndef test_it():\n    safe()\n",
  });
  using project = new Project(files(1)).commit();
  await project.ask("note_add", { note: "risky: Rounds down" });
  project.commit().write(files(2));
  const { file } = await project.ask("pr_context");
  assert.deepEqual(file.map(({ p }) => p), ["z_bare.py", "a_tested.py", "CHANGELOG.md"]);
  for (const flag of ["--pr-context", "--situ", "--impact=risky", "--edit-check=risky"]) {
    assert.match((await project.cli([".", flag])).out, /Rounds down/, flag);
  }
  assert.doesNotMatch((await project.cli([".", "--impact=safe"])).out, /Rounds down/);
});

Deno.test("a walk that has reached most of a large suite stops, selects all of it, and says so", async () => {
  const cases = Array.from({ length: 300 }, (_, i) => `def test_${i}():\n    size()\n`).join("");
  const direct = Array.from({ length: 30 }, (_, i) => [`tests/test_${i}.py`, `from core import size\n${cases}`]);
  const files = {
    ...Object.fromEntries(direct),
    ...IDLE,
    "core.py": "def size():\n    return 41\n\n\ndef unused():\n    return 41\n",
    "far.py": "from core import size\n\n\ndef near():\n    size()\n\n\ndef far():\n    near()\n",
    "tests/test_far.py": "from far import far\n\n\ndef test_far():\n    far()\n",
  };
  using project = new Project(files).commit();
  project.write({ "core.py": files["core.py"].replaceAll("41", "40") });
  const data = await project.ask("test_gate", { limit: 100 });
  assert.deepEqual([data.tests, data.suite], [32, 32]);
  assert.deepEqual(data.scope.map(({ why, p, tests }) => [why, p, tests]), [["wide", "core.py", 32]]);
  assert.deepEqual(data.t.slice(-2).map(({ why }) => why), ["scope", "scope"]);
  // `near` is tested from beyond where the walk stopped.
  assert.deepEqual(data.u.map(({ sym }) => sym), ["unused"]);
});
