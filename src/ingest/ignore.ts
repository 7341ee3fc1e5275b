// `.gitignore` patterns as git reads them. Matching backtracks to the last star only, so no pattern can hang it.

interface Pattern {
  negated: boolean;
  folderOnly: boolean;
  /** A pattern with no slash matches a name at any depth. */
  name?: string;
  /** `name` has no wildcard. */
  literal: boolean;
  segments: string[];
}

/** The patterns of one file, and of those above it, which it overrules. */
export interface IgnoreRules {
  /** What paths under this file's folder start with. */
  readonly prefix: string;
  readonly patterns: readonly Pattern[];
  readonly outer?: IgnoreRules;
}

const CLASSES: Record<string, RegExp> = {
  alnum: /[a-z\d]/i,
  alpha: /[a-z]/i,
  blank: /[ \t]/,
  digit: /\d/,
  graph: /[!-~]/,
  lower: /[a-z]/,
  print: /[ -~]/,
  punct: /[!-/:-@[-`{-~]/,
  space: /\s/,
  upper: /[A-Z]/,
  xdigit: /[\da-f]/i,
};

/** The position after the character class at `open` if it matches `char`; otherwise -1. */
function afterBracket(glob: string, open: number, char: string): number {
  let at = open + 1;
  const negated = glob[at] === "!" || glob[at] === "^";
  if (negated) at++;
  let found = false;
  for (const first = at; at < glob.length; at++) {
    if (glob[at] === "]" && at > first) return found !== negated ? at + 1 : -1;
    const named = glob[at] === "[" ? /^\[:(\w+):\]/.exec(glob.slice(at, at + 12)) : null;
    if (named) {
      found ||= Object.hasOwn(CLASSES, named[1]) && CLASSES[named[1]].test(char);
      at += named[0].length - 1;
      continue;
    }
    const low = glob[at] === "\\" ? glob[++at] : glob[at];
    const high = glob[at + 1] === "-" && glob[at + 2] !== "]" ? glob[at += 2] : low;
    found ||= char === low || (char >= low && char <= high);
  }
  return -1;
}

function matchesName(glob: string, name: string): boolean {
  let at = 0;
  let star = -1;
  let resume = 0;
  for (let i = 0; i < name.length;) {
    const char = glob[at];
    if (char === "*") {
      star = ++at;
      resume = i;
      continue;
    }
    if (char === "[") at = afterBracket(glob, at, name[i]);
    else if (char === "\\") at = glob[at + 1] === name[i] ? at + 2 : -1;
    else at = char === "?" || char === name[i] ? at + 1 : -1;
    if (at >= 0) i++;
    else if (star < 0) return false;
    else {
      at = star;
      i = ++resume;
    }
  }
  while (glob[at] === "*") at++;
  return at === glob.length;
}

function matchesPath(globs: readonly string[], names: readonly string[]): boolean {
  let at = 0;
  let star = -1;
  let resume = 0;
  for (let i = 0; i < names.length;) {
    if (globs[at] === "**") {
      star = ++at;
      resume = i;
    } else if (at < globs.length && matchesName(globs[at], names[i])) {
      at++;
      i++;
    } else if (star < 0) return false;
    else {
      at = star;
      i = ++resume;
    }
  }
  return at === globs.length;
}

function parsePattern(line: string): Pattern | undefined {
  let end = line.length;
  while (line[end - 1] === " " && line[end - 2] !== "\\") end--;
  let glob = line.slice(0, end);
  if (glob === "" || glob[0] === "#") return undefined;
  const negated = glob[0] === "!";
  if (negated) glob = glob.slice(1);
  const folderOnly = glob.endsWith("/");
  if (folderOnly) glob = glob.slice(0, -1);
  const segments = glob.replace(/^\//, "").split("/").map((part) => /^\*{2,}$/.test(part) ? "**" : part);
  return { negated, folderOnly, segments, name: glob.includes("/") ? undefined : glob, literal: !/[*?[\\]/.test(glob) };
}

/** Adds the lines of an ignore file, which governs the paths that start with `prefix`. */
export function addRules(outer: IgnoreRules | undefined, prefix: string, text: string): IgnoreRules {
  const patterns = text.split(/\r?\n/).flatMap((line) => parsePattern(line) ?? []);
  return { prefix, patterns: patterns.reverse(), outer };
}

/** Whether the rules name this path itself. What lies in an ignored folder is the caller's to leave out. */
export function isIgnored(rules: IgnoreRules | undefined, path: string, folder: boolean): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  for (; rules; rules = rules.outer) {
    let names: string[] | undefined;
    for (const pattern of rules.patterns) {
      if (pattern.folderOnly && !folder) continue;
      const hit = pattern.name === undefined
        ? matchesPath(pattern.segments, names ??= path.slice(rules.prefix.length).split("/"))
        : pattern.literal
        ? pattern.name === name
        : matchesName(pattern.name, name);
      if (hit) return !pattern.negated;
    }
  }
  return false;
}
