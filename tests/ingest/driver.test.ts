// Our driver must come to the runtime's tree or give up. `bench/parse_identity.ts` asks the same of whole repositories.

import * as fc from "fast-check";
import { readdirSync, readFileSync } from "node:fs";
import { driverSupports } from "../../src/ingest/parse/tables.ts";
import { loadGrammar, parseDirectly, parseInRuntime, parseTree } from "../../src/ingest/parser.ts";
import { LANGUAGES } from "../../src/languages/registry.ts";
import { assert } from "../support/assert.ts";
import { compareTrees, rowsOf } from "../support/trees.ts";

const C = `/* é */ unsigned long long n = sizeof(buf) - 1 + sizeof(v[0]); // after
int f(T *a) { a * b; g((T)(x), (p) && (q), (T)&y); if (a) if (b) h(); /* between */ else h(); return 0; }\n`;
const SCRIPT = `const f = async (a, { b, c = [d] }) => await (await g(a)).h(b) // after
let async = \`a \${{ get: 1 }.get} 🍜\`, of = /x/.test(a) ? a : b\nfor (const x of y) { x\n++z }\n`;
const TYPED =
  `${SCRIPT}if (i + 1 < n && +m < 12) k(await c.json<{ a: B }>(), use<T>(0), p<Q, R>(s));\ntype U<T> = T[];\n`;

/** Texts with choices, true ambiguities, keywords as names, scanners that remember, and comments in awkward places. */
const SAMPLES = {
  c: C,
  cpp:
    `${C}template <class T> struct A : B<T> { A(int x) : y(x) {} }; void k() { V<int> v(a < b, c > d); auto s = R"x(")x"; }\n`,
  cuda: `${C}__global__ void k() {} void m() { k<<<1, 2>>>(); }\n`,
  objc: `${C}@implementation A\n- (void)m:(int)x { [self n:x with:(B *)y]; }\n@end\n`,
  javascript: `${SCRIPT}const e = <a b={c}>d {e}</a>;\n`,
  typescript: `${TYPED}const w = <T>() => 1;\n`,
  tsx: `${TYPED}const e = <A<B> c={d} />;\n`,
  python:
    `def f(*a, match=1):\n    x, y = g(*h(a), *b.c[1]), f"{a!r:>{w}}"  # after\n    if x:\n        print(y)\n\n    # alone\n    match x:\n        case [*_]: pass\n`,
  go: `package p\nfunc f(a, b int, c) { m.s[r.i][r.j].x = w.p[k]()\n/* x */ if v := (T{}); v.ok { g[int](1) } }\n`,
  rust:
    `//! doc\nfn f<T>(union: T) /* a /* b */ */ { let s = r#"x"#; m!(a, 1.0); g::<u8>(1..2); // after\n} /// doc\nstruct S;\n`,
  java: `class A<T> { int f(int record) { B<C> d = (D) e; g(a < b, (x) -> y); /* z */ return a.b.c[0]; } }\n`,
  kotlin: `class A(val b: Int) {\n  fun f() = g<T>(1) { it -> "a $b" } // after\n  val data get() = 1\n}\n`,
  scala: `object A {\n  def f(x: Int): Int = g(x) + 1 // after\n}\n`,
  csharp: `class A { async void F() { var x = G<T>(a < b, (C)d); await H($"a {b}"); /* z */ } }\n`,
  swift: `struct A { func f(_ a: Int) -> Int { g(a) { $0 + 1 } } // after\n  let s = "a \\(b)"\n}\n`,
  ruby: `def f(a, *b)\n  g a do |c| c -1 end # after\n  x = <<~T\n    a #{b}\n  T\nend\n`,
  php: `<p><?php function f($a) { return g("a $a", <<<T\n b\n T); } // after\n?></p>`,
  lua: `local function f(a) return g "a" [[b]] --[[ c ]] end -- after\n`,
  elixir: `def f(a), do: a |> B.g(~s(c #{d}), e: """\n f\n """) # after\n`,
  dart: `/// before\nint f(A a) => a.b<C>(d)..e = '$f \${g}'; // after\n`,
  zig: `/// before\nfn f(a: *b.C) !void { if (!a.d()) |e| try g(.{ .h = e }); } // after\n`,
  bash: `f() { a "$b" | c > d; cat <<T\n$e\nT\n} # after\n`,
  json: `// before\n{"a": [1, {"b": null}], "é": "🍜"} `,
  toml: `# before\n[a.b]\nc = """d""" # after\n`,
  yaml: `a:\n  - b: c # after\n    d: |\n      e\n  - [f, {g: h}]\n`,
};

for (const grammar of new Set(LANGUAGES.flatMap((entry) => entry.grammar ?? []))) {
  const { id } = LANGUAGES.find((entry) => entry.grammar === grammar);
  Deno.test(`the driver's tree is the runtime's: ${id}`, async () => {
    const sample = SAMPLES[id];
    assert.deepEqual(rowsOf(await parseDirectly(grammar, sample)), rowsOf(await parseInRuntime(grammar, sample)));
    const place = fc.nat(sample.length);
    const inserted = fc.constantFrom("", " ", "\n", "\r\n", "/* c */", "# c\n", "x", "(", ";", "𝑥");
    await fc.assert(
      fc.asyncProperty(place, fc.nat(6), inserted, async (at, length, insert) => {
        const text = sample.slice(0, at) + insert + sample.slice(at + length);
        const direct = await parseDirectly(grammar, text);
        if (direct) assert.deepEqual(rowsOf(direct), rowsOf(await parseInRuntime(grammar, text)));
      }),
      { seed: 11, numRuns: 150, examples: [[0, sample.length, ""]] },
    );
  });
}

Deno.test("the driver gives up at an error, and is ready for the next text", async () => {
  const { grammar } = LANGUAGES.find(({ id }) => id === "python");
  assert.equal(await parseDirectly(grammar, "def f(:\n    if x:\n        y = 'a\n"), undefined);
  assert.equal((await parseDirectly(grammar, "x = 1\n")).type(2), "expression_statement");
});

Deno.test("a surrogate pair is one code point, which a name of 16-bit characters does not take", async () => {
  const { grammar } = LANGUAGES.find(({ id }) => id === "php");
  const text = '<?php g("$a𝑥");';
  const tree = await parseDirectly(grammar, text);
  assert.deepEqual(rowsOf(tree), rowsOf(await parseInRuntime(grammar, text)));
  assert.equal(tree.text(tree.columns.types.indexOf(tree.vocabulary.types.indexOf("variable_name"))), "$a");
});

Deno.test("a text that makes the parser's memory grow is read whole", async () => {
  const { grammar } = LANGUAGES.find(({ id }) => id === "python");
  const tree = await parseDirectly(grammar, `${"if a:\n  b = 1\n".repeat(3000)}#${"c".repeat(9_000_000)}\nd\n`);
  assert.deepEqual([tree.children(1).length, tree.text(tree.child(1, -1))], [3001, "d"]);
});

Deno.test("parse alternatives that fork at a text's last token are compared whole, as in the runtime", async () => {
  const text = '@Slow\n@Tag("")\nclass Pond {\n  var()\n  @Test fun swims() {\n  }\n}\n';
  const { grammar } = LANGUAGES.find(({ id }) => id === "kotlin");
  const tree = await parseDirectly(grammar, text);
  assert.equal(tree.type(2), "class_declaration");
  assert.deepEqual(rowsOf(tree), rowsOf(await parseInRuntime(grammar, text)));
});

Deno.test("the driver's tree is the runtime's on this repository's own source", async () => {
  for (const folder of ["src", "tests", "bench", "scripts", "grammars"]) {
    const base = new URL(`../../${folder}/`, import.meta.url);
    const paths = readdirSync(base, { recursive: true }).filter((path) => /\.(?:ts|json)$/.test(path));
    let compared = 0;
    for (const path of paths) if (await compareTrees(path, readFileSync(new URL(path, base), "utf8"))) compared++;
    assert.ok(compared > paths.length * 0.8, `${folder}: the driver parsed ${compared} of ${paths.length} files`);
  }
});

Deno.test("a grammar of an ABI that the driver was not checked against goes to the runtime", async () => {
  assert.deepEqual([13, 14, 15, 16].filter(driverSupports), [14, 15]);
  // A copy of the manifest's entry is loaded afresh, and so is asked for its ABI again.
  const grammar = { ...LANGUAGES.find(({ id }) => id === "json").grammar };
  const { prototype } = (await loadGrammar(LANGUAGES[0].grammar)).constructor;
  const real = Object.getOwnPropertyDescriptor(prototype, "abiVersion");
  Object.defineProperty(prototype, "abiVersion", { ...real, get: () => 16 });
  await loadGrammar(grammar).finally(() => Object.defineProperty(prototype, "abiVersion", real));
  assert.equal(await parseDirectly(grammar, "[1]"), undefined);
  assert.equal((await parseTree(grammar, "[1]")).type(2), "array");
});
