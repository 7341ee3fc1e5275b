import { assert } from "../support/assert.ts";
import { graphOf } from "../support/graph.ts";

async function sectionsOf(path, text) {
  const found = [];
  for (const saved of [text, `\ufeff${text.replaceAll("\n", "\r\n")}`]) {
    const { symbols } = await graphOf({ [path]: saved });
    assert.equal(symbols.get(path).file.errors, 0);
    found.push(
      [...symbols.values()].slice(1).map(({ id, line, endLine }) => `${id.slice(path.length + 2)} ${line}-${endLine}`),
    );
  }
  assert.deepEqual(found[1], found[0]);
  return found[0];
}

Deno.test("markdown: headings nest, and fences and front matter hold none", async () => {
  const text = "---\ntitle: x\n---\n# Guide\n```sh\n# remark\n```\n## `Set` [up](u)\ntext\n\nUse\n===\n- item\n---\n";
  assert.deepEqual(await sectionsOf("a.md", text), ["Guide 4-9", "Guide::Set up 8-9", "Use 11-14"]);
});

Deno.test("reStructuredText: a style of underline takes the level at which it first appears", async () => {
  assert.deepEqual(await sectionsOf("a.rst", "Top\n---\n\nPart\n====\ntext\n\nNext\n----\n"), [
    "Top 1-6",
    "Top::Part 4-6",
    "Next 8-9",
  ]);
});

Deno.test("data files: keys nest, and lists hold none", async () => {
  const json = '{\n  // remark\n  "a": {\n    "b": [{ "c": 1 }],\n  },\n}\n';
  assert.deepEqual(await sectionsOf("a.json", json), ["a 3-5", "a::b 4-4"]);
  assert.deepEqual(await sectionsOf("a.toml", 'top = 1\n[tool.x]\n"b" = 2\n'), [
    "top 1-1",
    "tool.x 2-3",
    "tool.x::b 3-3",
  ]);
  assert.deepEqual(await sectionsOf("a.yml", "jobs:\n  test:\n    - run: x\n"), ["jobs 1-3", "jobs::test 2-3"]);
});

Deno.test("json: comments after a comma hide neither the next key nor a trailing comma", async () => {
  const graph = await graphOf({
    "a.json": `{\n  "a": 1, ${"// ".repeat(60)}\n  "b": 2, // as in [ x ]\n  "c": 3, // the last\n}\n`,
  });
  assert.deepEqual([...graph.symbols.keys()], ["a.json", "a.json::a", "a.json::b", "a.json::c"]);
});
