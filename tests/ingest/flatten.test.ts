// The memory reader relies on web-tree-sitter's private layout. These tests hold it to the public cursor.

import * as fc from "fast-check";
import { parseInRuntime, parseTree, withWasmTree } from "../../src/ingest/parser.ts";
import { LANGUAGES } from "../../src/languages/registry.ts";
import { assert } from "../support/assert.ts";

function byCursor(tree) {
  const rows = [];
  const cursor = tree.walk();
  for (let depth = 0;;) {
    rows.push([cursor.nodeType, cursor.currentFieldName ?? "", cursor.startIndex, cursor.endIndex, depth]);
    if (cursor.gotoFirstChild()) depth++;
    else {
      while (!cursor.gotoNextSibling()) {
        if (!cursor.gotoParent()) return cursor.delete(), rows;
        depth--;
      }
    }
  }
}

function byColumns(tree) {
  const depths = [-1];
  return Array.from({ length: tree.columns.size - 1 }, (_, i) => {
    const node = i + 1;
    depths[node] = depths[tree.parent(node)] + 1;
    return [tree.type(node), tree.fieldName(node), tree.start(node), tree.end(node), depths[node]];
  });
}

const PIECES = [
  "class A { int f(int x) { return g(x, 1); } }\n",
  "def f(a, b=2):\n    return a.b['é🍜']\n",
  "fn main() { let v = vec![1]; }\n",
  "func F(a int) { b := a + 1 }\n",
  "// remark\n",
  "# remark\n",
  "key: [1, 2]\n",
  '{"a": 1}',
  "<?php function f() {} ",
  "if (",
  "}",
  " ".repeat(300),
];

for (const grammar of new Set(LANGUAGES.flatMap((entry) => entry.grammar ?? []))) {
  Deno.test(`the flat tree equals the cursor's: ${grammar.file}`, async () => {
    const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => pieces.join(""));
    await fc.assert(
      fc.asyncProperty(texts, async (text) => {
        assert.deepEqual(byColumns(await parseInRuntime(grammar, text)), await withWasmTree(grammar, text, byCursor));
      }),
      { seed: 7, numRuns: 12 },
    );
  });
}

Deno.test("a long text reaches the parser whole, wherever a block of it ends", async () => {
  const { grammar } = LANGUAGES.find(({ id }) => id === "python");
  for (let padding = 4990; padding < 5002; padding++) {
    const name = `${"a".repeat(padding)}𝑥${"b".repeat(6000)}`;
    const tree = await parseTree(grammar, `${name} = 1\n`);
    assert.deepEqual([tree.columns.errors, tree.text(tree.child(tree.child(tree.child(1, 0), 0), "left"))], [0, name]);
  }
});
