// `--arch`: a gate on imports. A baseline accepts today's violations, so that only new ones fail it.

import type { Answer } from "../../base/answer.ts";
import { Refusal } from "../../base/refusal.ts";
import { fileImports } from "../../graph/imports.ts";
import { exclusively, readKept, rewrite } from "../../memory/files.ts";
import { Judge, parseLayering } from "../../quality/rules/layers.ts";
import { sarifLog } from "../../quality/sarif.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { locateNamed, readNamed } from "./named_file.ts";

const ACCEPTED_FILE = ".ripwire_arch_baseline";
const ACCEPTED_FORMAT = "format ripwire-imports 1";
const PROBLEMS_SHOWN = 20;

interface Violation {
  from: string;
  fromLayer?: string;
  to: string;
  toLayer?: string;
  line: number;
  rule: number;
  baselined?: true;
}

/** The imports that a rules file forbids. */
export interface ArchResult {
  layers: number;
  rules: number;
  imports: number;
  violation_count: number;
  new_violations: number;
  counts_floor: true;
  violations: Violation[];
}

const keyOf = ({ from, to }: Violation) => JSON.stringify([from, to]);

function accepted(workspace: Workspace): Set<string> {
  const lines = readKept(workspace, ACCEPTED_FILE)?.text.split(/\r\n?|\n/).map((line) => line.trim());
  if (!lines || lines.includes(ACCEPTED_FORMAT)) return new Set(lines);
  workspace.notice(`${ACCEPTED_FILE} is in another tool's format and is not used; --baseline writes it again`);
  return new Set();
}

function sarifOf(
  workspace: Workspace,
  file: string,
  violations: readonly Violation[],
  notices: readonly string[],
): string {
  const place = (path: string, layer?: string) => layer ? `${path} (${layer})` : path;
  const results = violations.filter(({ baselined }) => !baselined).map(
    ({ from, fromLayer, to, toLayer, line, rule }) => {
      const message = `${place(from, fromLayer)} imports ${place(to, toLayer)}, which ${file}:${rule} forbids.`;
      return { rule: "forbidden-import", level: "error", message, path: from, line, identity: to } as const;
    },
  );
  return sarifLog(
    workspace,
    "arch",
    new Map([["forbidden-import", "An import breaks the layer rules"]]),
    results,
    notices,
  );
}

/** The imports that a rules file forbids. */
export async function run(
  workspace: Workspace,
  { file, format, baseline }: { file: string; format?: "sarif"; baseline?: boolean },
): Promise<Answer<ArchResult>> {
  const layering = parseLayering(readNamed(workspace, locateNamed(workspace, file), file));
  const { layers, layerRules, pathRules, problems } = layering;
  // A gate that passed over a rule would pass what the rule forbids.
  if (problems.length > 0) {
    const lines = problems.slice(0, PROBLEMS_SHOWN).map(({ line, why }) => `${file}:${line}: ${why}`);
    throw new Refusal("argument", lines.join("\n"));
  }
  const rules = layerRules.length + pathRules.length;
  if (rules === 0) throw new Refusal("argument", `${file} holds no deny or allow rule`);
  const index = await workspace.index();
  const judge = new Judge(layering);
  const imports = fileImports(index);
  const found = imports.flatMap((list, number) =>
    list.flatMap(({ to: target, line }): Violation | [] => {
      const [from, to] = [index.file(number).path, index.file(target).path];
      const rule = judge.forbids(from, to);
      return rule ? { from, fromLayer: judge.layerOf(from), to, toLayer: judge.layerOf(to), line, rule } : [];
    })
  );
  if (baseline) {
    const lines = ["# Imports that ripwire --arch accepts.", ACCEPTED_FORMAT, ...found.map(keyOf), ""];
    await exclusively(workspace, () => rewrite(workspace, ACCEPTED_FILE, () => lines.join("\n")));
  }
  const known = accepted(workspace);
  const fresh = found.filter((one) => !known.has(keyOf(one)));
  const rows = [
    ...fresh,
    ...found.filter((one) => known.has(keyOf(one))).map((one) => ({ ...one, baselined: true as const })),
  ];
  const filled = new Set(index.files().map(({ path }) => judge.layerOf(path)));
  const notices = layers.filter(({ name }) => !filled.has(name))
    .map(({ name, line }) => `${file}:${line}: no file is in the layer ${name}`);
  const counts = { imports: imports.flat().length, violation_count: rows.length, new_violations: fresh.length };
  return {
    tag: "arch",
    data: {
      layers: new Set(layers.map(({ name }) => name)).size,
      rules,
      ...counts,
      counts_floor: true,
      violations: rows,
    },
    notices,
    document: format && sarifOf(workspace, file, rows, notices),
    exit: fresh.length > 0 ? 2 : undefined,
  };
}
