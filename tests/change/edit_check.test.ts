import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

const broken = (data) => Object.fromEntries(data.c.filter((row) => row.incompatible).map(({ n, why }) => [n, why]));
const post = (parameters) => ({ "post.py": `def postage(${parameters}):\n    return 1\n` });
const DESK = {
  ...post("grams, zone=1"),
  "desk.py": [
    "from post import postage as price",
    "def plain():\n    return price(20)",
    "def zoned():\n    return price(20, 2)",
    "def named():\n    return price(20, zone=2)",
    "def spread(args):\n    return price(*args)\n",
  ].join("\n\n\n"),
};

Deno.test("callers are judged through an alias, defaults and keywords", async () => {
  using project = new Project(DESK).commit();
  const check = (parameters) => project.write(post(parameters)).ask("edit_check", { symbol: "postage" });
  const same = await check("grams,\n    zone=1,");
  assert.deepEqual([same.status, same.callers, same.incompatible], ["unchanged", 4, 0]);
  const wider = await check("grams, zone=1, fast=False");
  assert.deepEqual([wider.status, wider.change, wider.incompatible], ["contract-change", ["params"], 0]);
  assert.deepEqual(broken(await check("grams, zone")), { plain: "omits zone" });
  assert.deepEqual(broken(await check("grams, area=1")), { named: "unknown keyword zone" });
  assert.deepEqual(broken(await check("grams, *, zone=1")), { zoned: "passes 2 by position, takes 1" });
  assert.deepEqual(broken(await check("*args, **options")), {});
});

Deno.test("a proposed body is checked without being written", async () => {
  using project = new Project(DESK).commit();
  const data = await project.ask("edit_check", {
    symbol: "postage",
    new_body: "def postage(grams, zone):\n    return 2",
  });
  assert.deepEqual(broken(data), { plain: "omits zone" });
  assert.equal(project.read("post.py"), DESK["post.py"]);
  await assert.rejects(
    project.ask("edit_check", { symbol: "postage", new_body: "return 2" }),
    /does not define postage/,
  );
});

Deno.test("a constructor's callers are those of its class, and an explicit receiver is no argument", async () => {
  const box = (parameters) => ({ "box.py": `class Box:\n    def __init__(${parameters}):\n        pass\n` });
  using project = new Project({
    ...box("self, w"),
    "use.py": "from box import Box\n\n\ndef make():\n    return Box(1)\n\n\nclass Crate(Box):\n" +
      "    def __init__(self):\n        Box.__init__(self, 2)\n",
  }).commit();
  assert.equal((await project.write(box("self, w, h=0")).ask("edit_check", { symbol: "Box" })).incompatible, 0);
  assert.equal(broken(await project.write(box("self, w, h")).ask("edit_check", { symbol: "Box" })).make, "omits h");
});

Deno.test("hiding or removing a definition breaks those who import it, and a new or moved one is told apart", async () => {
  const pad = "function pad(s: string) {\n  return s;\n}\n";
  using project = new Project({
    "a.ts": `export ${pad}export const one = () => pad("");\n`,
    "b.ts": 'import { pad } from "./a";\nexport function use() {\n  return pad("x");\n}\n',
  }).commit();
  const hidden = await project.write({ "a.ts": `${pad}export const one = () => pad("");\n` }).ask("edit_check", {
    symbol: "pad",
  });
  assert.deepEqual([hidden.change, broken(hidden)], [["public"], { use: "no longer public" }]);
  const gone = await project.write({ "a.ts": "export const two = 2;\n" }).ask("edit_check", { symbol: "pad" });
  assert.deepEqual([gone.change, broken(gone)], [["removed"], { use: "removed" }]);
  assert.equal((await project.ask("edit_check", { symbol: "two" })).status, "new-symbol");
  assert.equal(
    (await project.write({ "c.ts": `export ${pad}` }).ask("edit_check", { symbol: "pad" })).status,
    "unchanged",
  );
});

Deno.test("an ambiguous name is refused", async () => {
  using project = new Project({ ...DESK, "other.py": DESK["post.py"] }).commit();
  await assert.rejects(project.ask("edit_check", { symbol: "postage" }), { kind: "ambiguous" });
});

Deno.test("a deleted definition is found as Type.member, and a living namesake does not answer for it", async () => {
  const box = "class Box:\n    def size(self):\n        return 1\n";
  using project = new Project({ ...DESK, "other.py": "def postage():\n    return 2\n", "box.py": box }).commit();
  project.write({ "post.py": "RATE = 1\n", "box.py": "class Box:\n    pass\n" });
  await assert.rejects(project.ask("edit_check", { symbol: "postage" }), {
    kind: "ambiguous",
    retry: ["other.py::postage", "post.py::postage"],
  });
  assert.deepEqual((await project.ask("edit_check", { symbol: "post.py::postage" })).change, ["removed"]);
  assert.equal((await project.ask("edit_check", { symbol: "other.py:postage" })).status, "unchanged");
  assert.deepEqual((await project.ask("edit_check", { symbol: "Box.size" })).change, ["removed"]);
});

Deno.test("an extra argument to an unchanged method shows in the answers for the method and for its caller", async () => {
  const use = (args) => ({ "use.py": `from box import Box\n\n\ndef pack():\n    return Box().fill(${args})\n` });
  const box = { "box.py": "class Box:\n    def fill(self, item):\n        pass\n" };
  using project = new Project({ ...box, ...use("1") }).commit();
  assert.equal((await project.write(use("2")).ask("edit_check", { symbol: "pack" })).broken_calls, undefined);
  const why = "passes 2 by position, takes 1";
  const callee = await project.write(use("1, 2")).ask("edit_check", { symbol: "fill" });
  assert.deepEqual([callee.status, broken(callee)], ["unchanged", { pack: why }]);
  const caller = await project.ask("edit_check", { symbol: "pack" });
  assert.deepEqual([caller.broken_calls, caller.call], [1, [{ n: "fill", p: "use.py:5", why }]]);
});

// Each is one new file, in which only the lines that say WRONG hold a call that cannot bind.
const CALLS = {
  "a.py": `class Box:
    def __init__(self, a): pass
    def one(self, a): pass
    @patched
    def wrapped(self, a): pass
    def go(self, other):
        Box.one(other, 1)
        type(self).one(other, 1)
        alias = Box.one
        alias(other, 1)
        self.wrapped()
        self.one(1, 2) # WRONG
        self.one(b=2) # WRONG
        Box(1, 2) # WRONG
`,
  "a.ts": `type Set = (a: number, b?: number) => void;
interface App { use(f: string): void; use(path: string, f: string): void }
export class Box {
  set: Set = (a, b) => {};
  one(a: number) {}
  go(app: App) {
    let later = () => {};
    later(1);
    this.set(1);
    app.use("f");
    this.one(1, 2); // WRONG
  }
}
`,
  "a.go": `package a
type T struct{}
func (t *T) Two(a, b int) {}
func pair() (int, int) { return 1, 2 }
func g(t *T) {
	t.Two(pair())
	(*T).Two(t, 1, 2)
	t.Two(1, 2, 3) // WRONG
}
`,
  "a.rb": `class Box
  def conf(options); end
  def go
    conf(a: 1, "b" => 2)
    conf(a: 1)
    conf(1, 2) # WRONG
  end
end
`,
  "A.kt": `class Box {
  fun each(a: Int, b: Int = 1, f: () -> Unit) {}
  fun go() {
    each(1) { }
    each(1, 2, 3, 4) // WRONG
  }
}
`,
  "A.java": `class Names extends java.util.ArrayList<String> { void add() {} void go() { add("a"); } }
class Box {
  void one(int a) {}
  void go() {
    one(1, 2); // WRONG
  }
}
`,
  "A.cs": `static class More { public static void Two(this Box box, int a) {} }
struct Point { public Point(int a) {} }
class Box {
  void Go(Box box) {
    box.Two(1); More.Two(box, 1); var origin = new Point();
    box.Go(box, 2); // WRONG
  }
}
`,
  "script": '#!/bin/sh\nsay() { echo "$1"; }\nsay hello\n',
};

Deno.test("a call is broken only where no rule of its language can explain it", async () => {
  using project = new Project({ "README.md": "# Calls\n" }).commit().write(CALLS);
  for (const [path, text] of Object.entries(CALLS)) {
    const { call = [] } = await project.ask("edit_check", { symbol: path });
    const wrong = text.split("\n").flatMap((line, i) => line.includes("WRONG") ? `${path}:${i + 1}` : []);
    assert.deepEqual(call.map(({ p }) => p), wrong);
  }
});

Deno.test("a comment on a body's first line is no part of the contract", async () => {
  const file = (word) => ({ "m.py": `def f(a):\n    # ${word}\n    return a\n` });
  using project = new Project(file("first")).commit().write(file("other"));
  assert.notEqual((await project.ask("edit_check", { symbol: "f" })).status, "contract-change");
});

Deno.test("docstrings, variables and namesakes are no callers of what was removed", async () => {
  const box = (method, helper) => ({
    "box.py": `class Box:\n    def ${method}(self):\n        return 1\n\n\ndef ${helper}():\n    pass\n`,
  });
  using project = new Project({
    ...box("weigh", "tare"),
    "use.py": `from box import Box, tare
class Sack:
    def weigh(self):
        return 2
def documented():
    """Like Box.weigh, after
    tare has run."""
def variable(weigh, tare):
    return weigh + tare
def namesake():
    return Sack().weigh()
def stranded():
    tare()
    return Box().weigh()
`,
  }).commit().write(box("mass", "zero"));
  for (const symbol of ["Box.weigh", "tare"]) {
    const { c, unresolved } = await project.ask("edit_check", { symbol });
    assert.deepEqual(c.map(({ n }) => n), ["stranded"], `${symbol}, with ${unresolved} unresolved`);
  }
});
