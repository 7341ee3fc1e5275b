// Code that looks as if it called one thing and calls another, or nothing of ours.

import { assert } from "../support/assert.ts";
import { graphOf } from "../support/graph.ts";

/** The calls of methods named `go` that a function is sure of. */
function sureOf(graph, from) {
  return graph.targets(from).filter((target) => target.endsWith("::go")).map((target) => target.split("::")[1]);
}

Deno.test("an item that is taken apart from a sequence is the one at its place", async () => {
  const graph = await graphOf({
    "a.ts": `class A { go() {} }
class B { go() {} }
declare function pair(): [A, B];
function hole() { const [, b] = pair(); b.go(); }
function rest(all: A[]) { const [first, ...more] = all; more.go(); }
function mixed() { const [a, b] = [new A(), new B()]; b.go(); }`,
    "a.py": `class A:
    def go(self): pass
class B:
    def go(self): pass
def after_star():
    a, *_, z = (A(), A(), A(), B())
    z.go()
def in_loop(rows: list[tuple[A, A, A, B]]):
    return [z.go() for a, *_, z in rows]
def spread(more):
    a, b, c = (*more, A(), B())
    b.go()
def mixed(key):
    [A(), B()][1].go()
def table(key):
    {"a": A(), "b": B()}[key].go()
def keys(table: dict[A, B]):
    sorted(table)[0].go()
def listed(a: A):
    list(a).go()
`,
    "a.rb": "class A\n def go; end\nend\nclass B\n def go; end\nend\ndef mixed\n [A.new, B.new][1].go\nend\n",
    "a.php": `<?php class A { function go() {} } class B { function go() {} }
function mixed() { $all = [new A, new B]; $all[1]->go(); }`,
  });
  assert.deepEqual(sureOf(graph, "a.ts::hole"), ["B"]);
  assert.deepEqual(sureOf(graph, "a.py::keys"), ["A"]);
  for (const from of ["a.ts::rest", "a.py::after_star", "a.py::in_loop", "a.py::listed"]) {
    assert.deepEqual(sureOf(graph, from), [], from);
  }
  for (const from of ["a.ts::mixed", "a.py::mixed", "a.py::table", "a.py::spread", "a.rb::mixed", "a.php::mixed"]) {
    assert.deepEqual(sureOf(graph, from), ["A", "B"], from);
  }
});

Deno.test("a variable that a pattern binds hides its namesake, and only where it is in scope", async () => {
  const graph = await graphOf({
    "a.py": `def step(): pass
def keyword(p):
    match p:
        case dict(step=step): step()
def named(p):
    match p:
        case dict() as step: step()
def starred(p):
    match p:
        case [1, *step]: step()
`,
    "a.rb": `class K
  def name; end
  def key(h)
    case h
    in {name:} then name
    end
  end
  def item(h)
    case h
    in [name, 1] then name
    end
  end
  def rightward(h)
    h => {a: name}
    name
  end
  def pinned(h)
    h in [^(name)]
  end
end`,
    "J.java": `class A { void go() {} }
class B { void go() {} }
class J {
  B x;
  void after(Object o) { if (o instanceof A x) {} x.go(); }
  void inside(Object o) { if (o instanceof A x && o != null) x.go(); }
  void negated(Object o) { if (!(o instanceof A x)) return; x.go(); }
}`,
  });
  for (const from of ["a.py::keyword", "a.py::named", "a.py::starred", "a.rb::K::key", "a.rb::K::item"]) {
    assert.deepEqual([...graph.targets(from), ...graph.targets(from, "read")], [], from);
  }
  assert.deepEqual(graph.targets("a.rb::K::rightward"), []);
  assert.deepEqual(graph.targets("a.rb::K::pinned"), ["a.rb::K::name"]);
  assert.deepEqual(["after", "inside", "negated"].map((name) => sureOf(graph, `J.java::J::${name}`).join()), [
    "B",
    "A",
    "A",
  ]);
});

Deno.test("a PHP function sees only the outer variables that it asks for", async () => {
  const graph = await graphOf({
    "a.php": `<?php class A { function go() {} } class B { function go() {} }
$x = new A;
$x->go();
function own() { $x = new B; $x->go(); }
function unset_here() { static $x; $x->go(); }
function shared() { global $x; $x->go(); }
function closed() { $a = new A; $f = function () { $a = new B; }; $a->go(); }
function used() { $a = new A; return function () use ($a) { $a->go(); }; }
function arrow() { $a = new A; return fn () => $a->go(); }`,
  });
  assert.deepEqual(sureOf(graph, "a.php::own"), ["B"]);
  assert.deepEqual(sureOf(graph, "a.php::unset_here"), []);
  for (const from of ["a.php", "a.php::shared", "a.php::closed", "a.php::used", "a.php::arrow"]) {
    assert.deepEqual(sureOf(graph, from), ["A"], from);
  }
});

Deno.test("an object's own call, apply and bind are not a function's", async () => {
  const graph = await graphOf({
    "a.ts": `class Binding { go() {} }
class Box {
  static apply() {}
  call() {}
  bind(): Binding {}
  go() {}
  *steps() { return function* () { this.go(); }; }
}
const box = new Box();
function run() {}
function applied() { Box.apply(); }
function called() { box.call(); }
function bound() { box.bind().go(); }
function borrowed() { run.call(null); }
function later(self) { const again = run.bind(self); again(); }`,
  });
  assert.deepEqual(graph.targets("a.ts::applied"), ["a.ts::Box::apply"]);
  assert.deepEqual(graph.targets("a.ts::called"), ["a.ts::Box::call"]);
  assert.deepEqual(graph.targets("a.ts::called", "read"), ["a.ts::box"]);
  assert.deepEqual(sureOf(graph, "a.ts::bound"), ["Binding"]);
  assert.deepEqual(sureOf(graph, "a.ts::Box::steps"), []);
  assert.deepEqual(graph.targets("a.ts::borrowed"), ["a.ts::run"]);
  assert.deepEqual(graph.targets("a.ts::later"), ["a.ts::run"]);
});

Deno.test("xargs runs a program, never a shell function", async () => {
  const graph = await graphOf({ "a.sh": "build() { :; }\nall() { ls | xargs build; }\n" });
  assert.deepEqual(graph.targets("a.sh::all"), []);
});

Deno.test("an import of compiled output means the source of the same module system", async () => {
  const graph = await graphOf({
    "a.ts": 'import { f } from "./m.mjs"; import { f as g } from "./m.cjs"; f(); g();',
    "m.ts": "export function f() {}",
    "m.mts": "export function f() {}",
    "m.cts": "export function f() {}",
  });
  assert.deepEqual(graph.targets("a.ts"), ["m.cts::f", "m.mts::f"]);
});

Deno.test("of several packages with one name, an import means the nearest and never the first", async () => {
  const packages = ["one", "two"].flatMap((side) =>
    Object.entries({
      "ui/package.json": '{ "name": "ui" }',
      "ui/index.js": "export function f() {}",
      "py/app/__init__.py": "def f(): pass",
      "gem/lib/util.rb": "",
      "m/go.mod": "module example.com/m",
      "m/p/p.go": "package p\nfunc F() {}",
    }).map(([path, text]) => [`${side}/${path}`, text])
  );
  const users = ["two/user", "far"].flatMap((folder) =>
    Object.entries({
      "u.js": 'import { f } from "ui"; f();',
      "u.py": "import app\napp.f()",
      "u.rb": "require 'util'",
      "u.go": 'package u\nimport "example.com/m/p"\nfunc U() { p.F() }',
    }).map(([path, text]) => [`${folder}/${path}`, text])
  );
  const graph = await graphOf(Object.fromEntries([...packages, ...users]));
  const reached = (folder) => [
    ...["u.js", "u.py", "u.go::U"].flatMap((from) => graph.targets(`${folder}/${from}`)),
    ...graph.targets(`${folder}/u.rb`, "import"),
  ];
  assert.deepEqual(reached("two/user"), [
    "two/ui/index.js::f",
    "two/py/app/__init__.py::f",
    "two/m/p/p.go::F",
    "two/gem/lib/util.rb",
  ]);
  assert.deepEqual(reached("far"), ["one/py/app/__init__.py::f", "two/py/app/__init__.py::f"]);
});

Deno.test("a name that hundreds of folders define means the one close by", async () => {
  const folders = Array.from({ length: 260 }, (_, i) => `app${i}`);
  const graph = await graphOf(Object.fromEntries([
    ...folders.map((folder) => [`${folder}/lib.php`, "<?php function helper() {}"]),
    ["app99/main.php", "<?php helper();"],
  ]));
  assert.deepEqual(graph.targets("app99/main.php"), ["app99/lib.php::helper"]);
});

Deno.test("a collection or a condition with values of several types gives any of them", async () => {
  const graph = await graphOf({
    "k.kt": `package k
interface I
class A : I {
  fun go() {}
}
class B : I {
  fun go() {}
}
fun mixed() { listOf(A(), B())[1].go() }
fun shadowed(x: Any, all: List<B>) { if (x is A) all.forEach { x -> x.go() } }
fun cast(x: Any) { if (x is A) x.go() }
`,
    "J.java": `class A { void go() {} }
class B extends A { void go() {} }
class J { void mixed() { java.util.Arrays.asList(new A(), new B()).get(1).go(); } }`,
    "s.swift": `class Base { func go() {} }
class A: Base { override func go() {} }
class B: Base { override func go() {} }
func mixed() { let all = [A(), B()]; all[1].go() }
func either(flag: Bool) { let one = flag ? A() : B(); one.go() }`,
  });
  for (const from of ["k.kt::mixed", "J.java::J::mixed", "s.swift::mixed", "s.swift::either"]) {
    assert.deepEqual(sureOf(graph, from), ["A", "B"], from);
  }
  assert.deepEqual(sureOf(graph, "k.kt::cast"), ["A"]);
  assert.deepEqual(sureOf(graph, "k.kt::shadowed"), ["B"]);
});

Deno.test("python: an item of a mixed tuple may be any of its parts", async () => {
  const graph = await graphOf({
    "a.py": `class A:
    def run(self): pass
class B:
    def run(self): pass
def loop(pair: tuple[A, B]):
    for one in pair: one.run()
def pick(pair: tuple[A, B], i):
    pair[i].run()
def first(pair: tuple[A, B]):
    pair[0].run()
`,
  });
  assert.deepEqual(graph.targets("a.py::loop"), ["a.py::A::run", "a.py::B::run"]);
  assert.deepEqual(graph.targets("a.py::pick"), ["a.py::A::run", "a.py::B::run"]);
  assert.deepEqual(graph.targets("a.py::first"), ["a.py::A::run"]);
});
