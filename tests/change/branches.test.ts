import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

const fn = (name, value, parameters = "") => `def ${name}(${parameters}):\n    return ${value}\n\n\n`;

/** Makes a branch from main, with a commit for each set of files. */
function branch(project, name, ...commits) {
  project.git(["checkout", "-qb", name, "main"]);
  commits.forEach((files, i) => project.write(files).commit(`${name} ${i}`));
  project.git(["checkout", "-q", "main"]);
}

const snapshot = (project) => [project.git(["for-each-ref"]), Deno.readFileSync(`${project.root}/.git/index`)];

Deno.test("stray content tells unmerged work from work that landed some other way", async () => {
  const base = Object.fromEntries([..."abcdef"].map((name) => [`${name}.py`, fn(name, 0)]));
  using project = new Project(base).commit();
  branch(project, "open", { "a.py": fn("a", 0) + fn("extra", 1) });
  branch(project, "squash", { "b.py": fn("b", 1) }, { "b.py": fn("b", 2) });
  branch(project, "pick", { "c.py": fn("c", 1) });
  branch(project, "redo", { "d.py": fn("d", "1 + 1") });
  branch(project, "reverted", { "e.py": fn("e", 0) + fn("bad", 1) });
  branch(project, "merge", { "f.py": fn("f", 1) });
  project.write({ "a.py": fn("a", 5) }).commit("unrelated");
  project.write({ "b.py": fn("b", 2) }).commit("all of squash");
  project.write({ "b.py": fn("b", 3) }).commit("and on from there");
  project.git(["cherry-pick", "pick", "reverted"], { date: "2026-02-01T00:00:00Z" });
  project.git(["merge", "-q", "--no-edit", "merge"]);
  project.write({ "d.py": fn("d", 2), "e.py": fn("e", 0), "f.py": fn("f", 7) }).commit("redo and revert");
  project.git(["checkout", "-q", "--orphan", "pages"]);
  project.commit("pages").git(["checkout", "-q", "main"]);
  const before = snapshot(project);
  const data = await project.ask("stray_content");
  assert.deepEqual(Object.fromEntries(data.ref.map(({ name, v, how }) => [name, how ?? v])), {
    open: "unmerged",
    reverted: "unmerged",
    pages: "unknown",
    squash: "squashed",
    pick: "cherry-picked",
    redo: "reimplemented",
  });
  assert.deepEqual([data.refs, data.merged], [7, 1]);
  assert.deepEqual(data.ref.find(({ name }) => name === "open").file, [{ p: "a.py", v: "unmerged", stray: 2 }]);
  assert.deepEqual(await project.ask("stray_content", {}, { env: { RIPWIRE_GIT: "builtin" } }), data);
  assert.deepEqual(snapshot(project), before);
});

Deno.test("whereis finds a definition that only a branch has", async () => {
  using project = new Project({ "a.py": fn("a", 0) }).commit();
  branch(project, "feature", { "b.py": fn("shiny", 1) + fn("user", "shiny()") + fn("shiny_too", 2) });
  branch(project, "idle", { "c.py": "x = 1\n" });
  const data = await project.ask("whereis", { symbol: "shiny" });
  assert.deepEqual([data["on-head"], data.refs_scanned], [false, 2]);
  assert.deepEqual(data.hit.map(({ ref, p, l, kind }) => [ref, p, l, kind]), [["feature", "b.py", 1, "def"], [
    "feature",
    "b.py",
    6,
    "ref",
  ]]);
  assert.deepEqual((await project.ask("whereis", { symbol: "a", kind: "idle" })).hit.map(({ ref }) => ref), [
    "HEAD",
    "idle",
  ]);
});

Deno.test("merge scout tells conflicts from risks, and lands the quiet branch first", async () => {
  const file = (a, b, parameters) => ({ "m.py": fn("a", a) + fn("keep", 0) + fn("b", b, parameters) });
  using project = new Project(file(0, 0)).commit();
  branch(project, "one", file(1, 0));
  branch(project, "two", file(2, 0));
  branch(project, "wider", file(0, 0, "x"));
  branch(project, "caller", { "n.py": `from m import b\n\n\n${fn("c", "b()")}` });
  const before = snapshot(project);
  const data = await project.ask("merge_scout", { refs: ["one", "two", "wider", "caller"] });
  const pair = (a, b) => data.pair.find((one) => one.a === a && one.b === b);
  assert.deepEqual(pair("one", "two").conflict, [{ id: "m.py::a", why: "both-changed" }]);
  assert.deepEqual([pair("one", "wider").conflicts, pair("one", "wider").risk], [0, [{
    id: "m.py",
    why: "same-file",
  }]]);
  assert.deepEqual(pair("wider", "caller").risk, [{ id: "m.py::b", why: "contract" }]);
  assert.deepEqual(data.landing.order, ["caller", "wider", "one", "two"]);
  assert.deepEqual(snapshot(project), before);
  await assert.rejects(project.ask("merge_scout", { refs: ["widre"] }), { kind: "not-found", retry: ["wider"] });
});

Deno.test("a branch stacked on another does not conflict with it, and lands after it", async () => {
  using project = new Project({ "m.py": fn("a", 0) }).commit();
  branch(project, "top", { "m.py": fn("a", 1) }, { "m.py": fn("a", 2) });
  const data = await project.ask("merge_scout", { refs: ["top", "top~1"] });
  assert.deepEqual([data.pair[0].conflicts, data.landing.order], [0, ["top~1", "top"]]);
});

Deno.test("whereis takes Type.member for the member, and other dotted text as it stands", async () => {
  using project = new Project({ "box.py": "import os.path\n\n\nclass Box:\n    def size(self):\n        pass\n" });
  project.commit();
  const member = await project.ask("whereis", { symbol: "Box.size" });
  assert.deepEqual([member["on-head"], member.hit.map(({ kind, l }) => [kind, l])], [true, [["def", 5]]]);
  assert.equal((await project.ask("whereis", { symbol: "os.path" })).sym, "os.path");
});

Deno.test("merge scout sees that HEAD changed a signature in a file that the branch only calls into", async () => {
  using project = new Project({ "rate.py": fn("rate", 1) }).commit();
  branch(project, "caller", { "bill.py": `from rate import rate\n\n\n${fn("bill", "rate()")}` });
  project.write({ "rate.py": fn("rate", 1, "zone") }).commit();
  const { arm } = await project.ask("merge_scout", { refs: ["caller"] });
  assert.deepEqual(arm[0].risk, [{ id: "rate.py::rate", why: "contract" }]);
});
