// Reads of environment variables by a literal name, with their defaults and the branches that they decide.

import { Lines } from "../../base/text.ts";
import { anyOf, profileOf, PROFILES } from "../../languages/profiles.ts";
import { CONDITION_WORDS } from "../../languages/common/lexicon.ts";
import { filledLines, type Guard } from "../../languages/common/switches.ts";

export interface EnvironmentRead extends Guard {
  /** Its default; `required` where the read fails without it, `computed` where that is no literal. */
  readonly fallback: string | undefined;
}

const NAME = String.raw`["'\x60]([A-Za-z_]\w*)["'\x60]`;
const SWITCHES = PROFILES.map(({ switches }) => switches);
const GETENV = /(?:secure_|q|_w)?[gG]etenv(?:_s)?/;
const READS = new RegExp(
  [
    String.raw`${anyOf(SWITCHES.map(({ map }) => map))}\[\s*${NAME}\s*\]`,
    String.raw`\b${anyOf([GETENV, ...SWITCHES.map(({ getter }) => getter)])}\(\s*${NAME}\s*(?=[,)])`,
    anyOf(SWITCHES.map(({ read }) => read)),
  ].join("|"),
  "g",
);
/** A cheap prefilter that rules out most files. */
const HINT = /env\b|ENV\b|Env|environ|\$\{\w+:?[-=]/;

/** They describe the machine, and switch nothing of a project's. */
const SYSTEM =
  /^(?:HOME\w*|PATH(?:EXT)?|PWD|USER(?:NAME|PROFILE)?|LOGNAME|SHELL|TERM|LANG|LC_\w+|TZ|TMP(?:DIR)?|TEMP|XDG_\w+|(?:LOCAL)?APPDATA|HOSTNAME|COMSPEC|SYSTEMROOT|WINDIR|OUT_DIR|TARGET|CARGO_(?:CFG|PKG|MANIFEST)_\w+|npm_\w+|BASH_\w+)$/i;

const LITERAL = String
  .raw`(?:["'\x60]([^"'\x60\n]{0,60})["'\x60]|(-?\d[\w.]*|[Tt]rue|[Ff]alse|None|nil|null|undefined)\b(?!\.|\s*[*+<]))`;
const FALLBACK = new RegExp(
  String
    .raw`^\s*(?:,\s*(?:default\s*=)?|\)?\s*(?:\?\?|\?:|(\|\||or\b)|(?:\.ok\(\)\s*)?\.unwrap_or(?:_else)?\((?:\|_?\|)?))\s*(?:${LITERAL}|(\S))`,
);
const CONDITION = new RegExp(String.raw`^[\s}]*(?:else\s+)?(${[...CONDITION_WORDS].join("|")})\b`);
const UNSET_AFTER =
  /^[\s)]*(?:===?\s*(?:NULL|nullptr|nil|null|None|undefined|false|0\b|""|'')|!==?\s*["'][^"']|is\s+None|\.is_(?:err|none)\(\))/;
const UNSET_BEFORE = /(?:(?<!!)!|\bnot\s|\s-z\s|IsNullOr\w+\()[\s("${]*[\w.:]*$/;

/** How many rows a variable is followed for. */
const MAX_ROWS = 500;

const indentOf = (row: string) => row.length - row.trimStart().length;

/** The end of the block that the statement at `first` opens, by indentation, and the lines of code in it. */
function blockAt(rows: readonly string[], first: number): { lines: number; next: number } {
  const depthOf = (row: string) => row.split("(").length - row.split(")").length;
  let head = first;
  const last = Math.min(rows.length, first + MAX_ROWS) - 1;
  for (let depth = depthOf(rows[head]); depth > 0 && head < last;) depth += depthOf(rows[++head]);
  if (/^\s*(?:\{|then)\s*$/.test(rows[head + 1] ?? "")) head++;
  let next = head + 1;
  while (next < rows.length && (/^\s*$|^#/.test(rows[next]) || indentOf(rows[next]) > indentOf(rows[first]))) next++;
  return { lines: Math.max(1, filledLines(rows, head + 1, next)), next };
}

/** The lines that run only when what stands between `before` and `after` on a row is set. */
function guardedAt(rows: readonly string[], row: number, before: string, after: string): number {
  let first = row;
  const continues = (at: number) =>
    /(?:&&|\|\||\(|\band|\bor)\s*$/.test(rows[at - 1]) || /^\s*(?:&&|\|\||and\b|or\b)/.test(rows[at]);
  while (first > 0 && row - first < 8 && !CONDITION.test(rows[first]) && continues(first)) first--;
  const word = CONDITION.exec(rows[first])?.[1];
  // What follows a finished condition on its row is the body, and guards nothing.
  if (!word || (first === row && /\{\s|\)\s+\w|:\s|\bthen\b/.test(before.replace(/\)\s+(?:and|or)\b/g, "")))) return 0;
  const block = blockAt(rows, first);
  const inverted = (UNSET_BEFORE.test(before) !== UNSET_AFTER.test(after)) !== (word === "unless");
  if (!inverted) return block.lines;
  const other = [block.next, block.next + 1].find((at) => /^[\s}]*else\s*(?:[{:]\s*)?$/.test(rows[at] ?? ""));
  return other !== undefined && indentOf(rows[other]) === indentOf(rows[first]) ? blockAt(rows, other).lines : 0;
}

/** The lines that depend on a variable which the row assigns, up to the end of its block. */
function guardedThrough(rows: readonly string[], row: number, before: string, after: string): number {
  const [, variable, between] = /([A-Za-z_]\w*)\s*(?::\s*[\w<>[\]| ]+)?:?=\s*([^=]*)$/.exec(before.slice(-160)) ?? [];
  if (!variable || UNSET_BEFORE.test(between) || UNSET_AFTER.test(after)) return 0;
  const use = new RegExp(String.raw`(?<![\w.])${variable}\b(?![.(])`);
  let lines = 0;
  for (let at = row + 1; at < Math.min(rows.length, row + MAX_ROWS); at++) {
    if (rows[at].trim() !== "" && rows[at][0] !== "#" && indentOf(rows[at]) < indentOf(rows[row])) break;
    const found = CONDITION.test(rows[at]) && use.exec(rows[at]);
    if (found) {
      lines += guardedAt(rows, at, rows[at].slice(0, found.index), rows[at].slice(found.index + variable.length));
    }
  }
  return lines;
}

/** The default of an unset variable, from the text after its read. */
function fallbackOf(read: string, after: string, inCondition: boolean): string | undefined {
  const unwrapped = read.includes("::") && /^\)\s*(?:\.unwrap\(\)|\.expect\(|\?[;.])/.test(after);
  if (unwrapped || /^(?:os\.)?environ\[/.test(read)) return "required";
  if (/^\)?\s*[=!]==?\s*["'](?:0|false|off|no)["']/.test(after)) return "on";
  const [all, or, quoted, bare, other] = FALLBACK.exec(after.replace(/^!(?!=)/, "")) ?? [];
  // After a read that is no call, a comma or a bracket belongs to the code around it.
  if (!all || (!read.includes("(") && /^\s*[,)]/.test(all))) {
    return read.startsWith("ENV.fetch") && !/^\)\s*(?:\{|do\b)/.test(after) ? "required" : undefined;
  }
  if ((or && (inCondition || other === "!")) || other === ")") return undefined;
  return other ? "computed" : quoted ?? bare;
}

/** Whether a file may read an environment variable. */
export function mayReadEnvironment(text: string): boolean {
  return HINT.test(text);
}

/** The reads in a file. `text` is without comments, and `code` without strings too. */
export function readEnvironment(language: string, text: string, code: string): EnvironmentRead[] {
  const [lines, rows] = [new Lines(text), text.split("\n")];
  const expansion = profileOf(language)?.switches.expansion;
  const shell = expansion !== undefined;
  const assigned = new Set(shell ? Array.from(text.matchAll(/\b(\w+)=(?!"?\$\{\1:?[-=])/g), (found) => found[1]) : []);
  return [...text.matchAll(expansion ?? READS)].flatMap((found): EnvironmentRead | [] => {
    const { 0: read, index } = found;
    const name = found.slice(1).find((group) => group)!;
    const line = lines.lineAt(index);
    const before = text.slice(Math.max(lines.start(line), index - 300), index);
    const after = text.slice(index + read.length, index + read.length + 200);
    const quoted = !shell && code[index] === " " && !/\$\{[^}]*$/.test(before);
    const written = /^\s*(?:=(?![=~>])|(?:\|\||\?\?)=)/.test(after) || /\b(?:delete|del)\s+$/.test(before);
    if (quoted || (written && !shell) || SYSTEM.test(name) || assigned.has(name)) return [];
    const subject = / not\s+in /.test(read) ? `${before} not ` : before;
    const direct = guardedAt(rows, line - 1, subject, after.replace(/^\s*,[^()]*\)/, ")"));
    const inCondition = CONDITION.test(rows[line - 1]) || /^\s*(?:\|\||or\b)\s*$/m.test(after.split("\n")[0]);
    const given = shell ? found[2].replace(/^["'](.*)["']$/, "$1") : fallbackOf(read, after, inCondition);
    const fallback = shell && given?.includes("$") ? "computed" : given;
    return { name, line, fallback, lines: direct || guardedThrough(rows, line - 1, before, after) };
  });
}
