// Prepares one round of the trial, and prints the paths of its agents' prompts.
//
//   deno run -A bench/trial/prepare.ts ROUND_FOLDER KEY.jsonl 1|2|3|4 RIPWIRE CLONE...
//
// Each clone gives six tasks to a round, spread evenly over its 101st to 200th newest tasks. The commit benchmark uses the
// newer ones and the fit older ones. The rounds share no task.

import { basename } from "../../src/base/path.ts";
import { borrow, moveTo } from "../localize/checkout.ts";
import { tasksFromCommits } from "../localize/tasks.ts";
import { type Arm, ARMS, type Keyed, MOST_FILES, TOOLS } from "./round.ts";

const TASKS = { from: 100, to: 200, each: 6, leastWords: 6 };
const AGENTS = 3;
/** By round: where its task lies in each sixth of a clone's pool. */
const OFFSETS = [0, 0.5, 0.25, 0.75];

function script(path: string, line: string): void {
  Deno.writeTextFileSync(path, `#!/bin/sh\n${line} "$@"\n`, { mode: 0o755 });
}

function install(round: string, ripwire: string): void {
  const path = `PATH='${Deno.env.get("PATH")}'`;
  for (const arm of ARMS) {
    Deno.mkdirSync(`${round}/bin/${arm}`, { recursive: true });
    for (const tool of TOOLS) script(`${round}/bin/${arm}/${tool}`, `${path} exec ${tool}`);
    const wrapper = new URL("wrapper.ts", import.meta.url).pathname;
    script(`${round}/${arm}`, `exec '${Deno.execPath()}' run -qA --no-check '${wrapper}' '${round}' ${arm}`);
  }
  script(`${round}/bin/ripwire/ripwire`, `${path} RIPWIRE_CACHE_DIR='${round}/cache' exec '${ripwire}'`);
}

function promptFor(round: string, arm: Arm, tasks: readonly Keyed[]): string {
  const skill = Deno.readTextFileSync(new URL("../../skills/ripwire-orient/SKILL.md", import.meta.url));
  const tools = [...TOOLS, ...arm === "ripwire" ? ["ripwire"] : []].join(", ");
  return `You are a coding agent about to start on ${tasks.length} separate tasks, each in its own checkout of a project. \
For each, find out which existing source files must be changed to do it. Source files are code and templates; leave out \
tests, documentation, style sheets, data files and new files. Change nothing.

Run every command through this wrapper, which runs it at the root of that task's checkout:

    ${round}/${arm} run NUMBER 'COMMAND'

COMMAND is a shell command line. Its only programs are ${tools}. Use relative paths. Do not look at the checkouts, or at \
anything else on this machine, in any other way. When you know, submit 1 to ${MOST_FILES} paths, once:

    ${round}/${arm} submit NUMBER PATH...

A task is complete when your list has every source file that the real change modified. Work as you would for a user who \
pays for what you read: get it right, and read no more than you need. Do the tasks in order, and submit each before you \
start the next. When all are submitted, reply with a few lines on what helped you and what wasted your reading.
${arm === "ripwire" ? `\nThis skill is installed:\n\n${skill.replace(/^---[^]*?---\n+/, "")}` : ""}
The tasks:

${tasks.map(({ number, project, task }) => `${number}. (${project}) ${task}`).join("\n")}
`;
}

const [folder, key, turn, ripwire, ...clones] = Deno.args;
const offset = OFFSETS[Number(turn) - 1];
if (clones.length === 0 || offset === undefined) throw new Error("usage: ROUND_FOLDER KEY 1|2|3|4 RIPWIRE CLONE...");
Deno.mkdirSync(folder);
const round = Deno.realPathSync(folder);
for (const name of ["logs", "prompts"]) Deno.mkdirSync(`${round}/${name}`);
install(round, Deno.realPathSync(ripwire));

const tasks: Keyed[] = [];
for (const clone of clones) {
  // Oldest first, so that no checkout that an agent has seen holds the answer to its next task.
  const pool = tasksFromCommits(clone, TASKS.to).slice(TASKS.from)
    .filter(({ task }) => task.split(" ").length >= TASKS.leastWords).reverse();
  if (pool.length < TASKS.each * OFFSETS.length) throw new Error(`${clone} has too few commits`);
  for (let i = 0; i < TASKS.each; i++) {
    const { id, base_commit, task, gold_files } = pool[Math.floor((i + offset) * pool.length / TASKS.each)];
    const number = tasks.length + 1;
    tasks.push({ number, project: basename(clone), task, commit: id, gold_files });
    borrow(clone, `${round}/trees/${number}`);
    moveTo(`${round}/trees/${number}`, base_commit, true);
  }
}
Deno.writeTextFileSync(key, tasks.map((task) => `${JSON.stringify(task)}\n`).join(""));
for (const arm of ARMS) {
  for (let agent = 0; agent < AGENTS; agent++) {
    const path = `${round}/prompts/${arm}-${agent + 1}.txt`;
    Deno.writeTextFileSync(path, promptFor(round, arm, tasks.filter((_, i) => i % AGENTS === agent)));
    console.log(path);
  }
}
