import { estimateTokens } from "../../src/base/tokens.ts";
import { encode } from "../../src/base/encode.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

const filler = (count) =>
  Array.from({ length: count }, (_, n) => `export function other${n}(): number {\n  return ${n};\n}\n`).join("");
const FILES = {
  "src/money.ts":
    "export interface Money {\n  cents: number;\n}\nexport function round(n: number): number {\n  return n | 0;\n}\n",
  "src/cart.ts": `import { type Money, round } from "./money";
/** Adds up the prices. */
export function total(prices: Money[]): number {
  let sum = 0;
  for (const price of prices) {
    // A needle in a comment.
    if (price.cents < 0) {
      throw new Error("needle");
    } else {
      sum += round(price.cents);
    }
  }
  return sum;
}
${filler(20)}`,
  "README.md": "# Shop\n\nCall `total(prices)`, not `subtotal`.\n\n```\n`total`\n```\n\nA needle.\n",
  "page.elm": "<p>needle</p>\n",
  ".env": "KEY=needle\n",
};

Deno.test("expand gives a body with its doc, types, callees and notes", async () => {
  using project = new Project({
    ...FILES,
    ".ripwire_notes": "src/cart.ts::total\t2026-01-01\tcents, because floats drift\n",
  });
  const [b] = (await project.ask("expand", { symbols: ["total"] })).bodies.b;
  assert.deepEqual([b.l, b.inc, b.sibs[0], b.lead.text], [3, ["src/money.ts"], "other0", "/** Adds up the prices. */"]);
  assert.match(b.text, /^export function total[^]*return sum;\n}$/);
  assert.deepEqual([b.types.c[0].n, b.calls.c[0].text], ["Money", "export function round(n: number): number"]);
  assert.match(JSON.stringify(b.note), /floats drift/);
  const [part] = (await project.ask("expand", { symbols: ["total:2-2"] })).bodies.b;
  assert.deepEqual([part.text, part.lines, part.total_lines], ["  let sum = 0;", "2-2", 12]);
  await assert.rejects(project.ask("expand", { symbols: ["total:40-50"] }), /has no lines 40-50/);
});

Deno.test("the pieces that a budget cuts add up to the body", async () => {
  using project = new Project({
    "a.py": `def long():\n${Array.from({ length: 90 }, (_, n) => `    step(${n})`).join("\n")}`,
  });
  const pieces = [];
  for (let next = "long"; next;) {
    const data = await project.ask("expand", { symbols: [next], max_tokens: 300 });
    assert.ok(estimateTokens(data) <= 300);
    pieces.push(data.bodies.b[0].text);
    next = data.bodies.b[0].next;
  }
  assert.ok(pieces.length > 1);
  assert.equal(pieces.join("\n"), project.read("a.py"));
});

Deno.test("expand gives the whole file when that is cheaper", async () => {
  using project = new Project({ "a.ts": filler(4) });
  const { mode, src } = await project.ask("expand", { symbols: ["other0", "other1", "other2", "other3"] });
  assert.deepEqual([mode, `${src.text}\n`], ["whole-file", filler(4)]);
});

Deno.test("outlines show control flow, or definitions", async () => {
  using project = new Project(FILES);
  const { o } = (await project.ask("outline", { symbols: ["total", "money.ts"] })).outline;
  assert.deepEqual(o[0].text.split("\n"), [
    "3 export function total(prices: Money[]): number",
    "5  for (const price of prices)",
    "7   if (price.cents < 0)",
    '8    throw new Error("needle");',
    "9   else",
    "10    … round()",
    "13  return sum;",
  ]);
  assert.equal(o[1].text, "1-3 export interface Money\n2  cents: number\n4-6 export function round(n: number): number");
  assert.deepEqual((await project.ask("at", { location: "money.ts:2" })).s.map(({ n }) => n), ["Money", "cents"]);
});

Deno.test("grep puts code first, searches unindexed text, and leaves stores of keys alone", async () => {
  using project = new Project(FILES);
  const hits = ({ f }) => f.flatMap(({ p, hit }) => hit.map((one) => `${p}:${one.l} ${one.in}`));
  const any = await project.ask("grep", { pattern: "needle" });
  assert.deepEqual(hits(any), [
    "src/cart.ts:6 total",
    "src/cart.ts:8 total",
    "README.md:9 Shop",
    "page.elm:1 undefined",
  ]);
  assert.equal(any.unsearched, 1);
  const code = await project.ask("grep", { pattern: "needle", in: "code" });
  assert.deepEqual([hits(code), code.suppressed], [["src/cart.ts:8 total"], 3]);
  assert.deepEqual(hits(await project.ask("grep", { pattern: "needle", offset: 2, limit: 1 })), ["README.md:9 Shop"]);
});

Deno.test("regex matches line by line, whatever ends the lines, and refuses a bad pattern", async () => {
  using project = new Project({ "a.py": "def go():\r\n    Link = 1  # link\r\n    return 2  # LINK\r\n" });
  const lines = async (args) => (await project.ask("regex", args)).f.flatMap(({ hit }) => hit.map(({ l }) => l));
  assert.deepEqual(await lines({ pattern: "(?i)link$" }), [2, 3]);
  assert.deepEqual(await lines({ pattern: "(?i)link", in: "code" }), [2]);
  assert.deepEqual(await lines({ pattern: "^def|return \\d" }), [1, 3]);
  project.write({ "a.py": "\r\nx = 1\r\n\r\ny = 2\r\n", "empty.py": "" });
  assert.deepEqual(await lines({ pattern: "^$" }), [1, 3]);
  await assert.rejects(lines({ pattern: "go(" }), { kind: "argument" });
});

Deno.test("grep masks a credential wherever a long line is cut, and follows no link out", async () => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const lines = Array.from(
    { length: 40 },
    (_, n) =>
      `${"x ".repeat(150)}${token}${" y".repeat(n * 2)} needle${" z".repeat(n * 2)} ${token}${" w".repeat(150)}`,
  );
  using project = new Project({ "long.txt": lines.join("\n"), "../outside.cfg": "needle\n" });
  Deno.symlinkSync(`${project.scratch}/outside.cfg`, `${project.root}/link.cfg`);
  const { f, hits } = await project.ask("grep", { pattern: "needle" });
  assert.equal(hits, 40);
  for (const { m } of f[0].hit) assert.ok(m.text.includes("needle") && !m.text.includes("a1B2"), m.text);
});

Deno.test("a file reads the same with CRLF, a mark or UTF-16", async () => {
  const answers = (project) =>
    Promise.all([
      ["expand", { symbols: ["total"] }],
      ["outline", { symbols: ["total"] }],
      ["grep", { pattern: "needle" }],
      ["slice", { symbol: "total:sum", flow: "both" }],
      ["mentions", { symbol: "total" }],
      ["recall", { task: "prices" }],
    ].map(([verb, args]) => project.ask(verb, args, { cache: false })));
  using plain = new Project(FILES);
  const saved = Object.entries(FILES)
    .map(([path, text]) => [path, encode({ text: text.replaceAll("\n", "\r\n"), encoding: "utf-16le", bom: true })]);
  using windows = new Project(Object.fromEntries(saved));
  assert.deepEqual(await answers(windows), await answers(plain));
});

Deno.test("mentions counts whole names in inline code, and refuses a line", async () => {
  using project = new Project({
    ...FILES,
    "jobs.py": "class Task:\n    def run(self): pass\nclass Other:\n    def run(self): pass\n",
    "guide.rst": "Use :meth:`Task.run` or ``run``.\nNot :meth:`~jobs.Other.run`.\n",
  });
  assert.deepEqual((await project.ask("mentions", { symbol: "total" })).doc, [{
    p: "README.md",
    mentions: 1,
    lines: [3],
  }]);
  assert.deepEqual((await project.ask("mentions", { symbol: "Task.run" })).doc, [{
    p: "guide.rst",
    mentions: 2,
    lines: [1],
  }]);
  await assert.rejects(project.ask("mentions", { symbol: "@src/cart.ts:4" }), /the definition there is total/);
});

Deno.test("recall gives short documents whole and long ones by section, but no decision", async () => {
  const sections = Array.from({ length: 60 }, (_, n) => `## Topic ${n}\n\n${"Other words entirely. ".repeat(20)}\n`)
    .join("\n");
  using project = new Project({
    "docs/refunds.md": "# Refunds\n\nA refund goes back to the card.\n",
    "docs/manual.md": `# Manual\n\n${sections}\n## Refunds\n\nAsk for a refund within a week.\n`,
    "docs/other.txt": "Nothing of note.\n",
    "context/candidate/refunds.md": "# Refunds\n\nRefund refunds.\n",
  });
  const { doc, est_tokens } = await project.ask("recall", { task: "how do refunds work", budget_tokens: 500 });
  assert.deepEqual(doc.map(({ p, lines }) => [p, lines?.length]), [["docs/refunds.md", undefined], [
    "docs/manual.md",
    1,
  ]]);
  assert.equal(doc[1].text, "## Refunds\n\nAsk for a refund within a week.");
  assert.ok(est_tokens <= 500);
  assert.deepEqual((await project.ask("recall", { task: "refunds", token_budget: 20 })).withheld, true);
  assert.equal((await project.ask("recall", { task: "zeppelin" })).total, 0);
});

Deno.test("an exemplar is tested product code, or what fits the task", async () => {
  using project = new Project({
    ...FILES,
    "src/cart.test.ts": 'import { total } from "./cart";\nit("adds", () => total([]));\n',
  });
  const { n, tested } = await project.ask("exemplar", { task: "fn" });
  assert.deepEqual([n, tested], ["total", true]);
  assert.equal((await project.ask("exemplar", { task: "money in cents", kind: "iface" })).n, "Money");
  await assert.rejects(project.ask("exemplar", { kind: "struct" }), /no struct/);
});
