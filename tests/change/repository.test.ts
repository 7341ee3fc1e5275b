import { existsSync } from "node:fs";
import { longHistory } from "../../bench/speed/shapes.ts";
import { LOG_PAGE } from "../../src/host/git/objects.ts";
import { indexBeforeHistory } from "../../src/history/ahead.ts";
import { DAY, historyOf, RECENT_COMMITS } from "../../src/history/history.ts";
import { openRepository } from "../../src/history/repository.ts";
import { workingChanges } from "../../src/history/working.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

const ODD = [
  "sp ace.py",
  "-dash.py",
  'quo"te.py',
  "tab\t.py",
  "new\nline.py",
  ":colon.py",
  "ünï.py",
  "😀.py",
  "\uff21.py",
];
const body = (name) => Array.from({ length: 8 }, (_, i) => `${name}_${i} = ${i}\n`).join("");

/** Odd names, a rename with an edit, a merge, a tag, a mode change, and both packed and loose objects. */
function varied() {
  const project = new Project({
    ...Object.fromEntries(ODD.map((name, i) => [name, `x = ${i}\n`])),
    "pkg/a.py": body("a"),
  });
  project.commit("stärt\n\nBody.").git(["tag", "-am", "one", "v1"]);
  project.git(["checkout", "-qb", "side"]);
  project.write({ "pkg/side.py": body("side"), "top.py": "t = 1\n" }).commit("side");
  project.git(["checkout", "-q", "main"]);
  project.write({ "pkg/a.py": null, "pkg/deep/b.py": `${body("a")}more = 1\n` }).commit("rename");
  project.git(["merge", "-q", "--no-edit", "side"]);
  project.git(["gc", "-q"]);
  Deno.chmodSync(`${project.root}/top.py`, 0o755);
  Deno.symlinkSync("top.py", `${project.root}/link.py`);
  return project.write({ [ODD[4]]: "x = 99\n", [ODD[0]]: null }).commit("last");
}

const REVISIONS = [
  "main",
  "v1",
  "HEAD~1^2",
  "HEAD^^",
  "@~0",
  "side~9",
  "refs/heads/side",
  "nope",
  "--all",
  "-",
  "../HEAD",
  "a\nb",
];

async function describe(workspace) {
  const repository = await openRepository(workspace);
  const history = await historyOf(repository);
  const messages = await history.messages();
  const { head } = repository;
  const resolved = [];
  for (const revision of [...REVISIONS, head.sha.slice(0, 7)]) resolved.push(await repository.resolve(revision));
  return {
    head,
    resolved,
    cut: history.cut,
    branches: await repository.branches(),
    refs: [...await (await repository.objects()).refs()].sort(),
    base: await repository.mergeBase(head.sha, resolved[6] ?? head.sha),
    tree: [...(await repository.tree(head.sha)).values()],
    log: Array.from(history.times, (_, commit) => [
      messages.subject(commit),
      ...Array.from(history.filesOf(commit), (file) => history.path(file)),
    ]),
    changes: (await workingChanges(repository)).map(({ path, status, from }) => [status, path, from].join(" ").trim()),
  };
}

/** What both back ends say of a root, which must be the same. */
async function agreed(project, root = project.root) {
  const answers = [];
  for (const [backend, env] of [["git", {}], ["isomorphic-git", { PATH: project.scratch }]]) {
    answers.push(
      await project.request(async (workspace) => {
        assert.equal((await (await openRepository(workspace)).objects()).backend, backend);
        return describe(workspace);
      }, { env, roots: [root], cache: false }),
    );
  }
  assert.deepEqual(answers[1], answers[0]);
  return answers[0];
}

Deno.test("both back ends read odd names, renames, merges and revisions alike", async () => {
  using project = varied();
  project.write({ [ODD[3]]: "y = 1\n", "new.py": "n = 1\n", "pkg/side.py": null, "moved.py": body("side") });
  const { log, resolved, changes, head } = await agreed(project);
  assert.deepEqual(log.slice(0, 2), [["last", ODD[4], ODD[0]], ["rename", "pkg/deep/b.py"]]);
  assert.deepEqual(log.at(-1), ["stärt", ...[...ODD, "pkg/deep/b.py"].sort()]);
  assert.deepEqual(resolved.map(Boolean), [...Array(5).fill(true), false, true, ...Array(5).fill(false), true]);
  assert.deepEqual(changes, ["renamed moved.py pkg/side.py", "added new.py", `modified ${ODD[3]}`]);
  assert.deepEqual([head.branch, head.day], ["main", "2026-01-04"]);
});

Deno.test("a linked worktree, a shared clone, a shallow clone, a detached HEAD and a root below the top", async () => {
  using project = varied();
  const [linked, shared, shallow] = ["linked", "shared", "shallow"].map((name) => `${project.scratch}/${name}`);
  project.git(["worktree", "add", "-q", linked, "side"]);
  project.git(["clone", "-q", "--shared", ".", shared]);
  project.git(["-C", shared, "checkout", "-q", "--detach"]);
  project.git(["-C", shared, "update-index", "--index-version=4"]);
  project.git(["clone", "-q", "--depth=2", `file://${project.root}`, shallow]);
  const inLinked = await agreed(project, linked);
  assert.deepEqual([inLinked.head.branch, inLinked.log.length, inLinked.changes], ["side", 2, []]);
  const inShared = await agreed(project, shared);
  assert.deepEqual([inShared.head.branch, inShared.log.length, inShared.cut], [undefined, 4, false]);
  assert.equal((await agreed(project, shallow)).log.length, 1);
  assert.equal((await project.ask("hotspots", {}, { roots: [shallow] })).history_cut, true);
  project.write({ "top.py": "t = 2\n", "pkg/side.py": "s = 2\n" });
  const below = await agreed(project, `${project.root}/pkg`);
  assert.deepEqual([below.log, below.changes], [
    [["rename", "deep/b.py"], ["side", "side.py"], ["stärt", "deep/b.py"]],
    ["modified side.py"],
  ]);
});

Deno.test("a submodule's files are compared with the commit that is recorded for it", async () => {
  using inner = new Project({ "lib.py": body("lib"), "same.py": "s = 1\n" }).commit();
  using project = new Project({ "a.py": "a = 1\n" }).commit();
  project.git(["-c", "protocol.file.allow=always", "submodule", "-q", "add", inner.root, "sub"]);
  assert.deepEqual((await agreed(project.commit())).changes, []);
  assert.deepEqual((await agreed(project.write({ "sub/lib.py": "lib = 2\n" }))).changes, ["modified sub/lib.py"]);
  assert.equal((await agreed(project, `${project.root}/sub`)).head.sha, inner.git(["rev-parse", "HEAD"]));
});

Deno.test("files that a sparse checkout leaves out are not deleted, and SHA-256 ids are read", async () => {
  using project = new Project({ "in/a.py": "a = 1\n", "out/b.py": "b = 1\n" });
  project.git(["init", "-qb", "main", "--object-format=sha256"]);
  project.commit().git(["sparse-checkout", "set", "--sparse-index", "in"]);
  project.write({ "in/a.py": "a = 1\r\n" });
  assert.deepEqual((await project.request(describe)).changes, []);
  await assert.rejects(project.ask("hotspots", {}, { cache: false, env: { RIPWIRE_GIT: "builtin" } }), /sha256/);
});

Deno.test("kept history equals a fresh reading after commits, a switch and a rewrite, and needs no back end", async () => {
  using project = varied();
  const moves = [
    () => {},
    () => project.write({ "pkg/deep/b.py": null, "c.py": `${body("a")}more = 1\n` }).commit("again"),
    () => project.git(["checkout", "-q", "side"]),
    () => {
      project.write({ "top.py": "t = 3\n" }).commit("soon gone");
    },
    () => {
      project.git(["commit", "-q", "--amend", "-m", "amended"]);
      project.git(["reflog", "expire", "--expire=now", "--all"]);
      project.git(["gc", "-q", "--prune=now"]);
    },
  ];
  for (const move of moves) {
    move();
    assert.deepEqual(await project.request(describe), await project.request(describe, { cache: false }));
  }
  const warm = await project.ask("cochange");
  Deno.renameSync(`${project.root}/.git/objects`, `${project.scratch}/objects`);
  assert.deepEqual(await project.ask("cochange"), warm);
});

Deno.test("going back to a branch that was read before reads no commits", async () => {
  using project = varied();
  const logOn = (branch, options) => {
    project.git(["checkout", "-q", branch]);
    return project.request(async (workspace) => {
      const repository = await openRepository(workspace);
      if (options?.offline) repository.objects = () => assert.fail("git was asked");
      const history = await historyOf(repository);
      const { subject } = await history.messages();
      return Array.from(history.times, (_, commit) => subject(commit));
    });
  };
  assert.deepEqual(await logOn("main"), ["last", "rename", "side", "stärt"]);
  assert.deepEqual(await logOn("side", { offline: true }), ["side", "stärt"]);
  assert.deepEqual(await logOn("main", { offline: true }), ["last", "rename", "side", "stärt"]);
});

Deno.test("a history that is read beside a new index equals one that is read after it", async () => {
  using project = varied();
  const files = Array.from({ length: 4 }, (_, i) => [`many/f${i}.py`, `def f${i}():\n    pass\n`.repeat(5000)]);
  project.write(Object.fromEntries(files)).commit("many");
  const host = await project.host();
  const beside = await project.request(async (workspace) => {
    await indexBeforeHistory(workspace);
    assert.equal(workspace.derived.names().some((name) => name.startsWith("git-recent-history-")), host.cores > 1);
    return describe(workspace);
  });
  assert.deepEqual(beside, await project.request(describe, { cache: false }));
});

Deno.test("without a repository or a commit, verbs say so", async () => {
  using project = new Project({ "a.py": "def a():\n    pass\n" });
  for (const verb of ["owners", "hotspots", "cochange", "stray_content", "pr_context"]) {
    await assert.rejects(project.ask(verb), /needs a git repository/);
  }
  project.git(["init", "-q"]);
  await assert.rejects(project.ask("hotspots"), /no commit yet/);
  assert.equal((await project.ask("test_gate")).changed, 1);
  assert.equal((await project.ask("edit_check", { symbol: "a.py:a" })).status, "new-symbol");
});

Deno.test("no program that a repository's config names is run, and a ref is never an option", async () => {
  using project = new Project({ "a.py": "def a():\n    pass\n", ".gitattributes": "*.py filter=x diff=x\n" }).commit();
  project.write({ "a.py": "def a():\n    return 1\n" }).commit().git(["branch", "other", "HEAD~1"]);
  const mark = `${project.scratch}/ran`;
  for (
    const key of ["core.fsmonitor", "core.pager", "filter.x.clean", "diff.x.textconv", "diff.external", "gpg.program"]
  ) {
    project.git(["config", key, `touch ${mark};`]);
  }
  project.write({ "a.py": "def a():\n    return 2\n" });
  assert.equal((await project.ask("pr_context", { ref: "other" })).files, 1);
  assert.equal((await project.ask("history", { symbol: "a.py:a" })).commits, 2);
  assert.equal((await project.ask("stray_content")).merged, 1);
  await assert.rejects(project.ask("pr_context", { ref: `--output=${mark}` }), { kind: "not-found" });
  assert.equal(existsSync(mark), false);
});

Deno.test("the recent history is the newest part of the whole one, whichever is read first", async () => {
  using project = new Project();
  const count = Math.max(LOG_PAGE, RECENT_COMMITS) + 1000;
  await longHistory(project.root, count, DAY);
  const read = (depths, { root = project.root, path = "p0/m0.py" } = {}) =>
    project.request(async (workspace) => {
      const subjects = {};
      for (const depth of depths) {
        const history = await historyOf(await openRepository(workspace), depth);
        const { subject } = await history.messages();
        subjects[depth] = Array.from(history.commitsOf(path), subject);
      }
      return subjects;
    }, { cache: false, roots: [root] });
  const whole = Array.from({ length: count }, (_, i) => `Run step ${count - 1 - i}`);
  for (const depths of [["recent", "whole"], ["whole", "recent"]]) {
    assert.deepEqual(await read(depths), { whole, recent: whole.slice(0, RECENT_COMMITS) });
  }
  // Few commits touch this folder, so its recent ones go back to the first.
  const inFolder = await read(["recent"], { root: `${project.root}/p1`, path: "m1.py" });
  assert.equal(inFolder.recent.at(-1), "Run step 1");
});
