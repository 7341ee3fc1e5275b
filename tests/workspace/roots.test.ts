import { ancestors, dirname, inside, join, resolve, slashed } from "../../src/base/path.ts";
import { cacheHome } from "../../src/workspace/cache_home.ts";
import { assert } from "../support/assert.ts";
import { dumpIndex } from "../support/dump.ts";
import { Project } from "../support/project.ts";

Deno.test("several roots make one graph with labelled paths, in any order", async () => {
  using project = new Project({
    "web/app/main.ts": 'import { pay } from "billing";\nexport function buy() { pay(); }\n',
    "api/app/package.json": '{"name":"billing"}',
    "api/app/index.ts": "export function pay() {}\n",
  });
  const roots = [`${project.root}/web/app`, `${project.root}/api/app`];
  const dump = await project.request(dumpIndex, { roots });
  assert.deepEqual(dump.paths, ["api-app/index.ts", "api-app/package.json", "web-app/main.ts"]);
  assert.equal(dump.totals.edges, 1);
  assert.deepEqual(await project.request(dumpIndex, { roots: roots.toReversed(), cache: false }), dump);
});

Deno.test("a wrong root is refused with its cause", async () => {
  using project = new Project({ "source/a.py": "" });
  await assert.rejects(project.request(dumpIndex, { roots: ["sourec"] }), {
    message: /does not exist/,
    retry: ["source"],
  });
  await assert.rejects(project.request(dumpIndex, { roots: ["source/a.py"] }), /not a folder/);
  await assert.rejects(project.request(dumpIndex, { roots: [".", "source"] }), /lies inside/);
});

Deno.test("Windows paths become slashed paths with one spelling of the drive", () => {
  assert.equal(slashed("\\\\?\\c:\\Users\\a b\\repo", true), "C:/Users/a b/repo");
  assert.equal(slashed("\\\\?\\UNC\\server\\share\\x", true), "//server/share/x");
  assert.equal(slashed("a\\b", false), "a\\b");
  assert.equal(resolve("C:/repo", "../../x"), "C:/x");
  assert.equal(resolve("C:/repo", "D:/other"), "D:/other");
  assert.equal(join("//server/share", "x"), "//server/share/x");
  assert.equal(dirname("C:/repo"), "C:/");
  assert.deepEqual(ancestors("C:/a/b"), ["C:/a/b", "C:/a", "C:/"]);
  assert.equal(inside("C:/repo", "C:/repository/a"), undefined);
  assert.equal(cacheHome({ windows: true, env: (name) => ({ LOCALAPPDATA: "c:\\Local" })[name] }), "C:/Local/ripwire");
});
