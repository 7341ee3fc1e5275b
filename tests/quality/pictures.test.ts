import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { decision } from "../memory/support.ts";
import { assert } from "../support/assert.ts";
import { programPath } from "../support/programs.ts";
import { Project } from "../support/project.ts";

const MARKUP = `</script><img src=x onerror="document.title='run'">`;
const FILES = {
  "core/sum.ts": "export function total(x) {\n  return x ? 1 : 2;\n}\n",
  'ui "&<b>/view.ts': 'import { total } from "../core/sum.ts";\nexport function show() {\n  return total(1);\n}\n',
  "tests/view.test.ts": `import { total } from "../core/sum.ts";\ntest(${JSON.stringify(MARKUP)}, () => total(2));\n`,
};
const picture = async (project, to, more) => (await project.ask("export", { to, ...more })).text;

Deno.test("CodeCharta gets each file's measures", async () => {
  using project = new Project(FILES).commit();
  const { apiVersion, nodes: [root], edges } = JSON.parse(await picture(project, "cc.json"));
  assert.deepEqual([apiVersion, root.name, edges.length], ["1.3", "root", 2]);
  assert.deepEqual(root.children[0].children, [{
    name: "sum.ts",
    type: "File",
    attributes: { loc: 3, symbols: 1, cx: 2, cognitive_cx: 1, fan_in: 2, fan_out: 0, churn: 1 },
  }]);
});

Deno.test("diagrams of folders and of answers keep names as text", async () => {
  using project = new Project(FILES);
  assert.match(await picture(project, "dot"), /n2 \[label="ui \\"&amp;<b> \(1 file\)"\];\n[^]*n2 -> n0 \[label=\d\]/);
  assert.match(await picture(project, "mermaid"), /n2\["ui #34;#38;#60;b#62; \(1 file\)"\]/);
  for (const subject of [{ around: "total" }, { impact: "total" }, { connect: ["total", "show"] }]) {
    const text = await picture(project, "mermaid", subject);
    const box = (name) => new RegExp(`(n\\d)\\["${name}"`).exec(text)[1];
    assert.ok(text.includes(`${box("show")} --> ${box("total")}`) && !text.includes("<"), text);
  }
  const { code, out } = await project.cli(["--impact=total", "--export=dot"]);
  assert.deepEqual([code, out.split("\n")[0]], [0, "digraph ripwire {"]);
});

Deno.test("--export refuses what it cannot do, and a link out of the root", async () => {
  using project = new Project(FILES);
  symlinkSync(join(project.scratch, "outside"), join(project.root, "map.html"));
  await assert.rejects(picture(project, "html:map.html"), /outside the root/);
  await assert.rejects(picture(project, "dot:core"), /not a plain file/);
  await assert.rejects(picture(project, "svg"), /one of cc.json/);
  await assert.rejects(picture(project, "html", { around: "total" }), /whole repository/);
});

const browserPath = Deno.env.get("CHROMIUM") ?? programPath("chromium");

Deno.test("the page works offline in Chromium, and markup stays text", { ignore: !browserPath }, async () => {
  using project = new Project({
    ...FILES,
    ".ripwire_notes": `core/sum.ts::total\t2026-01-01\t${MARKUP}\n`,
    "context/decisions/cents.md": decision("core", `Count in cents. ${MARKUP}`),
  }).commit();
  await project.ask("export", { to: "html:map.html" });
  const { chromium } = await import("playwright-core");
  await using browser = await chromium.launch({ executablePath: browserPath });
  const page = await browser.newPage({ offline: true });
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || trouble.push(request.url()));
  await page.goto(pathToFileURL(join(project.root, "map.html")).href);
  await page.keyboard.type("TOT");
  await page.click("#results a");
  await page.waitForSelector("#callers");
  const texts = (selector) => page.locator(selector).allTextContents();
  assert.deepEqual([await texts("#callers b"), await texts("#test-callers b")], [["show"], [MARKUP]]);
  assert.deepEqual(await texts("#tests b"), [MARKUP]);
  assert.deepEqual(await texts("#notes p"), [`2026-01-01: ${MARKUP}`]);
  assert.match((await texts("#decisions p"))[0], /^Count in cents\. <\/script>/);
  assert.deepEqual(await texts(".tile.chosen"), ["sum.ts"]);
  await page.locator(".tile.open", { hasText: 'ui "&<b>/' }).click({ position: { x: 8, y: 6 } });
  await page.waitForSelector("#hotspots");
  assert.deepEqual(await texts(".tile"), ["view.ts"]);
  assert.deepEqual([await page.title(), await page.locator("img").count(), trouble], ["repo · ripwire map", 0, []]);
});

Deno.test("in Chromium the page works by keyboard in a small window, and its links outlive an export", {
  ignore: !browserPath,
}, async () => {
  const filler = Array.from({ length: 60 }, (_, i) => [
    `area_${"long_".repeat(i % 4)}${i % 12}/part${i % 5}/m${i}.ts`,
    `export function step${i}() {\n${"  if (a) b();\n".repeat(i)}}\n`,
  ]);
  using project = new Project({ ...FILES, ...Object.fromEntries(filler) }).commit();
  await project.ask("export", { to: "html:map.html" });
  const { chromium } = await import("playwright-core");
  await using browser = await chromium.launch({ executablePath: browserPath });
  const page = await browser.newPage({ offline: true, viewport: { width: 1024, height: 600 } });
  await page.goto(pathToFileURL(join(project.root, "map.html")).href);
  const heading = (text) => page.waitForSelector(`h2:text-is("${text}")`);
  const focused = () => page.evaluate("document.activeElement.querySelector('b')?.textContent");

  assert.equal(await page.textContent("h1"), "repo");
  const cut = await page.$$eval("header, header > *, .tile.folder", (all) =>
    all.filter((one) => {
      const box = one.getBoundingClientRect();
      const below = one.matches(".open") && one.nextElementSibling.getBoundingClientRect().top - box.top < 14;
      return one.textContent && (below || box.right > 1024 || one.scrollWidth > one.clientWidth);
    }).map((one) => one.textContent));
  assert.deepEqual(cut, []);

  await page.keyboard.type("totx");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Tab");
  assert.equal(await focused(), "total");
  await page.keyboard.press("Enter");
  await heading("total");
  const address = page.url();
  await page.keyboard.press("/");
  await page.keyboard.type("step7");
  await page.keyboard.press("ArrowDown");
  assert.equal(await focused(), "step7");

  await page.locator(".tile.open").first().click({ position: { x: 8, y: 6 } });
  await page.waitForSelector("#hotspots");
  assert.notEqual(await page.textContent("#trail"), "top / ");
  await page.goBack();
  await page.waitForSelector("#results");
  assert.deepEqual([await page.inputValue("#search"), await page.textContent("#trail")], ["step7", "top / "]);

  await project.write({ "a.ts": "export function earlier() {}\n" }).ask("export", { to: "html:map.html" });
  await page.goto(address);
  await page.reload();
  await heading("total");
  await page.goto(address.replace("total", "gone"));
  assert.match(await page.textContent(".said"), /sum.ts::gone is not in this map/);
});
