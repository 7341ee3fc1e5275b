import { callersOf, reach } from "../../src/graph/walk.ts";
import { trySelect } from "../../src/graph/select.ts";
import { assert } from "../support/assert.ts";
import { graphOf } from "../support/graph.ts";
import { Project } from "../support/project.ts";

/** The names that a walk from each selector finds. */
async function walked(files, selectors, walk) {
  using project = new Project(files);
  return await project.request(async (workspace) => {
    const index = await workspace.index();
    return selectors.map((selector) => {
      const [{ number }] = trySelect(index, selector);
      return [...new Set(walk(index, number))].map((symbol) => index.symbol(symbol).name).sort();
    });
  }, { cache: false });
}
const callers = (files, ...selectors) =>
  walked(files, selectors, (index, symbol) => callersOf(index, symbol).map(({ from }) => from));
const impact = (files, ...selectors) =>
  walked(files, selectors, (index, symbol) => [...reach(index, [symbol]).keys()].slice(1));

Deno.test("python: statements and operators call special methods, and only on our types", async () => {
  const methods = "enter exit getitem setitem add iadd eq contains iter len call neg".split(" ");
  const uses = {
    enter: "with b: pass",
    getitem: "b[0]",
    setitem: "b[0] = 1",
    add: "b + 1",
    iadd: "b += 1",
    eq: "b != 1",
    contains: "1 not in b",
    iter: "[i for i in b]",
    len: "len(b)",
    call: "b(1)",
    neg: "-b",
  };
  const graph = await graphOf({
    "a.py": `class Bag:\n${methods.map((name) => `    def __${name}__(self, *a): pass\n`).join("")}` +
      Object.entries(uses).map(([name, use]) => `def ${name}_(b: Bag):\n    ${use}\n`).join("") +
      `def untyped(b):\n${Object.values(uses).map((use) => `    ${use}\n`).join("")}`,
  });
  for (const name of Object.keys(uses)) {
    const wanted = name === "enter" ? ["enter", "exit"] : [name];
    assert.deepEqual(graph.targets(`a.py::${name}_`), wanted.map((each) => `a.py::Bag::__${each}__`));
  }
  assert.deepEqual(graph.targets("a.py::untyped"), []);
});

Deno.test("a member whose name is partly written reaches each method that fits, as a guess", async () => {
  const graph = await graphOf({
    "v.py": `class V:
    def on_a(self, n): pass
    def on_b(self, n): pass
    def off(self, n): pass
    def f(self, n): return getattr(self, f"on_{n}")(n)
    def g(self, n):
        m = getattr(self, "on_" + n, None)
        return m(n)
    def h(self, n): return getattr(self, "on_{}".format(n))(n)
    def exact(self, n): return getattr(self, "off")(n)
    def open(self, n): return getattr(self, n)(n)`,
    "v.js":
      "class V { on_a() {} on_b() {} off() {} f(n) { this[`on_${n}`](); } exact() { this['off'](); } open(n) { this[n](); } }",
    "v.rb":
      `class V\n def on_a; end\n def on_b; end\n def off; end\n def f(n) = send("on_#{n}")\n def exact = send(:off)\n def open(n) = send(n)\nend`,
    "v.php": `<?php class V { function on_a() {} function on_b() {} function off() {}
      function f($n) { $m = 'on_' . $n; $this->$m(); } function exact() { $this->{'off'}(); } function open($n) { $this->$n(); } }`,
  });
  for (const file of ["v.py", "v.js", "v.rb", "v.php"]) {
    for (const name of file === "v.py" ? ["f", "g", "h"] : ["f"]) {
      assert.deepEqual(graph.targets(`${file}::V::${name}`), [`${file}::V::on_a ~`, `${file}::V::on_b ~`]);
    }
    assert.deepEqual(graph.targets(`${file}::V::exact`), [`${file}::V::off`]);
    assert.deepEqual(graph.targets(`${file}::V::open`), []);
  }
});

Deno.test("a class method reaches the overrides of subclasses, and a call on a named class does not", async () => {
  const python = `class A:
    @classmethod
    def make(cls): cls.hook()
    @classmethod
    def hook(cls): pass
class B(A):
    @classmethod
    def hook(cls): pass
def direct(): A.hook()`;
  const ruby = `class P\n def self.build = new\n def initialize; end\nend
class Q < P\n def initialize; end\nend\ndef plain = P.new`;
  assert.deepEqual(await callers({ "a.py": python, "a.rb": ruby }, "B.hook", "Q.initialize"), [["make"], ["build"]]);
});

Deno.test("ruby: aliases, Class.new, structs, reopened classes, operators and symbols as blocks", async () => {
  const graph = await graphOf({
    "a.rb": `class Words
  def translate(key) = key
  alias t translate
  def [](key) = key
  def []=(key, value); end
  def <=>(other) = 0
end
class Other\n  def shout; end\n  def east; end\n  def freeze; end\nend
class String\n  def shout = upcase\nend
Loud = Class.new(Words)
Point = Struct.new(:east, :north)
def by_alias = Loud.new.t(1)
def core = "a".shout
def items = ["a"].map(&:shout)
def member = Point.new(1, 2).east
def index\n  w = Words.new\n  w[1] ||= w < w\nend
def builtin = Words.new.freeze`,
  });
  graph.has(
    "a.rb::by_alias call a.rb::Words::t",
    "a.rb::by_alias call a.rb::Words::translate",
    "a.rb::member call a.rb::Point::east",
    ...["[]", "[]=", "<=>"].map((name) => `a.rb::index call a.rb::Words::${name}`),
  );
  for (const name of ["core", "items"]) assert.deepEqual(graph.targets(`a.rb::${name}`), ["a.rb::String::shout"]);
  graph.lacks("a.rb::builtin call a.rb::Other::freeze", "a.rb::member call a.rb::Other::east");
});

Deno.test("php: callables written as data, and __call", async () => {
  const graph = await graphOf({
    "a.php": `<?php
function rank($a) {}
class Other { function label() {} }
class Rota {
  function label() {}
  static function make() {}
  function __call($name, $args) {}
  function pair() { return [$this, 'label']; }
  function onClass() { return [Rota::class, 'make']; }
  function named($all) { usort($all, 'rank'); }
  function text($any) { strlen('rank'); return [$any, 'label']; }
  function magic() { $this->missing(); }
}`,
  });
  const read = (name) => graph.targets(`a.php::Rota::${name}`, "read");
  assert.deepEqual(["pair", "onClass", "named", "text"].map(read), [
    ["a.php::Rota::label"],
    ["a.php::Rota::make"],
    ["a.php::rank"],
    [],
  ]);
  assert.deepEqual(graph.targets("a.php::Rota::magic"), ["a.php::Rota::__call"]);
});

Deno.test("javascript: JSDoc types, prototypes and mixins", async () => {
  const graph = await graphOf({
    "horn.js": "export class Horn { sound() {} }\nexport class Bell { sound() {} }",
    "a.js": `import { Horn } from "./horn.js";
/** @typedef {import("./horn.js").Bell} Chime */
/** @param {?Horn} x */
export function one(x) { x.sound(); }
/** @param {Array<Chime>} [all] */
export const many = (all) => all.forEach((x) => x.sound());
/** @returns {Promise<import("./horn.js").Horn>} */
function load() {}
async function later() { (await load()).sound(); }
/** @param {Bell} x */
function unimported(x) { x.sound(); }
function Old() {}
Old.prototype = { sound() {} };
function Older() {}
Older.prototype = Object.create(Old.prototype);
function legacy() { const x = new Older(); x.sound(); }
const Loud = (Base) => class extends Base {};
class Mixed extends Loud(Loud(Horn)) { go() { this.sound(); } }`,
  });
  for (const name of ["one", "later", "Mixed::go"]) graph.has(`a.js::${name} call horn.js::Horn::sound`);
  assert.deepEqual(graph.targets("a.js::many"), ["horn.js::Bell::sound"]);
  assert.deepEqual(graph.targets("a.js::unimported"), ["horn.js::Bell::sound ~"]);
  graph.has("a.js::legacy call a.js::Old::sound");
});

Deno.test("javascript: import() and wrappers lead to what they load or wrap", async () => {
  const graph = await graphOf({
    "chart.tsx": "export default function Chart() {}\nexport function Axis() {}",
    "gauge.tsx": `import { connect, memo } from "lib";\nfunction Gauge() {}\nexport default connect(1)(memo(Gauge));`,
    "a.tsx": `import { lazy, createStore } from "lib";
import Fuel from "./gauge";
const A = lazy(() => import("./chart"));
const B = lazy(() => import("./chart").then((m) => ({ default: m.Axis })));
function reducer() {}
const store = createStore(reducer);
function a() { return <A />; }
function b() { return <B />; }
function c() { import("./chart").then(({ Axis }) => Axis()); }
async function d() { const [, m] = await Promise.all([0, import("./chart")]); m.Axis(); }
function e() { return <Fuel />; }
function f() { store(); }`,
  });
  graph.has("a.tsx::a call chart.tsx::Chart", "a.tsx::e call gauge.tsx::Gauge");
  for (const name of "bcd") graph.has(`a.tsx::${name} call chart.tsx::Axis`);
  graph.lacks("a.tsx::f call a.tsx::reducer");
});

Deno.test("rust: operators call trait methods, into calls from, and cfg_if holds items", async () => {
  const graph = await graphOf({
    "Cargo.toml": '[package]\nname = "a"\nedition = "2021"\n',
    "src/lib.rs": `cfg_if::cfg_if! {
    if #[cfg(unix)] {
        mod home;
    } else {
        fn other() {}
    }
}
pub use home::*;
mod user;
struct C;
impl std::ops::Add for C { fn add(self, o: C) -> C { o } }
impl From<u8> for C { fn from(n: u8) -> C { C } }
impl C { fn sub(self, o: C) {} }
fn sum(a: C, b: C) { a + b; a - b; other(); }
fn tail(n: u8) -> C { n.into() }
fn passed(n: u8) { sum(n.into(), C); }
fn number(n: u8) -> u32 { n.into() }`,
    "src/home.rs": "pub fn home() {}",
    "src/user.rs": "use crate::home;\nfn route() { let f = home; }",
  });
  assert.deepEqual(graph.targets("src/lib.rs::sum"), ["src/lib.rs::C::add", "src/lib.rs::other"]);
  graph.has("src/lib.rs::tail call src/lib.rs::C::from", "src/lib.rs::passed call src/lib.rs::C::from");
  assert.deepEqual(graph.targets("src/lib.rs::number"), []);
  graph.has("src/user.rs::route read src/home.rs::home");
});

Deno.test("c++: an operator on a value is called, and one on a pointer is not", async () => {
  const graph = await graphOf({
    "a.cpp": `struct S { int operator[](int i) { return i; } };
struct T {};
bool operator==(const S& a, const S& b) { return true; }
void values(S a, const S& b) { a == b; a[0]; }
void pointers(S* a, S* b) { a == b; a[0]; }
void others(T a, T b) { a == b; }`,
  });
  assert.deepEqual(graph.targets("a.cpp::values"), ["a.cpp::S::operator[]", "a.cpp::operator=="]);
  for (const name of ["pointers", "others"]) assert.deepEqual(graph.targets(`a.cpp::${name}`), []);
});

Deno.test("kotlin and c#: operators, indexers and invoke", async () => {
  const graph = await graphOf({
    "a.kt": `class M {
    operator fun plus(o: M): M = o
    operator fun get(i: Int): Int = i
    operator fun contains(i: Int): Boolean = true
    operator fun invoke(): Int = 1
}
fun use(m: M) {
    val a = m + m
    val b = m[0]
    val c = 1 in m
    m()
}`,
    "a.cs": `class N { public static N operator +(N a, N b) => a; public int this[int i] => i;
      void Use(N n) { var a = n + n; var b = n[0]; } }`,
  });
  assert.deepEqual(graph.targets("a.kt::use"), ["contains", "get", "invoke", "plus"].map((name) => `a.kt::M::${name}`));
  assert.deepEqual(graph.targets("a.cs::N::Use"), ["a.cs::N::operator+", "a.cs::N::this[]"]);
});

Deno.test("a function in a field reaches those who call that field, and no other", async () => {
  const files = {
    "a.c": `struct ops { int (*start)(void); int (*stop)(void); };
int named(void) {} int placed(void) {} int assigned(void) {}
struct ops one = { .start = named };
struct ops all[] = { { 0, &placed } };
void setup(struct ops *o) { o->start = assigned; }
void run(struct ops *o) { o->start(); }
void halt(struct ops *o) { o->stop(); }`,
    "go.mod": "module m\n",
    "a.go":
      "package m\ntype Cmd struct{ Run func() }\nfunc keyed() {}\nvar root = Cmd{Run: keyed}\nfunc exec(c Cmd) { c.Run() }",
    "a.py": "def held(): pass\nclass J:\n    def __init__(self): self.job = held\n    def work(self): self.job()",
  };
  assert.deepEqual(await impact(files, "named", "placed", "assigned", "keyed", "held"), [
    ["one", "run"],
    ["all", "halt"],
    ["run", "setup"],
    ["exec", "root"],
    ["__init__", "work"],
  ]);
});

Deno.test("a function in an annotation reaches those who are annotated", async () => {
  const source = `from lib import Annotated, Depends
def user(): pass
User = Annotated[str, Depends(user)]
def aliased(u: User): pass
def direct(u: Annotated[str, Depends(user)]): pass`;
  assert.deepEqual(await impact({ "a.py": source }, "a.py::user"), [["User", "aliased", "direct"]]);
});

Deno.test("an arrow that is given to an object keeps the this around it", async () => {
  const graph = await graphOf({
    "a.ts": `class Other { load() {} }
class Page {
  load() {}
  open(input) { input.onchange = () => this.load(); return { onClick: () => this.load() }; }
}`,
  });
  graph.has(
    "a.ts::Page::open::input::onchange call a.ts::Page::load",
    "a.ts::Page::open::onClick call a.ts::Page::load",
  );
});

Deno.test("a type guard and PHP's instanceof narrow a variable", async () => {
  const graph = await graphOf({
    "a.ts": `class Leaf { size() {} }
class Branch { size() {} }
function isBranch(x: unknown): x is Branch { return true; }
function isSmall(x: unknown): boolean { return true; }
function guarded(x: unknown) { if (isBranch(x)) x.size(); }
function plain(x: Leaf) { if (isSmall(x)) x.size(); }`,
    "a.php": `<?php class A { function size() {} } class B { function size() {} }
function f($x) { if ($x instanceof B) { $x->size(); } }`,
  });
  assert.deepEqual(graph.targets("a.ts::guarded"), ["a.ts::Branch::size", "a.ts::isBranch"]);
  assert.deepEqual(graph.targets("a.ts::plain"), ["a.ts::Leaf::size", "a.ts::isSmall"]);
  assert.deepEqual(graph.targets("a.php::f"), ["a.php::B::size"]);
});
