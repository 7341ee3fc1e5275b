import { createTwoFilesPatch } from "diff";
import * as fc from "fast-check";
import { keepParts, keptParts, packTexts, Texts } from "../../src/history/kept.ts";
import { parseMailmap } from "../../src/history/mailmap.ts";
import { otherSide, parsePatch } from "../../src/impact/patch.ts";
import { Ancestry } from "../../src/host/git/ancestry.ts";
import { parseCommit } from "../../src/host/git/commit.ts";
import { parseTree } from "../../src/host/git/trees.ts";
import { isTestPath, testCommands } from "../../src/impact/runners.ts";
import { assert } from "../support/assert.ts";

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 5, numRuns: 300 });
const soup = (...pieces) =>
  fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string()), { maxLength: 30 }).map((all) => all.join(""));

Deno.test("a diff leads from either of its sides to the other", () =>
  check(
    fc.array(fc.constantFrom("both", "both", "old", "new"), { minLength: 1, maxLength: 40 }),
    fc.boolean(),
    (kinds, crlf) => {
      const side = (name) =>
        ["top\n", ...kinds.flatMap((kind, i) => kind === "both" || kind === name ? `-- line ${i}\n` : [])].join("");
      const [before, after] = [side("old"), side("new")];
      fc.pre(before !== after);
      const text = createTwoFilesPatch("a/f", "b/f", before, after);
      const [patch] = parsePatch(crlf ? text.replaceAll("\n", "\r\n") : text);
      assert.deepEqual(otherSide(before, patch), { text: after, applied: false });
      assert.deepEqual(otherSide(after, patch), { text: before, applied: true });
    },
  ));

Deno.test("quoted paths, renames and deletions in a diff", () => {
  const patches = parsePatch(
    'diff --git "a/\\303\\274\\t.py" "b/\\303\\274\\t.py"\ndeleted file mode 100644\n' +
      "diff --git a/old name.py b/n.py\nsimilarity index 100%\nrename from old name.py\nrename to n.py\n",
  );
  assert.deepEqual(patches.map(({ from, to }) => [from, to]), [["a/ü\t.py", undefined], ["old name.py", "n.py"]]);
});

Deno.test("no input makes a parser throw", async () => {
  await check(soup("\n", "diff --git ", "--- ", "\n+++ ", "\n@@ -1,2 +3 @@\n", '"', "\\", "\n-", "\n+"), (text) => {
    for (const patch of parsePatch(text)) otherSide("a\nb\n", patch);
  });
  await check(
    soup("\n", "<", ">", "#", " "),
    (text) => assert.equal(typeof parseMailmap(text)("A <a@b>").email, "string"),
  );
  await check(
    soup("\n", "author ", "committer x <y> ", "99999999999999999", " +9999", "encoding ", "parent "),
    (text) => {
      assert.match(parseCommit("0", new TextEncoder().encode(text)).day, /^\d{4}-\d\d-\d\d$/);
    },
  );
  await check(fc.uint8Array({ maxLength: 200, size: "max" }), (bytes) => {
    for (const { oid } of parseTree(bytes).values()) assert.equal(oid.length, 40);
    keptParts({ read: () => bytes.slice() }, "name", "key");
  });
});

Deno.test("the four forms of a mailmap entry", () => {
  const person = parseMailmap("# c\nProper <a@x>\n<b@x> <old@x>\nC <c@x> <C@OLD>\nD <d@x> Bot <shared@x> # note\n");
  assert.deepEqual(
    ["n <a@x>", "n <old@x>", "n <c@old>", "bot <shared@x>", "n <shared@x>"].map(person).map(Object.values),
    [
      ["Proper", "a@x"],
      ["n", "b@x"],
      ["C", "c@x"],
      ["D", "d@x"],
      ["n", "shared@x"],
    ],
  );
});

Deno.test("kept texts come back as they were, and only under their key", () =>
  check(fc.array(fc.string({ unit: "grapheme" })), (texts) => {
    const files = new Map();
    const store = { read: (name) => files.get(name), write: (name, bytes) => files.set(name, bytes) };
    keepParts(store, "n", "key", packTexts(texts));
    const read = new Texts(...keptParts(store, "n", "key"));
    assert.deepEqual(Array.from({ length: read.length }, (_, i) => read.at(i)), texts);
    assert.equal(keptParts(store, "n", "other"), undefined);
  }));

Deno.test("walks and merge bases agree with reachability, whatever the clocks said", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.array(fc.nat(), { maxLength: 2 }), fc.nat(3)), { minLength: 2, maxLength: 9 }),
      async (spec) => {
        const nodes = spec.map(([parents, time], i) => ({
          sha: `${i}`,
          time,
          parents: i ? parents.map((n) => `${n % i}`) : [],
        }));
        const reach = (sha) => new Set([sha, ...nodes[sha].parents.flatMap((parent) => [...reach(parent)])]);
        const [a, b] = [`${nodes.length - 1}`, `${nodes.length - 2}`];
        const ancestry = new Ancestry((sha) => Promise.resolve(nodes[sha]));
        assert.deepEqual(new Set(await ancestry.walk(a, [b], Infinity)), reach(a).difference(reach(b)));
        const common = [...reach(a).intersection(reach(b))];
        const best = common.filter((sha) => !common.some((other) => other !== sha && reach(other).has(sha)));
        assert.deepEqual(new Set(await ancestry.mergeBases(a, b)), new Set(best));
      },
    ),
    { seed: 5, numRuns: 300 },
  ));

Deno.test("each runner's command", () => {
  const command = (path, files) =>
    testCommands(path, {
      text: (name) => files[name],
      names: (folder) =>
        Object.keys(files).filter((name) => name.split("/").slice(0, -1).join("/") === folder).map((name) =>
          name.split("/").at(-1)
        ),
    });
  const script = (test) => ({ "package.json": JSON.stringify({ scripts: { test } }) });
  const cargo = '[package]\nname = "x"\nautotests = false\n[[test]]\nname = "all"\npath = "tests/tests.rs"\n';
  for (
    const [path, files, expected] of [
      ["tests/test_a.py", {}, "python -m pytest tests/test_a.py"],
      ["app/tests.py", { "manage.py": "" }, "python manage.py test app.tests"],
      ["web/a.test.ts", { "web/package.json": '{"devDependencies":{"jest":"1"}}' }, "cd web && npx jest a.test.ts"],
      ["a.test.js", { "a.test.js": 'import "node:test"' }, "node --test a.test.js"],
      ["a_test.ts", { "deno.json": "{}" }, "deno test -A a_test.ts"],
      [
        "-it's $(x).test.ts",
        { "package.json": '{"scripts":{"test":"vitest"}}' },
        "npx vitest run './-it'\\''s $(x).test.ts'",
      ],
      ["a.test.ts", {}, undefined],
      ["pkg/a_test.go", { "go.mod": "" }, "go test ./pkg"],
      ["c/src/net/mod.rs", { "c/Cargo.toml": "" }, "cd c && cargo test net::"],
      ["tests/cli.rs", { "Cargo.toml": "" }, "cargo test --test cli"],
      ["tests/cli.rs", { "Cargo.toml": cargo }, "cargo test --test all cli::"],
      ["m/src/test/ATest.java", { gradlew: "", "m/build.gradle": "" }, "./gradlew :m:test --tests '*ATest'"],
      ["a_test.go", { "a_test.go": "//go:build (e2e || linux) && !short" }, "go test -tags=e2e ./"],
      [
        "tests/test_a.py",
        { "tests/test_a.py": "import a", "src/a/b.py": "" },
        "PYTHONPATH=src python -m pytest tests/test_a.py",
      ],
      ["[id].test.js", script("jest --coverage -c j.json src"), "npx jest -c j.json --runTestsByPath '[id].test.js'"],
      ["a.test.js", script("tsc && cross-env TZ='A B' mocha -r ts 'test/*'"), "TZ='A B' npx mocha -r ts a.test.js"],
      ["a.test.js", script("react-scripts test --env=jsdom"), "CI=true npx react-scripts test --env=jsdom a.test.js"],
      [
        "src/x/y.rs",
        {
          "Cargo.toml": "[features]\na = []\nb = []\n",
          "src/x/y.rs": 'const SAMPLE: &str = r#"#[cfg(feature = "undeclared")] fn f() {}"#;',
          "src/lib.rs": '#[cfg(all(feature = "a", not(feature = "b")))]\n#[path = "x/y.rs"]\nmod z;',
        },
        "cargo test --features a z::",
      ],
      [
        "m/src/test/ATest.java",
        { "pom.xml": "<module>m</module>", "m/pom.xml": "" },
        "mvn test -pl m -am -Dsurefire.failIfNoSpecifiedTests=false -Dtest=ATest",
      ],
      [
        "m/src/test/All.kt",
        { gradlew: "", "m/build.gradle": "android {\n}", "m/src/test/All.kt": "class ATest {}" },
        "./gradlew :m:testDebugUnitTest --tests '*ATest'",
      ],
      [
        "t/Cases.cs",
        { "t/t.csproj": "", "t/Cases.cs": "public class Adds {}\npublic sealed class Sums {}" },
        "cd t && dotnet test --filter 'FullyQualifiedName~Adds|FullyQualifiedName~Sums'",
      ],
      ["spec/a_spec.rb", { Gemfile: "gem" }, "bundle exec rspec spec/a_spec.rb"],
    ]
  ) assert.equal(command(path, files)?.file, expected);
  assert.deepEqual(["a_test.go", "test_a.py", "a_test.sh"].map((path) => command(path, {}).suite), [
    "go test ./...",
    "python -m pytest",
    undefined,
  ]);
  assert.deepEqual(
    ["tests/conftest.py", "tests/util.rs", "test/fixtures/a.test.js", "Contest.java"].filter(isTestPath),
    [],
  );
});
