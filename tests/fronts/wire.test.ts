import { open } from "../../mod.ts";
import { estimateTokens } from "../../src/base/tokens.ts";
import { BY_VERB } from "../../src/serialize/names.ts";
import { printedTokens, toWire } from "../../src/serialize/wire.ts";
import { table } from "../../src/verbs/ask.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

const wire = (verb, result) => JSON.stringify(toWire(verb, result));

Deno.test("fields keep their order on the wire, and one with no entry keeps its name", () => {
  const result = { callers: [{ kind: "fn", novel: 1, name: "f", constructor: 2, evidence: "scope" }], extra: [1] };
  assert.equal(
    wire("callers", result),
    '{"s":[{"t":"fn","novel":1,"n":"f","constructor":2,"ev":"scope"}],"extra":[1]}',
  );
  assert.equal(wire("a_new_verb", { callers: [{ name: "f" }] }), '{"callers":[{"n":"f"}]}');
});

Deno.test("a line joins its path, unless there is none or the verb has an entry for it", () => {
  assert.equal(wire("uses", { path: "a.py", role: "call", line: 3 }), '{"p":"a.py:3","role":"call"}');
  assert.equal(wire("uses", { path: "a.py", line: undefined }), '{"p":"a.py"}');
  assert.equal(wire("uses", { line: 3 }), '{"l":3}');
  assert.equal(wire("at", { path: "a.py", line: 3 }), '{"p":"a.py","l":3}');
});

Deno.test("an entry with a parent holds only under that key", () => {
  assert.equal(wire("map", { header: { files: 2 }, files: [] }), '{"header":{"files":2},"f":[]}');
});

Deno.test("a row is priced as it is printed", () => {
  const row = { path: "a.py", line: 3, cognitive_complexity: 4 };
  assert.equal(printedTokens(row), estimateTokens({ p: "a.py:3", ccx: 4 }));
});

Deno.test("every table of wire names belongs to a verb", () => {
  assert.deepEqual(Object.keys(BY_VERB).filter((verb) => !(verb in table)), []);
});

Deno.test("query gives whole names, also in a batch, and pages and masks as ask does", async () => {
  const token = `ghp_${"a1".repeat(18)}`;
  using project = new Project({ "a.py": `def f():\n    return "${token}"\ndef g():\n    f()\ndef h():\n    f()\n` });
  using repository = open(project.root, { cache: false });
  const { data } = await repository.query("callers", { symbol: "f", limit: 1 });
  assert.deepEqual(data.callers.map(({ name, path, line }) => [name, path, line]), [["g", "a.py", 3]]);
  assert.equal(data.total, 2);

  const queries = [{ verb: "callees", symbol: "g" }, { verb: "expand", symbols: ["f"] }];
  const [callees, expand] = (await repository.query("batch", { queries })).data.queries;
  assert.equal(callees.answer.data.callees[0].name, "f");
  assert.match(JSON.stringify(expand), /ghp_\[REDACTED\]/);
  assert.equal((await repository.ask("batch", { queries })).data.q[0].callees.s[0].p, "a.py:1");
});
