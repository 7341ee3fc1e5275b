// Per-test coverage as it is written: coverage.py's JSON report with contexts, and LCOV with test names.

import { remember } from "../../base/collections.ts";
import { Refusal } from "../../base/refusal.ts";

/** What a run recorded of one source file. */
export interface FileRun {
  /** By line, the tests that executed it. */
  readonly tests: Map<number, Set<string>>;
  /** Every line that held a statement, executed or not. */
  readonly statements: Set<number>;
}

/** By path, as the file spells it. */
export type Run = Map<string, FileRun>;

const emptyRun = (): FileRun => ({ tests: new Map(), statements: new Set() });
const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;
const linesIn = (value: unknown): number[] => Array.isArray(value) ? value.filter(Number.isInteger) : [];

function damaged(cause: string): Refusal {
  return new Refusal("argument", `the coverage file ${cause}`);
}

function readReport(text: string): Run {
  let report: unknown;
  try {
    report = JSON.parse(text);
  } catch {
    throw damaged("is not valid JSON; it may be cut short");
  }
  if (!isRecord(report) || !isRecord(report.files)) throw damaged("is JSON, but not a report of coverage.py");
  const run: Run = new Map();
  for (const [path, file] of Object.entries(report.files)) {
    if (!isRecord(file)) throw damaged(`has a damaged entry for ${path}`);
    const { tests, statements } = remember(run, path, emptyRun);
    for (const line of [...linesIn(file.executed_lines), ...linesIn(file.missing_lines)]) statements.add(line);
    for (const [line, names] of Object.entries(isRecord(file.contexts) ? file.contexts : {})) {
      if (Array.isArray(names)) tests.set(Number(line), new Set(names.map(String).filter(Boolean)));
    }
  }
  return run;
}

function readLcov(text: string): Run {
  const run: Run = new Map();
  let test = "";
  let file: FileRun | undefined;
  for (const [at, row] of text.split(/\r\n?|\n/).entries()) {
    const [, tag, value] = /^(\w+):?(.*)/.exec(row) ?? [];
    if (tag === "TN") test = value.trim();
    else if (tag === "SF") file = remember(run, value.trim(), emptyRun);
    else if (tag === "end_of_record") file = undefined;
    else if (tag === "DA") {
      const [line, count] = value.split(",").map(Number);
      if (!file || !Number.isInteger(line) || Number.isNaN(count ?? NaN)) throw damaged(`is damaged at line ${at + 1}`);
      file.statements.add(line);
      if (count > 0 && test) remember(file.tests, line, () => new Set()).add(test);
    }
  }
  if (file) throw damaged("is cut short: its last record has no end_of_record");
  return run;
}

/** Reads either format, and refuses a file that does not tell tests apart. */
export function readRun(text: string): Run {
  const isReport = text.trimStart().startsWith("{");
  if (!isReport && !/^SF:/m.test(text)) {
    throw damaged("is neither LCOV nor the output of `coverage json --show-contexts`");
  }
  const run = isReport ? readReport(text) : readLcov(text);
  if (run.values().some(({ tests }) => tests.values().some(({ size }) => size > 0))) return run;
  throw damaged(
    isReport
      ? "names no tests; record with `--cov-context=test` or `dynamic_context = test_function`, and write it with `coverage json --show-contexts`"
      : "names no tests; each record needs a TN: line with its test's file or name",
  );
}
