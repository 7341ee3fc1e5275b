// When the system refuses a read or a write, the answer is right or the refusal names its cause, and nothing is lost.

import { statSync } from "node:fs";
import { table } from "../../src/verbs/ask.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";
import { decision, READS, SHOP, withHistory, WRITES } from "./every_verb.ts";
import { callRestricted, filesUnder, NEEDS_MODES, SMALL_DISK, withMode } from "./restricted.ts";

const SETTINGS = { "../.claude/settings.json": '{ "theme": "dark" }\n' };
const only = (...verbs) => WRITES.filter(([verb]) => verbs.includes(verb));
const usersFiles = (project) => filesUnder(project.root, `${project.scratch}/.claude`);

function assertRefused(outcomes, cause) {
  for (const { verb, refusal } of outcomes) assert.match(`${verb}: ${refusal}`, cause);
}

Deno.test("the calls of these tests cover the verb table", () => {
  assert.deepEqual(new Set([...READS, ...WRITES].map(([verb]) => verb)), new Set(Object.keys(table)));
});

Deno.test(
  "in a read-only tree with a read-only cache, every read answers and every write is refused",
  NEEDS_MODES,
  async () => {
    using project = withHistory(new Project({ ...SHOP, ...SETTINGS, "../cache/empty": "" }));
    const before = usersFiles(project);
    using _ = withMode("a-w", project.scratch);
    const outcomes = await callRestricted(project, [...READS, ...WRITES]);
    assert.deepEqual(outcomes.slice(0, READS.length).filter(({ refusal }) => refusal), []);
    assert.match(outcomes[0].notices.join(), /not kept.*Permission denied/);
    assertRefused(outcomes.slice(READS.length), /: cannot write \S+: Permission denied$/);
    assert.deepEqual(usersFiles(project), before);
  },
);

Deno.test("a read-only file is not replaced, though its folder would allow it", NEEDS_MODES, async () => {
  const baselines = { ".ripwire_quality_baseline": "old", ".ripwire_arch_baseline": "old", "out/map.dot": "old" };
  using project = withHistory(new Project({ ...SHOP, ...SETTINGS, ...baselines }));
  const before = usersFiles(project);
  using _ = withMode("a-w", ...before.keys());
  const calls = only(
    ...["note_add", "decision_promote", "decision_supersede", "decision_feedback", "quality_baseline", "arch"],
    ...["export", "replace_symbol_body", "install"],
  );
  assertRefused(await callRestricted(project, calls), /: cannot write \S+: Permission denied$/);
  assert.deepEqual(usersFiles(project), before);
});

Deno.test("a write that runs out of room leaves the old file, and no part of the new one", async () => {
  const padding = "x".repeat(600);
  using project = withHistory(
    new Project({
      ...SHOP,
      ".ripwire_notes": `# ${padding}\n`,
      ".ripwire_feedback": `{"v":1,"missing":"${padding}"}\n`,
      "context/candidate/round.md": decision(padding, "status: candidate\n"),
      "../.claude/settings.json": `{ "theme": "${padding}" }\n`,
    }),
  );
  const before = usersFiles(project);
  const [read, ...writes] = await callRestricted(project, [
    ["callers", { symbol: "tax" }],
    ["insert_after_symbol", { symbol: "tax", text: `${padding} = 1` }],
    ...only("note_add", "decision_feedback", "decisions_from_feedback", "decision_promote"),
    ...only("quality_baseline", "index_out", "install"),
  ], SMALL_DISK);
  assert.equal(read.answer.data.count, 1);
  assert.match(read.notices.join(), /not kept.*File too large/);
  assertRefused(writes, /: cannot write \S+: File too large$/);
  assert.deepEqual(usersFiles(project), before);
});

Deno.test(
  "a file or folder that cannot be read is named, and costs no other decision or note",
  NEEDS_MODES,
  async () => {
    const closed = {
      "shop/secret.py": "def secret(): pass\n",
      "vault/key.py": "def key(): pass\n",
      "docs.md": "# Tax\n",
      "context/decisions/closed.md": decision("Closed."),
    };
    const about = {
      "context/decisions/vault.md": decision("Keep keys.", "source_refs: [shop/secret.py]\n", "vault/key.py"),
    };
    const notes = { ".ripwire_notes": "vault/key.py\t2026-01-01\tMind it\n" };
    using project = withHistory(new Project({ ...SHOP, ...closed, ...about, ...notes }));
    using _ = withMode("a-rwx", ...Object.keys(closed).map((path) => `${project.root}/${path.replace("/key.py", "")}`));
    const outcomes = await callRestricted(project, READS);
    // A comparison with a commit needs every tracked file, so those verbs may refuse.
    const refused = outcomes.filter(({ refusal }) => refusal);
    assertRefused(refused, /: cannot read \S+: Permission denied$/);
    assert.deepEqual(refused.filter(({ verb }) => table[verb].group === "memory" || !table[verb].effects), []);
    const outcomeOf = (name) => outcomes.find(({ verb }) => verb === name);
    assert.deepEqual(
      outcomeOf("skipped").answer.data.f.map(({ p, why }) => `${why} ${p}`),
      ["context/decisions/closed.md", "docs.md", "shop/secret.py", "vault/"].map((path) => `unreadable ${path}`),
    );
    const { answer, notices } = outcomeOf("decisions");
    assert.deepEqual([answer.data.decision.length, answer.data.malformed], [5, 1]);
    assert.match(notices.join(), /closed\.md.*Permission denied/);
  },
);

Deno.test("a replaced file keeps its owner", { ignore: Deno.uid() !== 0 }, async () => {
  using project = new Project(SHOP);
  const path = `${project.root}/shop/tax.py`;
  Deno.chownSync(path, 1234, 5678);
  await project.ask(...only("replace_symbol_body")[0]);
  assert.deepEqual([statSync(path).uid, statSync(path).gid], [1234, 5678]);
});
