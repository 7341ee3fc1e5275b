// What is known of TypeScript and JavaScript without parsing it.

import { ancestors, dirname, inside, join } from "../../base/path.ts";
import { alternatives } from "../common/text.ts";
import { cLike, DOUBLE, EMPTY_CATCH, REGEX, SINGLE, sticky, TEMPLATE } from "../common/lexicon.ts";
import { above, type Command, from, type ProjectFiles } from "../common/runners.ts";
import type { Profile } from "../profile.ts";

/** Each runner with what gives it away in a test file, and its package's name. */
const SCRIPT_RUNNERS: readonly [inFile: RegExp | undefined, name: string, words: string[]][] = [
  [/["']vitest["']/, "vitest", ["npx", "vitest", "run"]],
  [/["']@jest\/globals["']/, "jest", ["npx", "jest"]],
  [undefined, "mocha", ["npx", "mocha"]],
  [/["']ava["']/, "ava", ["npx", "ava"]],
  [/["']tap["']/, "tap", ["npx", "tap"]],
  [undefined, "jasmine", ["npx", "jasmine"]],
  [/["']@playwright\/test["']/, "@playwright/test", ["npx", "playwright", "test"]],
];

function testCommand(path: string, files: ProjectFiles): Command | undefined {
  const text = files.text(path) ?? "";
  const deno = above(path, files, "deno.json", "deno.jsonc");
  const home = above(path, files, "package.json");
  const run = (folder = "", ...words: string[]): Command => [folder, ...words, from(folder, path)];
  if (/\bDeno\.test\b|@std\/testing/.test(text)) return run(deno, "deno", "test", "-A");
  if (/["']bun:test["']/.test(text)) return [home ?? "", "bun", "test", `./${inside(home ?? "", path)}`];
  if (/["']node:test["']/.test(text)) return run(home, "node", "--test");
  const own = SCRIPT_RUNNERS.find(([inFile]) => inFile?.test(text));
  for (const folder of ancestors(dirname(path))) {
    const manifest = files.text(join(folder, "package.json")) ?? "";
    const task = /"test"\s*:\s*"(.*)"/.exec(manifest)?.[1].split(/[^\w@/-]+/) ?? [];
    const runners = own ? [own] : SCRIPT_RUNNERS;
    const found = runners.find(([, name]) => task.includes(name)) ??
      runners.find(([, name]) => manifest.includes(`"${name}"`));
    if (found) return run(folder, ...found[2]);
  }
  if (own) return run(home, ...own[2]);
  if (deno !== undefined) return run(deno, "deno", "test", "-A");
  if (home === undefined || !/"test"\s*:/.test(files.text(join(home, "package.json")) ?? "")) return undefined;
  return run(home, "npm", "test", "--");
}

function programs(path: string, files: ProjectFiles): (string | undefined)[] {
  const names: (string | undefined)[] = [];
  for (const folder of ancestors(dirname(path))) {
    const file = inside(folder, path) as string;
    const node = files.text(join(folder, "package.json")) ?? "";
    const bins = /"bin"\s*:\s*(\{[^}]*\}|"[^"]*")/.exec(node)?.[1] ?? "";
    for (const [, name, target] of bins.matchAll(/(?:"([^"]+)"\s*:\s*)?"([^"]+)"/g)) {
      if (join(target) === file) names.push(name ?? /"name"\s*:\s*"(?:@[^/"]+\/)?([^"]+)"/.exec(node)?.[1]);
    }
  }
  return names;
}

/** The profile of TypeScript and JavaScript. */
export const profile: Profile = {
  lexicon: {
    ...cLike,
    string: sticky(DOUBLE, SINGLE, TEMPLATE, REGEX),
    masking: [
      EMPTY_CATCH,
      /\.catch\(\s*(?:(?:\(\s*\w*\s*\)|\w+)\s*=>|function\s*\(\s*\w*\s*\))\s*\{\s*\}\s*,?\s*\)/g,
    ],
  },
  testing: {
    runners: [{ endings: "ts tsx mts cts js jsx mjs cjs", file: testCommand }],
    manifests: ["package.json", "deno.json", "deno.jsonc", "tsconfig.json"],
    config: /(?:vitest|jest|playwright)\.(?:config|workspace)\.\w+|\.mocharc\.\w+/,
    setupFile: /setupTests|(?:jest|vitest)\.setup/,
    programs,
  },
  traces: {
    formats: [
      { name: "node", pattern: /^at (?:async )?(?<name>[^()]+?) \((?<path>.+?):(?<line>\d+)(?::\d+)?\)(?: \{|,)?$/ },
      { name: "node", pattern: /^at (?:async )?(?<path>[^()]+?):(?<line>\d+):\d+(?: \{|,)?$/ },
      { name: "node", pattern: /^❯ (?:(?<name>\S+) )?(?<path>\S+?):(?<line>\d+):\d+$/ },
      { name: "node", pattern: /^(?<name>[^\s@/]*)@(?<path>\S+?):(?<line>\d+):\d+$/ },
    ],
    installed: /node_modules/,
    builtIn: /node:|ext:|(?=internal\/.*\.js$)/,
  },
  statements: {
    binding: new RegExp(alternatives(
      /import\b(?!\s*["'])/,
      /export\s+(?:type\s+)?[{*]|export\s+default\s+[\w$]+;?$/,
      /(?:module\.)?exports(?:\.[\w$]+)?\s*=\s*(?:\{|[\w$]+;?$)/,
      /(?:const|let|var)\b.*\brequire\s*\(/,
    )),
    bindingKeywords: "import from export type as const let var require module exports",
    inert: /if\s*\(\s*(?:import\.meta\.main|require\.main)/,
    protocolMethods: "toJSON toString valueOf",
    inertBases: "Map Array Error",
    anyArity: ["javascript"],
  },
  switches: {
    getter: /(?<=Deno\.)env\.(?:get|has)/,
    map: /\bprocess\.env/,
    read: /\b(?:process|Bun)\.env\??\.([A-Za-z_]\w*)\b(?!\()/,
  },
};
