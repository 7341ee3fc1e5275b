// deno run -A scripts/install/executable.ts [FILE]: the executable, copied alone with nothing on PATH, then with git.

import { basename, join } from "node:path";
import { VERSION } from "../../src/base/version.ts";
import { check, EXECUTABLE, expect, mainJob, run, writeRepository } from "./job.ts";

const built = Deno.args[0] ?? EXECUTABLE;

await check("the executable alone, without Deno, Node or git", async (scratch) => {
  const folder = join(scratch, "a folder");
  await Deno.mkdir(folder);
  const copy = join(folder, basename(built));
  await Deno.copyFile(built, copy);
  const root = await writeRepository(scratch);
  const env = { PATH: folder, HOME: scratch, TEMP: scratch, SystemRoot: Deno.env.get("SystemRoot") ?? "" };
  const options = { cwd: root, clearEnv: true, env };
  const firstRuns = await Promise.all(Array.from({ length: 4 }, () => run([copy, "--version"], options)));
  for (const output of firstRuns) expect(output, `ripwire ${VERSION}`);
  await mainJob([copy], root, options);
});

await check("the executable with this system's git", async (scratch) => {
  const root = join(scratch, "repository");
  await Deno.mkdir(root);
  const git = (...args: string[]) =>
    run(["git", "-c", "user.name=A", "-c", "user.email=a@example.com", ...args], { cwd: root });
  await git("init", "-q");
  for (const rate of [5, 6]) {
    await Deno.writeTextFile(join(root, "tax.py"), `def tax(price):\n    return price / ${rate}\n`);
    await git("add", "-A");
    await git("commit", "-qm", `Divide by ${rate}`);
  }
  // The built-in reader, which takes over when git does not start, cannot resolve a commit by its message.
  const ask = (flag: string) => run([built, root, flag], { env: { RIPWIRE_CACHE_DIR: join(scratch, "cache") } });
  expect(await ask("--history=tax"), "Divide by 6");
  expect(await ask("--pr-context=HEAD^{/by.5}"), "tax");
});
