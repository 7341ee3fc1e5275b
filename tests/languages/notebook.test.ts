import * as fc from "fast-check";
import { scriptOf } from "../../src/languages/notebook/script.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

const cell = (type, text, outputs = []) => ({ cell_type: type, metadata: {}, outputs, source: text.split(/(?<=\n)/) });
const notebook = (cells, language = "python") =>
  JSON.stringify({ cells, metadata: { kernelspec: { language } }, nbformat: 4 }, null, 1);

const STUDY = notebook([
  cell("markdown", "# Rainfall\nThen mean(x) is taken."),
  cell("code", "%matplotlib inline\nfrom rain import mean\nif True:\n    !ls data\nfiles = !ls\nmean?"),
  cell("code", 'def yearly(rows):\n    print(f"it\'s {rows}\\n")\n    return mean(rows)', [{ text: ["mean(output)"] }]),
  cell("code", "%%bash\nmean(1)"),
  cell("code", "%time yearly([1])"),
]);
const FILES = { "rain.py": "def mean(values):\n    return 0\n", "study.ipynb": STUDY };
const lineOf = (text) => STUDY.split("\n").findIndex((line) => line.includes(text)) + 1;

Deno.test("a place in a notebook has its line in the file, and its cell", async () => {
  using project = new Project(FILES);
  const mean = await project.ask("callers", { symbol: "mean" });
  assert.deepEqual(mean.s.map(({ n, p, sites, cell }) => [n, p, sites, cell]), [
    ["yearly", `study.ipynb:${lineOf("def yearly")}`, [lineOf("return mean")], 3],
  ]);
  assert.deepEqual(mean.maybe.map(({ text, cell }) => [text, cell]), [["mean?", 2]]);
  const yearly = await project.ask("callers", { symbol: "yearly" });
  assert.deepEqual(yearly.s.map(({ sites, cell }) => [sites, cell]), [[[lineOf("%time")], 5]]);
  assert.equal((await project.ask("skipped", {})).with_errors, 0);
});

Deno.test("no verb edits a notebook, and a rename that would have to writes nothing", async () => {
  using project = new Project(FILES);
  await assert.rejects(project.ask("rename_symbol", { symbol: "yearly", to: "annual" }), /study.ipynb is a notebook/);
  await assert.rejects(project.ask("rename_symbol", { symbol: "mean", to: "average" }), /study.ipynb is a notebook/);
  await assert.rejects(project.ask("safe_delete", { symbol: "yearly" }), /study.ipynb is a notebook/);
  for (const [path, text] of Object.entries(FILES)) {
    assert.equal(Deno.readTextFileSync(`${project.root}/${path}`), text);
  }
});

Deno.test("the cells of another kernel are not read as Python", async () => {
  using project = new Project({
    ...FILES,
    "study.ipynb": notebook([cell("code", "from rain import *\nmean(1)")], "R"),
  });
  assert.equal((await project.ask("callers", { symbol: "mean" })).count, 0);
});

Deno.test("a script has every line of code, however the JSON is laid out or cut short", async () => {
  const lines = fc.array(fc.string({ unit: fc.constantFrom(...'a \t"\\{}[]:,é'), minLength: 1 }), { minLength: 1 });
  await fc.assert(
    fc.property(lines, fc.nat(), (code, cut) => {
      const saved = notebook([cell("code", code.join("\n"))]);
      scriptOf(saved.slice(0, cut % saved.length));
      for (const json of [saved, JSON.stringify(JSON.parse(saved)), saved.replaceAll("\n", "\r\n")]) {
        assert.deepEqual(scriptOf(json).split("\n").filter(Boolean), ["# %% cell 1", ...code]);
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});
