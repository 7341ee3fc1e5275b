// What is known of TypeScript and JavaScript without parsing it.

import { ancestors, dirname, inside, join } from "../../base/path.ts";
import { alternatives } from "../common/text.ts";
import { cLike, DOUBLE, EMPTY_CATCH, REGEX, SINGLE, sticky, TEMPLATE } from "../common/lexicon.ts";
import type { ProjectFiles } from "../common/runners.ts";
import { scriptRunner } from "./runners.ts";
import type { Profile } from "../profile.ts";
import { FLOW, folderWith, OBJECT_WORDS } from "../common/naming.ts";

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
    runners: [scriptRunner],
    manifests: ["package.json", "deno.json", "deno.jsonc", "tsconfig.json"],
    buildFile:
      /package-lock\.json|npm-shrinkwrap\.json|(?:yarn|deno|bun)\.lockb?|pnpm-(?:lock|workspace)\.yaml|[jt]sconfig[\w.-]*\.json|\.(?:babel|swc|nvm|npm)rc[\w.]*|(?:babel|vite|webpack|rollup)\.config\.\w+/,
    config: /(?:vitest|jest|playwright)\.(?:config|workspace)\.\w+|\.mocharc\.\w+/,
    mockedBy: (path) => /(?:^|\/)__mocks__\/(?:.*\/)?([^/.]+)\.\w+$/.exec(path)?.[1],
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
  naming: {
    identifier: /^#?[\p{L}_$][\p{L}\p{M}\p{N}_$]*$/u,
    reserved: `${FLOW} ${OBJECT_WORDS} do switch case default const let var function void enum delete in typeof ` +
      "instanceof finally null super extends implements interface import export package static with yield await " +
      "debugger arguments eval undefined",
    reservedMembers: true,
    fixed: "constructor prototype toString toJSON valueOf then",
    structural: true,
    reflective: true,
    keyMembers: async () => (await import("./expected.ts")).keyMembers,
    shorthand: { node: /^shorthand_property_identifier/, pair: /^pair(?:_pattern)?$/ },
    exportList: /\bmodule\.exports\s*=\s*\{[^{}]*$/,
    isPublished(path, files) {
      const folder = folderWith(path, "package.json", files);
      const manifest = folder === undefined ? undefined : files.text(join(folder, "package.json"))!;
      return manifest === undefined
        ? undefined
        : /"private"\s*:\s*true/.test(manifest)
        ? false
        : /"(?:exports|types|typings|module)"\s*:/.test(manifest) || undefined;
    },
  },
};
