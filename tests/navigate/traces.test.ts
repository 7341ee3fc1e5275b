import * as fc from "fast-check";
import { parseTrace } from "../../src/graph/traces.ts";
import { estimateTokens } from "../../src/base/tokens.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

/** A format, a trace in it, and its frames from the innermost as "path:line name". */
const TRACES = [
  [
    "python",
    `Traceback (most recent call last):
  File "/srv/app/main.py", line 9, in <module>
    run()
  File "C:\\app\\jobs.py", line 4, in run
ValueError: see other.py:3`,
    ["C:/app/jobs.py:4 run", "/srv/app/main.py:9 "],
  ],
  ["python", "tests/test_a.py:5: in test_a\n    go()\nsrc/a.py:2: ValueError", [
    "src/a.py:2 ",
    "tests/test_a.py:5 test_a",
  ]],
  [
    "node",
    `TypeError: x
    at Cart.total [as sum] (/app/src/cart.ts:12:5)
    at async new Shop (file:///app/my%20src/shop.js:3:1)
    at Object.<anonymous> (webpack:///./src/a.js?v=1:7:2)
    at /app/b.js:1:1`,
    ["/app/src/cart.ts:12 total", "/app/my src/shop.js:3 Shop", "/src/a.js:7 ", "/app/b.js:1 "],
  ],
  ["node", "total@https://shop.example/src/cart.js:12:5\n ❯ sum src/a.ts:3:9", [
    "/src/cart.js:12 total",
    "src/a.ts:3 sum",
  ]],
  [
    "java",
    `java.lang.IllegalStateException
\tat app//com.shop.Cart$Line.<init>(Cart.java:12)
\tat com.shop.Cart.lambda$total$0(Cart.java:30) ~[shop.jar:1]
\tat java.base/java.lang.Thread.run(Native Method)`,
    ["com/shop/Cart.java:12 Line", "com/shop/Cart.java:30 total", ":0 run"],
  ],
  [
    "go",
    `goroutine 1 [running]:
example.com/shop/cart.(*Cart).Total(0xc000010, {0x1, 0x2})
\t/build/cart/cart.go:12 +0x1d
main.main.func1()
\t/build/main.go:7
created by main.start in goroutine 1
\t/build/main.go:3 +0x2`,
    ["/build/cart/cart.go:12 Total", "/build/main.go:7 main", "/build/main.go:3 start"],
  ],
  [
    "rust",
    `thread 'main' panicked at src/cart.rs:12:5:
   2: <shop::cart::Cart as shop::Priced>::total::{{closure}}
             at ./src/cart.rs:12:5
   3:     0x55d0 - shop::main::h0123456789abcdef
             at /build/src/main.rs:4:1`,
    ["src/cart.rs:12 ", "src/cart.rs:12 total", "/build/src/main.rs:4 main"],
  ],
  [
    "csharp",
    `   at Shop.Cart.Total[T](Int32 n) in C:\\src\\Shop\\Cart.cs:line 12
   at Shop.Cart.<LoadAsync>d__3.MoveNext() in /src/Cart.cs:line 30
   at Shop.Program.Main(String[] args)`,
    ["C:/src/Shop/Cart.cs:12 Total", "/src/Cart.cs:30 LoadAsync", ":0 Main"],
  ],
  [
    "ruby",
    "/app/cart.rb:12:in 'Cart#empty?': boom (RuntimeError)\n\tfrom /app/a.rb:3:in `block (2 levels) in run'\n\tfrom a.rb:9:in `<main>'",
    ["/app/cart.rb:12 empty?", "/app/a.rb:3 run", "a.rb:9 "],
  ],
  [
    "asan",
    `==1==ERROR: AddressSanitizer: heap-use-after-free
    #0 0x4f1 in shop::Cart<int>::total(std::vector<int, A> const&) const /src/cart.cc:12:5
    #1 run /src/main.c:4 (app+0x12)
    #2 0x7f0 in __libc_start_main (/lib/libc.so.6+0x2)
SUMMARY: AddressSanitizer: heap-use-after-free /src/cart.cc:12:5 in total`,
    ["/src/cart.cc:12 total", "/src/main.c:4 run"],
  ],
  ["gdb", "#1  0x55 in run (n=1) at src/main.c:4", ["src/main.c:4 run"]],
  ["valgrind", "==7==    by 0x10: run (main.c:4)", ["main.c:4 run"]],
  ["php", "PHP Fatal error:  Uncaught E in /app/a.php:3\n#0 /app/b.php(9): A->go()", [
    "/app/a.php:3 ",
    "/app/b.php:9 ",
  ]],
  [
    "compiler",
    `src/a.c:3:5: error: no
src/a.ts(4,1): error TS1: no
src/b.ts:5:1 - error TS1: no
  --> src/a.rs:6:2
[ERROR] /w/A.java:[7,8] no`,
    ["src/a.c:3 ", "src/a.ts:4 ", "src/b.ts:5 ", "src/a.rs:6 ", "/w/A.java:7 "],
  ],
  [
    "elixir",
    `** (ArgumentError) no
    (shop 0.1.0) lib/shop/cart.ex:12: anonymous fn/2 in Shop.Cart.add!/2
    test/cart_test.exs:5: (test)`,
    ["lib/shop/cart.ex:12 add!", "test/cart_test.exs:5 "],
  ],
  [
    "dart",
    `#0      Cart.add.<anonymous closure> (package:shop/src/cart.dart:12:5)
#1      main (file:///w/bin/shop.dart:3:1)
test/cart_test.dart 8:7  main.<fn>`,
    ["src/cart.dart:12 add", "/w/bin/shop.dart:3 main", "test/cart_test.dart:8 main"],
  ],
  [
    "zig",
    `thread 7 panic: reached unreachable code
/w/src/cart.zig:12:5: 0x1034abc in add__anon_12 (shop)
    unreachable;
/w/src/cart.zig:30:9: 0x1034def in test.adds one (test)`,
    ["/w/src/cart.zig:12 add", "/w/src/cart.zig:30 "],
  ],
  ["generic", "it failed in (lib/a.lua:3) again", ["lib/a.lua:3 "]],
];

const framesOf = (text) =>
  parseTrace(text).frames.map(({ path, line, names }) => `${path}:${line} ${names.at(-1) ?? ""}`);

Deno.test("each format gives its frames, innermost first, however the log holds it", () => {
  for (const [format, text, frames] of TRACES) {
    assert.deepEqual([parseTrace(text).format, framesOf(text)], [format, frames]);
    assert.deepEqual(framesOf(text.replaceAll("\n", "\r\n")), frames);
    assert.deepEqual(framesOf(text.replace(/^.*$/gm, "2026-01-01T10:00:00.123Z \x1b[31m$&\x1b[0m")), frames);
  }
  for (const [, text, frames] of [TRACES[0], TRACES[2]]) {
    assert.deepEqual(framesOf(JSON.stringify({ stack: text, n: 1 })), frames);
  }
});

Deno.test("fuzz: any text gives frames with whole line numbers", async () => {
  const pieces = TRACES.flatMap(([, text]) => text.split(/(?<=[\s:(])/));
  const text = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string()), { maxLength: 40 }).map((all) =>
    all.join("")
  );
  const sound = (trace) =>
    parseTrace(trace).frames.every(({ line, path }) => Number.isInteger(line) && !path.includes("\\"));
  await fc.assert(fc.property(text, sound), { seed: 1, numRuns: 500 });
});

const FILES = {
  "src/shop/cart.py": "def total(items):\n    return price(items[0])\n\n\ndef price(item):\n    return item.cost\n",
  "src/shop/json/__init__.py": "def loads(text):\n    return text\n",
  "a/util.py": "def go():\n    pass\n",
  "b/util.py": "def go():\n    pass\n",
};
const python = (...frames) =>
  frames.map(([path, line, name]) => `  File "${path}", line ${line}, in ${name}`).join("\n");

Deno.test("frames from another machine are placed, and a library's are not", async () => {
  using project = new Project(FILES);
  const trace = python(
    ["/x/util.py", 2, "go"],
    ["/venv/site-packages/shop/cart.py", 40, "total"],
    ["D:\\ci\\src\\shop\\cart.py", 6, "price"],
    ["D:\\ci\\src\\shop\\cart.py", 6, "price"],
    ["/usr/lib/python3.12/json/__init__.py", 2, "loads"],
  );
  const data = await project.ask("from_trace", { trace });
  assert.deepEqual(data.frame.map(({ n, p, moved, times }) => [n, p, moved, times]), [
    ["price", "src/shop/cart.py:6", undefined, 2],
    ["total", "src/shop/cart.py:1", true, undefined],
  ]);
  assert.deepEqual([data.parsed, data.in_corpus, data.outside, data.unresolved[0].why], [5, 3, 1, "ambiguous"]);
  assert.equal(data.bodies.b[0].text, "def price(item):\n    return item.cost");
  await assert.rejects(project.ask("from_trace", { trace: "it broke" }), /no stack frame/);
});

Deno.test("a long body is cut around the frame's line", async () => {
  using project = new Project({
    "big.py": `def big():\n${Array.from({ length: 400 }, (_, n) => `    step(${n})\n`).join("")}`,
  });
  const data = await project.ask("from_trace", { trace: python(["big.py", 302, "big"]), budget_tokens: 400 });
  assert.match(data.bodies.b[0].text, /step\(300\)/);
  assert.ok(estimateTokens(data) <= 400);
});

Deno.test("a class of another package is not ours, though its file and method have our names", async () => {
  using project = new Project({ "src/shop/Stack.java": "package shop;\nclass Stack {\n  void pop() {}\n}\n" });
  const trace = "\tat java.util.Stack.pop(Stack.java:3)\n\tat shop.Stack.pop(Stack.java:3)";
  const { in_corpus, skipped } = await project.ask("from_trace", { trace });
  assert.deepEqual([in_corpus, skipped[0].p], [1, "java/util/Stack.java:3"]);
});

Deno.test("a function stored under another name is not taken for the field that has its own", async () => {
  using project = new Project({
    "lib/step.js":
      "function Step(fn) {\n  this.run = fn;\n}\nStep.prototype.start = function run() {\n  this.run();\n};\n",
  });
  const { frame } = await project.ask("from_trace", {
    trace: "Error\n    at Step.run [as start] (/app/lib/step.js:5:8)",
  });
  assert.deepEqual(frame.map(({ n, p }) => [n, p]), [["start", "lib/step.js:5"]]);
});
