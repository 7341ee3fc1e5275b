// `--lint-rules`: a team's own rules, as tree-sitter queries. A bad rule is reported, and the others still run.

import type { Answer } from "../../base/answer.ts";
import { compareText } from "../../base/order.ts";
import { join } from "../../base/path.ts";
import { Refusal } from "../../base/refusal.ts";
import { lint, type LintOutcome } from "../../quality/rules/lint.ts";
import { type LintRule, parseRules, type RuleProblem, type Severity } from "../../quality/rules/lint_file.ts";
import { sarifLog } from "../../quality/sarif.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { locateNamed, readNamed } from "./named_file.ts";

/** What the user's rules flag, the most severe first. */
export interface LintResult {
  finding_count: number;
  files: number;
  bad_rules?: number;
  rules: { name: string; severity: Severity; count: number; message?: string }[];
  findings: { rule: string; severity: Severity; path: string; line: number; enclosing?: string; text: string }[];
}

const LEVELS = { info: "note", warn: "warning", error: "error" } as const;

/** The rule files at a location, with their labels. Links are not followed, since a repository may hold them. */
function ruleFiles(workspace: Workspace, location: string, label: string): [location: string, label: string][] {
  const { reader } = workspace.host;
  if (reader.stat(location)?.kind !== "folder") return [[location, label]];
  return (reader.list(location) ?? []).sort((a, b) => compareText(a.name, b.name))
    .filter(({ name, kind }) => kind === "folder" ? !name.startsWith(".") : /\.ya?ml$/i.test(name))
    .flatMap(({ name }) => ruleFiles(workspace, join(location, name), join(label, name)));
}

function readRules(workspace: Workspace, folder: string): { rules: LintRule[]; problems: RuleProblem[] } {
  const location = locateNamed(workspace, folder);
  if (!workspace.host.reader.stat(location)) throw new Refusal("not-found", `there is no folder ${folder}`);
  const rules = new Map<string, LintRule>();
  const problems: RuleProblem[] = [];
  for (const [path, file] of ruleFiles(workspace, location, folder)) {
    let text = "";
    try {
      text = readNamed(workspace, path, "it");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problems.push({ file, line: 1, why: error.message });
    }
    for (const one of parseRules(file, text)) {
      const first = "id" in one ? rules.get(one.id) : undefined;
      if ("why" in one) problems.push(one);
      else if (first) {
        problems.push({ file, line: one.line, why: `${one.id} is already at ${first.file}:${first.line}` });
      } else rules.set(one.id, one);
    }
  }
  return { rules: [...rules.values()], problems };
}

function sarifOf(workspace: Workspace, { rules, findings }: LintOutcome, notices: readonly string[]): string {
  const results = findings.map(({ rule, symbol, line, text }) => (
    {
      rule: rule.id,
      level: LEVELS[rule.severity],
      message: rule.message,
      path: symbol.file.path,
      line,
      identity: symbol.id + text,
    }
  ));
  return sarifLog(workspace, "lint-rules", new Map(rules.map(({ id, message }) => [id, message])), results, notices);
}

/** What the user's rules flag, the most severe first. */
export async function run(
  workspace: Workspace,
  { folder, format }: { folder: string; format?: "sarif" },
): Promise<Answer<LintResult>> {
  const read = readRules(workspace, folder);
  const outcome = await lint(workspace, read.rules);
  const notices = [...read.problems, ...outcome.problems].sort((a, b) => compareText(a.file, b.file) || a.line - b.line)
    .map(({ file, line, why }) => `${file}:${line}: ${why}`);
  if (outcome.rules.length === 0) {
    throw new Refusal("argument", [`no rule could be loaded from the YAML files in ${folder}`, ...notices].join("\n"));
  }
  const byRule = Map.groupBy(outcome.findings, ({ rule }) => rule);
  const rules = outcome.rules.map((one) => {
    const count = byRule.get(one)?.length ?? 0;
    return { name: one.id, severity: one.severity, count, message: count > 0 ? one.message : undefined };
  });
  const rank = (severity: Severity) => Object.keys(LEVELS).indexOf(severity);
  const findings = outcome.findings.map(({ rule, symbol, line, text }) => ({
    rule: rule.id,
    severity: rule.severity,
    path: symbol.file.path,
    line,
    enclosing: symbol.kind === "module" ? undefined : symbol.name,
    text,
  })).sort((a, b) => rank(b.severity) - rank(a.severity));
  const data = {
    finding_count: findings.length,
    files: outcome.files,
    bad_rules: notices.length || undefined,
    rules,
    findings,
  };
  return { tag: "lint", data, notices, document: format && sarifOf(workspace, outcome, notices) };
}
