import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

const rows = ({ maybe = [] }) => maybe.map(({ p, why }) => `${p} ${why}`);

async function maybes(files, symbol) {
  using project = new Project(files);
  const answer = await project.ask("uses", { symbol, limit: 100 });
  assert.equal(answer.unresolved, rows(answer).length);
  return rows(answer).sort();
}

const CHECK = { "models.py": "class Check:\n    def create_flip(self):\n        pass\n" };
/** So many namesakes that a call is not matched by its name. */
const RIVALS = {
  "rivals.py": [..."ABCDE"].map((name) => `class ${name}:\n    def create_flip(self): pass\n`).join(""),
};

Deno.test("a member of a value of unknown type is shown with its line and its enclosing definition", async () => {
  using project = new Project({
    ...CHECK,
    ...RIVALS,
    "views.py": "from somelib import fetch\n\ndef pause(code):\n    fetch(code).create_flip()\n",
  });
  const row = { p: "views.py:4", in: "pause", why: "receiver", text: "fetch(code).create_flip()" };
  const { p: _, ...shared } = row;
  const item = { ...shared, file: "views.py", line: 4 };
  const expected = { callers: row, uses: row, impact: row, find_symbol: item, find_referencing_symbols: item };
  for (const [verb, row] of Object.entries(expected)) {
    const { unresolved, maybe } = await project.ask(verb, { symbol: "Check.create_flip" });
    assert.deepEqual([unresolved, maybe], [1, [row]], verb);
  }
});

Deno.test("comments, prose, variables, namesakes and library types are explained", async () => {
  const files = {
    "store.py": "class Store:\n    def setdefault(self):\n        pass\n",
    "other.py": "class Other:\n    def setdefault(self):\n        pass\n\nOther().setdefault()\n",
    "use.py": `"""Calls setdefault()."""
def tally(setdefault):
    counts = {}
    # setdefault keeps the first
    counts.setdefault("a", setdefault)
    print("could not setdefault anything", setdefault=1)
`,
    "README.md": "Call `setdefault()`.\n",
    "CHANGELOG": "setdefault\n",
    "app.ini": "# setdefault\n",
    "page.tt": '<!-- setdefault --><p class="no-setdefault">',
  };
  assert.deepEqual(await maybes(files, "Store.setdefault"), []);
});

Deno.test("strings, templates, configuration, unparsed languages and broken code are shown", async () => {
  const files = {
    ...CHECK,
    "a.py": 'getattr(x, "create_flip")\npatch("models.Check.create_flip")\nrun("x.create_flip(1); y")\n',
    "broken.py": "def f(:\n  ]] create_flip ?? (\n",
    "page.tt": "<h1>\n[% check.create_flip %]\n",
    "templates/mail.txt": "create_flip in prose\n{{ check.create_flip }}\n",
    "jobs.yaml": "nightly:\n  run: create_flip\n",
    "beans.xml": '<bean init-method="create_flip"/>\n',
    "solver.f90": "call create_flip()\n",
    "big.json": `{"pad": "${"x ".repeat(140_000)}",\n"call": "create_flip"}\n`,
    ".env": "HOOK=create_flip\n",
  };
  assert.deepEqual(await maybes(files, "create_flip"), [
    "a.py:1 string",
    "a.py:2 string",
    "a.py:3 string",
    "beans.xml:1 config",
    "big.json:2 skipped",
    "broken.py:2 syntax",
    "jobs.yaml:2 config",
    "page.tt:2 template",
    "solver.f90:1 language",
    "templates/mail.txt:2 template",
  ]);
});

Deno.test("an import that is not resolved hides no use, and a library's namesake is explained", async () => {
  const files = {
    "src/util/paths.ts": "export function join() {}\nexport class Walker {\n  step() {}\n}\n",
    "src/a.ts": 'import { join, Walker } from "@nowhere/util";\njoin();\nexport const f = (w: Walker) => w.step();\n',
    "src/b.ts": 'import { join } from "node:path";\njoin();\n',
  };
  assert.deepEqual(await maybes(files, "join"), ["src/a.ts:1 library", "src/a.ts:2 library"]);
  assert.deepEqual(await maybes(files, "Walker.step"), ["src/a.ts:3 library"]);
});

Deno.test("an object that a library exports can stand for ours", async () => {
  const files = {
    "user.py": "class User:\n    def promote(self):\n        pass\n",
    "view.py": "from somelib import current_user\n\ncurrent_user.promote()\n",
  };
  assert.deepEqual(await maybes(files, "promote"), ["view.py:3 receiver"]);
});

Deno.test("a function that no other file can name has no sites there", async () => {
  const files = {
    "a.ts": "function tidy() {}\nexport const run = () => tidy();\n",
    "b.ts": 'export const f = (x) => x.tidy("tidy");\n',
    "c.yaml": "step: tidy\n",
  };
  assert.deepEqual(await maybes(files, "tidy"), []);
});

Deno.test("Ruby's marks make another name, and a setter is found without its sign", async () => {
  const files = {
    "story.rb": "class Story\n  def live; end\n  def live?; end\n  def rank=(n); end\nend\n",
    "rivals.rb": [..."ABCDE"].map((name) => `class ${name}\n  def rank=(n); end\nend\n`).join(""),
    "use.rb": "send(:live?)\nsend(:live)\nLib.fetch.rank = 1\nLib.fetch.rank\n",
    "page.tt": "[% s.live? %]\n[% s.live %]\n",
  };
  assert.deepEqual(await maybes(files, "live?"), ["page.tt:1 template", "use.rb:1 string"]);
  assert.deepEqual(await maybes(files, "live"), ["page.tt:2 template", "use.rb:2 string"]);
  assert.deepEqual(await maybes(files, "rank="), ["use.rb:3 receiver"]);
});

Deno.test("a resolved name behind namespaces is not shown again", async () => {
  const files = {
    "Job.php": "<?php\nnamespace App\\Jobs;\nclass SendMail {}\n",
    "use.php": "<?php\nnew \\App\\Jobs\\SendMail();\n",
  };
  assert.deepEqual(await maybes(files, "SendMail"), []);
});

Deno.test("a module on the way to a name is no use of a function that is named like it", async () => {
  const files = {
    "Cargo.toml": '[package]\nname = "a"\n',
    "src/lib.rs": `pub struct Page;
impl Page {
    pub fn render(&self, to: &mut render::Target) -> engine::render::Result { todo!() }
}
macro_rules! show {
    ($page:expr) => { $page.render::<u8>() };
}
`,
  };
  assert.deepEqual(await maybes(files, "Page.render"), ["src/lib.rs:6 receiver"]);
});

Deno.test("a macro that stands for a namespace keeps its uses before ::", async () => {
  const files = {
    "app.hpp": "#define APP_NS app\n#define MAKE() APP_NS::make()\n",
    "use.cpp": '#include "app.hpp"\nusing APP_NS::make;\n',
  };
  assert.deepEqual(await maybes(files, "APP_NS"), ["app.hpp:2 unparsed", "use.cpp:2 unparsed"]);
});

Deno.test("the parameters of a prototype and of a macro are explained", async () => {
  const header = "struct Row { int value() { return 1; } };\nvoid put(const Row& value, Row* other);\n";
  assert.deepEqual(await maybes({ "row.hpp": header }, "Row.value"), []);
  const source = "pub fn value() {}\nmacro_rules! twice {\n    ($value:expr) => { $value + $value };\n}\n";
  assert.deepEqual(await maybes({ "lib.rs": source }, "value"), []);
});

Deno.test("the likeliest five come first, and a limit gives the rest", async () => {
  using project = new Project({
    ...CHECK,
    ...RIVALS,
    "a.cfg": "x = create_flip\n".repeat(6),
    "z.py": "import lib\nlib.get().create_flip()\n",
  });
  const few = await project.ask("callers", { symbol: "create_flip" });
  assert.deepEqual([few.unresolved, few.unresolved_shown, rows(few)[0]], [7, 5, "z.py:2 receiver"]);
  const all = await project.ask("callers", { symbol: "create_flip", limit: 50 });
  assert.deepEqual([rows(all).length, all.unresolved_shown], [7, undefined]);
});

Deno.test("rows carry their line, and a list names several definitions", async () => {
  using project = new Project({ "a.py": "def f(): pass\ndef g(): pass\ndef h():\n    f(1)\ndef k():\n    x = g()\n" });
  const { s } = await project.ask("callers", { symbol: "f,g" });
  assert.deepEqual(s.map(({ n, text, def }) => [n, text, def]), [["h", "f(1)", [1]], ["k", "x = g()", [2]]]);
  const { u } = await project.ask("uses", { symbol: "f, g" });
  assert.deepEqual(u.map(({ text }) => text), ["f(1)", "x = g()"]);
  await assert.rejects(project.ask("callers", { symbol: "f,nothing" }), /no symbol matches nothing/);
});

Deno.test("edit-check says what it could not judge, and where a removed name still stands", async () => {
  using project = new Project({
    "a.py": "def send_all(a): pass\ndef sure(): send_all(1)\ndef spread(x): send_all(*x)\n",
    "page.tt": "[% send_all(1) %]\n",
  }).commit();
  project.write({ "a.py": project.read("a.py").replace("(a)", "(a, b=0)") });
  const changed = await project.ask("edit_check", { symbol: "send_all" });
  assert.deepEqual([changed.incompatible, changed.unchecked, changed.unresolved], [0, 2, 1]);
  assert.deepEqual(changed.c.map(({ n, unchecked }) => [n, unchecked]), [["sure", undefined], ["spread", true]]);
  project.write({ "a.py": "def send_each(a): pass\n" });
  const removed = await project.ask("edit_check", { symbol: "send_all" });
  assert.deepEqual([removed.unchecked, rows(removed)], [1, ["page.tt:1 template"]]);
});

Deno.test("in Go, a call must take as many results as its function now has", async () => {
  const callers = [
    "func operand() bool { return !Exists() }",
    "func one() { ok := Exists(); _ = ok }",
    "func two() { ok, err := Exists(); _, _ = ok, err }",
    "func none() { Exists() }",
  ].join("\n");
  const source = (results) => `package m\n\nfunc Exists() ${results} { panic(0) }\n${callers}\n`;
  using project = new Project({ "go.mod": "module m\n", "a.go": source("bool") }).commit();
  project.write({ "a.go": source("(bool, error)") });
  const { c } = await project.ask("edit_check", { symbol: "Exists" });
  assert.deepEqual(c.filter(({ incompatible }) => incompatible).map(({ n }) => n), ["operand", "one"]);
});

Deno.test("source that is not parsed is counted, and a binary file is not indexed", async () => {
  using project = new Project({ ...CHECK, "a.f90": "end\n", "b.f90": "end\n", "blob.dat": new Uint8Array(2 << 20) });
  const skipped = await project.ask("skipped");
  assert.deepEqual([skipped.indexed, skipped.left_out, skipped.unread], [1, 0, 2]);
  assert.deepEqual(skipped.languages, [{ ending: "f90", files: 2, example: "a.f90" }]);
  assert.match((await project.cli(["."])).out, /unread="?2/);
});

Deno.test("a bare super in a module may call any method of its name", async () => {
  const files = {
    "page.rb": "class Page\n  def draw; end\nend\n",
    "hooks.rb": "module Hooks\n  def draw\n    super\n  end\nend\n",
  };
  using project = new Project(files);
  const { u, maybe = [] } = await project.ask("uses", { symbol: "Page.draw" });
  assert.deepEqual([...u, ...maybe].map(({ p }) => p), ["hooks.rb:3"]);
});

Deno.test("Ruby's own require and include are no use of a class's method, but a class's own require is", async () => {
  const files = {
    "lib/params.rb": `class Params
  def require(key); end
  def include(key); end
  def load(key); end
  def fetch_all(key); require("id"); load(key); end
end`,
    "lib/key.rb": "",
    "lib/setup.rb": "module Setup\n  def prepare(path) = load(path)\nend\nclass Params\n  include Setup\nend\n",
    "lib/app.rb": `require "params"
class App
  include Comparable
  def boot; require "json"; end
  def run(dsl); dsl.eval { include Extra }; end
end
load "tasks"`,
  };
  assert.deepEqual(await maybes(files, "Params.require"), []);
  // A mixin's self may have the method, and a script may be evaluated on any object.
  assert.deepEqual(await maybes(files, "Params.load"), ["lib/app.rb:7 unbound", "lib/setup.rb:2 unbound"]);
  using project = new Project({ ...files, "lib/hook.rb": "module Kernel\n  def require(path); end\nend\n" });
  const callers = async (symbol) => (await project.ask("callers", { symbol })).s.map(({ n }) => n).sort();
  assert.deepEqual(await callers("Params.require"), ["fetch_all"]);
  assert.deepEqual(await callers("Params.load"), ["fetch_all"]);
  assert.deepEqual(await callers("Kernel.require"), ["app.rb", "boot"]);
  assert.deepEqual(await maybes(files, "Params.include"), ["lib/app.rb:5 unbound"]);
});

Deno.test("a Rust attribute or primitive type is no use of a method", async () => {
  const files = {
    "Cargo.toml": '[package]\nname = "a"\n',
    "src/lib.rs": `pub struct Ty;
impl Ty {
    pub fn str(&self) {}
    pub fn inline(&self) {}
}
#[inline]
pub fn show(text: &str) -> Vec<&str> {
    other::emit! { @ unknown().str() => }
}`,
  };
  assert.deepEqual(await maybes(files, "Ty.inline"), []);
  assert.deepEqual(await maybes(files, "Ty.str"), ["src/lib.rs:8 receiver"]);
});

Deno.test("HTML's and CSS's own words are explained, and a component's or an expression's are not", async () => {
  const files = {
    "page.py": "class Page:\n    def title(self):\n        pass\n",
    "templates/a.html": `<title>Home</title>
<a href="{% url 'x' %}" title="Go">
<x-card title="Go">
<b data-field="title">
<script>if (n<title ) {}</script>
`,
    "site.scss": 'h1.title { grid-area: title }\np { width: title(2) }\np::after { content: "title" }\n',
    "messages_es.properties": "title=Inicio\n",
  };
  assert.deepEqual(await maybes(files, "Page.title"), [
    "site.scss:2 template",
    "site.scss:3 template",
    "templates/a.html:3 template",
    "templates/a.html:4 template",
    "templates/a.html:5 template",
  ]);
});
