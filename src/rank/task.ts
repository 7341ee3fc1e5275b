// Reads a task, which may be five words or a whole issue, into what can be looked up. Its work is bounded: a long text is
// read at both ends, and only its weightiest terms and names are kept.

import { eachTerm } from "../base/terms.ts";
import { STOP_TERMS } from "./stopwords.ts";

/** A search term, and its weight in each part of the task. */
export interface Term {
  readonly hash: number;
  title: number;
  prose: number;
  code: number;
  /** It is a whole name that the task writes as code. */
  identifier: boolean;
  /** It is a guess at how code spells the title's words. */
  guessed: boolean;
}

/** How often a task has a term. Code and logs count half. */
export function oftenOf({ title, prose, code }: Term): number {
  return title + prose + code / 2;
}

/** Where in a task something is said. */
export type Part = "title" | "prose" | "code";

/** A word that may be a symbol's name. */
export interface NameMention {
  readonly name: string;
  /** The `Type` of `Type.name`. */
  readonly qualifier: string | undefined;
  readonly part: Part;
  /** It is written as code, where a plain word may be a name only by chance. */
  readonly marked: boolean;
}

/** Words that may be a file's path, or a module's. */
export interface PathMention {
  readonly segments: readonly string[];
  readonly part: Part;
  /** The line that a stack frame or a link gives. */
  readonly line: number | undefined;
  /** For a frame, 1 for the innermost and more further out. */
  readonly depth: number | undefined;
}

export interface Task {
  /** The first line. */
  readonly title: string;
  readonly prose: string;
  /** Fenced and indented lines: code, logs and traces. */
  readonly code: string;
  /** It has little or nothing besides its title. */
  readonly brief: boolean;
  /** It asks for something new. */
  readonly adds: boolean;
  readonly terms: readonly Term[];
  readonly names: readonly NameMention[];
  readonly paths: readonly PathMention[];
  /** What it asks for besides the product's code. */
  readonly wants: { tests: boolean; docs: boolean; examples: boolean; data: boolean; translations: boolean };
}

const MOST_CHARACTERS = 12_000;
const MOST_TITLE = 300;
const BRIEF = 100;
const KEYWORDS = 4;
const MOST_LINE = 1500;
const MOST_TERMS = 80;
const MOST_NAMES = 48;
const MOST_PATHS = 80;
/** A word this many words into its part weighs half as much as the first. */
const HALF_WEIGHT_AT = 150;

/** Checklists, headings and version tables: a template's words, not the reporter's. */
const BOILERPLATE =
  /^(?:[-*] \[[ xX]\]|#{1,6} |\*\*[^*]*\*\*:?$|_No response_|<\/?(?:details|summary)|[\w .-]{1,30}(?::|==|\s)\s*(?:v?\d+\.\d[\w.+-]*|None)$)/;

function split(text: string): Record<Part, string> {
  const half = MOST_CHARACTERS / 2;
  const kept = text.length > MOST_CHARACTERS ? `${text.slice(0, half)}\n${text.slice(-half)}` : text;
  const lines = kept.replace(/<!--[^]{0,2000}?-->/g, "").trim().split(/\r\n?|\n/);
  const title = lines[0].slice(0, MOST_TITLE).replace(/(?<=^.{200,}) \S*$/, "");
  const prose = [lines[0].slice(title.length)];
  const code: string[] = [];
  const seen = new Set<string>();
  // A log says the same thing a hundred times, with other numbers.
  const isRepeat = (line: string) => seen.size === seen.add(line.replace(/\d+/g, "0")).size;
  let fenced = false;
  for (const line of lines.slice(1)) {
    if (/^\s*(?:```|~~~)[^`]*$/.test(line)) fenced = !fenced;
    else if (BOILERPLATE.test(line.trim()) || isRepeat(line)) continue;
    else (fenced || /^(?: {2,}[^-* ]| {4}|\t|>>> )/.test(line) ? code : prose).push(line.slice(0, MOST_LINE));
  }
  return { title, prose: prose.join("\n"), code: code.join("\n") };
}

/** The last term of a text: for an identifier of several words, the whole. */
export function lastTerm(text: string): number | undefined {
  let last: number | undefined;
  eachTerm(text, 0, text.length, (term) => last = term);
  return last;
}

function termsOf(parts: Record<Part, string>): Term[] {
  const terms = new Map<number, Term>();
  const termFor = (hash: number) => {
    let term = terms.get(hash);
    if (!term) terms.set(hash, term = { hash, title: 0, prose: 0, code: 0, identifier: false, guessed: false });
    return term;
  };
  const { title } = parts;
  eachTerm(title, 0, title.length, (hash) => STOP_TERMS.has(hash) || (termFor(hash).title = 1));
  if (terms.size === 0) eachTerm(title, 0, title.length, (hash) => termFor(hash).title = 1);
  // Code spells "time zone" as `timezone` or `time_zone`, and "YouTube" as `youtube`.
  const words = (title.toLowerCase().match(/[a-z][a-z\d_]+/g) ?? []).slice(0, 16);
  words.forEach((word, i) => {
    const pair = i > 0 && ![words[i - 1], word].some((one) => STOP_TERMS.has(lastTerm(one) ?? 0));
    const spellings = [word.replaceAll("_", ""), ...pair ? [words[i - 1] + word, `${words[i - 1]}_${word}`] : []];
    for (const hash of spellings.map(lastTerm)) {
      if (hash === undefined || STOP_TERMS.has(hash) || terms.has(hash)) continue;
      Object.assign(termFor(hash), { title: 1, guessed: true });
    }
  });
  for (const part of ["prose", "code"] as const) {
    let seen = 0;
    // The flag `--dry-run` is `dry_run` in code.
    const text = parts[part].replace(/--[a-z\d-]+/g, (flag) => flag.replaceAll("-", "_"));
    eachTerm(text, 0, text.length, (hash) => {
      if (!STOP_TERMS.has(hash)) termFor(hash)[part] += HALF_WEIGHT_AT / (HALF_WEIGHT_AT + seen++);
    });
  }
  const weight = (term: Term) => term.title * 100 + oftenOf(term);
  return [...terms.values()].sort((a, b) => weight(b) - weight(a)).slice(0, MOST_TERMS);
}

/** Scripts without spaces are left out, so that a name is found in the middle of their sentences. */
const LETTER = "A-Za-z_$\\u00c0-\\u058f";
const QUALIFIED_NAME = new RegExp(`[${LETTER}][${LETTER}\\d]*(?:(?:\\.|::|->|#)[${LETTER}][${LETTER}\\d]*)*`, "g");
const LINK = /\bhttps?:\/\/\S+/g;

function namesOf(parts: Record<Part, string>): NameMention[] {
  const found = new Map<string, NameMention & { weight: number }>();
  for (const [part, weight] of [["title", 100], ["prose", 2], ["code", 1]] as const) {
    const text = parts[part].replace(LINK, " ");
    for (const { 0: word, index } of text.matchAll(QUALIFIED_NAME)) {
      const pieces = word.split(/\.|::|->|#/);
      const after = text[index + word.length];
      const quoted = text[index - 1] === "`" || after === "`" || after === "(" || pieces.length > 1 ||
        text.startsWith(", in ", index - 5);
      pieces.forEach((name, i) => {
        const marked = quoted || /._|[a-z\d][A-Z]|[A-Z]{2}[a-z]/.test(name);
        if (name.length < 3 || (!marked && (part !== "title" || STOP_TERMS.has(lastTerm(name) ?? 0)))) return;
        const known = found.get(name);
        if (known) known.weight += weight / 2;
        else found.set(name, { name, qualifier: pieces[i - 1], part, marked, weight });
      });
    }
  }
  return [...found.values()].sort((a, b) => b.weight - a.weight).slice(0, MOST_NAMES);
}

const PATH = /[\w@-]+(?:(?:[./\\]|::)[\w@-]+)+(?:(", line |:|#L|\()(\d+))?/g;

function pathsOf(parts: Record<Part, string>): PathMention[] {
  const found = new Map<string, PathMention>();
  for (const part of ["title", "prose", "code"] as const) {
    const matches = [...parts[part].replace(/[\w@-]{100,}/g, " ").matchAll(PATH)];
    // These traces end with their innermost frame; all others start with it.
    const inward = matches.filter((match) => match[1] === '", line ').reverse();
    let depth = 0;
    for (const match of [...inward, ...matches.filter((one) => one[1] !== '", line ')]) {
      const [whole, mark = "", line = ""] = match;
      const path = whole.slice(0, whole.length - mark.length - line.length);
      if (found.has(whole) || !/[A-Za-z]{2}/.test(path) || found.size === MOST_PATHS) continue;
      const segments = path.toLowerCase().split(/[./\\]|::/);
      found.set(whole, { segments, part, line: Number(line) || undefined, depth: line ? ++depth : undefined });
    }
  }
  return [...found.values()];
}

/**
 * A few keywords that name a kind of file want it. A sentence must ask for it in its first clause: "tests fail" blames the
 * product, and "fix the cart, add tests" is about the cart.
 */
function wantsOf(title: string): Task["wants"] {
  const clause = title.replace(/(?<=\w\W+\w+)(?:[,;.] | and | with | & ).*/, "");
  const keywords = title.split(/\s+/).length <= KEYWORDS && !/\b(?:fail|break|broke|crash)/i.test(title);
  const asks = (noun: string) => {
    const wish = `^\\W*(?:${noun})\\b\\s*(?:[:(\\]]|for|of|on|that|about)|` +
      `\\b(?:add|write|update|improve|missing|flaky|more|typos?|clarify|find|which|where)\\b(?:\\W+\\w+){0,3}\\W+(?:${noun})\\b`;
    return new RegExp(keywords ? `\\b(?:${noun})\\b` : wish, "i").test(clause);
  };
  return {
    tests: asks("tests?|specs|fixtures?|test_\\w+"),
    docs: asks("docs?|documentation|documented|readme|changelog|guide|tutorial"),
    examples: asks("examples?|samples?|demos?|benchmarks?"),
    data: asks("ci|workflows?|dependenc(?:y|ies)|manifest") || /\w\.(?:json|ya?ml|toml)\b/.test(title),
    translations: /\b(?:translat|locali[sz]|i18n|l10n)/i.test(title),
  };
}

export function readTask(text: string): Task {
  const parts = split(text);
  const [terms, names] = [termsOf(parts), namesOf(parts)];
  const identifiers = new Set(names.filter(({ marked }) => marked).map(({ name }) => lastTerm(name)));
  for (const term of terms) term.identifier = identifiers.has(term.hash);
  const brief = parts.prose.length + parts.code.length < BRIEF;
  const adds = /\b(?:add|added|feat|feature|implement|introduce|support|allow|new|extend|expose)\b/i.test(parts.title);
  return { ...parts, brief, adds, terms, names, paths: pathsOf(parts), wants: wantsOf(parts.title) };
}
