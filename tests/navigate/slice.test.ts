import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

/** The same function, line for line. */
const FILES = {
  "a.ts": `function bill(items: number[], rate: number, unused: number) {
  let sum = 0;
  for (const item of items) {
    sum += item;
  }
  const tax = sum * rate;
  const other = unused;
  return tax;
}
`,
  "a.py": `def bill(items, rate, unused):
    sum = 0
    for item in items:
        sum += item

    tax = sum * rate
    other = unused
    return tax
`,
  "a.go": `package a; func bill(items []int, rate int, unused int) int {
	sum := 0
	for _, item := range items {
		sum += item
	}
	var tax int = sum * rate
	other := unused
	return tax
}
`,
  "a.rs": `fn bill(items: Vec<i32>, rate: i32, unused: i32) -> i32 {
    let mut sum = 0;
    for item in items {
        sum += item;
    }
    let tax: i32 = sum * rate;
    let other = unused;
    return tax;
}
`,
  "a.c": `int bill(int *items, int rate, int unused) {
  int sum = 0;
  for (int item = *items; item < 9;) {
    sum += item;
  }
  int tax = sum * rate;
  int other = unused;
  return tax;
}
`,
  "A.java": `class A { int bill(int[] items, int rate, int unused) {
  int sum = 0;
  for (int item : items) {
    sum += item;
  }
  int tax = sum * rate;
  int other = unused;
  return tax;
} }
`,
  "a.scala": `def bill(items: List[Int], rate: Int, unused: Int): Int = {
  var sum = 0
  for (item <- items) {
    sum += item
  }
  val tax: Int = sum * rate
  val other = unused
  return tax
}
`,
  "a.swift": `func bill(items: [Int], rate: Int, unused: Int) -> Int {
  var sum = 0
  for item in items {
    sum += item
  }
  let tax: Int = sum * rate
  let other = unused
  return tax
}
`,
  "a.kt": `fun bill(items: List<Int>, rate: Int, unused: Int): Int {
  var sum = 0
  for (item in items) {
    sum += item
  }
  val tax: Int = sum * rate
  val other = unused
  return tax
}
`,
  "a.cs": `class A { int bill(int[] items, int rate, int unused) {
  int sum = 0;
  foreach (var item in items) {
    sum += item;
  }
  var tax = sum * rate;
  var other = unused;
  return tax;
} }
`,
  "a.rb": `def bill(items, rate, unused)
  sum = 0
  items.each do |item|
    sum += item
  end
  tax = sum * rate
  other = unused
  return tax
end
`,
  "b.js": `function bill(items, rate, unused) {
  let sum = 0;
  items.forEach((item) => {
    sum += item;
  });
  const { tax } = { tax: sum * rate };
  const other = unused;
  return tax;
}
`,
};
const flow = ({ s }) => s.map(({ l, v, d }) => `${l} ${v} ${d}`);

Deno.test("a slice is the same in every language", async () => {
  using project = new Project(FILES);
  for (const file of Object.keys(FILES)) {
    const slice = (rest, more) => project.ask("slice", { symbol: `${file}:bill${rest}`, ...more });
    assert.deepEqual(
      (await slice("")).v.map(({ n }) => n),
      ["items", "rate", "unused", "sum", "item", "tax", "other"],
      file,
    );
    const sum = await slice(":sum");
    assert.deepEqual(
      [sum.defs, sum.uses, sum.s.map(({ l, k }) => `${l} ${k}`)],
      [2, 2, ["2 def", "4 both", "6 use"]],
      file,
    );
    const back = ["1 items 3", "1 rate 1", "2 sum 1", "3 item 2", "4 sum 1", "6 tax 0", "8 tax 0"];
    assert.deepEqual(flow(await slice(":tax", { flow: "back" })), back, file);
    assert.deepEqual(flow(await slice(":rate", { flow: "fwd" })), ["1 rate 0", "6 tax 1", "6 rate 0", "8 tax 1"], file);
    assert.equal((await slice(":tax", { flow: "back", depth: 1 })).flow_capped, true, file);
  }
});

Deno.test("a value that is overwritten, or set in the other arm, does not flow", async () => {
  using project = new Project({
    "a.py": `def pick(a, b, c, flag):
    x = a
    x = b
    if flag:
        x = c
    else:
        y = x
    out = []
    out.append(y)
    return out
`,
  });
  const back = async (line) => flow(await project.ask("slice", { symbol: `@a.py:${line}`, flow: "back" }));
  assert.deepEqual(await back(7), ["1 b 2", "3 x 1", "7 y 0"]);
  assert.deepEqual(await back(10), ["1 b 3", "3 x 2", "7 y 1", "8 out 0", "9 out 0", "10 out 0"]);
  await assert.rejects(back(1), ({ retry }) => retry.includes("@a.py:1:flag"));
  await assert.rejects(project.ask("slice", { symbol: "pick", var: "flg" }), ({ retry }) => retry[0] === "flag");
});

Deno.test("variables that share a name are told apart", async () => {
  using project = new Project({ "a.ts": "function f(n) {\n  {\n    const n = 1;\n    use(n);\n  }\n  return n;\n}\n" });
  assert.deepEqual((await project.ask("slice", { symbol: "f:n" })).s.map(({ l, b }) => [l, b]), [
    [1, 1],
    [3, 3],
    [4, 3],
    [6, 1],
  ]);
  assert.deepEqual((await project.ask("slice", { symbol: "@a.ts:4" })).s.map(({ l }) => l), [3, 4]);
});

Deno.test("a flow gives each line its shortest distance, and is capped only if something lies beyond", async () => {
  using project = new Project({ "a.py": "def f():\n    b = 1\n    a = b\n    x = b\n    x = x + a\n    return x\n" });
  const data = await project.ask("slice", { symbol: "@a.py:6", flow: "back", depth: 1 });
  assert.equal(data.flow_capped, undefined);
  const swapped = project.write({ "a.py": project.read("a.py").replace("x + a", "a + x") });
  const { s } = await swapped.ask("slice", { symbol: "@a.py:6", flow: "back" });
  assert.deepEqual(s.filter(({ v }) => v === "b").map(({ l, d }) => [l, d]), [[2, 1]]);
});
