// The text of one decision: YAML front matter, then `## Pattern` and `## Rationale`. This module loads the YAML
// library, so reads import it only when a file has changed.

import { isMap, isScalar, isSeq, parseDocument, stringify, type YAMLMap } from "yaml";
import { Lines } from "../base/text.ts";
import { CONFIDENCES, type Content, type Draft, type Flaw, isConflictMarker, STATUSES } from "./decision.ts";
import { normalizeScope } from "./scope.ts";
import { wordHashes } from "./words.ts";

const TYPE = "Metatron Decision";
const FRONT = /^(\s*---[ \t]*\n)((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/;
const HEADING = /^#{1,4}[ \t]*(pattern|rationale)[ \t:#]*$/i;
/** Metatron reads YAML 1.1, where a plain `no` or `2026-01-01` is not a string. */
const STYLE = { version: "1.1", lineWidth: 0 } as const;

/** The result of parsing a decision file. With neither content nor errors, it is some other kind of document. */
export interface ParsedDecision {
  content?: Content;
  /** Why it cannot be served. */
  errors?: Flaw[];
  /** What we read past, and Metatron would not. */
  warnings?: Flaw[];
}

// In a section's text, a backslash escapes a line that would otherwise end the section or look like a conflict.
const GUARDED = String.raw`\\*(?:#|<!--|<{7}|>{7}|={7}|\|{7})`;

function guard(text: string): string {
  return text.trim().replace(/\r\n?/g, "\n").replaceAll("\0", "␀").replace(new RegExp(`^(?=${GUARDED})`, "gm"), "\\");
}

function unguard(text: string): string {
  return text.replace(new RegExp(String.raw`^\\(?=${GUARDED})`, "gm"), "").trim();
}

function readSections(lines: readonly string[], first: number, warnings: Flaw[]): Map<string, string> {
  const sections = new Map<string, string[]>();
  let open: string[] | undefined;
  for (let i = first; i < lines.length; i++) {
    const name = HEADING.exec(lines[i])?.[1].toLowerCase();
    if (name && !sections.has(name)) {
      sections.set(name, open = []);
      const exact = `## ${name[0].toUpperCase()}${name.slice(1)}`;
      if (lines[i] !== exact) warnings.push({ line: i + 1, why: `Metatron reads this heading only as "${exact}"` });
    } else if (lines[i].startsWith("## ") || lines[i].startsWith("<!--")) open = undefined;
    else open?.push(lines[i]);
  }
  return new Map([...sections].map(([name, body]) => [name, unguard(body.join("\n"))]));
}

/** Front matter, read field by field. A value of the wrong shape is noted at its line. */
class Fields {
  constructor(readonly map: YAMLMap, readonly lineAt: (offset: number) => number, readonly errors: Flaw[]) {}

  pair(name: string) {
    return this.map.items.find(({ key }) => isScalar(key) && String(key.value).toLowerCase() === name);
  }

  flaw(name: string, why: string): Flaw {
    const key = this.pair(name)?.key;
    return { line: this.lineAt(isScalar(key) ? key.range?.[0] ?? 0 : 0), why: `${name} ${why}` };
  }

  #textOf(node: unknown, name: string, shape: string): string {
    if (node === undefined || node === null) return "";
    if (isScalar(node)) {
      const text = String(node.value ?? "").trim();
      return node.type === "PLAIN" && /^(?:~|null)$/i.test(text) ? "" : text;
    }
    this.errors.push(this.flaw(name, `must be ${shape}`));
    return "";
  }

  text(name: string): string {
    return this.#textOf(this.pair(name)?.value, name, "one value");
  }

  list(name: string): string[] {
    const value = this.pair(name)?.value;
    return (isSeq(value) ? value.items : [value]).map((item) => this.#textOf(item, name, "a list of plain values"))
      .filter((item) => item !== "");
  }

  choice<T extends string>(name: string, choices: readonly T[], flaws: Flaw[]): T | undefined {
    const text = this.text(name);
    const choice = choices.find((one) => one === text.toLowerCase());
    if (text && !choice) flaws.push(this.flaw(name, `is "${text}"; expected ${choices.join(", ")}`));
    return choice;
  }
}

/** Parses a decision file, tolerating the variations of hand editing. It never throws. */
export function parseDecision(source: string): ParsedDecision {
  const text = source.replace(/\r\n?/g, "\n").replace(/[\u2028\u2029]/g, " ");
  const lines = text.split("\n");
  const fail = (line: number, why: string): ParsedDecision => ({ errors: [{ line, why }] });
  // A row of `=` alone is also how Markdown underlines a title.
  const conflict = lines.findIndex((line) => isConflictMarker(line) && line[0] !== "=");
  if (conflict >= 0) return fail(conflict + 1, "merge-conflict marker");

  if (text.trim() === "") return fail(1, "the file is empty");
  const front = FRONT.exec(text);
  const meant = lines.some((line) => HEADING.test(line));
  if (!front) {
    if (/^\s*---/.test(text)) return fail(1, "the front matter has no closing ---");
    return meant ? fail(1, `no front matter; it needs "type: ${TYPE}" between --- lines`) : {};
  }
  const places = new Lines(text);
  const lineAt = (offset: number) => places.lineAt(front[1].length + offset);
  // The failsafe schema keeps every value as text, so a commit named 1234e56 stays what it is.
  const yaml = parseDocument(front[2], { schema: "failsafe", prettyErrors: false });
  if (yaml.errors.length > 0) return fail(lineAt(yaml.errors[0].pos[0]), `bad YAML: ${yaml.errors[0].message}`);
  if (!isMap(yaml.contents)) return meant ? fail(lineAt(0), "the front matter must be a list of fields") : {};

  const errors: Flaw[] = [];
  const warnings: Flaw[] = [];
  const fields = new Fields(yaml.contents, lineAt, errors);
  if (fields.text("type").toLowerCase() !== TYPE.toLowerCase()) {
    return meant ? { errors: [fields.flaw("type", `must be "${TYPE}"`)] } : {};
  }
  const bodyStart = front[0].split("\n").length - 1;
  const sections = readSections(lines, bodyStart, warnings);
  const pattern = sections.get("pattern") ?? "";
  const rationale = sections.get("rationale") ?? "";
  if (!pattern) errors.push({ line: bodyStart, why: 'no text under a "## Pattern" heading' });
  if (!rationale) warnings.push({ line: bodyStart, why: 'no text under a "## Rationale" heading' });
  const title = fields.text("title") || undefined;
  const content: Content = {
    scope: normalizeScope(fields.text("scope")),
    confidence: fields.choice("confidence", CONFIDENCES, warnings) ?? "medium",
    // A status that we do not know may mean "withdrawn", so it is an error.
    status: fields.choice("status", STATUSES, errors),
    title,
    pattern,
    rationale,
    refs: fields.list("source_refs"),
    supersedes: fields.list("supersedes").map((id) => id.replace(/\.md$/, "")),
    words: wordHashes([pattern, rationale, title, ...fields.list("keywords")].join(" ")),
  };
  if (errors.length > 0) return { errors };
  return warnings.length > 0 ? { content, warnings } : { content };
}

/** The file for a new decision. It has no `status`, so its folder decides, and no `id`, which Metatron would skip. */
export function formatDecision({ pattern, rationale, scope, confidence = "medium", refs, keywords }: Draft): string {
  const oneLine = (text: string) => text.replace(/[\s\0]+/g, " ").trim();
  const listed = (items?: readonly string[]) => items?.length ? items.map(oneLine) : undefined;
  const fields = {
    type: TYPE,
    scope: scope || "global",
    confidence,
    source_refs: listed(refs),
    keywords: listed(keywords),
  };
  return `---\n${stringify(fields, STYLE)}---\n\n## Pattern\n${guard(pattern)}\n\n## Rationale\n${guard(rationale)}\n`;
}

/** A readable decision's text with one field set. Every other line, and the line endings, stay as they are. */
export function withField(source: string, name: string, value: string | readonly string[]): string {
  const ending = /\r\n?|\n/.exec(source)?.[0] ?? "\n";
  const text = source.replace(/\r\n?/g, "\n");
  const [, opening, front] = FRONT.exec(text.replace(/[\u2028\u2029]/g, " "))!;
  const map = parseDocument(front, { schema: "failsafe" }).contents as YAMLMap.Parsed;
  const old = map.items.find(({ key }) => isScalar(key) && String(key.value).toLowerCase() === name);
  const written = typeof value === "string" ? stringify(value, STYLE).trim() : JSON.stringify(value);

  let start = map.flow ? map.range[0] + 1 : front.length;
  let end = start;
  const indent = /^ */.exec(front.slice(front.lastIndexOf("\n", map.range[0]) + 1))![0];
  let insert = map.flow ? `${name}: ${written}, ` : `${indent}${name}: ${written}\n`;
  if (old) {
    start = old.key.range[1];
    end = start + front.slice(start, old.value?.range[1] ?? start).trimEnd().length;
    insert = `: ${written}`;
  }
  return (text.slice(0, opening.length + start) + insert + text.slice(opening.length + end)).replaceAll("\n", ending);
}
