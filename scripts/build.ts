// deno task build [--kind=compiled|self-extracting|npm] [--output=PATH]
// Writes the single executable and the licence notices beside it, or the folder of the npm package.

import { rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "../src/base/refusal.ts";
import { bundle } from "./build/bundle.ts";
import { notices } from "./build/notices.ts";
import { writeNpmPackage } from "./build/npm.ts";
import { CHECKOUT, deno, Packages } from "./build/packages.ts";
import { writeSelfExtracting } from "./build/self_extracting.ts";

const V8_FLAGS = [
  // The code cache then holds every function, so a warm call compiles none.
  "--no-lazy",
  // The top tier of JavaScript's compiler costs more processor time than it saves, even in a cold index.
  "--no-turbofan",
  // Neither repays the compiling that it costs.
  "--no-maglev-loop-peeling",
  "--no-wasm-inlining",
  // Optimizing a grammar's lexer takes half a second, which only megabytes of its language repay.
  "--wasm-tiering-budget=2000000000",
  // By default each thread's heap keeps up to four times what is alive in it.
  "--max-semi-space-size=8",
  "--heap-growing-percent=30",
];

/** All kinds start with these, and read no configuration from the folder that they are run in. */
const FLAGS = [
  ...["--allow-read", "--allow-write", "--allow-env", "--allow-run=git", "--allow-net", "--no-prompt"],
  ...["--quiet", "--no-config", "--no-lock", "--no-npm", "--no-remote"],
  `--v8-flags=${V8_FLAGS.join()}`,
];

/** Returns why `deno compile` failed, if it did. */
async function compile(folder: string, output: string): Promise<string | undefined> {
  const { ok, error } = await deno(
    "compile",
    ...FLAGS,
    "--no-check",
    `--include=${folder}`,
    "-o",
    output,
    join(folder, "main.js"),
  );
  return ok ? undefined : error.trim().replace(/\s+/g, " ");
}

async function build(kind: string | undefined, output: string): Promise<void> {
  await Deno.mkdir(dirname(output), { recursive: true });
  const work = await Deno.makeTempDir({ dir: dirname(output), prefix: "build-" });
  try {
    const folder = join(work, "program");
    const built = join(work, Deno.build.os === "windows" ? "ripwire.exe" : "ripwire");
    const licences = notices(await bundle(await Packages.load(), folder));
    await Deno.writeTextFile(join(dirname(output), "THIRD-PARTY-NOTICES.txt"), licences);
    const failure = kind === "self-extracting" ? undefined : await compile(folder, built);
    if (failure && kind === "compiled") throw new Error(`deno compile failed: ${failure}`);
    if (failure) console.error(`deno compile failed, so this is a self-extracting file. The cause: ${failure}`);
    if (failure || kind === "self-extracting") await writeSelfExtracting(folder, FLAGS, built);
    await Deno.rename(built, output);
    console.error(`Wrote ${output} (${Math.round((await Deno.stat(output)).size / 1e6)} MB)`);
  } finally {
    await Deno.remove(work, { recursive: true });
  }
}

async function buildForNpm(output: string): Promise<void> {
  // Chunks are named by their content, so those of an earlier build would stay.
  await rm(join(output, "program"), { recursive: true, force: true });
  await Deno.mkdir(output, { recursive: true });
  await writeNpmPackage(output, FLAGS, notices(await bundle(await Packages.load(), join(output, "program"))));
  console.error(`Wrote ${output}`);
}

try {
  const { kind, output } =
    parseArgs({ args: Deno.args, options: { kind: { type: "string" }, output: { type: "string" } } }).values;
  if (kind !== undefined && !["compiled", "self-extracting", "npm"].includes(kind)) {
    throw new Error(`--kind is compiled, self-extracting or npm, not "${kind}"`);
  }
  const name = kind === "npm" ? "npm" : Deno.build.os === "windows" ? "ripwire.exe" : "ripwire";
  const path = resolve(output ?? join(CHECKOUT, "dist", name));
  await (kind === "npm" ? buildForNpm(path) : build(kind, path));
} catch (error) {
  console.error(`build: ${messageOf(error)}`);
  Deno.exit(1);
}
