import * as fc from "fast-check";
import { mkdirSync, symlinkSync } from "node:fs";
import { encode } from "../../src/base/encode.ts";
import { readGitIndex } from "../../src/ingest/git_index.ts";
import { assert } from "../support/assert.ts";
import { graphOf } from "../support/graph.ts";
import { Project } from "../support/project.ts";

const pathsOf = (project, options) => project.request(async (workspace) => (await workspace.index()).paths(), options);

Deno.test("ignore rules leave out what git leaves out", async () => {
  const folders = ["", "a/", "b/", "a/b/", "a/b/c/"];
  using project = new Project(
    Object.fromEntries(
      folders.flatMap((f) => ["x.o", "y1.o", "z z.k", "c"].map((n) => [f + n, ""]))
        .filter(([path]) => path !== "a/b/c"),
    ),
  );
  project.git(["init", "-q"]);
  const segment = fc.constantFrom(
    "a",
    "b",
    "c",
    "*",
    "**",
    "*.o",
    "x.?",
    "[x-y]*",
    "[!x]*.o",
    "y[[:digit:]].o",
    "z\\ z.k",
    "\\x.o",
  );
  const pattern = fc.tuple(
    fc.constantFrom("", "", "!", "/", "!/"),
    fc.array(segment, { minLength: 1, maxLength: 3 }),
    fc.constantFrom("", "", "/", " "),
  )
    .map(([start, parts, end]) => start + parts.join("/") + end);
  const rules = fc.array(pattern, { maxLength: 4 }).map((lines) => lines.join("\n"));
  await fc.assert(
    fc.asyncProperty(rules, rules, rules, async (top, nested, exclude) => {
      project.write({ ".gitignore": top, "a/.gitignore": nested, ".git/info/exclude": exclude });
      const wanted = project.git(["ls-files", "-zo", "--exclude-standard"]).split("\0").filter(Boolean).sort();
      assert.deepEqual(await pathsOf(project), wanted);
    }),
    { seed: 11, numRuns: 80 },
  );
});

Deno.test("a tracked file is listed even when ignored, whatever the version of the git index", async () => {
  using project = new Project({ "build/kept.py": "", "build/also kept é.py": "" }).commit();
  project.write({ ".gitignore": "build/\r\n", "build/junk.py": "", "node_modules/x/i.js": "" });
  for (const version of ["2", "4"]) {
    project.git(["update-index", "--index-version", version]);
    assert.deepEqual(await pathsOf(project), [".gitignore", "build/also kept é.py", "build/kept.py"]);
  }
  project.git(["add", "-f", "build/junk.py"]);
  assert.ok((await pathsOf(project)).includes("build/junk.py"));
  assert.deepEqual(await pathsOf(project, { exclude: ["build", ".*"] }), []);
});

Deno.test("a damaged git index is refused or read, never a crash", async () => {
  using project = new Project({ "a.py": "", "b/c.py": "" }).commit();
  const bytes = Deno.readFileSync(`${project.root}/.git/index`);
  assert.deepEqual(readGitIndex(() => bytes).map(({ path }) => path), ["a.py", "b/c.py"]);
  await fc.assert(
    fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(255), fc.nat(bytes.length), (at, value, length) => {
      try {
        readGitIndex(() => bytes.with(at, value).subarray(0, length));
      } catch (error) {
        assert.equal(error.name, "Refusal");
      }
    }),
    { seed: 3, numRuns: 300 },
  );
});

Deno.test("a root below the top obeys the rules above it, unless they ignore the root itself", async () => {
  using project = new Project({ ".gitignore": "*.gen.py\nout/\n", "pkg/a.py": "", "pkg/b.gen.py": "", "out/c.py": "" })
    .commit();
  assert.deepEqual(await pathsOf(project, { roots: [`${project.root}/pkg`] }), ["a.py"]);
  assert.deepEqual(await pathsOf(project, { roots: [`${project.root}/out`] }), ["c.py"]);
});

Deno.test("symlinks and linked worktrees are left out", async () => {
  using project = new Project({ "pkg/a.py": "", "../outside/secret.py": "" }).commit();
  project.git(["worktree", "add", "-q", "-b", "side", "trees/side"]);
  symlinkSync("..", `${project.root}/pkg/up`);
  symlinkSync("../outside", `${project.root}/out`);
  symlinkSync("../outside/secret.py", `${project.root}/secret.py`);
  assert.deepEqual(await pathsOf(project), ["pkg/a.py"]);
  await assert.rejects(project.request((workspace) => workspace.readText("secret.py")), /outside the root/);
  await assert.rejects(project.request((workspace) => workspace.locate("out/new.py")), /outside the root/);
});

Deno.test("every way of saving a file gives the same symbols on the same lines", async () => {
  const text = "# crème\ndef first():\n    return 'é'\n\n\ndef second():\n    return first()";
  const forms = [["utf-8", true], ["utf-16le", true], ["utf-16be", true]];
  const files = Object.fromEntries(forms.map(([encoding, bom], i) => [`é ${i}.py`, encode({ text, encoding, bom })]));
  const all = {
    ...files,
    "dos.py": text.replaceAll("\n", "\r\n"),
    "mac.py": text.replaceAll("\n", "\r"),
    "bin/tool": text.replace("# crème", "#!/usr/bin/env -S python3.11 -u"),
  };
  const graph = await graphOf(all);
  for (const path of Object.keys(all)) {
    graph.has(`${path}::second call ${path}::first`);
    assert.equal(graph.symbols.get(`${path}::second`).line, 6);
    assert.match(graph.symbols.get(`${path}::first`).text, /^def first\(\):\s+return 'é'$/);
  }
});

Deno.test("files left out are told apart from files with syntax errors", async () => {
  using project = new Project({
    "blob.py": Uint8Array.of(1, 0, 0, 0, 2, 3, 0),
    "bundle.js": "function q(a){return a+1};".repeat(400),
    "huge.json": `[${"1,".repeat(140_000)}1]`,
    "deep.js": `x = ${"[".repeat(10_500)}${"]".repeat(10_500)}`,
    "table.js": `const logo = "${"A".repeat(9000)}";\nfunction draw() {}\n`,
    "draft.js": "function above() {}\nfunction half() { const x = ; }\nfunction below() { above(); }\n",
  });
  new Deno.Command("sh", { args: ["-c", `touch "$(printf 'bad\\377.py')"`], cwd: project.root }).outputSync();
  mkdirSync(`${project.root}/folder.py`);
  const { f, partial } = await project.ask("skipped");
  assert.deepEqual(f.map(({ p, why }) => `${p} ${why}`), [
    "bad\ufffd.py bad-name",
    "blob.py binary",
    "bundle.js minified",
    "deep.js too-complex",
    "huge.json oversize",
  ]);
  assert.deepEqual(partial.map(({ p }) => p), ["draft.js"]);
  assert.deepEqual((await project.ask("skipped")).f, f);
  Deno.removeSync(project.root, { recursive: true });
});
