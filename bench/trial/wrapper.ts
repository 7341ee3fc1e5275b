// Runs an agent's command in a task's checkout with its arm's programs alone, and logs all that the agent gets to read.
// It counts, and is no sandbox: score.ts points out commands that look outside the checkout.

import { type Arm, type Entry, logOf, logPath, MOST_FILES } from "./round.ts";

/** Agents' own shells cut a longer output too. */
const MOST_OUTPUT = 30_000;

function stop(message: string): never {
  console.error(message);
  Deno.exit(2);
}

function run(round: string, arm: Arm, tree: string, command: string): Entry {
  const { stdout } = new Deno.Command("/bin/bash", {
    args: ["--norc", "-c", `exec 2>&1\n${command}`],
    cwd: tree,
    clearEnv: true,
    env: { PATH: `${round}/bin/${arm}`, LANG: "C.UTF-8" },
    stdin: "null",
  }).outputSync();
  const all = new TextDecoder().decode(stdout);
  const output = all.length > MOST_OUTPUT ? `${all.slice(0, MOST_OUTPUT)}\n[output cut]\n` : all;
  console.log(output.trimEnd());
  return { command, output };
}

const [round, name, action, task, ...rest] = Deno.args;
const [arm, number] = [name as Arm, Number(task)];
const tree = `${round}/trees/${number}`;
if (!["run", "submit"].includes(action) || rest.length === 0) {
  stop("usage: run NUMBER 'COMMAND', or submit NUMBER PATH...");
}
if (![...Deno.readDirSync(`${round}/trees`)].some((entry) => entry.name === task)) stop(`there is no task ${task}`);
if (logOf(round, arm, number).some((entry) => "submitted" in entry)) stop(`task ${number} is already submitted`);
if (action === "submit" && rest.length > MOST_FILES) stop(`submit at most ${MOST_FILES} paths`);
if (action === "run" && rest.length > 1) stop("put the whole command in one pair of quotes");
const entry = action === "run"
  ? run(round, arm, tree, rest[0])
  : { submitted: rest.map((path) => path.replace(/^\.\//, "")) };
Deno.writeTextFileSync(logPath(round, arm, number), `${JSON.stringify(entry)}\n`, { append: true });
if (action === "submit") console.log("submitted");
