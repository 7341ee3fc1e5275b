// Prints a sample for labelling callers where no compiler's answers are at hand. It is the same for one tree and seed.
//   deno run -A bench/caller_sample.ts TREE LANGUAGE [COUNT] [SEED] [--guesses]
// For each sampled function or method: `+` is a file that `--callers` lists, with its surest call, and `-` a file that it
// does not list although code there uses the name and is not resolved to a namesake.
// --guesses samples calls that rest on a name alone.

import { hashText, mix } from "../src/base/hash.ts";
import { isCompound } from "../src/base/identifiers.ts";
import { isCallable } from "../src/base/model.ts";
import { basename } from "../src/base/path.ts";
import { isTestCode, qualified } from "../src/graph/symbols.ts";
import { callersOf } from "../src/graph/walk.ts";
import { system } from "../src/host/system.ts";
import { languageById } from "../src/languages/registry.ts";
import type { Index, IndexedFile, Sym } from "../src/store/index.ts";
import { strongest } from "../src/verbs/navigate/rows.ts";
import { openSession } from "../src/workspace/session.ts";
import type { Workspace } from "../src/workspace/workspace.ts";

const [tree, language, count = "100", seed = "1"] = Deno.args.filter((word) => word !== "--guesses");
if (!language) throw new Error("usage: bench/caller_sample.ts TREE LANGUAGE [COUNT] [SEED] [--guesses]");

const COMMENT_OR_IMPORT = /^\s*(?:\/\/|\/?\*|#|import |using |use )/;

function sample<Item>(items: readonly Item[], idOf: (item: Item) => string): Item[] {
  const order = new Map(items.map((item) => [item, mix(hashText(`${seed} ${idOf(item)}`), Number(seed))]));
  return items.toSorted((a, b) => order.get(a)! - order.get(b)!).slice(0, Number(count));
}

function excerpt(workspace: Workspace, file: IndexedFile, line: number, name: string): string {
  const text = workspace.source(file).lines.text(line).trim();
  const at = Math.max(0, text.indexOf(name));
  return `${basename(file.path)}:${line} ${text.slice(Math.max(0, at - 40), at + name.length + 24)}`;
}

function printCallers(workspace: Workspace, index: Index, files: readonly IndexedFile[], symbol: Sym): number {
  const { name, number } = symbol;
  const namesakes = index.named(name);
  const { parameters } = index.definition(number);
  console.log(`# ${qualified(symbol)}/${parameters.length} ${basename(symbol.file.path)} (${namesakes.length})`);
  const listed = Map.groupBy(callersOf(index, number), ({ from }) => index.fileOf(from));
  for (const [file, steps] of listed) {
    const { evidence, via, split, line } = strongest(steps);
    const marks = `${evidence}${via === undefined ? "" : " via"}${split > 1 ? `/${split}` : ""}`;
    console.log(`+${marks} ${excerpt(workspace, index.file(file), line, name)}`);
  }
  // A use follows a receiver, takes arguments or, where a call needs no brackets, is a name of several words.
  const spelled = RegExp.escape(name);
  const bare = isCompound(name) ? "" : "(?= ?[({<])";
  const word = new RegExp(`(?:(?<=\\.|->|::|&:)${spelled}|(?<![\\w$@])${spelled}${bare})(?![\\w?!])`, "g");
  const taken = new Set(
    namesakes.flatMap((one) => index.edgesInto(one.number)).filter(({ evidence }) => evidence !== "name")
      .map(({ from, offset }) => `${index.fileOf(from)} ${offset}`),
  );
  for (const file of files.filter((one) => !listed.has(one.number))) {
    const { text, lines } = workspace.source(file);
    const open = [...text.matchAll(word)].filter(({ index: offset }) => !taken.has(`${file.number} ${offset}`));
    const hit = open.map(({ index: offset }) => lines.lineAt(offset)).find((line) =>
      !COMMENT_OR_IMPORT.test(lines.text(line)) &&
      !namesakes.some((one) => one.file.number === file.number && one.line === line)
    );
    if (hit) console.log(`- ${excerpt(workspace, file, hit, name)}`);
  }
  return listed.size;
}

function printGuesses(workspace: Workspace, index: Index, symbols: readonly Sym[]): void {
  const calls = symbols.flatMap(({ number }) => index.edgesFrom(number)).filter(({ role }) => role === "call");
  const sites = [...Map.groupBy(calls.filter(({ evidence }) => evidence === "name"), (e) => `${e.from} ${e.offset}`)];
  console.log(`${sites.length} sites by name; ${calls.length} call edges`);
  for (const [, edges] of sample(sites, ([, [{ from, line }]]) => `${index.symbol(from).id} ${line}`)) {
    const targets = edges.map(({ to }) => index.symbol(to));
    const written = excerpt(workspace, index.symbol(edges[0].from).file, edges[0].line, targets[0].name);
    console.log(`${written} => ${targets.map(qualified).join(" ")}`);
  }
}

const session = openSession(system, { roots: [tree] });
await session.request(async (workspace) => {
  const index = await workspace.index();
  const files = index.files().filter((file) =>
    [languageById(language)?.family, "template"].includes(languageById(file.language)?.family)
  );
  const symbols = files.flatMap((file) => index.symbolsIn(file.number));
  if (Deno.args.includes("--guesses")) return printGuesses(workspace, index, symbols);
  const functions = symbols.filter((one) => one.file.language === language && isCallable(one.kind) && !isTestCode(one));
  const pairs = sample(functions, ({ id }) => id).map((one) => printCallers(workspace, index, files, one));
  console.log(`${pairs.reduce((sum, one) => sum + one, 0)} listed pairs`);
});
session.close();
