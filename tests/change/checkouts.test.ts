// The states that a checkout can be in, each compared with what git itself says of it.

import { openRepository } from "../../src/history/repository.ts";
import { changedIndexedPaths, workingChanges } from "../../src/history/working.ts";
import { readGitIndex } from "../../src/ingest/git_index.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

const def = (name, value = 1) => `def ${name}():\n    return ${value}\n`;
const FILES = { "m.py": def("f"), "lib/a.py": def("a"), "far/b.py": def("b"), "far/deep/c.py": def("c") };

function git(project, env, ...args) {
  const base = { PATH: Deno.env.get("PATH"), HOME: project.scratch };
  const done = new Deno.Command("git", { args, cwd: project.root, clearEnv: true, env: { ...base, ...env } })
    .outputSync();
  assert.ok(done.success, new TextDecoder().decode(done.stderr));
  return new TextDecoder().decode(done.stdout);
}

/** Each puts a clean checkout into a state, and may return the environment that goes with it. */
const STATES = {
  "a split index": (p) => {
    p.write({ ".gitignore": "lib/\n" }).commit().git(["update-index", "--split-index"]);
    p.write({ "lib/a.py": def("a", 2) });
  },
  "skip-worktree": (p) => {
    p.git(["update-index", "--skip-worktree", "lib/a.py", "far/b.py"]);
    p.write({ "lib/a.py": def("a", 2), "far/b.py": null });
  },
  "assume-unchanged": (p) => {
    p.git(["update-index", "--assume-unchanged", "lib/a.py", "far/b.py"]);
    p.write({ "lib/a.py": def("a", 2), "far/b.py": null });
  },
  "the user's default ignore file": (p) => {
    p.write({ ".gitignore": "!scratch_kept.py\n" }).commit();
    p.write({ "../.config/git/ignore": "scratch*\n", "scratch/x.py": "", "lib/scratch.py": "", "scratch_kept.py": "" });
  },
  "an ignore file named by an included config": (p) => {
    p.write({
      "../.gitconfig": '[includeIf "gitdir:~/repo/"]\n\tpath = more\n[includeIf "gitdir:~/other/"]\n\tpath = wrong\n',
      "../more": '[Core]\n\texcludesFile = "~/my ignore" ; mine\n',
      "../wrong": "[core]\n\texcludesFile = ~/none\n",
      "../my ignore": "*.py\n!new.py\n",
      "mine.py": "",
      "new.py": "",
    });
  },
  "core.ignoreCase": (p) => {
    p.write({ ".gitignore": "Build/\n*.GEN.py\n" }).commit().git(["config", "core.ignoreCase", "true"]);
    p.write({ "build/x.py": "", "y.gen.py": "", "LIB/A.py": def("a") });
  },
  "the ident attribute": (p) => {
    p.write({ ".gitattributes": "*.py ident\n", "id.py": "# é $Id$\n" }).commit().write({ "id.py": null });
    p.git(["checkout", "id.py"]);
    Deno.utimeSync(`${p.root}/id.py`, 1, 1);
  },
  "GIT_DIR": (p) => {
    p.write({ ".gitignore": "lib/\n" }).commit().write({ "lib/a.py": def("a", 2) });
    Deno.renameSync(`${p.root}/.git`, `${p.scratch}/elsewhere`);
    return { GIT_DIR: "../elsewhere", GIT_WORK_TREE: p.root };
  },
  "a sparse checkout": (p) => void p.git(["sparse-checkout", "set", "lib"]),
  "a sparse index": (p) => void p.git(["sparse-checkout", "set", "--sparse-index", "lib"]),
};

for (const [state, enter] of Object.entries(STATES)) {
  Deno.test(`with ${state}, the changes are those of git status`, async () => {
    using project = new Project(FILES).commit();
    const ours = (env) =>
      project.request(async (workspace) => {
        const repository = await openRepository(workspace);
        const all = (await workingChanges(repository)).map(({ path }) => path);
        assert.deepEqual(await changedIndexedPaths(repository), all);
        return all;
      }, { env });
    assert.deepEqual(await ours(), []);
    const env = enter(project);
    for (const edit of [{}, { "m.py": def("f", 2) }]) {
      const found = await ours((project.write(edit), env));
      const status = git(project, env, "--no-optional-locks", "status", "--porcelain", "-z", "--untracked-files=all");
      assert.deepEqual(found, status.split("\0").filter(Boolean).map((line) => line.slice(3)).sort());
    }
  });
}

Deno.test("a split index lists what git lists, after files are replaced, added and removed", () => {
  const many = Object.fromEntries(Array.from({ length: 300 }, (_, i) => [`d${i >> 7}/f${i}.py`, `${i}`]));
  using project = new Project(many).commit();
  project.git(["config", "splitIndex.maxPercentChange", "100"]);
  project.git(["update-index", "--split-index"]);
  project.write({ "d0": null, "d1/f200.py": "changed", "d2/f299.py": null, "new.py": "" }).git(["add", "-A"]);
  const entries = readGitIndex((name) => Deno.readFileSync(`${project.root}/.git/${name}`));
  assert.deepEqual(
    entries.map(({ path, oid }) => `100644 ${oid.toHex()} 0\t${path}`).sort(),
    project.git(["ls-files", "--stage"]).split("\n").sort(),
  );
});

Deno.test("answers from a sparse checkout count the absent source files", async () => {
  using project = new Project({ ...FILES, "far/notes.md": "" }).commit();
  for (const how of ["--no-sparse-index", "--sparse-index"]) {
    project.git(["sparse-checkout", "set", how, "lib"]);
    assert.equal((await project.ask("callers", { symbol: "a" })).sparse_absent, 2);
  }
  project.git(["sparse-checkout", "disable"]);
  assert.equal((await project.ask("callers", { symbol: "a" })).sparse_absent, undefined);
});

for (const filter of ["blob:none", "tree:0"]) {
  for (const RIPWIRE_GIT of [undefined, "builtin"]) {
    Deno.test(`a ${filter} clone says what it lacks, and heals after a refetch (${RIPWIRE_GIT ?? "git"})`, async () => {
      using project = new Project(FILES).commit("one").write({ "m.py": def("f", 2) }).commit("two");
      project.git(["checkout", "-qb", "topic"]);
      project.write({ "m.py": def("f", 3) }).commit("three").git(["config", "uploadpack.allowFilter", "true"]);
      project.git(["clone", "-q", `--filter=${filter}`, `file://${project.root}`, "../thin"]);
      const options = { roots: [`${project.scratch}/thin`], env: { RIPWIRE_GIT } };
      const ask = (verb, args) => project.ask(verb, args, options);

      const cut = await ask("history", { symbol: "f" });
      assert.equal(cut.history_cut, true);
      assert.doesNotMatch(JSON.stringify(cut), /added/);
      const where = await ask("whereis", { symbol: "f" });
      assert.deepEqual([where["on-head"], where.history_cut], [true, true]);
      const review = ask("pr_context", { ref: "origin/main" });
      if (filter === "tree:0") await assert.rejects(review, /partial clone/);
      else {
        assert.equal((await review).history_cut, true);
        assert.doesNotMatch(JSON.stringify(await review), /"(?:added|new)/);
      }
      project.write({ "../thin/lib/a.py": def("a", 2) });
      assert.equal((await ask("test_gate", {})).changed, 1);

      project.git(["-C", "../thin", "-c", "maintenance.auto=false", "fetch", "-q", "--refetch", "--no-filter"]);
      const whole = await ask("history", { symbol: "f" });
      assert.deepEqual([whole.history_cut, JSON.stringify(whole).match(/"(?:one|two|three)"/g).length], [undefined, 3]);
    });
  }
}

Deno.test("a branch whose files a partial clone lacks is unknown, and the others are still judged", async () => {
  using project = new Project(FILES).commit("one");
  project.git(["checkout", "-qb", "far"]);
  project.write({ "far.py": def("far", 1) }).commit("far").git(["checkout", "-q", "main"]);
  project.git(["config", "uploadpack.allowFilter", "true"]);
  project.git(["clone", "-q", "--filter=blob:none", `file://${project.root}`, "../thin"]);
  project.git(["-C", "../thin", "checkout", "-qb", "near"]);
  project.write({ "../thin/near.py": def("near", 1) });
  for (const args of [["add", "-A"], ["commit", "-qm", "near"], ["checkout", "-q", "main"]]) {
    project.git(["-C", "../thin", ...args]);
  }
  const { ref, history_cut } = await project.ask("stray_content", {}, { roots: [`${project.scratch}/thin`] });
  assert.deepEqual(ref.map(({ name, v }) => [name, v]), [["near", "unmerged"], ["origin/far", "unknown"]]);
  assert.equal(history_cut, true);
});
