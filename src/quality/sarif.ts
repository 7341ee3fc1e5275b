// Findings as SARIF 2.1.0, which code-scanning services read.

import { remember } from "../base/collections.ts";
import { fnv1a64 } from "../base/hash.ts";
import { inside, join } from "../base/path.ts";
import { Lines } from "../base/text.ts";
import { VERSION } from "../base/version.ts";
import { findGitFolder } from "../ingest/git_folder.ts";
import { splitPath } from "../workspace/roots.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { lineHashesOf } from "./line_hash.ts";

export type Level = "note" | "warning" | "error";

export interface SarifResult {
  readonly rule: string;
  readonly level: Level;
  readonly message: string;
  /** A workspace path. */
  readonly path: string;
  readonly line: number;
  /** What tells it from the rule's other findings, whatever line it moves to. */
  readonly identity: string;
}

/** Square brackets would make a link of users' text. */
const plain = (text: string) => ({ text: text.replace(/[\\[\]]/g, "\\$&") });

/** A workspace path as seen from the top of its repository, which is where code scanning looks for it. */
function fromTop({ host, roots }: Workspace, path: string): string {
  const [root, local] = splitPath(roots, path);
  const top = findGitFolder(host, root.path)?.top;
  return top === undefined ? path : join(inside(top, root.path) ?? "", local);
}

function fileAt(workspace: Workspace, path: string) {
  const { text = "", bom = false } = workspace.readText(path) ?? {};
  const uri = fromTop(workspace, path).toWellFormed().split("/").map(encodeURIComponent).join("/");
  return { uri, lines: new Lines(text), hashOf: lineHashesOf(bom ? `\ufeff${text}` : text) };
}

/** GitHub shows at most this many characters of a description. */
const MOST_DESCRIBED = 1024;

function descriptor(verb: string, id: string, text: string, results: readonly SarifResult[]) {
  const levels = new Set(results.filter(({ rule }) => rule === id).map(({ level }) => level));
  const level = levels.size === 1 ? [...levels][0] : "warning";
  const description = { text: text.slice(0, MOST_DESCRIBED).toWellFormed() };
  return {
    id,
    name: id.slice(0, 255),
    shortDescription: description,
    fullDescription: description,
    help: { text: `${text}\nRun ripwire --help=${verb} to see how it is judged.` },
    defaultConfiguration: { level },
    properties: { tags: ["maintainability"], "problem.severity": level === "note" ? "recommendation" : level },
  };
}

/** A log of one run. `rules` holds each rule's description by its id. */
export function sarifLog(
  workspace: Workspace,
  verb: string,
  rules: ReadonlyMap<string, string>,
  results: readonly SarifResult[],
  problems: readonly string[] = [],
): string {
  const positions = new Map([...rules.keys()].map((id, i) => [id, i]));
  const seen = new Map<string, number>();
  const files = new Map<string, ReturnType<typeof fileAt>>();
  // Each package of a monorepo is a category of its own, or one upload would close the alerts of another.
  const category = join("ripwire", verb, workspace.roots.length === 1 ? fromTop(workspace, "") : "");
  const run = {
    tool: {
      driver: {
        name: "ripwire",
        semanticVersion: VERSION,
        rules: Array.from(rules, ([id, text]) => descriptor(verb, id, text, results)),
      },
    },
    automationDetails: { id: `${category}/` },
    columnKind: "utf16CodeUnits",
    invocations: [{
      executionSuccessful: true,
      toolConfigurationNotifications: [...new Set(problems)].map((text) => ({
        level: "warning",
        message: plain(text),
      })),
    }],
    results: results.map(({ rule, level, message, path, line, identity }) => {
      const key = fnv1a64(`${rule}\0${path}\0${identity}`);
      seen.set(key, (seen.get(key) ?? 0) + 1);
      const { uri, lines, hashOf } = remember(files, path, () => fileAt(workspace, path));
      const startLine = Math.max(1, line);
      const source = lines.text(startLine);
      const [startColumn, endColumn] = [Math.max(0, source.search(/\S/)) + 1, source.trimEnd().length + 1];
      const region = { startLine, startColumn, endLine: startLine, endColumn };
      const artifactLocation = { uri, uriBaseId: "%SRCROOT%" };
      return {
        ruleId: rule,
        ruleIndex: positions.get(rule),
        level,
        message: plain(message),
        locations: [{ physicalLocation: { artifactLocation, region } }],
        partialFingerprints: { primaryLocationLineHash: hashOf(startLine), "ripwire/v1": `${key}:${seen.get(key)}` },
      };
    }),
  };
  return JSON.stringify({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] });
}
