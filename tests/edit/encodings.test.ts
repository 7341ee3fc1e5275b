import * as fc from "fast-check";
import { splicedBytes } from "../../src/base/encode.ts";
import { decode } from "../../src/base/text.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

/** Text as UTF-8, and arrays as raw bytes. */
const bytes = (...parts) => Uint8Array.from(parts.flatMap((p) => p.map ? p : [...new TextEncoder().encode(p)]));
const saved = (project, name) => Deno.readFileSync(`${project.root}/${name}`);
/** 度 and ° in Shift-JIS. */
const [DO, DEGREE] = [[0x93, 0x78], [0x81, 0x8b]];

Deno.test("a stray byte garbles nothing else, is explained, and survives an edit", async () => {
  const file = (value) => bytes("function größe() { /* ", [0xa9], ` */ }\nfunction show() { return ${value}; }\n`);
  using project = new Project({ "size.js": file("größe()") });
  const { out, err } = await project.cli(["--expand=größe"]);
  assert.match(out, /größe\(\) \{ \/\* \ufffd/);
  assert.match(err, /size.js is not valid utf-8.*--encoding/);
  const replace = (value) =>
    project.ask("replace_symbol_body", { symbol: "show", new_body: `function show() { return ${value}; }` });
  await assert.rejects(replace('"é"'), /not valid utf-8/);
  await replace("1");
  assert.deepEqual(saved(project, "size.js"), file("1"));
});

Deno.test("a legacy tree is read and written in the encoding that is given", async () => {
  const file = (unit) => bytes("# ", DO, '\ndef unit():\n    return "', unit, '"\n');
  using project = new Project({ "unit.py": file(DO) });
  const replace = (unit, encoding) =>
    project.ask("replace_symbol_body", { symbol: "unit", new_body: `def unit():\n    return "${unit}"` }, { encoding });
  await assert.rejects(replace("°"), /--encoding/);
  await assert.rejects(replace("é", "sjis"), /"é" cannot be written in shift_jis/);
  await assert.rejects(replace("x", "klingon"), /no encoding "klingon"/);
  assert.match((await project.cli(["--expand=unit", "--encoding=shift_jis"])).out, /return "度"/);
  await replace("°", "sjis");
  assert.deepEqual(saved(project, "unit.py"), file(DEGREE));
});

Deno.test("a new note leaves the bytes of the others", async () => {
  const old = bytes("m.py\t2025-01-01\tcaf", [0xe9], "\nm.py\t2025-01-02\tgrößer\n");
  using project = new Project({ "m.py": "def f(): pass\n", ".ripwire_notes": old });
  assert.equal((await project.cli(["--note-add=m.py: a → b"])).code, 0);
  assert.deepEqual(saved(project, ".ripwire_notes").subarray(0, old.length), old);
  assert.match(project.read(".ripwire_notes"), /a → b/);
});

Deno.test("a splice keeps every byte outside its span", async () => {
  const noise = fc.array(fc.integer({ min: 0x41, max: 0xfd }));
  await fc.assert(
    fc.property(noise, noise, fc.constantFrom("utf-8", "shift_jis", "gbk", "euc-kr"), (head, tail, encoding) => {
      const file = (middle) => bytes("a", head, `\n<${middle}>\n`, tail);
      const old = decode(file("old"), encoding);
      const start = old.text.indexOf("<") + 1;
      const edited = splicedBytes("f", file("old"), old, [{ start, end: start + 3, text: "newer" }]);
      assert.deepEqual(edited, file("newer"));
    }),
    { seed: 15 },
  );
});
