// Past a limit, the refusal or the skip names it, and the rest of the answer stands.

import { truncateSync } from "node:fs";
import { crawl } from "../../src/ingest/crawl.ts";
import { MAX_FILES } from "../../src/ingest/limits.ts";
import { MOST_LINE, serveLines } from "../../src/mcp/stdio.ts";
import { Workspaces } from "../../src/mcp/workspaces.ts";
import { ARGUMENT_LIMITS } from "../../src/verbs/arguments.ts";
import { MAX_ROOTS } from "../../src/workspace/roots.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";
import { decision, SHOP } from "./every_verb.ts";

Deno.test("an argument, a selector, a query or a list of roots that is too long is refused", async () => {
  using project = new Project(SHOP);
  await assert.rejects(project.ask("for", { task: "a".repeat(ARGUMENT_LIMITS.string + 1) }), /limit of 1000000/);
  await assert.rejects(project.ask("callers", { symbol: "a".repeat(2001) }), /2000/);
  await assert.rejects(project.ask("graph_query", { expr: `${"callers(".repeat(9999)}all` }), { kind: "argument" });
  const roots = Array.from({ length: MAX_ROOTS + 1 }, (_, n) => `r${n}`);
  for (const root of roots) project.write({ [`${root}/a.py`]: "" });
  await assert.rejects(project.ask("map", {}, { roots }), new RegExp(`${MAX_ROOTS}`));
});

Deno.test("an input file with no end is refused", async () => {
  using project = new Project(SHOP);
  const { code, err } = await project.cli(["--from-trace=/dev/zero"]);
  assert.deepEqual([code, err], [1, `ripwire: /dev/zero is longer than the limit of ${ARGUMENT_LIMITS.input} bytes\n`]);
});

Deno.test("a regular expression that would backtrack for ever is answered", async () => {
  using project = new Project({ "a.py": `${"a".repeat(60)}_ = 1\n` });
  const hits = async (pattern) => JSON.stringify(await project.ask("regex", { pattern })).includes('"a.py');
  assert.deepEqual([await hits("^(a+)+$"), await hits("^(a+)+_")], [false, true]);
});

Deno.test("a huge decision, notes file or feedback file is named and left whole, and the rest is served", async () => {
  using project = new Project({ ...SHOP, "context/decisions/huge.md": decision("x".repeat(256 << 10)) });
  const size = (32 << 20) + 1;
  for (const name of [".ripwire_notes", ".ripwire_feedback"]) truncateSync(`${project.root}/${name}`, size);
  const { decision: rows, malformed } = await project.ask("decisions");
  assert.deepEqual([rows.length, malformed], [4, 2]);
  await assert.rejects(project.ask("decision_reject", { id: "huge" }), /huge.md:1: over the limit of 256 KB/);
  await assert.rejects(project.ask("note_add", { note: "tax: x" }), /limit of 32 MB/);
  await assert.rejects(project.ask("decision_feedback", { what_was_missing: "x" }), /limit of 32 MB/);
  assert.equal(Deno.statSync(`${project.root}/.ripwire_notes`).size, size);
});

Deno.test("settings that nest without end are refused", async () => {
  using project = new Project({ "../.claude/settings.json": "[".repeat(100_000) });
  await assert.rejects(project.ask("install", { agent: "claude" }), /settings.json is nested too deeply/);
});

Deno.test("a server turns away an overlong line and a call with no name, and answers the next", async () => {
  using project = new Project();
  const policy = { workspaces: new Workspaces(await project.host(), { roots: [] }) };
  const lines = [{ id: 1, method: "tools/call", params: {} }, { id: 2, method: "ping" }]
    .map((request) => `\n${JSON.stringify({ jsonrpc: "2.0", ...request })}`);
  const codes = {};
  await serveLines(policy, new Blob(["x".repeat(MOST_LINE + 1), ...lines]).stream(), (line) => {
    const { id, error } = JSON.parse(line);
    codes[id] = error?.code ?? "ok";
  });
  assert.deepEqual(codes, { null: -32600, 1: -32602, 2: "ok" });
});

Deno.test("a root with too many files is refused", async () => {
  using project = new Project();
  const { reader } = await project.host();
  const list = () => new Array(MAX_FILES + 1).fill({ name: "a", kind: "file" });
  assert.throws(() => crawl({ ...reader, list }, project.root, [], 0), /over 1000000 files/);
});
