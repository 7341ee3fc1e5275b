import assert from "node:assert/strict";
import * as fc from "fast-check";
import { estimateTokens } from "../../src/base/tokens.ts";
import { query } from "../../src/verbs/ask.ts";
import { decision } from "../memory/support.ts";
import { Project } from "../support/project.ts";
import { SHOP } from "./shop.ts";

const find = async (project, task, ...flags) => (await project.cli([`--find=${task}`, ...flags])).out;
const steps = (name, count) => Array.from({ length: count }, (_, i) => `    ${name}_${i} = load(${i})\n`).join("");
const LONG = `def settle(order):\n${steps("before", 60)}\n    order.rebate = order.total * 0.1\n\n${
  steps("after", 60)
}`;

Deno.test("a short definition is shown whole, with its caller and its test", async () => {
  using project = new Project(SHOP);
  const out = await find(project, "an expired coupon gives the wrong message");
  assert.match(out, /^shop\/tax\.py \(12 lines\)\n/);
  assert.match(out, /^4:def apply_discount\(.*\n5:.*\n6: {4}if coupon\.expired:\n7:.*\n8: {4}return Receipt\(\)$/m);
  assert.match(out, /^shop\/cart\.py.*\[calls apply_discount\]$/m);
  assert.match(out, /^Nearest tests: tests\/test_cart\.py$/m);
});

Deno.test("a long definition is shown as its first line and the part that matters", async () => {
  using project = new Project({ ...SHOP, "shop/settle.py": LONG });
  const out = await find(project, "rebate");
  assert.match(out, /^1:def settle\(order\):\n(?:.*\n)*…\n(?:.*\n)*63: {4}order\.rebate = /m);
  assert.match(out, /^… to 124$/m);
  assert.ok(out.split("\n").length < 70, out);
});

Deno.test("a name's every spelling is listed, and a cut list says so", async () => {
  using project = new Project({
    ...SHOP,
    "web/total.html": "<p>\n{{ vat_rate }}\n</p>\n",
    "web/total.js": "const a = 1;\nconst defaultVatRate = 0.2;\n",
    "web/other.js": "const vat = rate(elevat_rate);\n",
    "deploy/app.yaml": "env:\n  VAT_RATE: 0.2\n",
  });
  const out = await find(project, "vat_rate");
  assert.match(out, /^11:def vat_rate\(country\):\n12: {4}return 0\.2$/m);
  assert.match(out, /"vat_rate" is in 4 files\. All its other lines:/);
  for (const place of ["web/total.html:2", "web/total.js:2", "deploy/app.yaml:2"]) {
    assert.ok(out.includes(place), place);
  }

  project.write(Object.fromEntries(Array.from({ length: 60 }, (_, i) => [`m${i}.py`, "x = vat_rate\n"])));
  assert.match(await find(project, "vat_rate"), /"vat_rate" is in \d+ files or more\. Some other lines/);
});

Deno.test("a header and a file that history ties to the place are named, each with its reason", async () => {
  const source = (n) =>
    `#include "zip.h"\nint zip_open(int n) {\n  /* the archive's checksum */\n  return n + ${n};\n}\n`;
  using project = new Project({ ...SHOP, "zip.c": source(0), "zip.h": "int zip_open(int n);\n" }).commit();
  for (const n of [1, 2, 3]) project.write({ "zip.c": source(n), "table.py": `SIZE = ${n}\n` }).commit(`Step ${n}`);
  const out = await find(project, "the archive's checksum is off by one");
  assert.match(out, /^zip\.c /);
  assert.match(out, /^zip\.h.*\[declares zip_open/m);
  assert.match(out, /^table\.py.*\[in 3 of 4 commits to zip\.c\]$/m);
});

Deno.test("a question about reach gets the calls with their sites, or a plain no", async () => {
  using project = new Project(SHOP);
  assert.deepEqual((await find(project, "how does Cart.checkout reach Receipt?")).split("\n").slice(0, 3), [
    "Cart.checkout reaches Receipt in 2 steps:",
    "shop/cart.py:6: return apply_discount(self.total, coupon)  [calls apply_discount]",
    "shop/tax.py:8: return Receipt()  [calls Receipt]",
  ]);
  assert.match(
    await find(project, "how does vat_rate reach deliver"),
    /^No chain of calls found from vat_rate to deliver/m,
  );
});

Deno.test("notes and decisions come with the lines that they govern, and no others do", async () => {
  using project = new Project({
    ...SHOP,
    ".ripwire_notes": "shop/tax.py::apply_discount\t2026-01-01\tRounds down because of the law\n" +
      "shop/tax.py\t2026-01-01\tAudited every year\n" + "shop/mail.py::deliver\t2026-01-01\tRetries twice\n",
    "context/decisions/no-stacking.md": decision("shop/tax.py", "Never stack two coupons.", {
      rationale: "It lost money.",
    }),
    "context/decisions/plain-mail.md": decision("shop/mail.py", "Send letters as plain text."),
  }).commit();
  const out = await find(project, "coupon discount");
  assert.match(
    out,
    /^shop\/tax\.py \(12 lines\)\nNote on this file: Audited every year\nNote on apply_discount: Rounds down/,
  );
  assert.match(out, /^Decision no-stacking \(\w+\): Never stack two coupons\. Why: It lost money\.$/m);
  assert.doesNotMatch(out, /Retries twice|plain text|context\/decisions/);
  assert.match(await find(project, "coupon discount", "--brief"), /^Decision no-stacking /m);
});

Deno.test("the function with the rare word is shown, and not a table that repeats the common ones", async () => {
  const entries = Array.from(
    { length: 14 },
    (_, i) => `    "host${i}": {\n        "client": ${i},\n        "url": "/${i}",\n    },\n`,
  );
  const source = `HOSTS = {\n${
    entries.join("\n")
  }}\n\n\ndef picture(user):\n    url = "//identicon.test/" + user\n    return url\n`;
  using project = new Project({ ...SHOP, "shop/hosts.py": source });
  const out = await find(project, "the client asks for the wrong identicon url");
  assert.match(out, /^\d+:def picture\(user\):\n.*identicon.*\n\d+: {4}return url$/m);
  assert.ok((out.match(/"client"/g) ?? []).length <= 2, out);
});

Deno.test("a task that points to one function gets little else", async () => {
  const other = (i) => `def report_${i}(order):\n${steps(`line${i}`, 6)}    return order\n`;
  const others = Array.from({ length: 12 }, (_, i) => other(i)).join("\n\n");
  const refund =
    `def refund_deposit(order):\n    if order.deposit < 0:\n        raise ValueError("negative deposit")\n`;
  using project = new Project({ ...SHOP, "shop/orders.py": `${others}\n\n${refund}` });
  const out = await find(project, "refund_deposit raises on a negative deposit");
  assert.match(out, /^\d+:def refund_deposit\(order\):\n.*\n.*negative deposit/m);
  assert.ok((out.match(/def report_/g) ?? []).length <= 2, out);
});

Deno.test("nothing good is said to be nothing good, briefly", async () => {
  using project = new Project(SHOP);
  assert.equal(
    await find(project, "quaternion slerp"),
    "Nothing matches. Try other words, or a plain search with --grep.\nIn no indexed file: quaternion, slerp\n",
  );
  assert.match(await find(project, "quaternion slerp gimbal lock country"), /^No good match/);
  assert.match(await find(project, "add `coupon_limit` to the coupon discount"), /^In no indexed file: coupon_limit$/m);
});

Deno.test("translations and a passing mention of tests do not crowd out the code", async () => {
  const catalogue = "<?php return ['coupon_expired' => 'coupon expired discount'];\n";
  const locales = ["de", "fr", "pt_BR", "es"].map((locale) => [`lang/${locale}/coupon.php`, catalogue]);
  using project = new Project({ ...SHOP, ...Object.fromEntries(locales), "lang/en/coupon.php": catalogue });
  const { cand } = await project.ask("for", {
    task: "Reword the expired coupon discount, add tests",
    format: "candidates",
  });
  assert.deepEqual([...new Set(cand.map(({ p }) => p))].slice(0, 2).sort(), ["lang/en/coupon.php", "shop/tax.py"]);
});

Deno.test("a key's lines are never shown unmasked", async () => {
  const body = Array.from({ length: 30 }, (_, i) => `${"MIIEvQIBADANBgkqhkiG9w0BAQEFAASC".repeat(2)}${i}`).join("\n");
  const pem =
    `SIGNING = """\n-----BEGIN PRIVATE KEY-----\n${body}\n-----END PRIVATE KEY-----\n"""  # rotate the signing pem\n`;
  using project = new Project({ ...SHOP, "keys.py": pem });
  const out = await find(project, "rotate the signing pem yearly");
  assert.match(out, /keys\.py/);
  assert.doesNotMatch(out, /MIIEvQ/);
});

Deno.test("the answer is the same however the files were saved", async () => {
  const saved = (change) =>
    Object.fromEntries(Object.entries(SHOP).map(([path, text]) => [path, text && change(text)]));
  using plain = new Project(SHOP);
  using windows = new Project(saved((text) => `\ufeff${text.replaceAll("\n", "\r\n")}`));
  assert.equal(await find(windows, "expired coupon discount"), await find(plain, "expired coupon discount"));
});

Deno.test("any task gets the files' own lines, within its budget", async () => {
  const files = { ...SHOP, "shop/settle.py": LONG };
  using project = new Project(files);
  const word = fc.oneof(
    fc.constantFrom("coupon", "`Cart.render`", "rebate", "before_7", "settle", "how does", "reach", "\n", "a-b", "(["),
    fc.string({ unit: "binary", maxLength: 5 }),
  );
  const task = fc.array(word, { minLength: 1, maxLength: 8 }).map((words) => `${words.join(" ")} load`);
  await project.request((workspace) =>
    fc.assert(
      fc.asyncProperty(task, fc.integer({ min: 200, max: 1500 }), async (task, budget_tokens) => {
        const { data, document } = await query(workspace, "find", { task, budget_tokens });
        assert.ok(estimateTokens(document) <= budget_tokens);
        for (const { path, ranges } of data.files) {
          for (const { start_line, end_line, text } of ranges) {
            assert.equal(text, files[path].split("\n").slice(start_line - 1, end_line).join("\n"));
          }
        }
      }),
      { seed: 1, numRuns: 120 },
    )
  );
});

Deno.test("a brief answer has a line and a chance for each file, and no excerpts", async () => {
  using project = new Project(SHOP);
  const out = await find(project, "an expired coupon gives the wrong discount", "--brief");
  assert.match(out, /^Likely to change:\n\d\d% shop\/tax\.py:\d+ in apply_discount \(4-8\): /);
  assert.match(out, /^\d+% shop\/cart\.py:6: return apply_discount.*\[calls apply_discount\]$/m);
  assert.match(out, /^No other source file has "expired", "coupon", "discount"$/m);
  assert.doesNotMatch(out, /^\d+:/m);
});
