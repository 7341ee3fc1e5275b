// Renames sampled definitions one at a time, runs a check such as the compiler after each, and renames them back.
// Usage: deno run -A bench/rename.ts TREE --check=COMMAND [--under=REGEX] [--count=100] [--seed=1] [--verbose]
// TREE is a git checkout whose changes may be thrown away. The check must pass before the first rename.

import { parseArgs } from "node:util";
import { hashText } from "../src/base/hash.ts";
import { Flag, isCallable, isType } from "../src/base/model.ts";
import { Refusal } from "../src/base/refusal.ts";
import { isTestCode } from "../src/graph/symbols.ts";
import { system } from "../src/host/system.ts";
import { isOwnCode } from "../src/quality/scope.ts";
import { query } from "../src/verbs/ask.ts";
import { openSession } from "../src/workspace/session.ts";

const { values, positionals: [tree] } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: {
    check: { type: "string", default: "true" },
    under: { type: "string", default: "" },
    count: { type: "string", default: "100" },
    seed: { type: "string", default: "1" },
    verbose: { type: "boolean" },
  },
});

function shell(command: string): { success: boolean; output: string } {
  const { success, stdout, stderr } = new Deno.Command("sh", { args: ["-c", command], cwd: tree }).outputSync();
  return { success, output: [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes)).join("").trim() };
}

const isClean = () => shell("git status --porcelain .").output === "";
const session = openSession(system, { roots: [tree] });

async function rename(symbol: string, to: string) {
  try {
    return (await session.request((workspace) => query(workspace, "rename_symbol", { symbol, to }))).result.data;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

const baseline = shell(values.check);
if (!baseline.success || !isClean()) throw new Error(`the tree must be clean and pass its check:\n${baseline.output}`);

// A constructor or an operator has no name of its own to change.
const { result: sample } = await session.request(async (workspace) => {
  const index = await workspace.index();
  const files = index.files().filter((file) => isOwnCode(file) && new RegExp(values.under).test(file.path));
  return files.flatMap(({ number }) => index.symbolsIn(number))
    .filter(({ kind }) => isCallable(kind) || isType(kind) || kind === "field" || kind === "var")
    .filter((one) => !isTestCode(one) && !(one.flags & (Flag.Constructor | Flag.Local)) && /^#?\w+$/.test(one.name))
    .map(({ id, name, kind, file, number }) => ({ id, name, kind, path: file.path, place: number - file.firstSymbol }))
    .sort((a, b) => hashText(`${a.id} ${values.seed}`.repeat(2)) - hashText(`${b.id} ${values.seed}`.repeat(2)))
    .slice(0, Number(values.count));
});

const counts = () => ({ renames: 0, refused: 0, leftovers: 0, clean: 0, passed: 0, returned: 0, identical: 0 });
const tallies = { fields: counts(), others: counts() };
for (const { id, name, kind, path, place } of sample) {
  const tally = tallies[kind === "field" ? "fields" : "others"];
  tally.renames++;
  const done = await rename(id, name + (name === name.toUpperCase() ? "_ZQ" : "Zq"));
  if (done instanceof Refusal) {
    tally.refused++;
    if (values.verbose) console.log(`refused ${id}: ${done.message}`);
    continue;
  }
  if (done.leftovers > 0) {
    tally.leftovers++;
    const [{ why, path, line, text }] = done.maybe;
    if (values.verbose) console.log(`left ${done.leftovers} ${id}: ${why} ${path}:${line} ${text}`);
  } else {
    tally.clean++;
    const { success, output } = shell(values.check);
    if (success) tally.passed++;
    else console.log(`BROKEN ${id}\n${output.slice(0, 400)}`);
  }
  const now = done.file.find(({ from }) => from === path)?.path ?? path;
  const { result: renamed } = await session.request(async (workspace) => {
    const index = await workspace.index();
    return index.symbol(index.fileAt(now)!.firstSymbol + place).id;
  });
  const back = await rename(renamed, name);
  tally.returned++;
  if (isClean()) tally.identical++;
  else {
    console.log(
      `DIFFERS ${id}: ${back instanceof Refusal ? back.message : shell("git diff -U0").output.slice(0, 400)}`,
    );
    shell("git checkout -q . && git clean -fdq");
  }
}
session.close();
console.log(JSON.stringify(tallies));
