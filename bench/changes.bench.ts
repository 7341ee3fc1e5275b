// What the first answer costs after a change of worktree, home, manifest, branch or module, in CPU time beside a cold one.
//
//   deno task build
//   deno bench -A bench/changes.bench.ts -- TREE... [--also=TREE] [--executable=PATH] [--rounds=N]
//
// Each git repository is cloned first, so the original is never edited. `--also` names one that speed.bench.ts leaves
// out when both run in one command. It needs GNU time.

import { cpSync, existsSync, rmSync } from "node:fs";
import { isCallable, ROLES } from "../src/base/model.ts";
import { basename, dirname } from "../src/base/path.ts";
import { system } from "../src/host/system.ts";
import { openSession } from "../src/workspace/session.ts";
import { slowestCancel, slowestPing } from "./speed/server.ts";
import { LARGE_FILES } from "./speed/shapes.ts";
import { EXECUTABLE, option, SEARCH, settle, TREES, usageOf, withScratch } from "./speed/timing.ts";

const MANIFEST_COMMENTS = { "Cargo.toml": "#", "pyproject.toml": "#", "go.mod": "//", "tsconfig.json": "//" };
const SWITCHES = [3, 30];
const ROUNDS = Number(option("rounds") ?? 3);

function git(cwd: string, ...args: string[]): string {
  const { success, stdout } = new Deno.Command("git", { args, cwd }).outputSync();
  return success ? new TextDecoder().decode(stdout).trim() : "";
}

/** A new class for the Ruby module that most files open, beside the first of them. */
function newClass(root: string): { path: string; text: string } | undefined {
  const lines = git(root, "grep", "-E", "^module [A-Za-z]+$", "--", "*.rb").split("\n").filter(Boolean);
  const opened = Map.groupBy(lines.map((line) => line.split(":")), ([, module]) => module);
  const [module, files] = [...opened].sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  if (!files) return undefined;
  const text = `${module}\n  class AuditTrail\n    def record(entry) = entry.to_s\n  end\nend\n`;
  return { path: `${dirname(files[files.length >> 1][0])}/audit_trail.rb`, text };
}

/** The first line inside the function of several lines that is called most, counted from 0. */
async function mostUsed(root: string, among: readonly string[]): Promise<{ path: string; line: number } | undefined> {
  const session = openSession(system, { roots: [root], cache: false });
  const paths = new Set(among);
  const { result } = await session.request(async (workspace) => {
    const index = await workspace.index();
    const calls = new Int32Array(index.symbolCount);
    index.eachEdge((_, to, role) => calls[to] += ROLES[role] === "call" ? 1 : 0);
    return [...calls.keys()].sort((a, b) => calls[b] - calls[a]).values().map((symbol) => index.symbol(symbol))
      .find(({ kind, file, line, endLine }) => isCallable(kind) && endLine > line + 1 && paths.has(file.path));
  });
  session.close();
  return result && { path: result.file.path, line: result.line };
}

function medianOf(run: () => ReturnType<typeof usageOf>): ReturnType<typeof usageOf> {
  return Array.from({ length: ROUNDS }, () => run()).sort((a, b) => a.cpu - b.cpu)[ROUNDS >> 1];
}

function replaceFolder(folder: string, from: string): void {
  rmSync(folder, { recursive: true, force: true });
  if (existsSync(from)) cpSync(from, folder, { recursive: true, preserveTimestamps: true });
}

async function measure(tree: string, scratch: string): Promise<void> {
  const root = `${scratch}/tree`;
  git(scratch, "clone", "-q", "--shared", Deno.realPathSync(tree), root);
  const head = git(tree, "rev-parse", "HEAD");
  git(root, "checkout", "-qB", "measured", head);
  await settle();
  const usual = { RIPWIRE_CACHE_DIR: `${scratch}/cache` };
  const ask = (flag = SEARCH, cwd = root, env: Record<string, string> = usual) =>
    usageOf(cwd, { command: [EXECUTABLE, ".", flag], env, mayExit: 4 });
  /** The median of a first call. Each round starts from the cache as it is now. */
  const first = (flag = SEARCH, cwd = root) => {
    const [cache, kept] = [usual.RIPWIRE_CACHE_DIR, `${scratch}/kept`];
    replaceFolder(kept, cache);
    return medianOf(() => {
      replaceFolder(cache, kept);
      return ask(flag, cwd);
    });
  };

  const cold = first();
  const warm = medianOf(ask).cpu;
  console.log(
    `\n${basename(tree)}: cold --for ${cold.cpu} ms of CPU and ${cold.memory.toFixed(0)} MB, warm ${warm} ms\n`,
  );
  console.log("| first --for after | CPU ms | share |\n|---|---|---|");
  const row = (name: string, cpu: number, share = `${(cpu / cold.cpu * 100).toFixed(1)}% of cold`) =>
    console.log(`| ${name} | ${cpu} | ${share} |`);
  const toWarm = (name: string, cpu: number) => row(name, cpu, `${(cpu / warm).toFixed(1)}× warm`);
  const edited = (path: string, text: string, action: () => void) => {
    Deno.writeTextFileSync(`${root}/${path}`, text, { append: true });
    action();
    git(root, "clean", "-qf");
    git(root, "checkout", "-q", ".");
    ask();
  };

  git(root, "worktree", "add", "-q", "--detach", `${scratch}/second`);
  row("a new worktree", first(SEARCH, `${scratch}/second`).cpu);

  const manifest = Object.entries(MANIFEST_COMMENTS).find(([name]) => git(root, "ls-files", name));
  if (manifest) edited(manifest[0], `\n${manifest[1]} why\n`, () => row(`a comment in ${manifest[0]}`, first().cpu));
  const added = newClass(root);
  if (added) edited(added.path, added.text, () => row(`a new class in ${added.text.split("\n")[0]}`, first().cpu));

  for (const commits of tree === option("also") ? [] : SWITCHES) {
    const differ = git(root, "diff", "--name-only", `HEAD~${commits}`);
    if (differ === "") continue;
    git(root, "checkout", "-q", `HEAD~${commits}`);
    row(`HEAD~${commits} (${differ.split("\n").length} files)`, first().cpu);
    git(root, "checkout", "-q", "measured");
    row("going back", first().cpu);
  }

  const sources = git(root, "ls-files", "*.rb", "*.rs", "*.ts", "*.py", "*.c", "*.go").split("\n")
    .filter((path) => /(?:^|\/)(?:src|lib)\//.test(path) && !/test/.test(path));
  const core = await mostUsed(root, sources);
  const middle = sources[sources.length >> 1];
  const line = middle ? Deno.readTextFileSync(`${root}/${middle}`).split("\n").length >> 1 : 0;
  // The first call reads the whole history, which no later one does.
  for (const [place, edit] of [core, { path: middle, line }, core].entries()) {
    if (!edit?.path) continue;
    const lines = Deno.readTextFileSync(`${root}/${edit.path}`).split("\n");
    Deno.writeTextFileSync(`${root}/${edit.path}`, lines.with(edit.line, `${lines[edit.line]} + ${place}`).join("\n"));
    await settle();
    ask();
    const { cpu } = place > 0 ? first("--test-gate") : ask("--test-gate");
    if (place > 0) {
      toWarm(`(--test-gate with ${edit.path}:${edit.line + 1} edited)`, cpu);
      toWarm("(the same again)", medianOf(() => ask("--test-gate")).cpu);
    }
    git(root, "checkout", "-q", ".");
  }

  const { slowest, reports } = await slowestPing(root, `${scratch}/server`);
  console.log(
    `| (a server's first call: ${reports} reports of progress; slowest ping) | ${slowest.toFixed(0)} | wall |`,
  );
  console.log(`| (the slowest cancellation) | ${(await slowestCancel(root)).toFixed(0)} | wall |`);

  // No folder can be made below a file, whoever runs this. The first call builds the index.
  if (tree === option("also")) return;
  const confined = { RIPWIRE_CACHE_DIR: `${root}/.git/HEAD/cache`, TMPDIR: scratch };
  await settle();
  ask(SEARCH, root, confined);
  toWarm("a first one, with a read-only home", medianOf(() => ask(SEARCH, root, confined)).cpu);
}

/** Linear work grows at most fourfold. */
function measureGrowth(scratch: string): void {
  console.log("\n| one file of | CPU ms | to a quarter of it |\n|---|---|---|");
  for (const [shape, { name, size, text }] of Object.entries(LARGE_FILES)) {
    const [quarter, all] = [size / 4, size].map((count) => {
      Deno.writeTextFileSync(`${scratch}/${name}`, text(count));
      return medianOf(() => usageOf(scratch, { command: [EXECUTABLE, ".", "--no-cache", "--skipped"] })).cpu;
    });
    Deno.removeSync(`${scratch}/${name}`);
    console.log(`| ${size} ${shape} | ${all} | ${(all / quarter).toFixed(1)}× |`);
  }
}

for (const tree of [...TREES, option("also") ?? []].flat()) {
  await withScratch((scratch) => measure(tree, scratch));
}
await withScratch(measureGrowth);
