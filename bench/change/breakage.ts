// Breaks functions at random, runs the real suite, and counts the failing test files that --test-gate had named.
//
//   deno run -A bench/change/breakage.ts REPO FOLDER STATEMENT COMMAND [COUNT] [SEED]
//   deno run -A bench/change/breakage.ts ../flask src/ 'raise RuntimeError("broken")' \
//     'PYTHONPATH=src python -m pytest -q --tb=no -rfE'
//
// STATEMENT goes in front of the body of one function under FOLDER. COMMAND runs the whole suite in a clone, and must print
// a line with FAIL or ERROR and a test's name for each failure. Failures that the unbroken suite has too do not count.

import { hashText, mix } from "../../src/base/hash.ts";
import { Flag } from "../../src/base/model.ts";
import { isTestCode } from "../../src/graph/symbols.ts";
import { Clone, percent } from "./clone.ts";

const [source, folder, statement, command, count = "30", seed = "1"] = Deno.args;
if (command === undefined) {
  console.error("usage: breakage.ts REPO FOLDER STATEMENT COMMAND [COUNT] [SEED]");
  Deno.exit(1);
}
using clone = new Clone(source);
const tracked = new Set(clone.git("ls-files", "-z").split("\0"));

/** Each failure's name, with its file. */
function failures(): Map<string, string> {
  const { stdout } = new Deno.Command("sh", { args: ["-c", `(${command}) 2>&1`], cwd: clone.root }).outputSync();
  const found = new Map<string, string>();
  for (const line of new TextDecoder().decode(stdout).split("\n").filter((one) => /^\s*(?:FAIL|ERROR)/.test(one))) {
    const file = line.split(/[\s:]+/).find((word) => word !== "" && tracked.has(word));
    if (file) found.set(line.split(" - ")[0], file);
  }
  return found;
}

/** The text with the statement first in the body that starts at an offset; undefined if that body is not a block. */
function broken(text: string, bodyStart: number): string | undefined {
  const brace = /^\s*\{/.exec(text.slice(bodyStart))?.[0];
  if (brace) return `${text.slice(0, bodyStart + brace.length)} ${statement};${text.slice(bodyStart + brace.length)}`;
  const first = bodyStart + (/^[\s:]*/.exec(text.slice(bodyStart))?.[0].length ?? 0);
  const indent = /:\s*\n([ \t]+)$/.exec(text.slice(0, first))?.[1];
  return indent && `${text.slice(0, first)}${statement}\n${indent}${text.slice(first)}`;
}

const { result: targets } = await clone.session.request(async (workspace) => {
  const index = await workspace.index();
  return index.files().filter(({ path }) => path.startsWith(folder)).flatMap((file) =>
    index.symbolsIn(file.number).flatMap((symbol) => {
      const callable = (symbol.kind === "fn" || symbol.kind === "method") && !(symbol.flags & Flag.Declaration);
      const { text } = workspace.source(file);
      const edited = callable && !isTestCode(symbol) && broken(text, index.definition(symbol.number).bodyStart);
      return edited ? { id: symbol.id, path: file.path, text, edited } : [];
    })
  );
});
const draw = (id: string) => mix(hashText(id), Number(seed));
const baseline = failures();
const sum = { failing: 0, named: 0, caught: 0, whole: 0, share: 0 };
const drawn = targets.sort((a, b) => draw(a.id) - draw(b.id)).slice(0, Number(count));
for (const { id, path, text, edited } of drawn) {
  Deno.writeTextFileSync(`${clone.root}/${path}`, edited);
  const gate = await clone.ask("test_gate", { limit: 10_000 });
  const failing = new Set([...failures()].filter(([name]) => !baseline.has(name)).map(([, file]) => file));
  Deno.writeTextFileSync(`${clone.root}/${path}`, text);
  const missed = [...failing.difference(new Set(gate.t.map(({ p }) => p)))];
  console.log(
    `${id}: ${gate.tests} named, ${failing.size} fail${missed.length > 0 ? `, missed ${missed.join(" ")}` : ""}`,
  );
  sum.failing += failing.size;
  sum.named += failing.size - missed.length;
  sum.caught += Number(failing.size > 0);
  sum.whole += Number(failing.size > 0 && missed.length === 0);
  sum.share += gate.tests / gate.suite;
}
console.log(
  `${drawn.length} functions broken, ${sum.caught} noticed by the suite, ${sum.whole} with every failing file named; ` +
    `${sum.named} of ${sum.failing} failing test files named (${percent(sum.named, sum.failing)}); ` +
    `share of the suite named ${percent(sum.share, drawn.length)}`,
);
