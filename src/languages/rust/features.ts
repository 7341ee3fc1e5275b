// Cargo's features, and the items that `cfg` ties to them.

import { parse } from "smol-toml";
import { basename, dirname, join } from "../../base/path.ts";
import { Lines } from "../../base/text.ts";
import { filledLines, type Guard } from "../common/switches.ts";

export interface Crate {
  readonly name: string | undefined;
  /** What each feature turns on: other features, and `dependency/feature`. */
  readonly features: ReadonlyMap<string, { readonly line: number; readonly enables: readonly string[] }>;
  /** `dependency/feature` for each feature that its dependencies are always built with. */
  readonly requires: readonly string[];
  /** It is the top of a workspace. */
  readonly top: boolean;
}

/** A feature in a `cfg`. */
export interface FeatureTest extends Guard {
  /** Where the file of a guarded `mod name;` may be. */
  readonly modules: readonly string[];
}

const LONGEST_CONDITION = 2000;

type Table = Record<string, unknown>;
const tableOf = (value: unknown) => (typeof value === "object" && value !== null ? value : {}) as Table;
const listOf = (value: unknown) => Array.isArray(value) ? value.map(String) : [];

/** Whether a file is a crate's manifest. */
export function isCrateManifest(path: string): boolean {
  return basename(path) === "Cargo.toml";
}

/** Whether a file can test features. */
export function takesFeatures(language: string): boolean {
  return language === "rust";
}

/** Undefined when the manifest is not valid TOML. */
export function readCrate(text: string): Crate | undefined {
  let manifest: Table;
  try {
    manifest = parse(text);
  } catch {
    return undefined;
  }
  const rows = text.split("\n");
  const section = rows.findIndex((row) => /^\s*\[features\]/.test(row));
  const lines = new Map<string | undefined, number>();
  for (let i = rows.length - 1; i > section; i--) lines.set(/^\s*["']?([\w+.-]+)["']?\s*=/.exec(rows[i])?.[1], i + 1);
  const features = Object.entries(tableOf(manifest.features))
    .map(([name, list]) => [name, { line: lines.get(name) ?? 1, enables: listOf(list) }] as const);
  const holders = [manifest, manifest.workspace, ...Object.values(tableOf(manifest.target))];
  const requires = holders.flatMap((holder) => Object.entries(tableOf(tableOf(holder).dependencies)))
    .filter(([, spec]) => !tableOf(spec).optional)
    .flatMap(([name, spec]) => listOf(tableOf(spec).features).map((one) => `${tableOf(spec).package ?? name}/${one}`));
  const name = tableOf(manifest.package).name?.toString();
  return { name, features: new Map(features), requires, top: "workspace" in manifest };
}

/** Where the brackets that open at or after `at` close, or the item there ends. */
function endOfItem(code: string, at: number, stops: string): number {
  for (let depth = 0; at < code.length; at++) {
    const char = code[at];
    if ("([{".includes(char)) depth++;
    else if (")]}".includes(char) && --depth < 0) return at - 1;
    if (depth === 0 && stops.includes(char)) return at;
  }
  return code.length - 1;
}

/** The features that a source file tests. `code` is `text` without comments and strings. */
export function readFeatureTests(path: string, text: string, code: string): FeatureTest[] {
  const [lines, rows] = [new Lines(code), code.split("\n")];
  const folder = /^(?:mod|lib|main)\.rs$/.test(basename(path)) ? dirname(path) : path.replace(/\.rs$/, "");
  return [...code.matchAll(/#(!)?\[\s*cfg(_attr)?\s*(?=\()|\bcfg!\s*(?=\()/g)].flatMap((found) => {
    const { 0: opening, 1: wholeFile, 2: attribute, index } = found;
    const close = index + endOfItem(code.slice(index, index + LONGEST_CONDITION), opening.length, ")");
    if (code[close] !== ")") return [];
    const start = opening[0] === "#" ? close + 2 : close + 1;
    const head = code.slice(start, start + 400).replace(/^(?:\s*#\[[^\]]*\])*/, "");
    const item = /^\s*(?:pub\b(?:\([^)]*\))?\s*)?(?:fn|impl|struct|enum|trait|type|const|static|let|unsafe|async)\b/;
    const end = wholeFile ? code.length - 1 : endOfItem(code, start, item.test(head) ? "};" : "};,");
    const guards = !attribute && (opening[0] === "#" || /\bif\s+$/.test(code.slice(Math.max(0, index - 8), index)));
    const size = Math.max(1, filledLines(rows, lines.lineAt(close), lines.lineAt(end)));
    const module = /^\s*(?:pub\b(?:\([^)]*\))?\s*)?mod\s+(\w+)\s*;/.exec(head)?.[1];
    const modules = module ? [join(folder, `${module}.rs`), join(folder, module, "mod.rs")] : [];
    const signs = [false];
    return [...text.slice(index, close).matchAll(/\bfeature\s*=\s*"([^"]+)"|(\bnot\s*)?(\()|\)/g)].flatMap(
      ([, name, not, open]): FeatureTest | [] => {
        if (open) signs.push(signs.at(-1) !== Boolean(not));
        else if (!name) signs.pop();
        const on = guards && !signs.at(-1);
        return name ? { name, line: lines.lineAt(index), lines: on ? size : 0, modules: on ? modules : [] } : [];
      },
    );
  });
}
