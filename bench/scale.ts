// deno task build && deno run -A bench/scale.ts [--files=N] [--commits=N] [SHAPE...]
// Builds repositories of shapes that invite quadratic work, at a quarter of a size and at all of it, and prints how the
// times grow. Linear work grows at most fourfold.

import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { longHistory, NAMESAKES } from "./speed/shapes.ts";
import { runOnce } from "./speed/timing.ts";

const RIPWIRE = fileURLToPath(new URL("../dist/ripwire", import.meta.url));
const { values, positionals } = parseArgs({
  args: Deno.args,
  options: { files: { type: "string", default: "10000" }, commits: { type: "string", default: "100000" } },
  allowPositionals: true,
});

function write(root: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(`${root}/${path}`), { recursive: true });
    Deno.writeTextFileSync(`${root}/${path}`, text);
  }
}

/** The milliseconds of each call, in turn, on a repository that `fill` makes. */
async function timesOf(fill: (root: string) => Promise<void> | void, calls: readonly string[]): Promise<number[]> {
  const scratch = Deno.makeTempDirSync({ prefix: "ripwire-bench-" });
  try {
    const root = `${scratch}/tree`;
    Deno.mkdirSync(root);
    await fill(root);
    // A file changed in the last two seconds is hashed again by every call.
    await new Promise((resolve) => setTimeout(resolve, 2100));
    const env = { RIPWIRE_CACHE_DIR: `${scratch}/cache` };
    return calls.map((flag) => runOnce(root, { command: [RIPWIRE, ".", flag], env, mayExit: 1 }).time);
  } finally {
    Deno.removeSync(scratch, { recursive: true });
  }
}

async function report(
  shape: string,
  size: number,
  fill: (root: string, size: number) => Promise<void> | void,
  calls: readonly string[],
): Promise<void> {
  if (positionals.length > 0 && !positionals.includes(shape)) return;
  const quarter = await timesOf((root) => fill(root, size / 4), calls);
  const all = await timesOf((root) => fill(root, size), calls);
  const cells = all.map((time, i) => `${calls[i]} ${time.toFixed(0)} ms (${(time / quarter[i]).toFixed(1)}×)`);
  console.log(`${shape}, ${size}: cold ${cells.join(", ")}`);
}

for (const [shape, filesOf] of Object.entries(NAMESAKES)) {
  const fill = (root: string, count: number) => {
    for (let i = 0; i < count; i++) write(root, filesOf(i));
  };
  await report(shape, Number(values.files), fill, ["--for=run", "--for=run", "--callers=run", "--impact=run"]);
}
await report("history", Number(values.commits), longHistory, [
  "--for=run",
  "--for=run",
  "--hotspots",
  "--owners",
  "--cochange",
]);
