import * as fc from "fast-check";
import { lexiconOf } from "../../src/languages/profiles.ts";
import { codeOnly, scan } from "../../src/languages/common/tokenize.ts";
import { LANGUAGES } from "../../src/languages/registry.ts";
import { similarity } from "../../src/quality/clones/print.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";
import { lines, summing } from "./support.ts";

const groups = ({ group }) => group.map(({ type, f }) => `${type}: ${f.map(({ n }) => n).sort().join(" ")}`).sort();

Deno.test("exact, renamed and near duplicates", async () => {
  const walk = (name) => `int ${name}(node *n) { int d = 0; while (n->up != NULL) { n = n->up; d++; } return d; }\n`;
  using project = new Project({
    "a.py": summing("total") + summing("renamed", ["sum", "row"]) + summing("near", undefined, "    total -= 1\n"),
    "b.py": "def other(path):\n    with open(path) as f:\n        return [parse(x) for x in f if x.strip()][:10]\n",
    "a.c": walk("depth") + walk("level").replaceAll("; ", "; /* step */\r\n  "),
    "vendor/b.c": walk("theirs"),
  });
  const cold = await project.ask("clones");
  assert.deepEqual(groups(cold), ["1: depth level", "2: renamed total", "3: near total"]);
  assert.deepEqual([cold.groups, cold.type3, cold.excluded_files], [2, 1, 1]);
  assert.deepEqual(await project.ask("clones"), cold);
  assert.deepEqual(groups(await project.write({ "a.py": summing("total") }).ask("clones")), ["1: depth level"]);
});

Deno.test("thousands of copies make one group", async () => {
  using project = new Project({ "a.py": lines(1500, (i) => summing(`f${i}`)) });
  const { group } = await project.ask("clones");
  assert.deepEqual(group.map(({ n, f }) => [n, f.length]), [[1500, 12]]);
});

Deno.test("similarity is the longest common subsequence", async () => {
  const common = (a, b) =>
    a.reduce(
      (above, x) => b.reduce((row, y, j) => [...row, x === y ? above[j] + 1 : Math.max(row[j], above[j + 1])], [0]),
      Array(b.length + 1).fill(0),
    ).at(-1);
  const stream = fc.array(fc.nat(3), { minLength: 1, maxLength: 30 });
  await fc.assert(
    fc.property(stream, stream, (a, b) => {
      const expected = 2 * common(a, b) / (a.length + b.length);
      return Math.abs(similarity({ stream: a }, { stream: b }, 0.5) - (expected < 0.5 ? 0 : expected)) < 1e-9;
    }),
    { seed: 8, numRuns: 300 },
  );
});

Deno.test("every programming language has a lexicon, whose tokens cover any text once", async () => {
  const pieces = fc.constantFrom(..."\"'`/*#\\\n\r ${}[]=-<rR(a1é", '"""', "--[[", "<<EOT", "EOT", "${");
  for (const { id } of LANGUAGES.filter(({ content }) => !content)) {
    await fc.assert(
      fc.property(fc.array(pieces, { maxLength: 40 }), (parts) => {
        const text = parts.join("");
        let done = 0;
        scan(text, lexiconOf(id), (_, start, end) => {
          assert.ok(start >= done && end > start && text.slice(done, start).trim() === "");
          done = end;
        });
        const widths = (some) => some.split("\n").map(({ length }) => length);
        assert.deepEqual(widths(codeOnly(text, lexiconOf(id))), widths(text));
      }),
      { seed: 8, numRuns: 40 },
    );
  }
});

Deno.test("comments and strings are told from code", () => {
  for (
    const [id, text] of Object.entries({
      typescript: "a(/'x/, `x ${b(`x`)} x`, 'x') / c // x",
      rust: 'a::<\'b>(r#"x " x"#, \'"\') /* x */ c',
      python: "a('''x\n' x''') # x\nc",
      lua: "a([[x]]) --[[ x\nx ]] c",
      bash: "a $# <<EOT\nx'x\nEOT\nc # x",
    })
  ) assert.match(codeOnly(text, lexiconOf(id)), /^a[^x]*c\s*$/, id);
});
