// Cold, warm and after-edit times of the built executable, beside the limits of the runtime and other tools.
//
//   deno task build
//   deno bench -A bench/speed.bench.ts -- TREE... [--peer=PATH] [--cold=ROUNDS] [--warm=ROUNDS]
//
// Each tree is copied first, so the original is never edited.

import { cpSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { isCallable, KINDS } from "../src/base/model.ts";
import { basename } from "../src/base/path.ts";
import { system } from "../src/host/system.ts";
import { openSession } from "../src/workspace/session.ts";
import type { Listed } from "./speed/bare_parse.ts";
import { interleave, isInstalled, peakMemory, runOnce, type Trial } from "./speed/timing.ts";

const TASK = "parse the request and report a timeout error";
/** How many commits back the other branch is. */
const SWITCHES = [3, 30, 300];
const option = (name: string) => Deno.args.find((arg) => arg.startsWith(`--${name}=`))?.slice(name.length + 3);
const own = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/** What the trials need to know of a tree: its files, a well-used function, and a source file of median size. */
async function describe(
  root: string,
): Promise<{ files: Listed[]; paths: string[]; bytes: number; symbol: string; edited: string }> {
  const session = openSession(system, { roots: [root], cache: false });
  const { result } = await session.request(async (workspace) => {
    const index = await workspace.index();
    const calls = new Int32Array(index.symbolCount);
    index.eachEdge((_, to, role) => calls[to] += role === 0 ? 1 : 0);
    const kinds = index.column("kind");
    const used = [...calls.keys()].filter((symbol) => isCallable(KINDS[kinds[symbol]])).sort((a, b) =>
      calls[b] - calls[a]
    );
    const files = index.files().toSorted((a, b) => b.bytes - a.bytes);
    const code = files.filter(({ flags, symbolCount }) => flags === 0 && symbolCount > 1);
    return {
      files: files.map(({ path, language }): Listed => [`${root}/${path}`, language]),
      paths: files.map(({ path }) => path),
      bytes: files.reduce((sum, { bytes }) => sum + bytes, 0),
      symbol: index.symbol(used[Math.min(used.length - 1, 20)]).name,
      edited: `${root}/${code[code.length >> 1].path}`,
    };
  });
  return result;
}

/** The first call after checking out a commit some way back, and after returning. None without a repository. */
function switchTimes(root: string, trial: Trial): { files: number; time: number }[] {
  const git = (...args: string[]) => {
    const { success, stdout } = new Deno.Command("git", { args: ["--git-dir=.git", ...args], cwd: root }).outputSync();
    return success ? new TextDecoder().decode(stdout).trim() : "";
  };
  const head = git("rev-parse", "HEAD");
  return SWITCHES.flatMap((commits) => {
    const differ = git("diff", "--name-only", `${head}~${commits}`, head);
    if (differ === "") return [];
    const targets = [head, `${head}~${commits}`];
    const prepare = () => void git("checkout", "-q", targets.reverse()[0]);
    return { files: differ.split("\n").length, time: interleave(root, 4, { one: { ...trial, prepare } }).one };
  });
}

async function measure(tree: string, scratch: string): Promise<void> {
  const root = `${scratch}/tree`;
  cpSync(tree, root, { recursive: true, verbatimSymlinks: true });
  const copied = performance.now();
  const { files, paths, bytes, symbol, edited } = await describe(root);
  Deno.writeTextFileSync(`${scratch}/parse.json`, JSON.stringify(files));
  Deno.writeTextFileSync(`${scratch}/stat.txt`, paths.join("\n"));
  Deno.writeTextFileSync(`${scratch}/empty.js`, "");
  // A file changed in the last two seconds is hashed again by every call.
  await new Promise((resolve) => setTimeout(resolve, Math.max(0, copied + 2500 - performance.now())));

  const cache = `${scratch}/cache`;
  const clear = () => {
    Deno.mkdirSync(cache, { recursive: true });
    Deno.removeSync(cache, { recursive: true });
    Deno.mkdirSync(cache, { mode: 0o700 });
  };
  const ours = (...args: string[]): Trial => ({
    command: [own("../dist/ripwire"), ".", ...args],
    env: { RIPWIRE_CACHE_DIR: cache },
  });
  const peer = (...args: string[]): Trial | undefined =>
    option("peer")
      ? { command: [option("peer")!, ".", ...args], env: { TMPDIR: cache, XDG_CACHE_HOME: cache } }
      : undefined;
  const deno = (...args: string[]): Trial => ({ command: [Deno.execPath(), "run", ...args] });
  const fresh = (trial: Trial | undefined) => trial && { ...trial, prepare: clear };
  const other = (...command: string[]) => isInstalled(command[0]) ? { command, mayExit: 1 } : undefined;
  const search = `--for=${TASK}`;

  runOnce(root, fresh(ours(`--index-out=${scratch}/team`))!);
  const cold = interleave(root, Number(option("cold") ?? 3), {
    ours: fresh(ours(search)),
    index: fresh(ours(`--callers=${symbol}`)),
    peer: fresh(peer(search)),
    parse: deno("-A", own("speed/bare_parse.ts"), `${scratch}/parse.json`),
    artifact: fresh(ours(search, `--cache=${scratch}/team.rich.ripwirecache`)),
    ctags: other("ctags", "-R", "-f", `${scratch}/tags`, "."),
  });
  const coldMemory = peakMemory(root, fresh(ours(search))!);
  const verbs = { for: search, "pack-task": `--pack-task=${TASK}`, callers: `--callers=${symbol}` };
  const trials = {
    ...Object.fromEntries(
      Object.entries(verbs).flatMap(([name, flag]) => [[name, ours(flag)], [`peer ${name}`, peer(flag)]]),
    ),
    empty: deno("--no-config", `${scratch}/empty.js`),
    stat: deno("--no-config", "--allow-read", own("speed/bare_stat.js"), root, `${scratch}/stat.txt`),
    rg: other("rg", "-n", "-w", symbol, "."),
  };
  interleave(root, 2, trials);
  const rounds = Number(option("warm") ?? 11);
  const warm = interleave(root, rounds, trials);
  const warmMemory = peakMemory(root, ours(search));
  const switches = switchTimes(root, ours(search));
  const prepare = () => Deno.writeTextFileSync(edited, "\n", { append: true });
  const { edit } = interleave(root, rounds, { edit: { ...ours(search), prepare } });

  const walk = Math.max(0, warm.stat - warm.empty);
  const ms = (time: number) => Number.isFinite(time) ? time.toFixed(0) : "-";
  const ratio = (time: number, base: number) => base ? `${(time / base).toFixed(2)}×` : "-";
  const row = (name: string, time: number, peerTime: number, base: number, baseName: string) =>
    console.log(
      `| ${name} | ${ms(time)} | ${ms(peerTime)} | ${ratio(time, peerTime)} | ${ratio(time, base)} ${baseName} |`,
    );
  console.log(`\n${basename(tree)}: ${files.length} files, ${(bytes / 1e6).toFixed(1)} MB, --callers=${symbol}`);
  console.log(
    `empty deno run ${ms(warm.empty)} ms, bare stat ${ms(walk)}, bare parse ${ms(cold.parse)}, ctags -R ${
      ms(cold.ctags)
    }, rg ${ms(warm.rg)}`,
  );
  console.log(`peak memory ${ms(coldMemory)} MB cold, ${ms(warmMemory)} MB warm\n`);
  console.log("| call | ms | peer | to peer | to limit |\n|---|---|---|---|---|");
  row("cold index (--callers)", cold.index, NaN, cold.parse, "bare parse");
  row("cold --for", cold.ours, cold.peer, cold.parse, "bare parse");
  for (const name of Object.keys(verbs)) {
    row(`warm --${name}`, warm[name], warm[`peer ${name}`], 2 * warm.empty + walk, "(2 empty runs + stat)");
  }
  row("--for after an edit", edit, NaN, warm.for, "warm");
  for (const { files, time } of switches) row(`--for after a switch of ${files} files`, time, NaN, cold.ours, "cold");
  row("--for from an artifact", cold.artifact, NaN, cold.ours, "cold");
}

const trees = Deno.args.filter((arg) => !arg.startsWith("--"));
if (trees.length === 0) console.log("Name the trees to measure: deno bench -A bench/speed.bench.ts -- TREE...");
for (const tree of trees) {
  const scratch = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "ripwire-bench-" }));
  await measure(Deno.realPathSync(tree), scratch).finally(() => Deno.removeSync(scratch, { recursive: true }));
}
