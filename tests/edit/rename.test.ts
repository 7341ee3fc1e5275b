import { namingOf } from "../../src/languages/naming.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";
import { decision } from "../trust/every_verb.ts";
import { CASES, REFUSALS } from "./rename_cases.ts";
import { SAMPLES } from "./samples.ts";

const MARK = /«([^|»]*)(?:\|([^»]*))?»/g;
const mapped = (files, change) => Object.fromEntries(Object.entries(files).map(([path, text]) => change(path, text)));
const holds = (project, files) => assert.deepEqual(mapped(files, (path) => [path, project.read(path)]), files);
const rename = (project, symbol, to, more) => project.ask("rename_symbol", { symbol, to, ...more });

for (const { title, symbol, to = "sum", files, left = [], moves = {} } of CASES) {
  Deno.test(`rename in ${Object.keys(files).at(-1)}: ${title}`, async () => {
    const before = mapped(files, (path, text) => [path, text.replace(MARK, "$1")]);
    using project = new Project(before);
    const done = await rename(project, symbol, to);
    holds(
      project,
      mapped(files, (path, text) => [moves[path] ?? path, text.replace(MARK, (_, __, next) => next ?? to)]),
    );
    assert.deepEqual(done.maybe.map(({ why }) => why), left);

    const old = /\w+(?=:?$)/.exec(done.sym)[0];
    await rename(project, symbol.replaceAll(old, to), old);
    holds(project, before);
  });
}

Deno.test("a function is renamed in every programming language, whatever the line ends", async () => {
  for (const [language, [path, sample]] of Object.entries(SAMPLES)) {
    const to = namingOf(language).identifier.test("größe") ? "größe" : "size";
    const text = `\ufeff${sample.replaceAll("\n", "\r\n")}`;
    using project = new Project({ [path]: new TextEncoder().encode(text) });
    await rename(project, "f2", to);
    holds(project, { [path]: text.replace(/\bf2\b/, to) });
  }
});

Deno.test("a refused rename names its cause and writes nothing", async (t) => {
  for (const [files, symbol, to, cause] of REFUSALS) {
    await t.step(`${symbol} to ${to}`, async () => {
      using project = new Project(files);
      await assert.rejects(rename(project, symbol, to), cause);
      holds(project, files);
    });
  }
});

Deno.test("comments and documents are listed and kept, and UTF-16 stays UTF-16", async () => {
  const utf16 = (text) => new Uint8Array(Uint16Array.from(`\ufeff${text}`, (char) => char.charCodeAt(0)).buffer);
  using project = new Project({ "a.py": utf16("def total(): ...  # the total\n"), "README.md": "Call `total`.\n" });
  const done = await rename(project, "total", "sum_up");
  assert.deepEqual(done.mention.map(({ p }) => p), ["README.md:1", "a.py:1"]);
  assert.deepEqual(Deno.readFileSync(`${project.root}/a.py`), utf16("def sum_up(): ...  # the total\n"));
});

Deno.test("notes and candidates follow, and a canonical decision is only named", async () => {
  const notes = (type, path) =>
    `${path}::${type}::add\t2026-01-01\tCart adds\n${path}\t2026-01-01\tA file\n${type}\t2026-01-01\tBare\nCarts\t2026-01-01\tOther\n`;
  const candidate = (id) => decision("Keep Cart small.", `source_refs: ["${id}"]\n`, id);
  const canonical = decision("Carts add up.", "", "Cart.java::Cart");
  using project = new Project({
    "Cart.java": "public class Cart { void add() {} }\n",
    ".ripwire_notes": notes("Cart", "Cart.java"),
    "context/candidate/small.md": candidate("Cart.java::Cart"),
    "context/decisions/sums.md": canonical,
  });
  const done = await rename(project, "Cart", "Bag");
  holds(project, {
    ".ripwire_notes": notes("Bag", "Bag.java"),
    "context/candidate/small.md": candidate("Bag.java::Bag"),
    "context/decisions/sums.md": canonical,
  });
  assert.deepEqual(done.review, [{ p: "context/decisions/sums.md" }]);
});

Deno.test("git applies a dry run's diff to the same effect, from a subfolder too", async () => {
  const files = {
    "sub/Cart.java": "\ufeffpublic class Cart {\r\n  Cart() {} // a Cart\r\n}",
    "sub/my app/A.java": "class A { Cart c; }\n",
    "Far.java": "class Far { Cart c; }\n",
  };
  using project = new Project(files).commit();
  using twin = new Project(files).commit();
  const { out, err } = await project.cli(["sub", "--rename=Cart.java::Cart", "--to=Bag", "--dry-run"]);
  assert.match(out, /^# Cart to Bag: sites=3 files=2 leftovers=0 mentions=1 outside=1\n/, err);
  assert.equal(project.git(["status", "--porcelain"]), "");
  Deno.writeTextFileSync(`${project.scratch}/patch`, out);
  project.git(["apply", `${project.scratch}/patch`]);
  await twin.ask("rename_symbol", { symbol: "Cart.java::Cart", to: "Bag" }, { roots: [`${twin.root}/sub`] });
  const [patched, renamed] = [project, twin].map((one) => (one.git(["add", "-A"]), one.git(["write-tree"])));
  assert.equal(patched, renamed);
  assert.match(project.read("sub/Bag.java"), /class Bag/);
});
