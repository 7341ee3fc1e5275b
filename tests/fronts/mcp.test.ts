import { join } from "node:path";
import { fnv1a64 } from "../../src/base/hash.ts";
import { listTools } from "../../src/mcp/tools.ts";
import { MOST_WORKSPACES, Workspaces } from "../../src/mcp/workspaces.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";
import { everyTool, listening, overStdio, SHOP, spawn } from "./clients.ts";

async function callEveryTool(step, agent, project) {
  const calls = await everyTool(agent);
  const { tools } = await agent.client.listTools();
  for (const [name, args, wanted] of calls) {
    await step(name, async () => {
      const { content: [{ text }], isError, _index } = await agent.call(name, args);
      assert.ok(!isError && (wanted.test?.(text) ?? text.includes(wanted)), text);
      assert.match(_index, /^\[index: files=\d+ symbols=\d+ hash=[\da-f]{8}\]$/);
    });
  }
  assert.deepEqual(
    tools.map(({ name }) => name).sort(),
    calls.map(([name]) => name).filter((name) => name !== "pack_task").sort(),
  );
  assert.match(project.read("shop/tax.py"), /^LOW = 1\n+def tax\(price\):\n {4}return 0\n+TOP = 2/);
}

for (const [client, pin] of [["the SDK's first client"], ["the second, pinned to 2026-07-28,", "2026-07-28"]]) {
  Deno.test(`${client} calls every tool over stdio`, async ({ step }) => {
    using project = new Project(SHOP).commit();
    await using agent = await overStdio(project, ["."], pin);
    await callEveryTool(step, agent, project);
  });

  Deno.test(`${client} calls every tool over HTTP`, async ({ step }) => {
    using project = new Project(SHOP).commit();
    await using server = await listening(project, ["--allow-remote-edits"], { RIPWIRE_MCP_TOKEN: "open sesame" });
    await using agent = await server.connect("open sesame", pin);
    await callEveryTool(step, agent, project);
  });
}

Deno.test("the tool list takes under 500 bytes a tool, hints at effects, and keeps to plain schemas", () => {
  const tools = listTools({ pinned: false, edits: true });
  const listed = JSON.stringify({ jsonrpc: "2.0", id: 1, result: { tools } });
  assert.ok(new TextEncoder().encode(listed).length <= 500 * tools.length, `${listed.length} bytes`);
  assert.doesNotMatch(listed, /"(?:anyOf|oneOf|allOf|\$ref|const|additionalProperties)"|"type":\[/);
  const hints = (name) => tools.find((tool) => tool.name === name).annotations;
  assert.equal(hints("impact").readOnlyHint, true);
  assert.deepEqual(hints("replace_symbol_body"), { readOnlyHint: false, destructiveHint: true, openWorldHint: false });
});

Deno.test("one stdio server", async ({ step }) => {
  using project = new Project(SHOP).commit();
  using other = new Project({ "far.py": "def far():\n    return 1\n" });
  await using agent = await overStdio(project);
  const callers = async () =>
    (await agent.json("find_referencing_symbols", { symbol: "tax" })).calledBy.map(({ name }) => name);

  await step("sees an edit or a checkout made just before a call", async () => {
    assert.deepEqual(await callers(), ["total"]);
    project.git(["checkout", "-qb", "renamed"]);
    project.write({ "shop/cart.py": SHOP["shop/cart.py"].replace("total", "gross") });
    assert.deepEqual(await callers(), ["gross"]);
    project.commit().git(["checkout", "-q", "main"]);
    assert.deepEqual(await callers(), ["total"]);
  });

  await step("serves a body by its handle until the file changes", async () => {
    const { handle } = (await agent.json("find_symbol", { symbol: "tax" })).symbol;
    assert.equal(handle, `sym#${fnv1a64("shop/tax.py::tax")}@${fnv1a64(SHOP["shop/tax.py"])}`);
    const part = await agent.json("fetch_body", { handle, start_line: 3, end_line: 3 });
    assert.deepEqual([part.body, part.partial, part.total_lines], ["    rate = 0.2", true, 4]);
    project.write({ "shop/tax.py": `# moved\n${SHOP["shop/tax.py"]}` });
    const stale = await agent.call("fetch_body", { handle });
    assert.ok(stale.isError);
    assert.match(stale.content[0].text, /changed/);
    assert.equal((await agent.json("fetch_body", { handle: stale._meta.retry[0] })).line, 2);
    assert.ok((await agent.call("fetch_body", { handle: "sym#12" })).isError);
  });

  await step("shows the model its wrong arguments, and a refusal's retry", async () => {
    const wrong = [["impact", {}], ["impact", { symbol: 3 }], ["analyze", { path: ".", paths: ["."] }], [
      "fetch_body",
      {},
    ]];
    for (const [name, args] of wrong) assert.equal((await agent.call(name, args))._meta.kind, "argument");
    await assert.rejects(agent.call("impacts"), { code: -32602 });
    const refused = await agent.call("impact", { symbol: "totl" });
    assert.ok(refused.isError);
    assert.match(refused.content[0].text, /total/);
  });

  await step("keeps a failed query inside its batch, and says a repeat once", async () => {
    const queries = [{ verb: "uses", symbol: "tax" }, { verb: "uses", symbol: "nope" }, {
      verb: "uses",
      symbol: "tax",
    }];
    const text = await agent.text("batch", {
      queries: [...queries, { verb: "insert_after_symbol", symbol: "tax", text: "x" }],
    });
    assert.deepEqual([...text.matchAll(/<q [^>]*ok="(.)"/g)].map((match) => match[1]), ["1", "0", "1", "0"]);
    assert.match(text, /<dup-of q="0"\/>/);
  });

  await step("reads any path, but edits only inside its root", async () => {
    assert.match(await agent.text("analyze", { path: other.root }), /n="far"/);
    assert.match(await agent.text("analyze", { paths: [other.root, project.root] }), /n="far"/);
    Deno.symlinkSync(other.root, join(project.root, "link"));
    for (const where of [{ path: other.root }, { path: "link" }, { paths: [".", other.root] }]) {
      const refused = await agent.call("insert_after_symbol", { ...where, symbol: "far", text: "x = 1" });
      assert.match(refused.content[0].text, /outside the start-up root/);
    }
    assert.equal(other.read("far.py"), "def far():\n    return 1\n");
  });

  await step("reports a first index's progress, and outlives its cancellation", async () => {
    const body = Array.from({ length: 200 }, (_, n) => `def step${n}():\n    return ${n}\n`).join("");
    using large = new Project(
      Object.fromEntries(Array.from({ length: 150 }, (_, n) => [`m${n}.py`, `${body}# ${n}\n`])),
    );
    const cancel = new AbortController();
    const first = agent.call("analyze", { path: large.root }, {
      signal: cancel.signal,
      onprogress: () => cancel.abort(),
    });
    await assert.rejects(first);
    assert.ok(cancel.signal.aborted);
    assert.match((await agent.call("analyze", { path: large.root }))._index, /files=150 /);
  });
});

Deno.test("a server answers bad lines, prints only protocol, and ends with its input", async () => {
  using project = new Project(SHOP);
  const child = spawn(project, ["--mcp"]);
  const request = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
  const lines = [
    request(1, "initialize", {
      protocolVersion: "2024-11-05",
      capabilities: {},
      clientInfo: { name: "t", version: "0" },
    }),
    "{ torn",
    '{"id":2}',
    request(3, "tools/call", { name: "analyze", arguments: {} }),
    request(4, "tools/call", { name: "analyze", arguments: { path: "." } }),
  ];
  const [done] = await Promise.all([child.output(), new Blob([lines.join("\r\n")]).stream().pipeTo(child.stdin)]);
  const replies = new Map(
    new TextDecoder().decode(done.stdout).trim().split("\n").map((line) => JSON.parse(line)).map((
      reply,
    ) => [reply.id, reply]),
  );
  assert.equal(done.code, 0);
  assert.equal(replies.get(1).result.protocolVersion, "2024-11-05");
  assert.deepEqual([null, 2, 3].map((id) => replies.get(id).error.code), [-32700, -32600, -32602]);
  assert.doesNotMatch(replies.get(4).result.content[0].text, / k="/, "the map is stable");
});

Deno.test("after its first call on a large tree, a server reads the history before it is asked", async () => {
  for (const [count, isRead] of [[500, true], [20, false]]) {
    using project = new Project(Object.fromEntries(Array.from({ length: count }, (_, n) => [`f${n}.py`, ""]))).commit();
    const workspaces = new Workspaces(await project.host(), { roots: [] });
    const ask = (action) => workspaces.use([project.root], (session) => session.request(action));
    await ask((workspace) => workspace.index());
    const { result } = await ask(({ derived }) => derived.names().some((name) => name.startsWith("git-history-")));
    assert.equal(result, isRead);
    workspaces.close();
  }
});

Deno.test("each set of real folders has one workspace, and the least recently used is closed", async () => {
  const names = Array.from({ length: MOST_WORKSPACES + 1 }, (_, n) => `r${n}`);
  using project = new Project(Object.fromEntries(names.map((name) => [`${name}/a.py`, ""])));
  const workspaces = new Workspaces(await project.host(), { roots: [] });
  const sessionOf = (...paths) => workspaces.use(workspaces.canonical(paths), (session) => Promise.resolve(session));
  const first = await sessionOf("r0", "r1");
  assert.equal(await sessionOf("r1/", "r1/../r0", "r0"), first);
  for (const name of names) await sessionOf(name);
  assert.notEqual(await sessionOf("r0", "r1"), first);
  workspaces.close();
});
