// A YAML file of lint rules, read with the line of everything in it.

import { isMap, isScalar, isSeq, LineCounter, parseAllDocuments, type YAMLMap } from "yaml";
import { nearest } from "../../base/nearest.ts";
import { languagesNamed } from "../../languages/names.ts";
import { type LanguageEntry, LANGUAGES } from "../../languages/registry.ts";

const SEVERITIES = ["info", "warn", "error"] as const;
export type Severity = typeof SEVERITIES[number];

const PARTS = ["query", "inside", "not-inside", "not-matches"] as const;
const KEYS: readonly string[] = ["id", "language", "severity", "message", ...PARTS];

/** One query of a rule. */
export interface Part {
  readonly role: typeof PARTS[number];
  readonly text: string;
  /** The line on which its text starts. */
  readonly line: number;
}

export interface LintRule {
  readonly id: string;
  readonly file: string;
  readonly line: number;
  /** The one that it names, then that one's dialects. */
  readonly languages: readonly LanguageEntry[];
  readonly severity: Severity;
  readonly message: string;
  readonly parts: readonly Part[];
}

/** Why a rule is left out. */
export interface RuleProblem {
  readonly file: string;
  readonly line: number;
  readonly why: string;
}

type LineOf = (node: unknown) => number;

function ruleOf(map: YAMLMap, file: string, lineOf: LineOf): LintRule | RuleProblem {
  const bad = (node: unknown, why: string) => ({ file, line: lineOf(node), why });
  const fields = new Map<string, { text: string; node: unknown }>();
  const parts: Part[] = [];
  for (const { key, value } of map.items) {
    const name = String(key);
    if (!KEYS.includes(name)) {
      return bad(key, `unknown key "${name.slice(0, 40)}"; there is ${(nearest(name, KEYS, 1)[0] ?? KEYS.join(", "))}`);
    }
    const role = PARTS.find((part) => part === name);
    for (const node of role && role !== "query" && isSeq(value) ? value.items : [value]) {
      if (!isScalar(node) || node.value === null || String(node.value).trim() === "") {
        return bad(key, `${name} takes text${role ? "; write a query below `|`" : ""}`);
      }
      fields.set(name, { text: String(node.value).trim(), node });
      if (role) {
        parts.push({ role, text: String(node.value), line: lineOf(node) + Number(/^BLOCK/.test(node.type ?? "")) });
      }
    }
  }
  const missing = ["id", "language", "query"].find((name) => !fields.has(name));
  if (missing) return bad(map, `the rule has no ${missing}`);
  const { text: id } = fields.get("id")!;
  const language = fields.get("language")!;
  const languages = languagesNamed(language.text);
  if (languages.length === 0) {
    const known = LANGUAGES.filter(({ grammar }) => grammar).map((entry) => entry.id).join(", ");
    return bad(language.node, `there is no grammar for "${language.text.slice(0, 40)}"; there is ${known}`);
  }
  const said = fields.get("severity");
  const severity = SEVERITIES.find((known) => known === (said?.text.replace(/^warning$/, "warn") ?? "warn"));
  if (!severity) return bad(said?.node, `severity is one of ${SEVERITIES.join(", ")}`);
  return { id, file, line: lineOf(map), languages, severity, message: fields.get("message")?.text ?? id, parts };
}

/** A query or a message on its key's line often holds `: `, which YAML allows only in quotes. */
function withQuotes(text: string): string {
  const plain = /^([ -]*(?:(?:query|inside|not-inside|not-matches): +(?=[([])|message: +(?=\w.*: )))(.*\S)/gm;
  return text.replace(plain, (_, key: string, value: string) => `${key}'${value.replaceAll("'", "''")}'`);
}

/** The rules of a file, and the problems in it, in order. It never throws. */
export function parseRules(file: string, text: string): (LintRule | RuleProblem)[] {
  const lineCounter = new LineCounter();
  const lineOf: LineOf = (node) => lineCounter.linePos((node as { range?: number[] })?.range?.[0] ?? 0).line || 1;
  const strict = text.replace(/\r\n?/g, "\n");
  const isValid = (source: string) => parseAllDocuments(source).every(({ errors }) => errors.length === 0);
  const source = isValid(strict) || !isValid(withQuotes(strict)) ? strict : withQuotes(strict);
  return parseAllDocuments(source, { lineCounter, prettyErrors: false }).flatMap(
    ({ contents, errors: [error] }) => {
      if (error) return { file, line: lineOf({ range: error.pos }), why: `bad YAML: ${error.message.split("\n")[0]}` };
      if (!contents || (isScalar(contents) && contents.value === null)) return [];
      const list: unknown = isMap(contents) && contents.has("rules") ? contents.get("rules") : contents;
      return (isSeq(list) ? list.items : [list]).map((item) =>
        isMap(item) ? ruleOf(item, file, lineOf) : { file, line: lineOf(item), why: "a rule is a map of keys" }
      );
    },
  );
}
