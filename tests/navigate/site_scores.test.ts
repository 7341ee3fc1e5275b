// A site is scored against a few of a name's definitions. That must give what trying every one of them gives.

import * as fc from "fast-check";
import { MentionBit } from "../../src/facts/mentions.ts";
import { scoreSites } from "../../src/graph/unresolved/score.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

const FILES = {
  "a.ts": 'export function run() {\n  return "run";\n}\n',
  "a.py": "def run():\n    pass\n",
  "b.ts": "export function run() {}\n",
  "c.ts": "function run() {}\n",
  "d.ts": "function run() {}\n",
  "e.ts": "export class E {\n  run() {}\n}\nexport class F {\n  run() {}\n}\n",
  "g.ts": "export class G {\n  run() {}\n}\n",
  "g.html": "<p>{{ run }}</p>\n",
  "examples/use.ts": 'import "../b.ts";\nimport { G } from "../g.ts";\nnew G();\n',
  "tests/use.test.ts": 'import "../d.ts";\n',
};

Deno.test("a site's score among namesakes is its best against any one of them", async () => {
  using project = new Project(FILES);
  await project.request(async (workspace) => {
    const index = await workspace.index();
    const targets = index.named("run").map((symbol) => ({ symbol, sought: { ...symbol, path: symbol.file.path } }));
    assert.equal(targets.length, 8);
    const site = fc.record({
      file: fc.constantFrom(...index.files()),
      line: fc.integer({ min: 1, max: 5 }),
      why: fc.constantFrom("receiver", "string", "unbound", "template", "key"),
      flags: fc.constantFrom(0, MentionBit.called, MentionBit.weak, MentionBit.strict),
    }).map((site) => ({ ...site, path: site.file.path, offset: 0 }));
    const best = (site, groups) => {
      const scores = [];
      for (const group of groups) scoreSites(index, [site], group, (_, score) => scores.push(score));
      return Math.max(...scores);
    };
    const check = fc.property(site, fc.shuffledSubarray(targets), (site, some) => {
      assert.equal(best(site, [some]), best(site, some.map((one) => [one])));
    });
    fc.assert(check, { seed: 18, numRuns: 2000 });
  });
});
