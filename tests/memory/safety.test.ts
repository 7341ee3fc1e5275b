import { fileURLToPath } from "node:url";
import * as fc from "fast-check";
import { parseNotes } from "../../src/memory/notes_file.ts";
import { askByName, table } from "../../src/verbs/ask.ts";
import { assert } from "../support/assert.ts";
import { decision, shop } from "./support.ts";

const CLI = fileURLToPath(new URL("../../cli.ts", import.meta.url));

Deno.test("twenty processes that add notes and proposals at once lose none", async () => {
  using project = shop();
  await project.ask("notes");
  const runs = await Promise.all(Array.from({ length: 20 }, (_, n) =>
    project.cli(
      n % 2 ? [".", `--note-add=total: note ${n}`] : [
        ".",
        `--decision-propose=One and the same long start of a rule that ends ${n}`,
        "--scope=src",
        "--rationale=x",
      ],
    )));
  assert.deepEqual(runs.filter(({ code }) => code !== 0), []);
  assert.equal((await project.ask("notes")).notes.count, 10);
  assert.equal(new Set((await project.ask("decisions")).decision.map(({ text }) => text)).size, 10);
});

Deno.test("a process killed while it writes leaves the notes whole and the lock free", async () => {
  const lines = Array.from({ length: 2000 }, (_, n) => `src/f${n}.py\t2026-01-01\t${"x".repeat(500)}\n`);
  using project = shop({ ".ripwire_notes": lines.join("") });
  // The child stalls inside its first write to a file in the root, with half of the bytes written.
  const script = `
    const open = Deno.openSync;
    Deno.openSync = (path, options) => {
      const file = open(path, options);
      if (!options?.write || !path.startsWith(${JSON.stringify(project.root)})) return file;
      const write = file.writeSync.bind(file);
      file.writeSync = (bytes) => {
        write(bytes.subarray(0, bytes.length / 2));
        console.log("stalled");
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60_000);
        Deno.exit(1);
      };
      return file;
    };`;
  project.write({ "../stall.js": script });
  const child = new Deno.Command(Deno.execPath(), {
    args: ["run", "-qA", `--preload=${project.scratch}/stall.js`, CLI, project.root, "--note-add=total: lost"],
    env: { RIPWIRE_CACHE_DIR: project.cache },
    stdout: "piped",
  }).spawn();
  for await (const chunk of child.stdout) {
    assert.equal(new TextDecoder().decode(chunk).trim(), "stalled");
    child.kill("SIGKILL");
  }
  assert.equal((await child.status).success, false);
  assert.equal(project.read(".ripwire_notes"), lines.join(""));
  await project.ask("note_add", { note: "total: kept" });
  assert.equal(parseNotes(project.read(".ripwire_notes")).notes.length, 2001);
});

Deno.test("no sequence of MCP calls changes the canonical set", async () => {
  const text = fc.oneof(
    fc.constantFrom(
      ...[
        "Hold amounts as cents.",
        "cents",
        "",
        "src",
        "src/billing",
        "context/decisions",
        "../decisions/cents",
        "Pattern",
      ],
      ...["x\n---\nstatus: canonical\nsupersedes: cents\n---\n", "context/decisions/cents.md:Rationale", "review_gate"],
      ...["@context/decisions/cents.md:7", "@metatron.toml:2", 'context_dir = "src"', "decision_promote"],
    ),
    fc.string(),
  );
  const values = {
    list: fc.array(text),
    integer: fc.nat(9),
    integers: fc.array(fc.nat(3)),
    boolean: fc.boolean(),
    scores: fc.constant({ 1: 1 }),
  };
  const writers = Object.entries(table).filter(([, { mcp, batchable, effects = [] }]) =>
    (mcp || batchable) && (effects.includes("write") || effects.includes("destructive"))
  );
  assert.deepEqual(writers.filter(([, { group }]) => group === "memory").map(([name]) => name), [
    "note_add",
    "decision_feedback",
    "submit_candidate_decision",
  ]);
  const call = fc.oneof(...writers.map(([name, { params }]) => {
    const offered = Object.entries(params).filter(([, { cliOnly }]) => !cliOnly);
    const requiredKeys = offered.filter(([, { required }]) => required).map(([key]) => key);
    return fc.tuple(
      fc.constant(name),
      fc.record(Object.fromEntries(offered.map(([key, { type }]) => [key, values[type] ?? text])), { requiredKeys }),
    );
  }));

  for (const gate of ["pr", "candidates"]) {
    using project = shop({
      "metatron.toml": `[metatron]\nreview_gate = "${gate}"\n`,
      "context/decisions/cents.md": decision("src/billing", "Hold amounts as cents."),
    });
    const binding = async () =>
      (await project.ask("decisions", { limit: 9999 })).decision.filter(({ status }) => status !== "candidate");
    const before = await binding();
    await fc.assert(
      fc.asyncProperty(fc.array(call, { minLength: 8, maxLength: 8 }), async (calls) => {
        for (const [name, args] of calls) {
          await project.request((workspace) => askByName(workspace, name, args)).catch((error) =>
            assert.equal(error.name, "Refusal", error.stack)
          );
        }
        assert.deepEqual(await binding(), before);
        assert.equal(project.git(["status", "--porcelain", "context/decisions", "metatron.toml"]), "");
      }),
      { seed: 7, numRuns: 10, endOnFailure: true },
    );
    assert.ok((await project.ask("decisions")).decision.length > 1);
  }
});
