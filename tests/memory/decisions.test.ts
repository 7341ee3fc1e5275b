import { estimateTokens } from "../../src/base/tokens.ts";
import { decisionsForTask, decisionsGoverning } from "../../src/memory/join.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";
import { decision, joined, SHOP, shop, standing } from "./support.ts";

const CENTS = { pattern: "Hold amounts as integer cents", scope: "src/billing", rationale: "Floats drifted." };
const SLUG = "hold-amounts-as-integer-cents";
const CANDIDATES = { "metatron.toml": '[metatron]\nreview_gate = "candidates"\n' };
const served = async (project, args = { scope: "src/billing/invoice.py" }) =>
  standing(await project.ask("decisions", args));

Deno.test("under the pr gate a decision is unreviewed until the default branch holds its text", async () => {
  using project = shop();
  project.git(["checkout", "-qb", "work"]);
  await project.ask("decision_propose", CENTS);
  assert.match(project.read("context.md"), /^# Repository Context\n\n## Intent/);
  project.commit("propose");
  assert.deepEqual(await served(project), [`${SLUG} unreviewed`]);
  project.git(["branch", "-f", "main", "work"]);
  assert.deepEqual(await served(project), [`${SLUG} canonical`]);
  const path = `context/decisions/${SLUG}.md`;
  project.write({ [path]: project.read(path).replace("cents", "pence") });
  assert.deepEqual(await served(project), [`${SLUG} unreviewed`]);
});

Deno.test("without git a proposal is a candidate", async () => {
  using project = new Project(SHOP);
  assert.deepEqual(standing(await project.ask("decision_propose", CENTS)), [`${SLUG} candidate`]);
});

Deno.test("a candidate is served only once promoted, and no longer once superseded", async () => {
  const old = decision("src/billing", "Round floats.", { front: "owner: pay # ask\n" }).replaceAll("\n", "\r\n");
  using project = shop({ ...CANDIDATES, "context/decisions/old.md": `\ufeff${old}` });
  await project.ask("decision_propose", CENTS);
  const text = project.read(`context/candidate/${SLUG}.md`);
  assert.deepEqual(await served(project), ["old canonical"]);
  await assert.rejects(project.ask("decision_supersede", { ids: ["old", SLUG] }), /promote/);
  await project.ask("decision_promote", { id: SLUG });
  assert.equal(project.read(`context/decisions/${SLUG}.md`), text);
  await project.ask("decision_supersede", { ids: ["old", SLUG] });
  assert.deepEqual(await served(project), [`${SLUG} canonical`]);
  assert.equal(
    project.read("context/decisions/old.md"),
    `\ufeff${old.replace("ask\r\n", "ask\r\nstatus: superseded\r\n")}`,
  );
  await project.ask("decision_reject", { id: SLUG });
  assert.deepEqual(await served(project), []);
  assert.deepEqual(standing(await project.ask("submit_candidate_decision", CENTS)), [`${SLUG} rejected`]);
});

Deno.test("a candidate cannot raise itself or lower another", async () => {
  using project = shop({
    "context/decisions/a.md": decision("src", "One."),
    "context/candidate/b.md": decision("src", "Two.", { front: "status: canonical\nsupersedes: a\n" }),
  });
  assert.deepEqual(await served(project), ["a canonical"]);
});

Deno.test("a near duplicate is pointed out, and an agent gets the existing id", async () => {
  using project = shop(CANDIDATES);
  await project.ask("decision_propose", CENTS);
  const again = { ...CENTS, pattern: "Always hold an amount as integer cents." };
  assert.equal((await project.ask("submit_candidate_decision", again)).decision[0].id, SLUG);
  assert.equal((await project.ask("decision_propose", again)).decision[0].near_duplicate, SLUG);
  assert.equal((await project.ask("decision_propose", CENTS)).created, 0);
});

Deno.test("a note becomes a candidate scoped to its symbol", async () => {
  using project = shop();
  await project.ask("note_add", { note: "total: Sum in order because rounding differs" });
  await project.ask("note_add", { note: "total: Slow" });
  await assert.rejects(project.ask("decision_from_note", { note: "total" }), { kind: "ambiguous" });
  await project.ask("decision_from_note", { note: "total: Sum" });
  const [{ status, scope, why }] = (await project.ask("decisions")).decision;
  assert.deepEqual([status, scope, why], ["candidate", "src/billing/invoice.py::total", "Because rounding differs"]);
});

const TIERS = {
  "context/decisions/both.md": decision("src", "Refunds go through the gateway."),
  "context/decisions/topic.md": decision("src/mail", "Mail a receipt for each gateway refund."),
  "context/decisions/scope-a.md": decision("src/billing", "Hold amounts as cents."),
  "context/decisions/scope-b.md": decision("src/billing", "Log no card numbers."),
  "context/decisions/neither.md": decision("global", "Write tests first."),
};
const REFUND = { task: "retry a refund at the gateway", scope: "src/billing/invoice.py" };

Deno.test("feedback reorders decisions inside a tier, and reports become candidates once", async () => {
  using project = shop(TIERS);
  const ids = async (args) => (await project.ask("decisions", { ...REFUND, ...args })).decision.map(({ id }) => id);
  assert.deepEqual(await ids(), ["both", "topic", "scope-a", "scope-b"]);
  const { query } = await project.ask("decisions", REFUND);
  const feedback = {
    query_id: query,
    ratings: { 1: 1, 2: 11, 4: 10, 9: 5 },
    what_was_missing: "Who owns tax rules",
    missing_scope: "src",
  };
  for (let i = 0; i < 5; i++) {
    assert.deepEqual(await project.ask("decision_feedback", feedback), { rated: 2, dropped: 2, reported: true });
  }
  assert.deepEqual(await ids(), ["both", "topic", "scope-b", "scope-a"]);
  assert.deepEqual(await ids({ limit: 3 }), ["both", "topic", "scope-a"]);
  assert.deepEqual(standing(await project.ask("decisions_from_feedback")), ["who-owns-tax-rules candidate"]);
  assert.deepEqual(standing(await project.ask("decisions_from_feedback")), []);
});

Deno.test("a decision on a symbol governs that symbol and not its neighbours", async () => {
  using project = shop({
    ...TIERS,
    "context/decisions/sum.md": decision("src/billing/invoice.py::total", "Sum in order."),
  });
  const ids = async (name) => (await joined(project, [name], decisionsGoverning)).rows.map(({ id }) => id);
  assert.deepEqual(await ids("total"), ["sum", "scope-a", "scope-b", "both", "neither"]);
  assert.deepEqual(await ids("refund"), ["scope-a", "scope-b", "both", "neither"]);
});

Deno.test("a task's decisions keep to their budget and count what was withheld", async () => {
  using project = shop(TIERS);
  await joined(project, ["refund"], async (workspace, subjects) => {
    for (let budget = 30; budget < 400; budget += 13) {
      const list = await decisionsForTask(workspace, REFUND.task, subjects, budget);
      assert.ok(estimateTokens(list) <= budget);
      assert.equal(list.total ?? list.rows.length, 4);
    }
  });
});

Deno.test("the closest store applies, and settings choose the folder", async () => {
  using project = shop({
    "metatron/decisions/outer.md": decision("src", "Outer."),
    "src/mail/context/decisions/inner.md": decision("send.py", "Inner."),
    "docs/why/decisions/moved.md": decision("src", "Moved."),
  });
  assert.deepEqual(await served(project), ["outer canonical"]);
  assert.deepEqual(await served(project, { scope: "src/mail/send.py" }), ["inner canonical"]);
  const { decision: [{ p }] } = await project.ask("submit_candidate_decision", { ...CENTS, scope: "src/mail/send.py" });
  assert.equal(p, `src/mail/context/candidate/${SLUG}.md`);
  const env = { METATRON_CONTEXT_DIR: "docs/why" };
  assert.deepEqual(standing(await project.ask("decisions", { scope: "src/billing" }, { env })), ["moved canonical"]);
});

Deno.test("no id, scope, setting or link leads a write out of the repository", async () => {
  using project = shop({ "../out/x.md": decision("src", "Outside.") });
  await assert.rejects(project.ask("decision_propose", { ...CENTS, scope: "../out" }), { kind: "denied" });
  await assert.rejects(project.ask("decision_reject", { id: "../../../out/x" }), { kind: "not-found" });
  const { decision: [{ p }] } = await project.ask("submit_candidate_decision", { ...CENTS, pattern: "../../../out/y" });
  assert.equal(p, "context/candidate/out-y.md");
  project.write({ "metatron.toml": '[metatron]\ncontext_dir = "../out"\n' });
  await assert.rejects(project.ask("decision_propose", CENTS), /outside/);
  project.write({ "metatron.toml": null, "context": null });
  Deno.symlinkSync(`${project.scratch}/out`, `${project.root}/context`);
  await assert.rejects(project.ask("decision_propose", CENTS), /outside/);
  assert.deepEqual([...Deno.readDirSync(`${project.scratch}/out`)].map(({ name }) => name), ["x.md"]);
});

Deno.test("the check reports malformed files, dead scopes and refs, and changed code", async () => {
  const citing = (...refs) => ({ front: `source_refs:\n${refs.map((ref) => `  - ${ref}\n`).join("")}` });
  const invoice = "src/billing/invoice.py";
  using project = shop({
    "context/decisions/area.md": decision(
      "release",
      "Tag first.",
      citing(`${invoice}::refund`, "https://example.com/1"),
    ),
    "context/decisions/broken.md": decision("src", "<<<<<<< HEAD"),
    "context/decisions/cited.md": decision("src/billing", "Sum.", citing(`${invoice}::total`, invoice)),
    "context/decisions/dead.md": decision("src/gone", "Old.", citing("src/gone.py", "abcdef1234")),
  });
  project.write({ [invoice]: SHOP[invoice].replace("= 0", "= 1") }).commit("change");
  const found = (await project.ask("decisions_check")).f.map(({ k, p }) => `${k} ${p.split("/").pop()}`);
  assert.deepEqual(found, [
    "malformed broken.md:7",
    "changed cited.md:5",
    "changed cited.md:6",
    "dead-scope dead.md:3",
    "dead-ref dead.md:5",
    "dead-ref dead.md:6",
  ]);
  assert.equal((await joined(project, ["total"], decisionsGoverning)).malformed, 1);
});

Deno.test("the bootstrap quotes its evidence, cites what exists, and adds nothing twice", async () => {
  const jobs = [1, 2, 3, 4, 5].map((n) => [`jobs/j${n}.py`, `from base import Job\n\nclass J${n}(Job):\n    pass\n`]);
  using project = shop({ "base.py": "class Job:\n    pass\n", ...Object.fromEntries(jobs) });
  for (let n = 0; n < 5; n++) {
    project.write({ "api/schema.py": `v = ${n}\n`, "api/client.py": `w = ${n}\n` }).commit(`bump ${n}`);
  }
  project.write({ "src/mail/send.py": "def send(): pass\n" }).commit("Batch mail");
  project.write(SHOP).commit(
    'Revert "Batch mail"\n\nThis reverts commit abcdef1.\n\nIt lost mail under load.\n\nSigned-off-by: T',
  );
  const { decision: rows } = await project.ask("decisions_bootstrap");
  assert.deepEqual(rows.map(({ status, scope }) => `${status} ${scope}`), [
    "candidate src/mail/send.py",
    "candidate jobs",
    "candidate api",
  ]);
  assert.match(rows[0].why, /says: "It lost mail under load\."$/);
  assert.match(rows[1].why, /^5 of the 5 classes there do\. No reason/);
  assert.equal((await project.ask("decisions_check")).findings, 0);
  assert.equal((await project.ask("decisions_bootstrap")).created, 0);
});
