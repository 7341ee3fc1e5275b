// What every install check shares: a scratch folder outside the checkout, and the job that an install must be able to do.

import { join } from "node:path";
import { CHECKOUT } from "../build/packages.ts";

/** Where the build writes the executable. */
export const EXECUTABLE: string = join(CHECKOUT, "dist", "ripwire");

/** The permissions that the README gives to `deno run` and `deno install`. */
export const PERMISSIONS = ["--allow-read", "--allow-write", "--allow-env", "--allow-run=git"];

/** Runs a program and returns its stdout. Throws when it fails. */
export async function run(command: readonly string[], options: Deno.CommandOptions = {}): Promise<string> {
  const [program, ...args] = command;
  const done = await new Deno.Command(program, { ...options, args, stdin: "null" }).output();
  const decoder = new TextDecoder();
  if (done.success) return decoder.decode(done.stdout);
  throw new Error(`${command.join(" ")} exited with ${done.code}:\n${decoder.decode(done.stderr)}`);
}

/** Runs the build with some options. */
export async function build(...options: string[]): Promise<void> {
  await run([Deno.execPath(), "run", "-A", "scripts/build.ts", ...options], { cwd: CHECKOUT });
}

/** Runs a check in a scratch folder, and says that it passed. */
export async function check(name: string, action: (scratch: string) => Promise<void>): Promise<void> {
  const scratch = await Deno.realPath(await Deno.makeTempDir({ prefix: "ripwire-install-" }));
  try {
    await action(scratch);
    console.log(`ok: ${name}`);
  } finally {
    await Deno.remove(scratch, { recursive: true });
  }
}

/** Writes a repository that needs two grammars and is large enough to start parser threads. */
export async function writeRepository(scratch: string): Promise<string> {
  const root = join(scratch, "repository");
  const files: Record<string, string> = {
    "tax.py": "def tax(price):\n    return price / 5\n",
    "cart.py": "from tax import tax\n\ndef total(price):\n    return price + tax(price)\n",
    // Deno would stop at these if it looked for configuration here.
    "deno.json": "{ broken",
    "package.json": "{ broken",
  };
  for (let file = 0; file < 60; file++) {
    const functions = Array.from(
      { length: 300 },
      (_, n) => `func step${file}x${n}(count int) int {\n\treturn count + ${n}\n}\n`,
    );
    files[`steps${file}.go`] = `package steps\n\n${functions.join("\n")}`;
  }
  await Deno.mkdir(root);
  for (const [name, text] of Object.entries(files)) await Deno.writeTextFile(join(root, name), text);
  return root;
}

/** Throws unless `output` holds `wanted`. */
export function expect(output: string, wanted: string): void {
  if (!output.includes(wanted)) throw new Error(`expected ${wanted} in:\n${output.slice(0, 2000)}`);
}

/** Maps the repository cold, then finds a caller and a body warm. */
export async function mainJob(command: readonly string[], root: string, options: Deno.CommandOptions): Promise<void> {
  const env = { ...options.env, RIPWIRE_CACHE_DIR: join(root, "..", "cache") };
  const ask = (...args: string[]) => run([...command, root, ...args], { ...options, env });
  expect(await ask("--workers=2"), 'n="tax"');
  expect(await ask("--callers=tax"), 'n="total"');
  expect(await ask("--expand=step59x299"), "return count + 299");
}
