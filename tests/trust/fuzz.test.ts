// Seeded damage to what the verbs read. Each answers or refuses; none crashes.

import * as fc from "fast-check";
import { parseSettings } from "../../src/agents/settings.ts";
import { AGENTS } from "../../src/agents/agents.ts";
import { planEdits } from "../../src/agents/change.ts";
import { hooksEdit } from "../../src/agents/place_hooks.ts";
import { shellLine, shellWords } from "../../src/agents/shell.ts";
import { RefFiles } from "../../src/host/git/refs.ts";
import { reader } from "../../src/host/reader.ts";
import { serveLines } from "../../src/mcp/stdio.ts";
import { Workspaces } from "../../src/mcp/workspaces.ts";
import { serialize } from "../../src/serialize/mod.ts";
import { paramsOf } from "../../src/verbs/arguments.ts";
import { table } from "../../src/verbs/ask.ts";
import { openSession } from "../../src/workspace/session.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";
import { callAll, READS, SHOP, withHistory, WRITES } from "./every_verb.ts";

// A longer search: FUZZ_SEED=5 FUZZ_SCALE=20 deno test -A --no-check tests/trust/fuzz.test.ts
const SEED = Number(Deno.env.get("FUZZ_SEED") ?? 11);
const SCALE = Number(Deno.env.get("FUZZ_SCALE") ?? 1);
const check = (numRuns, ...property) =>
  fc.assert(fc.asyncProperty(...property), { seed: SEED, numRuns: numRuns * SCALE, endOnFailure: true });

const MARKS = [
  ..."\n\r\t\0 \"'`\\/:;,.#@*|&$%^~=-+()[]{}<>",
  "::",
  "null",
  "__proto__",
  "constructor",
  "\ud800",
  "語",
  "1e999",
];
const soup = (...words) =>
  fc.array(fc.constantFrom(...MARKS, ...words), { maxLength: 8 }).map((parts) => parts.join(""));

/** A text with a few stretches replaced by marks. */
const damaged = (text) =>
  fc.array(fc.tuple(fc.nat(text.length), fc.nat(6), soup()), { minLength: 1, maxLength: 3 }).map((cuts) =>
    cuts.reduce((all, [at, length, put]) => all.slice(0, at) + put + all.slice(at + length), text)
  );

async function sessionOf(project) {
  const session = openSession(await project.host(), { roots: [project.root] });
  return {
    async survives(calls) {
      for (const { answer } of await callAll(session, calls)) if (answer) JSON.parse(serialize(answer, "json"));
    },
    [Symbol.dispose]: () => session.close(),
  };
}

Deno.test("fuzz: any arguments to any verb", async () => {
  using project = withHistory(new Project(SHOP));
  using session = await sessionOf(project);
  const words = soup("tax", "total", "shop", "shop/tax.py", "cents", "HEAD", "main", "callers:", "4");
  const special = { integer: fc.nat(40), integers: fc.array(fc.integer()), boolean: fc.boolean() };
  // What these write goes wherever the text says, so they keep their usual destinations.
  const calls = [...READS, ...WRITES].filter(([verb]) => !["export", "index_out", "install", "doctor"].includes(verb));
  const call = fc.oneof(...calls.map(([verb, usual]) => {
    const values = Object.entries(paramsOf(table[verb])).map(([key, { type, value = "" }]) => {
      const text = /^(?:FILE|DIR)$/.test(value) ? words.map((path) => `shop/x${path.replaceAll(".", "")}`) : words;
      const near = typeof usual[key] === "string" && text === words ? damaged(usual[key]) : text;
      return [key, special[type] ?? fc.oneof(text, near)];
    });
    return fc.record(Object.fromEntries(values), { requiredKeys: [] }).map((args) => [verb, { ...usual, ...args }]);
  }));
  await check(300, call, (one) => session.survives([one]));
});

const KEPT = {
  ".ripwire_notes": `${SHOP[".ripwire_notes"]}shop/tax.py::tax\t2026-01-01\tx\tabcdef1\tmain\n`,
  ".ripwire_feedback": '{"v":1,"date":"2026-01-01","ratings":{"a.md":3},"missing":"Who","scope":"shop"}\n',
  "metatron.toml": '[metatron]\nreview_gate = "pr"\ncontext_dir = "context"\n',
  "context/decisions/cents.md": SHOP["context/decisions/cents.md"].replace(
    "shop",
    "shop\nsource_refs: [shop/tax.py:2]",
  ),
  "context/candidate/round.md": SHOP["context/candidate/round.md"],
  ".ripwire_arch_baseline": 'format ripwire-imports 1\n["tests/test_cart.py","shop/cart.py"]\n',
};

Deno.test("fuzz: damaged notes, feedback, decisions, settings and baselines", async () => {
  using project = withHistory(new Project({ ...SHOP, ...KEPT }));
  await project.ask("quality_baseline");
  const files = { ...KEPT, ".ripwire_quality_baseline": project.read(".ripwire_quality_baseline") };
  using session = await sessionOf(project);
  const calls = [...READS, ...WRITES].filter(([verb]) =>
    table[verb].group === "memory" && verb !== "decisions_bootstrap" || ["quality_delta", "arch"].includes(verb)
  );
  const all = Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path, fc.oneof(fc.constant(text), damaged(text))]),
  );
  await check(8, fc.record(all), async (texts) => {
    project.write({ context: null, ...SHOP, ...texts });
    await session.survives(calls);
  });
});

const MANIFESTS = {
  "package.json":
    '{"name":"a","main":"a.ts","bin":{"a":"a.ts"},"exports":{"./*":["./*.ts"]},"imports":{"#a":"./a.ts"}}',
  "tsconfig.json": '{"extends":["./tsconfig.json"],"compilerOptions":{"baseUrl":".","paths":{"@/*":["./*"]}}}',
  "Cargo.toml":
    '[package]\nname = "a"\n[lib]\npath = "a.rs"\n[features]\nx = ["y"]\n[dependencies]\nb = { path = "." }\n',
  "pyproject.toml": '[project]\nname = "a"\n[project.scripts]\na = "a:f"\n',
  "go.mod": "module example.com/a\nreplace example.com/b => ./\n",
  "composer.json": '{"autoload":{"psr-4":{"A\\\\":"./"}}}',
  ".gitignore": "*.log\n!/a/**/[b-c].log\n",
};

Deno.test("fuzz: damaged manifests", async () => {
  using project = new Project({
    "a.ts": 'import "@/a";\nimport "a/a";\nimport "#a";\nexport function f() {}\n',
    "a.test.ts": 'import { f } from "a";\ntest("f", f);\n',
    "a.rs": 'use b::f;\n#[cfg(feature = "x")]\nfn f() {}\n',
    "a.py": "import a\ndef f(): pass\n",
    "a.go": 'package a\nimport "example.com/b"\nfunc F() { b.F() }\n',
    "a.php": "<?php\nuse A\\B;\nnew B();\n",
  });
  using session = await sessionOf(project);
  const all = Object.fromEntries(Object.entries(MANIFESTS).map(([path, text]) => [path, damaged(text)]));
  await check(40, fc.record(all), async (texts) => {
    project.write(texts);
    await session.survives([["deps", {}], ["flags", {}], ["test_gate", { files: ["a.ts", "a.rs", "a.py", "a.go"] }]]);
  });
});

Deno.test("fuzz: any words come back from their shell line", () =>
  check(200, fc.array(soup("a")), (words) => assert.deepEqual(shellWords(shellLine(words, false)), words)));

Deno.test("fuzz: installing and removing hooks keeps an agent's other settings, or refuses", async () => {
  using project = new Project();
  const host = await project.host();
  const path = "../.claude/settings.json";
  const usual =
    '{\n  // a, b\n  "hooks": {\n    "PostToolUse": [{ "hooks": [{ "command": "x" }] } /* c */,]\n  },\n  "a": 1\n}\n';
  const settings = () => parseSettings(path, project.read(path).replace(/^\ufeff/, ""));
  const shapes = fc.jsonValue({ maxDepth: 2 }).map((value) =>
    JSON.stringify({ a: 1, hooks: { PostToolUse: [1, value] } })
  );
  await check(120, fc.oneof(damaged(usual), shapes), (text) => {
    project.write({ [path]: text });
    const saved = project.read(path);
    try {
      for (const command of ["ripwire hook claude --hook-input=-", undefined]) {
        planEdits(host, [hooksEdit(`${project.scratch}/.claude/settings.json`, AGENTS.claude.hooks, command)])[0]
          .apply();
      }
    } catch (error) {
      assert.equal(error.name, "Refusal", error.stack);
      return assert.equal(project.read(path), saved);
    }
    assert.deepEqual(settings(), parseSettings(path, saved));
  });
});

Deno.test("fuzz: a ref holds an object id or nothing", async () => {
  using project = new Project();
  const oid = "a".repeat(40);
  const place = { top: project.root, own: project.root, common: project.root };
  const files = { HEAD: damaged("ref: refs/heads/a\n"), "packed-refs": damaged(`${oid} refs/heads/a\n^${oid}\n`) };
  await check(200, fc.record(files), (texts) => {
    project.write(texts);
    const refs = new RefFiles(reader, place);
    for (const found of [refs.oid("HEAD") ?? oid, ...refs.all().values()]) assert.match(found, /^[0-9a-f]{40}$/);
  });
});

Deno.test("fuzz: a server answers each damaged line in JSON, and ends with its input", async () => {
  using project = new Project(SHOP);
  const workspaces = new Workspaces(await project.host(), { roots: [project.root] });
  const params = { name: "batch", arguments: { queries: [{ verb: "impact", symbol: "tax" }] } };
  const line = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params });
  await check(200, damaged(line), async (text) => {
    const replies = [];
    const policy = { workspaces, pinned: true, edits: false, redact: true, stable: true };
    await serveLines(policy, new Blob([text]).stream(), (reply) => replies.push(JSON.parse(reply)));
    for (const { error } of replies) assert.notEqual(error?.code, -32603, error?.message);
  }).finally(() => workspaces.close());
});
