// Does the command that --test-gate prints fail when the code is broken?
//
//   NODE_MODULES=../tools/node_modules deno run -A bench/change/commands.ts [NAME]
//
// Each project has a function that returns 41 and a test of that. The printed command must pass, and then, with 40 in
// its place, fail on that test's assertion. NODE_MODULES holds jest, mocha, vitest and tsx. A runner that is not
// installed is skipped.

import { dirname } from "../../src/base/path.ts";
import { Clone, git } from "./clone.ts";
import { MESSAGE, PROJECTS } from "./command_projects.ts";

const modules = Deno.env.get("NODE_MODULES");

function shell(command: string, cwd: string): { passed: boolean; output: string } {
  const env = { PYTHONDONTWRITEBYTECODE: "1" };
  const { success, stdout } = new Deno.Command("sh", { args: ["-c", `(${command}) 2>&1`], cwd, env }).outputSync();
  return { passed: success, output: new TextDecoder().decode(stdout) };
}

async function verdict(files: Record<string, string>, needs: string): Promise<string> {
  const source = Deno.makeTempDirSync({ prefix: "ripwire-bench-" });
  try {
    for (const [path, text] of Object.entries({ ...files, ".gitignore": "node_modules\ntarget\n*.lock\n" })) {
      Deno.mkdirSync(dirname(`${source}/${path}`), { recursive: true });
      Deno.writeTextFileSync(`${source}/${path}`, text);
    }
    git(source, "init", "--quiet");
    git(source, "add", ".");
    git(source, "-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "--quiet", "-m", "Start");
    using clone = new Clone(source);
    if (modules) Deno.symlinkSync(Deno.realPathSync(modules), `${clone.root}/node_modules`);
    if (!shell(needs, clone.root).passed) return "skipped";
    const [path, text] = Object.entries(files)[0];
    Deno.writeTextFileSync(`${clone.root}/${path}`, text.replace("41", "40"));
    const run = (await clone.ask("test_gate", {})).t[0]?.run;
    if (!run) return "WRONG: no command";
    const broken = shell(run, clone.root);
    if (broken.passed || !broken.output.includes(MESSAGE)) return `WRONG: did not fail on the assertion: ${run}`;
    Deno.writeTextFileSync(`${clone.root}/${path}`, text);
    return shell(run, clone.root).passed ? `right: ${run}` : `WRONG: fails on sound code: ${run}`;
  } finally {
    Deno.removeSync(source, { recursive: true });
  }
}

for (const { name, files, needs } of PROJECTS.filter(({ name }) => name.includes(Deno.args[0] ?? ""))) {
  const result = await verdict(files, needs);
  console.log(`${name}: ${result}`);
  if (result.startsWith("WRONG")) Deno.exitCode = 1;
}
