// `--flags`: finds the code that a default build or run leaves off, which may look live to a reader.

import type { Answer } from "../../base/answer.ts";
import { MASK } from "../../base/mask.ts";
import { nearest } from "../../base/nearest.ts";
import { compareText } from "../../base/order.ts";
import { Refusal } from "../../base/refusal.ts";
import { type Switch, SWITCH_KINDS } from "../../languages/common/switches.ts";
import { findSwitches } from "../../quality/flags/switches.ts";
import type { Workspace } from "../../workspace/workspace.ts";

const READS_SHOWN = 3;
/** With this few gates, each shows all its reads. */
const FEW = 3;
const SECRET = /secret|passw|token|credential|key$/i;

interface GateRow {
  name: string;
  kind: Switch["kind"];
  default: string;
  dark?: boolean;
  line_count: number;
  path: string;
  line: number;
  aliases?: string[];
  read_count?: number;
  reads: { path: string; line: number }[];
}

/** The switches of the build and of a run. */
export interface FlagsResult extends Partial<Record<Switch["kind"], number>> {
  gate_count: number;
  dark_gates: number;
  counts_floor: true;
  gates: GateRow[];
}

function rowOf({ name, kind, default: value, dark, path, line, aliases, reads }: Switch, most: number): GateRow {
  const distinct = [...Map.groupBy(reads, ({ path, line }) => `${path}:${line}`).values()]
    .map((same) => same.reduce((best, read) => read.lines > best.lines ? read : best));
  const shown = distinct.toSorted((a, b) => b.lines - a.lines).slice(0, most);
  // `redact` recognizes a secret by the name before it, but here the name is a separate field.
  const secret = kind === "env" && SECRET.test(name) && !/^(?:unset|required|computed|varies|.{0,5})$/.test(value);
  return {
    name,
    kind,
    default: secret ? MASK : value,
    dark,
    line_count: distinct.reduce((sum, { lines }) => sum + lines, 0),
    path,
    line,
    aliases: aliases?.length ? aliases : undefined,
    read_count: distinct.length > most ? distinct.length : undefined,
    reads: shown.map(({ path, line }) => ({ path, line })),
  };
}

/** The switches of the build and of a run: those that are off and guard the most come first. */
export async function run(
  workspace: Workspace,
  { kind: filter = "", symbol }: { kind?: string; symbol?: string },
): Promise<Answer<FlagsResult>> {
  const index = await workspace.index();
  const all = await findSwitches(workspace, index);
  const chosen = all.filter(({ name, aliases = [] }) =>
    [name, ...aliases].some((one) => one.toLowerCase().includes(filter.toLowerCase()) && (!symbol || one === symbol))
  );
  if (symbol && chosen.length === 0) {
    const retry = nearest(symbol, all.map(({ name }) => name));
    throw new Refusal("not-found", `no gate is named "${symbol}"`, { retry });
  }
  const gates = chosen.map((one) => rowOf(one, chosen.length <= FEW ? Infinity : READS_SHOWN)).sort((a, b) =>
    Number(b.dark ?? 0.5) - Number(a.dark ?? 0.5) || b.line_count - a.line_count || compareText(a.name, b.name) ||
    compareText(a.path, b.path)
  );
  const kinds = SWITCH_KINDS.map((kind) => [kind, gates.filter((row) => row.kind === kind).length || undefined]);
  const counts = { gate_count: gates.length, dark_gates: gates.filter(({ dark }) => dark).length };
  return { tag: "flags", data: { ...counts, ...Object.fromEntries(kinds), counts_floor: true, gates } };
}
