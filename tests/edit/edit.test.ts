import { encode } from "../../src/base/encode.ts";
import { ask } from "../../src/verbs/ask.ts";
import { openSession } from "../../src/workspace/session.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

const TANK =
  "class Tank:\n    @staticmethod\n    def size():\n        return 40\n\n    def drain(self):\n        return 0\n";

Deno.test("a replacement keeps the decorator, encoding, line endings and mode", async () => {
  for (const [encoding, bom] of [["utf-8", true], ["utf-16le", true], ["utf-16be", true], ["latin1", false]]) {
    const saved = (text) => encode({ text: `# é\n${text}`.replaceAll("\n", "\r\n"), encoding, bom });
    using project = new Project({ "tank.py": saved(TANK) });
    const path = `${project.root}/tank.py`;
    Deno.chmodSync(path, 0o751);
    const receipt = await project.ask("replace_symbol_body", {
      symbol: "size",
      new_body: "def size():\n        return 5",
    });
    assert.deepEqual(Deno.readFileSync(path), saved(TANK.replace("40", "5")));
    assert.equal(Deno.statSync(path).mode & 0o777, 0o751);
    assert.equal(receipt.new_file_bytes, Deno.statSync(path).size);
    assert.match(receipt.stale_index, /files=1 symbols=3 /);
  }
});

Deno.test("a refusal leaves the file alone, and force overrides only damage", async () => {
  using project = new Project({ "tank.py": TANK, "other.py": "def drain():\n    pass\n" });
  const replace = (args) => project.ask("replace_symbol_body", { symbol: "size", new_body: "def size(): 1", ...args });
  await assert.rejects(replace({ symbol: "sizes" }), { kind: "not-found" });
  await assert.rejects(replace({ symbol: "drain" }), { kind: "ambiguous" });
  await assert.rejects(replace({ file: "../tank.py" }), { kind: "denied" });
  await assert.rejects(replace({ new_body: " \n", force: true }), { kind: "argument" });
  await assert.rejects(replace({ new_body: "def size(:" }), /syntax error/);
  await assert.rejects(
    project.ask("insert_after_symbol", { symbol: "size", text: "def f():\n    pass" }),
    /Tank::drain/,
  );
  assert.equal(project.read("tank.py"), TANK);
  await replace({ symbol: "drain", file: "other.py", new_body: "def drain(:", force: true });
  assert.equal(project.read("other.py"), "def drain(:\n");
});

Deno.test("a link does not lead an edit out of the root", async () => {
  using project = new Project({ "../outside.py": TANK });
  Deno.symlinkSync(`${project.scratch}/outside.py`, `${project.root}/tank.py`);
  await assert.rejects(project.ask("replace_symbol_body", { symbol: "size", new_body: "def size(): 1" }), {
    name: "Refusal",
  });
  assert.equal(project.read("../outside.py"), TANK);
});

Deno.test("edits from several processes all land", async () => {
  const file = (value) => ["a", "b", "c", "d"].map((name) => `def ${name}(): return ${value}\n`).join("");
  using project = new Project({ "m.py": file(0) });
  await Promise.all(
    ["a", "b", "c", "d"].map((name) =>
      project.cli([".", `--replace-symbol-body=${name}`, "--edit-payload=-"], { stdin: `def ${name}(): return 1` })
    ),
  );
  assert.equal(project.read("m.py"), file(1));
});

Deno.test("a masked body cannot overwrite the credential that it hides", async () => {
  const text = `def token():\n    return "ghp_${"aB3".repeat(12)}"\n`;
  using project = new Project({ "keys.py": text });
  const [{ handle }] = [(await project.ask("find_symbol", { symbol: "token" })).symbol].flat();
  const { body } = await project.ask("fetch_body", { handle });
  await assert.rejects(project.ask("replace_symbol_body", { symbol: "token", new_body: body }), /mask of a credential/);
  assert.equal(project.read("keys.py"), text);
});

Deno.test("a here-document of whole lines lands as it was written", async () => {
  using project = new Project({ "tank.py": TANK });
  const edit = (flag, stdin) => project.cli([flag, "--edit-payload=-"], { stdin });
  await edit("--replace-symbol-body=drain", "    def drain(self):\n        return 1\n");
  await edit("--insert-after-symbol=drain", "    full = True\n");
  assert.equal(project.read("tank.py"), TANK.replace("return 0", "return 1\n    full = True"));
});

Deno.test("a replacement that is indented too much or too little is refused", async () => {
  using project = new Project({ "tank.py": TANK });
  const replace = (new_body) => project.ask("replace_symbol_body", { symbol: "drain", new_body });
  await assert.rejects(replace("\n        def drain(self):\n            return 1"), /into Tank::size::drain/);
  await assert.rejects(replace("def drain(self):\n    return 1"), /without a body/);
  assert.equal(project.read("tank.py"), TANK);
});

Deno.test("an insert goes above overloads, signatures and their comments", async () => {
  const files = {
    "a.ts": "let x;\n§/** Pads. */\nexport function pad(n: 1): 1;\n// Or two.\n\nexport function pad(n: 2): 2;\n" +
      "export function pad(n) {}\n",
    "b.ts": "class B {\n  x = 1;\n§  pad(n: 1): 1;\n  pad(n: 2): 2;\n  @log\n  pad(n) {}\n}\n",
    "c.py": "x = 1\n§@overload\ndef pad(n: int): ...\n@overload\ndef pad(n: str): ...\ndef pad(n):\n    pass\n",
    "d.rb": "class D\n§  # Pads.\n  sig do\n    void\n  end\n  private def pad\n  end\nend\n",
    "e.rb": "class E\n  X = 1\n§  sig { void }\n  # Pads.\n  def pad\n  end\nend\n",
  };
  using project = new Project();
  for (const [file, marked] of Object.entries(files)) {
    project.write({ [file]: marked.replace("§", "") });
    const text = /§( *)/.exec(marked)[1] + "y = 2;\n";
    await project.ask("insert_before_symbol", { symbol: "pad", file, text });
    assert.equal(project.read(file), marked.replace("§", text));
  }
});

Deno.test("a doubtful span is refused even with force, and --expand says why", async () => {
  const open = "function first(a) {\n  if (a) {\n  return 2;\n}\n\nfunction second() {\n  return 22;\n}\n";
  const branching = "int third(int a) {\n#ifdef A\n  if (a) {\n#endif\n#ifndef A\n  if (!a) {\n#endif\n  }\n}\n\n" +
    "int fourth(void) {\n  return 4;\n}\n";
  using project = new Project({ "a.ts": open, "b.c": branching });
  const replace = (symbol, new_body) => project.ask("replace_symbol_body", { symbol, new_body, force: true });
  await assert.rejects(replace("first", "function first() {}"), /where first ends.*line 6/);
  await replace("third", "int third(int a) {}").catch(() => {});
  assert.equal(project.read("a.ts"), open);
  assert.match(project.read("b.c"), /return 4/);
  assert.match((await project.cli(["--expand=first"])).out, /doubtful="the file has a syntax error, and line 6/);
});

Deno.test("the guards hold beside an unrelated error, which blocks no sound edit", async () => {
  const text = `${TANK}\n\ndef wip(x):\n    return x +* 2 +\n`;
  using project = new Project({ "tank.py": text });
  await assert.rejects(project.ask("insert_after_symbol", { symbol: "size", text: "def f():\n    pass" }), /drain/);
  await project.ask("replace_symbol_body", { symbol: "size", new_body: "def size():\n        return 5" });
  assert.equal(project.read("tank.py"), text.replace("40", "5"));
});

Deno.test("a name that shares its statement is not replaced along with it", async () => {
  using project = new Project({ "a.go": "package a\n\nvar low, high = 1, 2\n" });
  await assert.rejects(project.ask("replace_symbol_body", { symbol: "low", new_body: "var low = 0" }), /high/);
});

Deno.test("a file whose lines end in CR keeps them", async () => {
  using project = new Project({ "tank.py": TANK.replaceAll("\n", "\r") });
  await project.ask("replace_symbol_body", { symbol: "size", new_body: "def size():\n        return 5" });
  assert.equal(project.read("tank.py"), TANK.replace("40", "5").replaceAll("\n", "\r"));
});

Deno.test("an edit that loses a race starts again, and keeps the other change", async () => {
  using project = new Project({ "tank.py": TANK });
  const host = await project.host();
  let raced = false;
  const write = (path, ...rest) => {
    if (path.endsWith("tank.py") && !raced) raced = Boolean(project.write({ "tank.py": `# saved\n${TANK}` }));
    return host.writer.write(path, ...rest);
  };
  const session = openSession({ ...host, writer: { ...host.writer, write } }, { roots: [project.root] });
  const args = { symbol: "size", new_body: "def size():\n        return 5" };
  await session.request((workspace) => ask(workspace, "replace_symbol_body", args)).finally(session.close);
  assert.equal(project.read("tank.py"), `# saved\n${TANK.replace("40", "5")}`);
});

Deno.test("a killed writer's temporary file is swept up, and a live one's is not", async () => {
  using project = new Project({ "tank.py": TANK, ".ripwire-1-dead.tmp": "half", ".ripwire-2-live.tmp": "half" });
  using live = Deno.openSync(`${project.root}/.ripwire-2-live.tmp`);
  live.lockSync(true);
  await project.ask("replace_symbol_body", { symbol: "size", new_body: "def size(): 1" });
  const names = [...Deno.readDirSync(project.root)].map(({ name }) => name).sort();
  assert.deepEqual(names, [".ripwire-2-live.tmp", "tank.py"]);
});

Deno.test("a comment that lacks its end does not take the next function with it", async () => {
  const text = "int a(void) {\n  /* one\n  return 1;\n}\n\nint b(void) {\n  /* two */\n  return 2;\n}\n";
  using project = new Project({ "a.c": text });
  await assert.rejects(project.ask("replace_symbol_body", { symbol: "a", new_body: "int a(void) {}" }), /a comment/);
});
