import { trySelect } from "../../src/graph/select.ts";
import { calleesOf } from "../../src/graph/walk.ts";
import { assert } from "../support/assert.ts";
import { graphOf } from "../support/graph.ts";
import { Project } from "../support/project.ts";

Deno.test("a bundler's aliases lead imports to their files", async () => {
  const configs = {
    "vite.config.ts":
      `export default { resolve: { alias: { "@sea": fileURLToPath(new URL("./web/live", import.meta.url)) } } };`,
    "vitest.config.js": `export default { resolve: { alias: [{ find: "@sea", replacement: "/web/live" }] } };`,
    "webpack.config.js": `module.exports = { resolve: { alias: { "@sea": path.resolve(__dirname, "web", "live") } } };`,
  };
  for (const [name, text] of Object.entries(configs)) {
    const graph = await graphOf({
      [name]: text,
      "web/live/tide.js": "export function tide() {}",
      "web/old/tide.js": "export function tide() {}",
      "web/main.js": `import { tide } from "@sea/tide";\nexport function sail() { tide(); }`,
    });
    assert.deepEqual(graph.targets("web/main.js::sail"), ["web/live/tide.js::tide"], name);
  }
});

Deno.test("a dependency may rename a workspace package, or give its path", async () => {
  for (const wanted of ["workspace:@dock/rope@*", "npm:@dock/rope@^1.0.0", "file:../rope"]) {
    const graph = await graphOf({
      "rope/package.json": '{ "name": "@dock/rope", "main": "knots.js" }',
      "rope/knots.js": "export function tie() {}",
      "boat/package.json": JSON.stringify({ dependencies: { line: wanted } }),
      "boat/moor.js": `import { tie } from "line";\nexport function moor() { tie(); }`,
    });
    assert.deepEqual(graph.targets("boat/moor.js::moor"), ["rope/knots.js::tie"], wanted);
  }
});

Deno.test("python: metadata and sys.path say where imports start", async () => {
  const use = (module) => `from ${module} import cut\ndef go(): cut()\n`;
  const path = (line) => `import os, sys\nHERE = os.path.dirname(os.path.abspath(__file__))\n${line}\n`;
  const setups = [
    { "pyproject.toml": '[tool.setuptools.package-dir]\norchard = "code"\n', "jobs/a.py": use("orchard.prune") },
    { "pyproject.toml": '[tool.setuptools]\npackage-dir = {"" = "code"}\n', "jobs/a.py": use("prune") },
    { "setup.cfg": "[options]\r\npackage_dir =\r\n    =code\r\n", "jobs/a.py": use("prune") },
    { "pyproject.toml": '[tool.pytest.ini_options]\npythonpath = ["code"]\n', "jobs/a.py": use("prune") },
    { "jobs/a.py": path('sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "code"))') + use("prune") },
    { "jobs/conftest.py": path('sys.path.append(os.path.join(HERE, "..", "code"))'), "jobs/a.py": use("prune") },
    { "jobs/a.py": 'import importlib\ndef go(): importlib.import_module("code.prune").cut()' },
  ];
  for (const files of setups) {
    const graph = await graphOf({ "code/prune.py": "def cut(): pass", "attic/prune.py": "def cut(): pass", ...files });
    assert.deepEqual(graph.targets("jobs/a.py::go"), ["code/prune.py::cut"], JSON.stringify(files));
  }
});

Deno.test("c#: a project file's usings hold in its sources", async () => {
  const till = (space) => `namespace Shop.${space}; public class Till { public static void Ring() {} }`;
  const graph = await graphOf({
    "Shop.csproj": `<Project><ItemGroup><!-- <Using Include="Shop.Demo" /> --><Using Include="Shop.Live" />
      <Using Alias="Fake" Include="Shop.Demo.Till" /></ItemGroup></Project>`,
    "Live.cs": till("Live"),
    "Demo.cs": till("Demo"),
    "Web/A.cs": "namespace Web; class A { void Sell() => Till.Ring(); void Show() => Fake.Ring(); }",
  });
  assert.deepEqual(graph.targets("Web/A.cs::A::Sell"), ["Live.cs::Till::Ring"]);
  assert.deepEqual(graph.targets("Web/A.cs::A::Show"), ["Demo.cs::Till::Ring"]);
});

Deno.test("an edit to a configuration moves the edges of files that did not change", async () => {
  using project = new Project({
    "a/t.js": "export function tide() {}",
    "b/t.js": "export function tide() {}",
    "a/p.py": "def cut(): pass",
    "b/p.py": "def cut(): pass",
    "main.js": 'import { tide } from "@s/t";\nexport function sail() { tide(); }',
    "jobs/run.py": "from p import cut\ndef prune(): cut()",
  });
  const callees = () =>
    project.request(async (workspace) => {
      const index = await workspace.index();
      return ["sail", "prune"].flatMap((name) => calleesOf(index, trySelect(index, name)[0].number))
        .map(({ to }) => index.symbol(to).file.path);
    });
  assert.deepEqual(await callees(), []);
  for (const folder of ["a", "b"]) {
    project.write({
      "vite.config.js": `export default { resolve: { alias: { "@s": "./${folder}" } } };`,
      "jobs/conftest.py": `import sys\nsys.path.insert(0, "../${folder}")`,
    });
    assert.deepEqual(await callees(), [`${folder}/t.js`, `${folder}/p.py`]);
  }
});
