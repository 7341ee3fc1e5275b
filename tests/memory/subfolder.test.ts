import { existsSync } from "node:fs";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";
import { decision } from "./support.ts";

const note = (target, text) => `${target}\t2026-01-01\t${text}\n`;

function monorepo() {
  const project = new Project({
    "packages/pay/m.py": "def total():\n    return 1\n",
    "packages/web/w.py": "def draw():\n    pass\n",
    ".ripwire_notes": note("draw", "about web") + note("packages", "on the folder") + note("total", "from the top"),
    "packages/pay/.ripwire_notes": note("m.py", "made below"),
    "context/decisions/cents.md": decision("packages/pay", "Hold amounts as cents."),
    "context/decisions/css.md": decision("packages/web", "No inline styles."),
  }).commit();
  const options = { roots: [`${project.root}/packages/pay`] };
  return [project, async (verb, args) => JSON.stringify(await project.ask(verb, args, options))];
}

Deno.test("a package is served the repository's memory, and its own", async () => {
  const [project, ask] = monorepo();
  using _ = project;
  for (const answer of [await ask("expand", { symbols: ["total"] }), await ask("notes", {})]) {
    for (const text of ["from the top", "on the folder", "made below"]) assert.ok(answer.includes(text), answer);
    assert.doesNotMatch(answer, /about web/);
  }
  assert.match(JSON.stringify(await project.ask("expand", { symbols: ["total"] })), /made below/);
  project.write({ "packages/pay/context/decisions/round.md": decision("m.py", "Round last.") }).commit();
  for (const answer of [await ask("decisions", { scope: "m.py" }), await ask("pack_task", { task: "total" })]) {
    assert.match(answer, /as cents/);
    assert.match(answer, /Round last/);
    assert.doesNotMatch(answer, /inline styles/);
  }
});

Deno.test("a package writes to the repository's memory", async () => {
  const [project, ask] = monorepo();
  using _ = project;
  await ask("note_add", { note: "total: sums in order" });
  assert.match(project.read(".ripwire_notes"), /^packages\/pay\/m.py::total\t.*sums in order/m);
  assert.equal(project.read("packages/pay/.ripwire_notes"), note("m.py", "made below"));
  await ask("decision_propose", { pattern: "Never round", scope: "m.py:total", rationale: "Drift" });
  assert.match(project.read("context/decisions/never-round.md"), /scope: "?packages\/pay\/m.py::total/);
  await ask("decision_from_note", { note: "total: sums" });
  assert.match(project.read("context/candidate/sums-in-order.md"), /scope: "?packages\/pay\/m.py::total/);
  assert.ok(!existsSync(`${project.root}/packages/pay/context`));
});

Deno.test("a repository at the home folder lends a project nothing", async () => {
  const [project] = monorepo();
  using _ = project;
  const options = { roots: [`${project.root}/packages/web`], env: { HOME: project.root } };
  await project.ask("note_add", { note: "draw: mine" }, options);
  assert.match(project.read("packages/web/.ripwire_notes"), /mine/);
});

Deno.test("a note on a bare name belongs to the method of that name", async () => {
  using project = new Project({
    "J.java": "class J { void tally() {} }\n",
    ".ripwire_notes": note("tally", "retries"),
  });
  assert.match(JSON.stringify(await project.ask("expand", { symbols: ["J.tally"] })), /retries/);
  await project.ask("note_add", { note: "J.tally: more" });
  assert.match(project.read(".ripwire_notes"), /^J.java::J::tally\t/m);
});
