// What differs between revisions of the protocol and between clients, and the core list of tools.

import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";
import { listening, overStdio, SHOP, spawn } from "./clients.ts";

const request = (id, method, params) => ({ jsonrpc: "2.0", id, method, params });
const BAD_CALL = request(2, "tools/call", { name: "impact", arguments: { symbol: 3 } });

/** The replies to some messages, after that to the handshake. */
async function exchange(project, protocolVersion, ...messages) {
  const child = spawn(project, [".", "--mcp"]);
  const hello = request(1, "initialize", {
    protocolVersion,
    capabilities: {},
    clientInfo: { name: "t", version: "0" },
  });
  const input = new Blob([hello, ...messages].map((message) => `${JSON.stringify(message)}\n`));
  const [{ stdout }] = await Promise.all([child.output(), input.stream().pipeTo(child.stdin)]);
  return new TextDecoder().decode(stdout).trim().split("\n").map((line) => JSON.parse(line)).filter(({ id }) =>
    id !== 1
  );
}

Deno.test("a batch is answered as one under 2025-03-26, and refused under later revisions", async () => {
  using project = new Project(SHOP);
  const notice = { jsonrpc: "2.0", method: "notifications/initialized" };
  const [batch, ...rest] = await exchange(project, "2025-03-26", [notice], [BAD_CALL, notice, request(3, "ping"), 7]);
  assert.deepEqual(batch.map(({ id, error }) => [id, error?.code]), [[2, -32602], [3, undefined], [null, -32600]]);
  assert.deepEqual(rest, []);
  const [refusal] = await exchange(project, "2025-06-18", [request(3, "ping")]);
  assert.match(refusal.error.message, /batch/);
});

Deno.test("over HTTP, the header's revision decides how a bad argument and a batch are answered", async () => {
  using project = new Project(SHOP);
  await using server = await listening(project);
  const post = async (revision, body) => {
    const accept = "application/json, text/event-stream";
    const headers = { accept, "content-type": "application/json", "mcp-protocol-version": revision };
    return await (await fetch(server.url, { method: "POST", headers, body: JSON.stringify(body) })).json();
  };
  assert.equal((await post("2025-03-26", [BAD_CALL]))[0].error.code, -32602);
  assert.equal((await post("2025-11-25", BAD_CALL)).result.isError, true);
});

Deno.test("a core server", async ({ step }) => {
  using project = new Project(SHOP).commit();
  await using agent = await overStdio(project, ["--mcp-tools=core"]);
  const remarks = async (name, args) => (await agent.call(name, args)).content[1].text;

  await step("lists eight tools in 5 KB, led by find", async () => {
    const listed = await agent.client.listTools();
    assert.deepEqual([listed.tools.length, listed.tools[0].name], [8, "find"]);
    assert.ok(JSON.stringify(listed).length <= 5000, `${JSON.stringify(listed).length} bytes`);
  });

  await step("answers the others too, about the folder that it was started in", async () => {
    assert.match(await agent.text("lego", { type: "Payer" }), /n="Card"/);
  });

  await step("passes over an unknown argument with a remark", async () => {
    assert.match(await remarks("uses", { symbol: "tax", wait_for_previous: true }), /"wait_for_previous" was ignored/);
    assert.match(await remarks("uses", { symbl: "tax" }), /did you mean "symbol"/);
  });

  await step("fetches a body by any selector", async () => {
    for (const args of [{ symbol: "tax" }, { symbol: "@shop/tax.py:3" }, { handle: "shop/tax.py:tax" }]) {
      assert.match((await agent.json("fetch_body", args)).body, /^def tax/);
    }
  });

  await step("searches by pattern, and says why a literal one found nothing", async () => {
    assert.match((await agent.json("grep", { pattern: "Payer|Card" })).hint, /literal.*regex: true/);
    assert.equal((await agent.json("grep", { pattern: "Payer|Card", regex: true })).hits, 2);
  });

  await step("does not write when an unknown argument may have asked it not to", async () => {
    for (const extra of [{ dry_run: true }, { files: "other.py" }]) {
      assert.ok((await agent.call("insert_after_symbol", { symbol: "tax", text: "x = 1", ...extra })).isError);
    }
    assert.equal(project.read("shop/tax.py"), SHOP["shop/tax.py"]);
  });

  await step("says what it wrote", async () => {
    const edit = { symbol: "tax", text: "x = 1", wait_for_previous: true };
    assert.match(await remarks("insert_after_symbol", edit), /^Inserted the text below .*tax and saved shop\/tax.py/);
    const rule = { pattern: "Keep rates in tax.py", scope: "shop", rationale: "One place" };
    assert.match(await remarks("submit_candidate_decision", rule), /^Wrote the candidate context\/candidate\/.*\.md/);
    assert.match(await remarks("submit_feedback", {}), /^Nothing was written/);
  });
});
