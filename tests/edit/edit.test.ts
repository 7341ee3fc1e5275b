import { encode } from "../../src/base/encode.ts";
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
