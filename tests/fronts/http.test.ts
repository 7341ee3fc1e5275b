import { endpointOf, HTTP_LIMITS, serveHttp } from "../../src/mcp/http.ts";
import { Workspaces } from "../../src/mcp/workspaces.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";
import { listening, SHOP } from "./clients.ts";

const PING = '{"jsonrpc":"2.0","id":1,"method":"ping"}';

/** The status of a request written by hand, since `fetch` would correct it. */
async function statusOf(port, { line = "POST /mcp", body = PING, complete = true, ...changed }) {
  const headers = {
    "host": `127.0.0.1:${port}`,
    "authorization": "Bearer right",
    "accept": "application/json, text/event-stream",
    "content-type": "application/json",
    "content-length": body.length,
    ...changed,
  };
  const fields = Object.entries(headers).flatMap(([name, value]) => value === undefined ? [] : `${name}: ${value}\r\n`);
  using connection = await Deno.connect({ hostname: "127.0.0.1", port });
  const bytes = new TextEncoder().encode(`${line} HTTP/1.1\r\n${fields.join("")}${complete ? `\r\n${body}` : ""}`);
  for (let at = 0; at < bytes.length;) at += await connection.write(bytes.subarray(at));
  const reply = new Uint8Array(12);
  await connection.read(reply);
  return Number(new TextDecoder().decode(reply).slice(9));
}

Deno.test("a body of up to the limit is read, with a length or in chunks", async () => {
  using project = new Project();
  const workspaces = new Workspaces(await project.host(), { roots: ["."] });
  const policy = { workspaces, pinned: true, edits: false, redact: true, stable: true };
  const server = await serveHttp(policy, endpointOf("0", "right", false), 60_000);
  const chunked = (text) => ({
    "content-length": undefined,
    "transfer-encoding": "chunked",
    body: `${text.length.toString(16)}\r\n${text}\r\n0\r\n\r\n`,
  });
  const full = PING.padEnd(HTTP_LIMITS.bodyBytes);
  const statuses = [];
  for (const request of [{ body: full }, chunked(PING), chunked(full), chunked(`${full} `)]) {
    statuses.push(await statusOf(server.port, request));
  }
  await server.close();
  assert.deepEqual(statuses, [200, 200, 200, 413]);
});

Deno.test("each fault of a request has its status", async () => {
  using project = new Project();
  const workspaces = new Workspaces(await project.host(), { roots: ["."] });
  const policy = { workspaces, pinned: true, edits: false, redact: true, stable: true };
  const server = await serveHttp(policy, endpointOf("0", "right", false), 500);
  const cases = [
    [200, {}],
    [200, { origin: "http://localhost:3000" }],
    [202, { body: '{"jsonrpc":"2.0","method":"notifications/initialized"}' }],
    [400, { body: "{" }],
    [400, { "mcp-protocol-version": "1999-01-01" }],
    [401, { authorization: undefined }],
    [401, { authorization: "Bearer righ" }],
    [403, { origin: "https://example.com" }],
    [403, { origin: "null" }],
    [403, { host: "example.com" }],
    [404, { line: "POST /" }],
    [405, { line: "GET /mcp", body: "" }],
    [406, { accept: "application/json" }],
    [408, { complete: false }],
    [408, { "content-length": 999 }],
    [411, { "content-length": undefined, body: "" }],
    [413, { "content-length": HTTP_LIMITS.bodyBytes + 1 }],
    [415, { "content-type": "text/plain" }],
    [431, { padding: "x".repeat(HTTP_LIMITS.headerBytes) }],
  ];
  try {
    for (const [status, request] of cases) {
      assert.equal(await statusOf(server.port, request), status, JSON.stringify(request).slice(0, 80));
    }
  } finally {
    await server.close();
  }
});

Deno.test("a routable host or remote edits need a token", () => {
  assert.deepEqual(endpointOf("8765", undefined, false), { hostname: "127.0.0.1", port: 8765, token: undefined });
  assert.equal(endpointOf("[::1]:1", undefined, false).hostname, "::1");
  assert.equal(endpointOf("0.0.0.0:1", "token", true).hostname, "0.0.0.0");
  for (const address of ["0.0.0.0:1", "[::]:1", "127.0.0.1.example.com:1"]) {
    assert.throws(() => endpointOf(address, undefined, false), /needs a token/);
  }
  assert.throws(() => endpointOf("1", "", true), /needs a token/);
  for (const address of ["70000", "localhost", ":1"]) {
    assert.throws(() => endpointOf(address, "token", false), /\[HOST:\]PORT/);
  }
});

Deno.test("a read-only server", async ({ step }) => {
  const numbers = Array.from({ length: 16 }, (_, n) => n);
  const pairs = numbers.map((n) => `def leaf${n}():\n    pass\n\ndef branch${n}():\n    leaf${n}()\n`).join("\n");
  using project = new Project({
    ...SHOP,
    "pairs.py": pairs,
    "../beside/secret.py": "def hidden():\n    return 'marker'\n",
  }).commit();
  await using server = await listening(project);
  await using agent = await server.connect();

  await step("neither lists nor runs what writes", async () => {
    assert.ok((await agent.client.listTools()).tools.every((tool) => tool.annotations.readOnlyHint));
    await assert.rejects(agent.call("insert_after_symbol", { symbol: "tax", text: "x = 1" }), { code: -32601 });
    await assert.rejects(agent.call("quality_baseline"), { code: -32601 });
  });

  await step("reads nothing outside its workspace", async () => {
    assert.match(await agent.text("analyze", { path: project.root }), /n="tax"/);
    const refusals = await Promise.all(
      ["../beside", "../absent", "shop"].map((path) => agent.call("analyze", { path })),
    );
    assert.equal(new Set(refusals.map((result) => result.isError && result.content[0].text)).size, 1);
    assert.match(refusals[0].content[0].text, /pinned/);
    const outside = `${project.scratch}/beside/secret.py`;
    for (const file of [outside, "../beside/secret.py"]) {
      const calls = [
        ["find_symbol", { symbol: `@${file}:1` }],
        ["situational_awareness", { files: file }],
        ["from_trace", { trace: `File "${file}", line 2, in <module>` }],
        ["cochange", { file }],
        ["batch", { queries: [{ verb: "analyze", path: "../beside" }] }],
      ];
      for (const [name, args] of calls) {
        assert.doesNotMatch(JSON.stringify(await agent.call(name, args)), /hidden|marker/);
      }
    }
  });

  await step("gives 16 clients at once each its own answers", async () => {
    await Promise.all(numbers.map(async (n) => {
      await using own = await server.connect();
      for (let round = 0; round < 4; round++) {
        const { calledBy } = await own.json("find_referencing_symbols", { symbol: `leaf${n}` });
        assert.deepEqual(calledBy.map(({ name }) => name), [`branch${n}`]);
      }
    }));
  });
});
