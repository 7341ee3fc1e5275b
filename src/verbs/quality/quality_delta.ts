// `--quality-delta`: a gate on what a change made worse, so that existing problems do not fail it.

import type { Answer } from "../../base/answer.ts";
import { Refusal } from "../../base/refusal.ts";
import { qualified } from "../../graph/symbols.ts";
import { openRepository, requireRepository, short } from "../../history/repository.ts";
import { revisionLabel, revisionOf, workingChanges } from "../../history/working.ts";
import { kindAt } from "../../memory/files.ts";
import { type Baseline, BASELINE_FILE, floorAtBaseline, readBaseline } from "../../quality/delta/baseline.ts";
import { DELTA_KINDS, type DeltaKind, type Finding } from "../../quality/delta/finding.ts";
import { floorAtHead } from "../../quality/delta/head.ts";
import type { Floor } from "../../quality/delta/floor.ts";
import { gates, regressionsSince } from "../../quality/delta/regressions.ts";
import { sarifLog } from "../../quality/sarif.ts";
import type { Index } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { positionOf } from "../place.ts";

const MEMBERS_SHOWN = 4;

interface Regression {
  kind: DeltaKind;
  symbol_name: string;
  path: string;
  line: number;
  was?: number;
  now?: number;
  members?: string;
  tokens?: number;
  type?: number;
  commits?: readonly string[];
  severity?: "minor";
  origin?: "new-symbol";
  gating?: true;
}

/** What the work tree made worse than the pinned baseline, or else than HEAD. */
export interface QualityDeltaResult {
  baseline: string;
  baseline_ignored?: string;
  regression_count: number;
  minor: number;
  preexisting_worse: number;
  new_symbol: number;
  gating: number;
  at?: string;
  /** Changed files with syntax errors, whose measures may be off. */
  parse_errors?: number;
  regressions: Regression[];
}

/** The pinned baseline, or why the file that is there cannot serve. */
function pinned(workspace: Workspace, head: string | undefined): Baseline | string | undefined {
  const kind = kindAt(workspace, BASELINE_FILE);
  if (kind !== "file") return kind && "is not a plain file";
  const baseline = readBaseline(workspace.readText(BASELINE_FILE)?.text ?? "");
  if (typeof baseline === "string" || head === undefined || baseline.head === head) return baseline;
  return `is out of date: it was pinned ${baseline.head ? `at ${short(baseline.head)}` : "before the first commit"}`;
}

function rowOf(finding: Finding): Regression {
  const { kind, symbol, was, now, copies, commits, minor, fresh } = finding;
  const ids = copies && [symbol, ...copies.of].map(({ id }) => id);
  if (ids && ids.length > MEMBERS_SHOWN) ids.push(`${ids.splice(MEMBERS_SHOWN).length} more`);
  return {
    kind,
    symbol_name: qualified(symbol),
    ...positionOf(symbol),
    was,
    now,
    members: ids?.join(" | "),
    tokens: copies?.tokens,
    type: copies?.type,
    commits,
    severity: minor ? "minor" : undefined,
    origin: fresh ? "new-symbol" : undefined,
    gating: gates(finding) || undefined,
  };
}

function sarifOf(workspace: Workspace, findings: readonly Finding[], problems: readonly string[]): string {
  const results = findings.map((finding) => {
    const { kind, symbol_name, was, now, members, commits } = rowOf(finding);
    const evidence = members ?? commits?.join(", ") ?? (was === undefined ? undefined : `from ${was} to ${now}`);
    return {
      rule: kind,
      level: gates(finding) ? "error" : finding.minor ? "note" : "warning",
      message: `${symbol_name}: ${DELTA_KINDS[kind]}${evidence ? ` (${evidence})` : ""}.`,
      path: finding.symbol.file.path,
      line: finding.symbol.line,
      identity: finding.symbol.id,
    } as const;
  });
  return sarifLog(workspace, "quality-delta", new Map(Object.entries(DELTA_KINDS)), results, problems);
}

interface Verdict {
  index: Index;
  floor: Floor;
  findings: readonly Finding[];
  at: string | undefined;
  /** Why the pinned baseline was not used. */
  ignored?: string;
}

function answerOf(
  workspace: Workspace,
  { index, floor, findings, at, ignored }: Verdict,
  format?: "sarif",
): Answer<QualityDeltaResult> {
  const count = (test: (finding: Finding) => boolean) => findings.filter(test).length;
  const notices = ignored ? [`${BASELINE_FILE} ${ignored}; it is left in place, and HEAD is used`] : [];
  const data: QualityDeltaResult = {
    baseline: floor.label,
    baseline_ignored: ignored,
    regression_count: findings.length,
    minor: count(({ minor }) => minor),
    preexisting_worse: count(({ fresh }) => !fresh),
    new_symbol: count(({ fresh }) => fresh),
    gating: count(gates),
    at,
    parse_errors: floor.changed.filter((path) => index.fileAt(path)?.errors).length || undefined,
    regressions: findings.map(rowOf),
  };
  const document = format && sarifOf(workspace, findings, notices);
  return { tag: "quality-delta", data, notices, document, exit: data.gating > 0 ? 2 : undefined };
}

async function judgeRange(
  workspace: Workspace,
  spelling: string,
  format?: "sarif",
): Promise<Answer<QualityDeltaResult>> {
  const { atEndOf, rangeOf } = await import("../../quality/delta/range.ts");
  const repository = await requireRepository(workspace, "--quality-delta with a range");
  const range = await rangeOf(repository, spelling);
  const at = range.tip ? short(range.tip) : await revisionOf(repository);
  return await atEndOf(repository, range, async (end, changes) => {
    const floor = { ...await floorAtHead(end, changes), label: `git-${short(range.base)}` };
    return answerOf(
      workspace,
      { index: await end.index(), floor, findings: await regressionsSince(end, floor), at },
      format,
    );
  });
}

/** What the work tree made worse than the pinned baseline, or else than HEAD; or what a range of commits did. */
export async function run(
  workspace: Workspace,
  { range, format }: { range?: string; format?: "sarif" },
): Promise<Answer<QualityDeltaResult>> {
  if (range) return await judgeRange(workspace, range, format);
  const repository = await openRepository(workspace);
  const baseline = pinned(workspace, repository?.head?.sha);
  const ignored = typeof baseline === "string" ? baseline : undefined;
  if (typeof baseline !== "object" && !repository?.head) {
    const file = ignored ? `${BASELINE_FILE} ${ignored}` : "no baseline is pinned";
    const message = `--quality-delta has nothing to compare with: there is no git commit, and ${file}`;
    throw new Refusal("unavailable", message, { retry: ["--quality-baseline"] });
  }
  const index = await workspace.index();
  const changes = repository?.head ? await workingChanges(repository) : [];
  const floor = typeof baseline === "object"
    ? floorAtBaseline(workspace, index, baseline)
    : await floorAtHead(workspace, changes);
  const findings = await regressionsSince(workspace, floor, repository?.head && repository);
  const at = revisionLabel(repository, changes.length > 0);
  return answerOf(workspace, { index, floor, findings, at, ignored }, format);
}
