// The skill scan: a tripwire for known tricks in the files that an agent will take as instructions.

import { compareText } from "../../base/order.ts";
import { basename, inside, join } from "../../base/path.ts";
import { Refusal } from "../../base/refusal.ts";
import { decode } from "../../base/text.ts";
import type { Reader } from "../../host/host.ts";
import { dangerousCommands } from "./commands.ts";
import type { Finding, Severity } from "./finding.ts";
import { overreach } from "./frontmatter.ts";
import { hiddenText, unmasked } from "./hidden.ts";
import { injections } from "./injection.ts";
import { dangerousServers } from "./servers.ts";

/** What a scan found. `path` is `path:line`, or a path alone for a file that was not read. */
export interface ScanReport {
  files: number;
  finding_count: number;
  verdict: "clean" | Severity;
  findings: { path: string; line?: number; rule: string; severity: Severity }[];
}

const PROJECT_PLACES: readonly string[] = ["skills", ".agents/skills", ".claude/skills", ".mcp.json"];

const UNREADABLE_EXIT = 3;
const LARGEST_FILE = 4 << 20;
const PASSED_OVER = new Set([".git", "node_modules"]);
const INSTRUCTIONS = /\.(?:md|mdc|markdown|sh|bash)$|mcp\.json$/i;

/** The findings in one file's text, by line. */
export function scanText(name: string, saved: string): Finding[] {
  const text = saved.replace(/\r\n?/g, "\n");
  const plain = unmasked(text);
  const lines = plain.split("\n").map((line) => line.trimEnd());
  const servers = /^\.?mcp\.json$/.test(name) ? dangerousServers(text) : undefined;
  const parsed = servers && !servers.some(({ rule }) => rule.startsWith("UNSCANNED"));
  const all = parsed ? servers : [
    ...servers ?? [],
    ...hiddenText(text.split("\n")),
    ...injections(plain),
    ...overreach(lines),
    ...dangerousCommands(lines),
  ];
  all.sort((a, b) => a.line - b.line || compareText(a.rule, b.rule) || compareText(a.severity, b.severity));
  return all.filter(({ line, rule }, i) => line !== all[i - 1]?.line || rule !== all[i - 1].rule);
}

/**
 * Scans files and folders; absent ones are passed over. Paths are shown from the real folder `root`, and a link inside
 * it is followed only as far as it stays there.
 */
function scanPaths(reader: Reader, root: string, paths: readonly string[]): ScanReport {
  const findings: ScanReport["findings"] = [];
  const seen = new Set<string>();
  let files = 0;

  function visit(path: string): void {
    const real = reader.realPath(path);
    if (real === undefined || seen.has(real)) return;
    const shown = inside(root, path) ?? path;
    const unscanned = (why: string) => void findings.push({ path: shown, rule: `UNSCANNED:${why}`, severity: "warn" });
    if (inside(root, path) !== undefined && inside(root, real) === undefined) return unscanned("link-outside-root");
    seen.add(real);
    const stat = reader.stat(real);
    if (stat?.kind === "folder") {
      const names = (reader.list(real) ?? []).map(({ name }) => name).filter((name) => !PASSED_OVER.has(name));
      for (const name of names.sort(compareText)) visit(join(path, name));
    } else if (stat?.kind === "file") {
      const instructs = INSTRUCTIONS.test(path) || paths.includes(path);
      if (stat.size > LARGEST_FILE) return instructs ? unscanned("oversize") : undefined;
      const bytes = reader.read(real) ?? new Uint8Array();
      // One NUL must not pass a skill off as binary.
      const text = decode(bytes)?.text ?? (instructs ? new TextDecoder().decode(bytes) : undefined);
      if (text === undefined) return;
      files++;
      for (const { line, rule, severity } of scanText(basename(path), text)) {
        findings.push({ path: shown, line, rule, severity });
      }
    }
  }

  try {
    paths.forEach(visit);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(error.kind, error.message, { exit: UNREADABLE_EXIT }) : error;
  }
  const verdict = findings.some(({ severity }) => severity === "critical")
    ? "critical"
    : findings.length > 0
    ? "warn"
    : "clean";
  return { files, finding_count: findings.length, verdict, findings };
}

/** Scans the places where a project keeps what its agents load. */
export function scanProject(reader: Reader, root: string): ScanReport {
  return scanPaths(reader, root, PROJECT_PLACES.map((place) => join(root, place)));
}

/** Scans a file or folder that the user named, and which therefore has to exist. */
export function scanNamed(reader: Reader, root: string, path: string): ScanReport {
  let cause = `cannot read ${path}: no such file or folder`;
  try {
    if (reader.realPath(path) !== undefined) return scanPaths(reader, root, [path]);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    cause = error.message;
  }
  throw new Refusal("not-found", cause, { exit: UNREADABLE_EXIT });
}
