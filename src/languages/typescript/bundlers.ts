// The import aliases in a bundler's configuration. That is a program, so they are read with its other facts.

import { isRecord } from "../../base/collections.ts";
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
  "jest",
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

/** An entry of Jest's `moduleNameMapper` as an alias, if its pattern is a plain name or prefix. */
function mapperAlias(pattern: string, target: string): [name: string, path: string] | undefined {
  const name = /^\^?([\w@~#/-]+?)\/?(?:\(\.[*+]\))?\$?$/.exec(pattern.replaceAll("\\", ""))?.[1];
  return name === undefined ? undefined : [name, target.replace(/^<rootDir>\/?|\/?\$1$/g, "") || "."];
}

function declareAliases(x: Extractor, pair: Node): void {
  const { tree } = x;
  const key = tree.end(pair + 1) - tree.start(pair + 1) > 18 ? "" : keyOf(x, pair);
  if (key !== "alias" && key !== "moduleNameMapper") return;
  for (const entry of tree.children(tree.child(pair, "value"))) {
    const field = (name: string) =>
      tree.child(tree.children(entry).find((item) => keyOf(x, item) === name) ?? 0, "value");
    const isPair = tree.type(entry) === "pair";
    const name = isPair ? keyOf(x, entry) : stringOf(tree, field("find"));
    const path = pathIn(x, isPair ? tree.child(entry, "value") : field("replacement"));
    const alias = name && path && (key === "alias" ? [name, path] : mapperAlias(name, path));
    if (alias) recordSetting(x, SETTING, alias);
  }
}

export const bundlers: Declarers = { pair: declareAliases };

/**
 * The aliases that the configurations in a folder declare, as patterns with the paths that they map to. `jest` is that
 * field of the folder's `package.json`.
 */
export function bundlerAliases(
  project: Project,
  folder: string,
  jest: unknown,
): [pattern: string, targets: string[]][] {
  const byFolder = project.cached(
    "bundlers",
    () => Map.groupBy(CONFIGS.flatMap((name) => project.pathsNamed(name)), dirname),
  );
  const settings = (byFolder.get(folder) ?? []).flatMap((path) => settingsOf(project, project.unitAt(path), SETTING));
  const mapper = isRecord(jest) && isRecord(jest.moduleNameMapper) ? jest.moduleNameMapper : {};
  for (const [pattern, target] of Object.entries(mapper)) {
    const alias = mapperAlias(pattern, String([target].flat()[0]));
    if (alias) settings.push(alias);
  }
  return settings.flatMap(([written, target]): [string, string[]][] => {
    const name = written.replace(/\/\*?$|\$$/, "");
    const path = join(folder, target.replace(/^\/+|\/\*$/g, ""));
    return [[name, [path]], [`${name}/*`, [join(path, "*")]]];
  });
}
