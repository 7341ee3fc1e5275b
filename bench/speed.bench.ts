// Cold, warm and after-edit times of the built executable, beside the limits of the runtime and other tools.
//
//   deno task build
//   deno bench -A bench/speed.bench.ts -- TREE... [--peer=PATH] [--codegraph=PATH] [--cold=ROUNDS] [--warm=ROUNDS]
//
// Each tree is copied first, so the original is never edited.

import { cpSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { isCallable, KINDS } from "../src/base/model.ts";
import { basename } from "../src/base/path.ts";
import { system } from "../src/host/system.ts";
import { openSession } from "../src/workspace/session.ts";
import type { Listed } from "./speed/bare_parse.ts";
import {
  EXECUTABLE,
  interleave,
  isInstalled,
  option,
  runOnce,
  SEARCH,
  settle,
  TASK,
  TREES,
  type Trial,
  usageOf,
  withScratch,
} from "./speed/timing.ts";

/** By default @colbymchenry/codegraph reports its use, looks for updates and may start a daemon. */
const QUIET_CODEGRAPH = {
  CODEGRAPH_TELEMETRY: "0",
  DO_NOT_TRACK: "1",
  CODEGRAPH_NO_UPDATE_CHECK: "1",
  CODEGRAPH_NO_DOWNLOAD: "1",
  CODEGRAPH_NO_DAEMON: "1",
};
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

/** Codegraph keeps its index in the tree and answers from it without a check, so it runs last and apart. */
function measureCodegraph(program: string, root: string, home: string, symbol: string, rounds: number): void {
  const trial = (...args: string[]): Trial => ({
    command: [program, ...args],
    env: { ...QUIET_CODEGRAPH, HOME: home },
  });
  const init = runOnce(root, trial("init", ".")).time;
  const warm = interleave(root, Math.min(rounds, 3), {
    callers: trial("callers", symbol),
    explore: trial("explore", TASK),
  });
  const times = Object.entries({ init, ...warm }).map(([name, time]) => `${name} ${time.toFixed(0)} ms`);
  console.log(`\ncodegraph: ${times.join(", ")}`);
}

async function measure(tree: string, scratch: string): Promise<void> {
  const root = `${scratch}/tree`;
  cpSync(tree, root, { recursive: true, verbatimSymlinks: true });
  const settled = settle();
  const { files, paths, bytes, symbol, edited } = await describe(root);
  Deno.writeTextFileSync(`${scratch}/parse.json`, JSON.stringify(files));
  Deno.writeTextFileSync(`${scratch}/stat.txt`, paths.join("\n"));
  Deno.writeTextFileSync(`${scratch}/empty.js`, "");
  await settled;

  const cache = `${scratch}/cache`;
  const clear = () => {
    Deno.mkdirSync(cache, { recursive: true });
    Deno.removeSync(cache, { recursive: true });
    Deno.mkdirSync(cache, { mode: 0o700 });
  };
  const ours = (...args: string[]): Trial => ({
    command: [EXECUTABLE, ".", ...args],
    env: { RIPWIRE_CACHE_DIR: cache },
  });
  const peer = (...args: string[]): Trial | undefined =>
    option("peer")
      ? { command: [option("peer")!, ".", ...args], env: { TMPDIR: cache, XDG_CACHE_HOME: cache } }
      : undefined;
  const deno = (...args: string[]): Trial => ({ command: [Deno.execPath(), "run", ...args] });
  const fresh = (trial: Trial | undefined) => trial && { ...trial, prepare: clear };
  const other = (...command: string[]) => isInstalled(command[0]) ? { command, mayExit: 1 } : undefined;

  const coldMemory = usageOf(root, fresh(ours(SEARCH))!).memory;
  runOnce(root, ours(`--index-out=${scratch}/team`));
  const cold = interleave(root, Number(option("cold") ?? 3), {
    ours: fresh(ours(SEARCH)),
    index: fresh(ours(`--callers=${symbol}`)),
    peer: fresh(peer(SEARCH)),
    peerIndex: fresh(peer(`--callers=${symbol}`)),
    parse: deno("-A", own("speed/bare_parse.ts"), `${scratch}/parse.json`),
    artifact: fresh(ours(SEARCH, `--cache=${scratch}/team.rich.ripwirecache`)),
    ctags: other("ctags", "-R", "-f", `${scratch}/tags`, "."),
  });
  const verbs = { for: SEARCH, "pack-task": `--pack-task=${TASK}`, callers: `--callers=${symbol}` };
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
  const warmMemory = usageOf(root, ours(SEARCH)).memory;
  const prepare = () => Deno.writeTextFileSync(edited, "\n", { append: true });
  const { edit } = interleave(root, rounds, { edit: { ...ours(SEARCH), prepare } });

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
  row("cold index (--callers)", cold.index, cold.peerIndex, cold.parse, "bare parse");
  row("cold --for", cold.ours, cold.peer, cold.parse, "bare parse");
  for (const name of Object.keys(verbs)) {
    row(`warm --${name}`, warm[name], warm[`peer ${name}`], 2 * warm.empty + walk, "(2 empty runs + stat)");
  }
  row("--for after an edit", edit, NaN, warm.for, "warm");
  row("--for from an artifact", cold.artifact, NaN, cold.ours, "cold");
  if (option("codegraph")) measureCodegraph(option("codegraph")!, root, scratch, symbol, rounds);
}

if (TREES.length === 0) console.log("Name the trees to measure: deno bench -A bench/speed.bench.ts -- TREE...");
for (const tree of TREES) await withScratch((scratch) => measure(Deno.realPathSync(tree), scratch));
