import assert from "node:assert/strict";
import * as fc from "fast-check";
import { estimateTokens } from "../../src/base/tokens.ts";
import { readTask } from "../../src/rank/task.ts";
import { ask } from "../../src/verbs/ask.ts";
import { openSession } from "../../src/workspace/session.ts";
import { Project } from "../support/project.ts";
import { SHOP } from "./shop.ts";

const candidates = async (project, task) => (await project.ask("for", { task, format: "candidates" })).cand;
const shown = (data) => data.sigs.f.flatMap(({ d }) => d.map(({ n }) => n));

Deno.test("each kind of evidence finds its definition", async (t) => {
  using project = new Project(SHOP);
  const trace =
    'It crashes\n```\nTraceback (most recent call last):\n  File "/srv/x/shop/cart.py", line 6, in checkout\n' +
    '  File "C:\\env\\shop\\mail.py", line 7, in deliver\nKeyError: 3\n```';
  const cases = [
    ["words", "coupon discount is wrong", "shop/tax.py::apply_discount"],
    ["other forms of a word", "sending invoices", "shop/mail.py::send_invoice"],
    ["a compound", "wrong time zone", "shop/zone.py::timezone_offset"],
    ["Chinese", "时区偏移不对", "shop/zone.py::timezone_offset"],
    ["Russian", "неверное смещение", "shop/zone.py::timezone_offset"],
    ["a name inside Chinese", "修复Cart.render的错误", "shop/cart.py::Cart::render"],
    ["a qualified name", "`Cart.render` is blank", "shop/cart.py::Cart::render"],
    ["a quoted message", "Odd error\n\n    the voucher is past its last day", "shop/tax.py::apply_discount"],
    ["a frame from another machine", trace, "shop/mail.py::deliver"],
    ["a wish for tests", "tests for coupon discount", "tests/test_cart.py::test_checkout_with_coupon_discount"],
    ["a wish for docs", "update the docs on coupon discount", "docs/coupons.md::Coupons"],
    ["failing tests", "expired voucher tests fail", "shop/tax.py::apply_discount"],
  ];
  for (const [name, task, id] of cases) {
    await t.step(name, async () => assert.equal((await candidates(project, task))[0].id, id));
  }
});

Deno.test("an exact name comes first, and a name in a sentence is never cut", async () => {
  using project = new Project(SHOP);
  for (const name of ["vat_rate", "Cart", "deliver", "amount", "test_checkout_with_coupon_discount", "Cart.render"]) {
    const data = await project.ask("for", { task: name });
    assert.deepEqual([shown(data)[0], data.route], [name.split(".").at(-1), "[routed: name-exact]"]);
  }
  const task = "the coupon discount at checkout lowers the price before vat_rate";
  assert.ok(shown(await project.ask("for", { task, budget_tokens: 260 })).includes("vat_rate"));
});

Deno.test("a task that matches nothing, or everything alike, says so", async () => {
  const alike = Array.from({ length: 40 }, (_, i) => [`m${i}.py`, `def f${i}():\n    return widget\n`]);
  using project = new Project({ ...SHOP, ...Object.fromEntries(alike) });
  const none = await project.ask("for", { task: "quaternion slerp" });
  assert.deepEqual([none.confidence, none.sigs.shown], [0, 0]);
  assert.match(none.advice, /nothing matches.*--grep/);
  assert.match((await project.ask("for", { task: "the widget" })).advice, /--grep/);
  assert.match((await project.ask("for", { task: "quaternion slerp gimbal lock country" })).advice, /--grep/);
  assert.equal((await project.ask("for", { task: "coupon discount" })).advice, undefined);
});

Deno.test("history breaks a tie, and rows carry their measures and notes", async () => {
  const twin = (n) => `def flush():\n    return buffer + ${n}\n`;
  using project = new Project({ ...SHOP, "a.py": twin(0), "b.py": twin(0) });
  assert.equal((await candidates(project, "flush the buffer"))[0].p, "a.py");
  project.commit().write({ "b.py": twin(1) }).commit("Flush the buffer sooner");
  project.write({ ".ripwire_notes": "shop/tax.py::apply_discount\t2026-01-01\tRounds down because of the law\n" });
  assert.equal((await candidates(project, "flush the buffer"))[0].p, "b.py");

  const [row] = (await project.ask("for", { task: "apply_discount" })).sigs.f[0].d;
  assert.deepEqual([row.in, row.cx, row.churn, row.amp, row.tested], [1, 2, 1, 1, true]);
  assert.match(row.note[0].text, /Rounds down/);
});

Deno.test("--for=- reads the task from stdin, however it was saved", async () => {
  using project = new Project(SHOP);
  const task = "Coupon discount\n\n```\napply_discount(x)\n```\n";
  const plain = await project.cli(["--for=-"], { stdin: task });
  assert.match(plain.out, /^<ctx task="Coupon discount".*\n<sigs.*\n<f p="shop\/tax.py">/);
  assert.equal((await project.cli(["--for=-"], { stdin: `\ufeff${task.replaceAll("\n", "\r\n")}` })).out, plain.out);
});

Deno.test("any text gets an answer within its budget, from a bounded reading", async () => {
  using project = new Project(SHOP);
  const piece = fc.oneof(
    fc.constantFrom(
      "\n",
      "```",
      "`",
      "<!--",
      "coupon",
      " Cart.render(",
      "shop/tax.py:999",
      "@",
      "::",
      "(",
      '", line 4',
      " ",
    ),
    fc.string({ unit: "binary", maxLength: 6 }),
  );
  const text = fc.array(piece, { minLength: 1, maxLength: 30 }).map((pieces) => `${pieces.join("")}x`);
  await project.request((workspace) =>
    fc.assert(
      fc.asyncProperty(text, fc.integer({ min: 600, max: 1500 }), async (task, budget_tokens) => {
        for (const verb of ["for", "pack_task"]) {
          const { data } = await ask(workspace, verb, { task, budget_tokens });
          assert.ok(estimateTokens(data) <= budget_tokens && data.confidence >= 0 && data.confidence <= 1);
        }
      }),
      { seed: 1, numRuns: 150 },
    )
  );
  const huge = readTask(Array.from({ length: 50_000 }, (_, i) => `word_${i.toString(36)} a/b${i}.py`).join("\n"));
  assert.ok([huge.terms, huge.names, huge.paths].every(({ length }) => length > 0 && length < 200));
});

Deno.test("a large file gives the same signatures however it is encoded", async () => {
  const filler = Array.from({ length: 3000 }, (_, i) => `value_${i} = ${i} + ${i}\n`).join("");
  const source = (word) => `# ${word}\n${filler}def settle(total, unit="${word}"):\n    return total\n`;
  const forms = [
    ["cafe", source("cafe")],
    ["cafe", `\ufeff${source("cafe").replaceAll("\n", "\r\n")}`],
    ["cafe", `# é\n${source("cafe")}`],
    ["café", source("café")],
  ];
  for (const [word, content] of forms) {
    using project = new Project({ "big.py": content });
    // Until a file is a few seconds old its stamp proves nothing, and it is read whole.
    const host = await project.host();
    const session = openSession({ ...host, now: () => host.now() + 60_000 }, { roots: [project.root] });
    const { result } = await session.request((workspace) => ask(workspace, "for", { task: "settle" }));
    session.close();
    assert.equal(result.data.sigs.f[0].d[0].text, `def settle(total, unit="${word}")`);
  }
});

Deno.test("a history that cannot be read is left out, and said to be", async () => {
  using project = new Project(SHOP).commit().write({ "more.py": "x = 1\n" }).commit();
  const tree = project.git(["rev-parse", "HEAD~^{tree}"]);
  project.write({ [`.git/objects/${tree.slice(0, 2)}/${tree.slice(2)}`]: null });
  const { code, out, err } = await project.cli(["--for=coupon discount"]);
  assert.equal(code, 0);
  assert.match(out, /n="apply_discount"/);
  assert.match(err, /history is not used/);
});

Deno.test("a method that is only called through its base does not look unused", async () => {
  using project = new Project({
    "a.py":
      "class Base:\n    def persist(self): pass\nclass Disk(Base):\n    def persist(self): pass\ndef run(b: Base):\n    b.persist()\n",
  });
  const { sigs } = await project.ask("for", { task: "Disk.persist" });
  assert.deepEqual([sigs.f[0].d[0].id, sigs.f[0].d[0].in], ["a.py::Disk::persist", 1]);
});
