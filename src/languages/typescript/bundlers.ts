// The import aliases in a bundler's configuration. That is a program, so they are read with its other facts.

import { dirname, join } from "../../base/path.ts";
import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";
import { nodesIn } from "../common/nodes.ts";
import { recordSetting, settingsOf } from "../common/settings.ts";
import type { Declarers } from "../language.ts";
import type { Project } from "../rules.ts";
import { stringOf } from "./values.ts";

const TOOLS = [
  "vite",
  "vitest",
  "webpack",
  "rspack",
  "rsbuild",
  "rollup",
  "svelte",
  "nuxt",
  "astro",
  "vue",
  "craco",
  "babel",
];
const CONFIGS = TOOLS.flatMap((tool) => ["js", "ts", "mjs", "mts", "cjs"].map((ending) => `${tool}.config.${ending}`));
const SETTING = "bundler alias";

function keyOf({ tree }: Extractor, pair: Node): string {
  const key = tree.child(pair, "key");
  return stringOf(tree, key) ?? tree.text(key);
}

/** The path in an expression such as `resolve(__dirname, "src", "ui")`: its strings, joined. */
function pathIn({ tree }: Extractor, value: Node): string | undefined {
  const pieces = nodesIn(tree, value, "string_fragment").map((piece) => tree.text(piece));
  return pieces.length > 0 ? pieces.join("/") : undefined;
}

function declareAliases(x: Extractor, pair: Node): void {
  const { tree } = x;
  if (tree.end(pair + 1) - tree.start(pair + 1) > 7 || keyOf(x, pair) !== "alias") return;
  for (const entry of tree.children(tree.child(pair, "value"))) {
    const field = (name: string) =>
      tree.child(tree.children(entry).find((item) => keyOf(x, item) === name) ?? 0, "value");
    const isPair = tree.type(entry) === "pair";
    const name = isPair ? keyOf(x, entry) : stringOf(tree, field("find"));
    const path = pathIn(x, isPair ? tree.child(entry, "value") : field("replacement"));
    if (name && path) recordSetting(x, SETTING, [name, path]);
  }
}

export const bundlers: Declarers = { pair: declareAliases };

/** The aliases that the configurations in a folder declare, as patterns with the paths that they map to. */
export function bundlerAliases(project: Project, folder: string): [pattern: string, targets: string[]][] {
  const byFolder = project.cached(
    "bundlers",
    () => Map.groupBy(CONFIGS.flatMap((name) => project.pathsNamed(name)), dirname),
  );
  const settings = (byFolder.get(folder) ?? []).flatMap((path) => settingsOf(project, project.unitAt(path), SETTING));
  return settings.flatMap(([written, target]): [string, string[]][] => {
    const name = written.replace(/\/\*?$|\$$/, "");
    const path = join(folder, target.replace(/^\/+|\/\*$/g, ""));
    return [[name, [path]], [`${name}/*`, [join(path, "*")]]];
  });
}
