// Worktrees, branches and subfolders share what is indexed, and still answer as a cold build does.

import * as fc from "fast-check";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { assert } from "../support/assert.ts";
import { dumpIndex } from "../support/dump.ts";
import { Project } from "../support/project.ts";
import { workOf } from "../support/work.ts";
import { VERSIONS } from "./versions.ts";

const PATHS = Object.keys(VERSIONS).filter((path) => /\.(?:ts|json|py|rb|rs|toml)$/.test(path));
const FIRST = Object.fromEntries(PATHS.map((path) => [path, VERSIONS[path][0]]));
const NOTHING = { parsing: 0, resolving: 0 };
const cold = (project, root) => project.request(dumpIndex, { roots: [root], cache: false });

function addWorktree(project, name, ...args) {
  project.git(["worktree", "add", "-q", "--detach", `../${name}`, ...args]);
  return `${project.scratch}/${name}`;
}

Deno.test("a new worktree parses only what its siblings lack, and outlives them", async () => {
  using project = new Project(FIRST).commit();
  await project.ask("owners");
  await workOf(project);
  const [first] = readdirSync(project.cache);
  const root = addWorktree(project, "second");
  assert.deepEqual(
    await project.request(({ derived }) => (derived.read("absent"), derived.names()), { roots: [root] }),
    await project.request(({ derived }) => derived.names()),
  );
  assert.deepEqual((await workOf(project, { root })).work, NOTHING);

  rmSync(`${project.cache}/${first}`, { recursive: true });
  const third = addWorktree(project, "third");
  writeFileSync(`${third}/src/make.ts`, VERSIONS["src/make.ts"][1]);
  const { result, work } = await workOf(project, { root: third });
  assert.equal(work.parsing, 1);
  assert.deepEqual(result, await cold(project, third));
});

Deno.test("a subfolder takes its facts from the whole, whose folders above it do not classify its files", async () => {
  using project = new Project({ "generated/app/a.py": "def f(): pass\n", "generated/app/b.py": "from a import f\n" });
  await workOf(project.commit());
  const root = `${project.root}/generated/app`;
  const { result, work } = await workOf(project, { root });
  assert.equal(work.parsing, 0);
  assert.deepEqual(result, await cold(project, root));
});

Deno.test("going back to a branch parses and resolves nothing, however much was edited meanwhile", async () => {
  using project = new Project(FIRST).commit();
  const before = (await workOf(project)).result;
  project.git(["switch", "-qc", "topic"]);
  for (const text of [...VERSIONS["src/pets.ts"], ...VERSIONS["src/pets.ts"]]) {
    await workOf(project.write({ "src/pets.ts": text }));
  }
  project.commit().git(["switch", "-q", "main"]);
  assert.deepEqual(await workOf(project), { result: before, notices: [], work: NOTHING });
  project.git(["switch", "-q", "topic"]);
  assert.deepEqual((await workOf(project)).work, NOTHING);
});

Deno.test("a sibling's damaged index changes no answer", async () => {
  using project = new Project(FIRST).commit();
  const { result } = await workOf(project);
  const base = `${project.cache}/${readdirSync(project.cache, { recursive: true }).find((name) => /base-/.test(name))}`;
  const bytes = Deno.readFileSync(base);
  Deno.writeFileSync(base, bytes.fill(7, bytes.length >> 1));
  assert.deepEqual((await workOf(project, { root: addWorktree(project, "second") })).result, result);
});

const QUESTIONS = [
  ["callers", { symbol: "make" }],
  ["find", { task: "make the pet speak" }],
  ["owners", {}],
  ["hotspots", {}],
  ["impact", { symbol: "Oven" }],
];

Deno.test("answers are a cold build's over random worktrees, switches, edits and orders of questions", async () => {
  const edit = fc.constantFrom(...PATHS.flatMap((path) => VERSIONS[path].map((text) => [path, text])));
  const step = fc.record({
    worktree: fc.nat(2),
    branch: fc.option(fc.nat(2), { freq: 3 }),
    edits: fc.array(edit, { maxLength: 2 }),
    folder: fc.constantFrom("", "", "/src"),
    questions: fc.shuffledSubarray(QUESTIONS, { maxLength: 2 }),
  });
  const branches = fc.array(fc.array(edit, { minLength: 2, maxLength: 8 }), { minLength: 3, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(branches, fc.array(step, { minLength: 8, maxLength: 10 }), async (branches, steps) => {
      using project = new Project(FIRST).commit();
      branches.forEach((edits, i) => project.write(Object.fromEntries(edits)).commit().git(["tag", `v${i}`]));
      const tops = [project.root];
      for (const { worktree, branch, edits, folder, questions } of steps) {
        const top = tops[worktree] ??= addWorktree(project, `tree${worktree}`, "v0");
        if (branch !== null) project.git(["-C", top, "checkout", "-qf", `v${branch}`]);
        for (const [path, text] of edits) {
          mkdirSync(dirname(`${top}/${path}`), { recursive: true });
          if (text === null) rmSync(`${top}/${path}`, { force: true });
          else writeFileSync(`${top}/${path}`, text);
        }
        const roots = [top + folder];
        for (const [verb, args] of questions) {
          const ask = (cache) => project.ask(verb, args, { roots, cache }).catch(({ message }) => message);
          assert.deepEqual(await ask(undefined), await ask(false));
        }
        assert.deepEqual(await project.request(dumpIndex, { roots }), await cold(project, roots[0]));
      }
    }),
    { seed: Number(Deno.env.get("SEED") ?? 5), numRuns: 4 },
  );
});
