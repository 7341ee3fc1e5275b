// The command that runs one test file, with the flags, loaders and variables of the package's `test` script.

import { ancestors, dirname, inside, join } from "../../base/path.ts";
import { above, type Command, from, type ProjectFiles, type Runner } from "../common/runners.ts";

interface ScriptRunner {
  readonly package: string;
  /** Its words, as a script spells them. */
  readonly words: readonly string[];
  /** What gives it away in a test file. */
  readonly inFile?: RegExp;
}

const RUNNERS: readonly ScriptRunner[] = [
  { package: "react-scripts", words: ["react-scripts", "test"] },
  { package: "vitest", words: ["vitest", "run"], inFile: /["']vitest["']/ },
  { package: "jest", words: ["jest"], inFile: /["']@jest\/globals["']/ },
  { package: "mocha", words: ["mocha"] },
  { package: "ava", words: ["ava"], inFile: /["']ava["']/ },
  { package: "tap", words: ["tap"], inFile: /["']tap["']/ },
  { package: "jasmine", words: ["jasmine"] },
  { package: "@playwright/test", words: ["playwright", "test"], inFile: /["']@playwright\/test["']/ },
];

const VARIABLE = /^[A-Z_][A-Z\d_]*=[^$]*$/;
/** Flags that watch, measure, choose other tests, or let an empty run pass. */
const DROPPED = /^-(?:w|-(?:watch\w*|coverage\S*|recursive|passWithNoTests|onlyChanged|changed|run|test))(?:=|$)/;
const TAKES_VALUE =
  /^-(?:[rcRtu]|-(?:require|import|(?:experimental-)?loader|config|env(?:ironment|-file)?|project|reporter|test-reporter|timeout|testTimeout|ui|file|extension|root(?:Dir)?|dir|conditions|maxWorkers|mode|pool))$/;
/** Jest and Playwright read a path as a regular expression, and Node reads it as a glob. */
const SPECIAL = /[[\]()+*?^$|{}]/g;
const BY_PATH = "--runTestsByPath";

/** The simple commands of a script, with those of the scripts that it runs. */
function commandsOf(manifest: string, script: string, depth = 0): string[][] {
  const written = new RegExp(`"${RegExp.escape(script)}"\\s*:\\s*"((?:\\\\.|[^"\\\\])*)"`).exec(manifest)?.[1] ?? "";
  return written.replace(/\\(.)/g, "$1").split(/&&|\|\|?|;/).flatMap((command) => {
    const words = (command.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? []).map((word) => word.replace(/["']/g, ""));
    const called = /^(?:npm|pnpm|yarn)$/.test(words[0]) ? words[words[1] === "run" ? 2 : 1] : undefined;
    return called && depth < 3 ? [...commandsOf(manifest, called, depth + 1), words] : [words];
  });
}

/** The flags among some words, with their values. What is left names tests. */
function flagsIn(words: readonly string[]): string[] {
  return words.filter((word, at) =>
    word.startsWith("-") ? word !== "--" && !DROPPED.test(word) : TAKES_VALUE.test(words[at - 1] ?? "")
  );
}

function wordsFor(runner: ScriptRunner, script: readonly string[], path: string): string[] {
  const at = script.findIndex((word) => isProgram(word, runner));
  const variables = script.filter((word) => VARIABLE.test(word));
  const flags = flagsIn(script.slice(at + 1));
  const node = script.indexOf("node");
  const start = node >= 0 && node < at
    ? [...script.slice(node, at + 1), ...runner.words.slice(1)]
    : [...runner.package === "react-scripts" ? ["CI=true"] : [], "npx", ...runner.words];
  if (path.search(SPECIAL) < 0) return [...variables, ...start, ...flags, path];
  if (runner.words[0] === "playwright") return [...variables, ...start, ...flags, path.replace(SPECIAL, "\\$&")];
  return [...variables, ...start, ...flags, .../jest|react/.test(runner.package) ? [BY_PATH] : [], path];
}

function isProgram(word: string, { words }: ScriptRunner): boolean {
  return word.replace(/^.*\/_?|\.[cm]?js$/g, "") === words[0];
}

function nodeTest(manifest: string, path: string): string[] {
  const script = commandsOf(manifest, "test").find((words) => words.includes("--test")) ?? [];
  const start = script.includes("tsx") && !TAKES_VALUE.test(script[script.indexOf("tsx") - 1] ?? "")
    ? ["npx", "tsx"]
    : ["node"];
  const flags = flagsIn(script.slice(Math.max(0, script.indexOf(start.at(-1)!))));
  // A test file that is run as a program reports its failures too.
  const mode = path.search(SPECIAL) < 0 ? ["--test"] : [];
  return [...script.filter((word) => VARIABLE.test(word)), ...start, ...flags, ...mode, path];
}

function testCommand(path: string, files: ProjectFiles): Command | undefined {
  const text = files.text(path) ?? "";
  const deno = above(path, files, "deno.json", "deno.jsonc");
  const home = above(path, files, "package.json");
  const manifestIn = (folder = "") => files.text(join(folder, "package.json")) ?? "";
  const run = (folder = "", ...words: string[]): Command => [folder, ...words, from(folder, path)];
  if (/\bDeno\.test\b|@std\/testing/.test(text)) return run(deno, "deno", "test", "-A");
  if (/["']bun:test["']/.test(text)) return [home ?? "", "bun", "test", `./${inside(home ?? "", path)}`];
  if (/["']node:test["']/.test(text)) return [home ?? "", ...nodeTest(manifestIn(home), from(home ?? "", path))];
  const own = RUNNERS.find(({ inFile }) => inFile?.test(text));
  const runners = own ? [...own.package === "jest" ? [RUNNERS[0]] : [], own] : RUNNERS;
  for (const folder of ancestors(dirname(path))) {
    const manifest = manifestIn(folder);
    for (const script of commandsOf(manifest, "test")) {
      const runner = runners.find((one) => script.some((word) => isProgram(word, one)));
      if (runner) return [folder, ...wordsFor(runner, script, from(folder, path))];
    }
    const installed = runners.find((one) => manifest.includes(`"${one.package}"`));
    if (installed) return [folder, ...wordsFor(installed, [], from(folder, path))];
  }
  if (own) return [home ?? "", ...wordsFor(own, [], from(home ?? "", path))];
  if (deno !== undefined) return run(deno, "deno", "test", "-A");
  return home !== undefined && /"test"\s*:/.test(manifestIn(home)) ? run(home, "npm", "test", "--") : undefined;
}

/** The runner of TypeScript and JavaScript tests. */
export const scriptRunner: Runner = {
  endings: "ts tsx mts cts js jsx mjs cjs",
  file: testCommand,
  suite(words) {
    const kept = words.slice(0, -1).filter((word) => word !== "--" && word !== BY_PATH);
    // Without a path these look in their default places, which the script may have overridden.
    return kept.some((word) => /^(?:node|tsx|mocha)$/.test(word)) ? ["npm", "test"] : kept;
  },
};
