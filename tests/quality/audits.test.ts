import * as fc from "fast-check";
import { readCrate, readFeatureTests } from "../../src/languages/rust/features.ts";
import { readCmake } from "../../src/languages/c/cmake.ts";
import { readEnvironment } from "../../src/quality/flags/environment_reads.ts";
import { readDirectives } from "../../src/languages/c/directives.ts";
import { claimsIn } from "../../src/quality/drift/claims.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";
import { answer, lines } from "./support.ts";

/** The gates of some files, which must not depend on their line endings. */
async function gates(files) {
  using project = new Project(files);
  const { gate } = await project.ask("flags");
  for (const [path, text] of Object.entries(files)) project.write({ [path]: text.replaceAll("\n", "\r\n") });
  assert.deepEqual((await project.ask("flags")).gate, gate);
  return gate.map((row) => `${row.name} ${row.kind} ${row.default} dark=${row.dark} loc=${row.loc}`);
}

const guarded = (condition, count) => `${condition}\n${lines(count, (i) => `int v${i};`)}#endif\n`;
const defaulted = (name, value) => `#ifndef ${name}\n#define ${name} ${value}\n#endif\n`;

Deno.test("preprocessor gates", async () => {
  const found = await gates({
    "a.h": `#ifndef A_H\n#define A_H\n${defaulted("F_ALL", 0)}${defaulted("F_WALLS", "F_ALL")}${defaulted("F_ON", 1)}` +
      `${defaulted("BUFFER", 64)}#endif\n`,
    "a.c": guarded("#if F_WALLS", 4) + guarded("#if F_ON // F_NOTE", 1) + guarded("#ifdef TRACE", 2) +
      guarded("#ifdef _WIN32", 9) + guarded("#ifndef FAST\nint slow;\n#else", 3) + guarded("#ifdef USE_TLS", 5) +
      "#ifdef O_CLOEXEC\nint mode = O_CLOEXEC;\n#endif\n",
    "Makefile": "ifdef TLS\nCFLAGS += -DUSE_TLS\nendif\n",
  });
  assert.deepEqual(found, [
    "F_ALL compile 0 dark=true loc=4",
    "F_WALLS compile 0 dark=true loc=4",
    "FAST compile unset dark=true loc=3",
    "TRACE compile unset dark=true loc=2",
    "USE_TLS compile build dark=undefined loc=5",
    "F_ON compile 1 dark=false loc=1",
  ]);
});

Deno.test("a CMake option stands for the macros and sources that it adds", async () => {
  const found = await gates({
    "CMakeLists.txt": 'option(WITH_GPU "Use (the) GPU")\n# option(OLD "" ON)\nOPTION(LOGS\n "Log" ON)\n' +
      "if(WITH_GPU)\n  add_definitions(-DHAVE_GPU)\n  target_sources(app PRIVATE gpu.c)\nendif()\n",
    "a.c": guarded("#ifdef HAVE_GPU", 3) + defaulted("LOGS", 0) + guarded("#if LOGS", 1),
    "gpu.c": lines(10, (i) => `int g${i};`),
  });
  assert.deepEqual(found, ["WITH_GPU cmake OFF dark=true loc=15", "LOGS cmake ON dark=false loc=1"]);
});

Deno.test("Cargo features", async () => {
  const found = await gates({
    "Cargo.toml": '[package]\nname = "a"\n[features]\ndefault = ["full"]\nfull = ["std"]\nstd = []\nsimd = []\n',
    "src/lib.rs":
      '#[cfg(feature = "simd")]\nmod fast;\n#[cfg(all(unix, feature = "std"))]\nfn a<A, B>() {\n  b();\n}\n' +
      '#[cfg(not(feature = "simd"))]\nfn b() {}\n',
    "src/fast.rs": lines(7, (i) => `fn f${i}() {}`),
  });
  assert.deepEqual(found, [
    "simd cargo off dark=true loc=8",
    "std cargo on dark=false loc=3",
    "full cargo on dark=false loc=0",
  ]);
});

Deno.test("environment reads", async () => {
  const found = await gates({
    "a.py": 'import os\nif os.environ.get("BETA"):\n    a()\n    b()\n    c()\nport = os.getenv("PORT", "80")\n' +
      'home = os.environ["HOME"]\nurl = os.environ["URL"]\nos.environ["SET"] = "1"\n# os.getenv("NOTE")\n' +
      'key = os.getenv("API_KEY", "hunter2hunter2")\n',
    "a.ts":
      'const on = process.env.TRACE;\nif (on) {\n  a();\n  b();\n}\nif (!process.env.QUIET) {\n  c();\n}\nlog("process.env.TEXT");\n',
    "a.go": 'package a\nfunc f() {\n\tif os.Getenv("SLOW") != "" {\n\t\tg()\n\t}\n}\n',
    "tests/test_a.py": 'import os\nos.getenv("ONLY_TESTS")\n',
  });
  assert.deepEqual(found, [
    "BETA env unset dark=true loc=3",
    "TRACE env unset dark=true loc=2",
    "SLOW env unset dark=true loc=1",
    "QUIET env unset dark=true loc=0",
    "API_KEY env [REDACTED] dark=false loc=0",
    "PORT env 80 dark=false loc=0",
    "URL env required dark=false loc=0",
  ]);
});

const CODE =
  "#define MAX_ITEMS 8\nint table[16];\nint load_all(void) {\n  return 1;\n}\nint save_all(void) { return 2; }\n";
const drift = ({ doc }) =>
  doc.flatMap(({ a }) => a.map(({ l, why, got, tgt }) => [l, why, got ?? tgt].join(" ").trim()));

Deno.test("each kind of false claim", async () => {
  const claims = [
    "The parser is in `src/gone.c`.",
    "See src/a.c:99.",
    "`load_all` (src/a.c:6) reads them.",
    "Call `drop_all()` first.",
    "`MAX_ITEMS` is 9.",
    "They sit in `table[4]`.",
    "Read [the guide](docs/guide.md#top).",
    "MAX_ITEMS = 12 here.",
  ];
  using project = new Project({ "src/a.c": CODE, "README.md": claims.join("\r\n"), "guide.md": "" });
  const { data, exit } = await answer(project, "doc_drift", { gate: true });
  assert.deepEqual(drift(data), [
    "1 missing-file",
    "2 past-eof 6 lines",
    "3 line-moved src/a.c:3",
    "4 undefined",
    "5 const-value 8",
    "6 array-extent 16",
    "7 missing-file guide.md",
    "8 const-value 8",
  ]);
  assert.deepEqual([exit, (await answer(project, "doc_drift")).exit], [2, undefined]);
});

Deno.test("true claims, examples and the past are no drift", async () => {
  const claims = [
    "`load_all` (`a.c:4`) fills `table[16]` from `table[0]`, and `MAX_ITEMS = 0x8`.",
    "Create your own `src/plugin.c`.",
    "`drop_all()` was removed.",
    "Set `MAX_ITEMS = 20` for more.",
    "It uses `json.load_any()`, [a site](https://example.com/a.md), [a page](built.md) and `other/lib.c`.",
    `\`${"a.".repeat(60)}!\` is read in linear time.`,
    "It prints::\n\n    0.007 src/a.c:136(load)",
    "```\n`src/gone.c` `drop_all()`\n```",
  ];
  const files = { "README.md": claims.join("\n\n"), "CHANGELOG.md": "`src/gone.c`", ".gitignore": "built.md\n" };
  using project = new Project({ "src/a.c": CODE, ...files });
  const data = await project.ask("doc_drift");
  assert.deepEqual([drift(data), data.records], [[], 1]);
});

Deno.test("history tells a deleted name from another project's", async () => {
  const doc = "If you need it, use `old_loader` from `lib/old.py`, or `their_loader`.\n\nThen `last_one`.\n";
  using project = new Project({
    "lib/old.py": "def old_loader():\n    their_loader()\n",
    "a.py": "def last_one(): pass\n",
    "README.md": doc,
  });
  project.commit().write({ lib: null }).commit("delete").write({ "a.py": "" });
  const [{ a }] = (await project.ask("doc_drift")).doc;
  assert.deepEqual(a.map(({ ref, was }) => [ref, was?.split(":")[1]]), [
    ["old_loader", "lib/old.py"],
    ["lib/old.py", undefined],
    ["last_one", "a.py"],
  ]);
});

Deno.test("no text makes a reader of gates or claims throw", async () => {
  const words = fc.constantFrom(
    ...'\n"`()[]{}\\!= ,;:%',
    ...[
      "#if ",
      "#ifndef A",
      "#define A",
      "#else",
      "#endif",
      "defined",
      "option(",
      "if(",
      "endif()",
      "else()",
      "[features]",
    ],
    ...["#[cfg(", 'feature = "a"', "not(", 'getenv("A")', "process.env.A", "${A:-", "](a.md", "a.c:3", "A_B"],
  );
  await fc.assert(
    fc.property(fc.array(words, { maxLength: 30 }), (parts) => {
      const text = parts.join("");
      readCrate(text);
      const found = [
        ...readDirectives(text).tests,
        ...readCmake(text).tests,
        ...readFeatureTests("a.rs", text, text),
        ...["c", "bash"].flatMap((language) => readEnvironment(language, text, text)),
        ...claimsIn(text),
      ];
      return found.every(({ line, lines = 0 }) => line >= 1 && line <= text.split("\n").length && lines >= 0);
    }),
    { seed: 8, numRuns: 500 },
  );
});
