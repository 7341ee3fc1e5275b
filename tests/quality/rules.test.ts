import * as fc from "fast-check";
import { Judge, parseLayering } from "../../src/quality/rules/layers.ts";
import { parseRules } from "../../src/quality/rules/lint_file.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";
import { answer, sarifRun } from "./support.ts";

const LAYERS = "layer ui = ui/\nlayer core = core/\nlayer db = db/ store/\n";
const forbids = (rules, from, to) => new Judge(parseLayering(LAYERS + rules)).forbids(from, to);

Deno.test("layer rules and path rules", () => {
  assert.equal(forbids("deny core -> ui", "core/a", "ui/b"), 4);
  assert.equal(forbids("deny core -> ui", "ui/a", "core/b"), undefined);
  assert.equal(forbids("deny * -> db", "db/a", "store/b"), undefined);
  assert.equal(forbids("allow ui -> core", "ui/a", "db/b"), 4);
  assert.equal(forbids("allow ui -> core", "core/a", "db/b"), undefined);
  assert.equal(forbids("deny * -> db\nallow core -> db # only it", "core/a", "db/b"), undefined);
  const siblings = "deny path ^mods/([^/]+)/ -> ^mods/\nallow path ^mods/([^/]+)/ -> ^mods/\\1/";
  assert.equal(forbids(siblings, "mods/a.b/x", "mods/a.b/y"), undefined);
  assert.equal(forbids(siblings, "mods/a.b/x", "mods/aXb/y"), 4);
});

Deno.test("--arch gates, writes SARIF, and accepts a baseline", async () => {
  using project = new Project({
    "core/a b.ts": '\nimport { show } from "../ui/view.ts";\nshow();\n',
    "ui/view.ts": "export function show() {}\n",
    "rules": `\ufeff${LAYERS}deny core -> ui`.replaceAll("\n", "\r\n"),
  });
  const { data, exit, document, notices } = await answer(project, "arch", { file: "rules", format: "sarif" });
  assert.deepEqual(data.v, [{
    from: "core/a b.ts",
    fromLayer: "core",
    to: "ui/view.ts",
    toLayer: "ui",
    l: 2,
    rule: 4,
  }]);
  assert.deepEqual([exit, notices], [2, ["rules:3: no file is in the layer db"]]);
  assert.equal(sarifRun(document).results[0].locations[0].physicalLocation.artifactLocation.uri, "core/a%20b.ts");
  await project.ask("arch", { file: "rules", baseline: true });
  const after = await project.write({ "core/c.ts": 'import "../ui/view.ts";\n' }).ask("arch", { file: "rules" });
  assert.deepEqual([after.violations, after.new_violations, after.v[0].from], [2, 1, "core/c.ts"]);
});

Deno.test("a bad layer rule refuses with its file and line", async () => {
  using project = new Project({
    rules: `${LAYERS}deny cor -> ui\nforbid a\ndeny path ( -> b\ndeny path a -> \\1\ndeny ui\n`,
  });
  await assert.rejects(
    project.ask("arch", { file: "rules" }),
    /rules:4: .*did you mean core.*\nrules:5: .*\nrules:6: bad regular.*\nrules:7: \\1 .*\nrules:8: /,
  );
  await assert.rejects(project.ask("arch", { file: "absent" }), /no file absent/);
});

const rule = (id, query, more = "", language = "python") =>
  `- id: ${id}\n  language: ${language}\n  message: avoid [it]\n  query: |\n    ${query}\n${more}`;
const PRINT = '(call function: (identifier) @f (#eq? @f "print")) @hit';
const CODE = `print(1)\ndef main():\n    print("x")\ndef debug_it():\n    print(2)\n${"a".repeat(40)}_()\n`;

Deno.test("lint rules, with their filters", async () => {
  using project = new Project({
    "a.py": CODE,
    "b.tsx": "export const x = <b>{eval('1')}</b>;\n",
    "rules/a.yml": rule("all", PRINT, "  severity: error\n") +
      rule("inside", PRINT, "  inside: (function_definition)\n") +
      rule("outside", PRINT, '  not-inside: |\n    (function_definition name: (_) @n (#match? @n "^debug"))\n') +
      rule("unlike", PRINT, "  not-matches: (call arguments: (argument_list (integer)))\n") +
      rule("stray", '(identifier) @hit (#eq? @hit "main")') +
      rule("linear", '((identifier) @hit (#match? @hit "^(a+)+$"))') +
      rule("dialect", "(call_expression)", "", "ts"),
  });
  const { data, document } = await answer(project, "lint_rules", { folder: "rules", format: "sarif" });
  const places = (id) => data.f.filter((row) => row.rule === id).map(({ p }) => p).join(" ");
  assert.deepEqual(data.rule.map(({ name }) => places(name)), [
    "a.py:1 a.py:3 a.py:5",
    "a.py:3 a.py:5",
    "a.py:1 a.py:3",
    "a.py:3",
    "a.py:2",
    "",
    "b.tsx:1",
  ]);
  assert.deepEqual(data.f[1], { rule: "all", sev: "error", p: "a.py:3", in: "main", text: 'print("x")' });
  assert.equal(sarifRun(document).results.length, data.findings);
});

Deno.test("a bad lint rule is reported with its line, and the others run", async () => {
  const bad = rule("node", "(call\n      (nonsense))") + rule("tongue", PRINT, "", "cobol") +
    rule("level", PRINT, "  severity: fatal\n") + rule("predicate", '((call) @c (#like? @c "x"))');
  using project = new Project({
    "a.py": CODE,
    "rules/a.yml": bad,
    "rules/b.yaml": "- id: [\n",
    "rules/c.yml": rule("good", PRINT),
  });
  const { data, notices } = await answer(project, "lint_rules", { folder: "rules" });
  assert.deepEqual([data.findings, data.bad_rules], [3, 5]);
  assert.deepEqual(
    notices.map((one) => one.split(" ")[0]),
    ["a.yml:6", "a.yml:8", "a.yml:17", "a.yml:22", "b.yaml:2"].map((at) => `rules/${at}:`),
  );
  await assert.rejects(
    project.write({ "rules/c.yml": null }).ask("lint_rules", { folder: "rules" }),
    /no rule could be/,
  );
});

Deno.test("no text makes a rule parser throw", async () => {
  const words = fc.constantFrom(
    ..."\n\r #=*([\\:-|&!{",
    "layer ",
    "deny ",
    "path ",
    " -> ",
    "\\1",
    "- id: a",
    "\n  query: ",
    "rules:",
    "---",
  );
  await fc.assert(
    fc.property(fc.array(words, { maxLength: 25 }), (parts) => {
      const text = parts.join("");
      new Judge(parseLayering(text)).forbids("a", "b");
      return [...parseLayering(text).problems, ...parseRules("f", text)].every(({ line }) => line >= 1);
    }),
    { seed: 8, numRuns: 400 },
  );
});

Deno.test("SARIF from a subfolder has paths from the top, and what code scanning requires", async () => {
  using project = new Project({
    "pkg/ui/a.ts": "export const a = 1;\n",
    "pkg/core/b.ts": '\n  import "../ui/a.ts";\n',
    "pkg/rules": "layer core = core\nlayer ui = ui\ndeny core -> ui\n",
  }).commit();
  const log = async () => sarifRun((await project.cli(["pkg", "--arch=pkg/rules", "--format=sarif"])).out);
  const { tool, results: [{ locations: [{ physicalLocation }], partialFingerprints }] } = await log();
  assert.equal(physicalLocation.artifactLocation.uri, "pkg/core/b.ts");
  assert.deepEqual(physicalLocation.region, { startLine: 2, startColumn: 3, endLine: 2, endColumn: 23 });
  assert.ok(tool.driver.rules.every((rule) => rule.fullDescription.text && rule.help.text));
  assert.match(partialFingerprints.primaryLocationLineHash, /^[0-9a-f]+:1$/);
  project.write({ "pkg/core/b.ts": '// Moved.\r\n\r\nimport "../ui/a.ts";\r\n' });
  assert.deepEqual((await log()).results[0].partialFingerprints, partialFingerprints);
});
