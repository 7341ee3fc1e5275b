// Stack traces, sanitizer reports and compiler errors, read line by line. Runtimes may be mixed in one text, as they are
// in a log. Every pattern is anchored and lines are bounded, which keeps the cost linear.

import { alternatives } from "./common/text.ts";

/** One place that a trace names. */
export interface Frame {
  /** With forward slashes; empty when the trace gives only a name. */
  path: string;
  /** 0 when it is not given. */
  line: number;
  /** The function, behind the types and packages around it. Empty for anonymous code. */
  names: string[];
  /** For a file of a runtime or an installed package: its path below the place where such things are kept. */
  installed?: string;
}

/** A trace's frames, innermost first, and the format that most of them are in. */
export interface Trace {
  format: string;
  frames: Frame[];
}

interface Format {
  name: string;
  /** Its groups are `path`, `line` and `name`. */
  pattern: RegExp;
  /** The innermost frame is printed last. */
  reversed?: boolean;
  /** Takes the function's name from the line above. */
  above?: RegExp;
  /** The folders of the package that the name spells go before the file. */
  packaged?: boolean;
}

const MOST_FRAMES = 5000;
const LONGEST_LINE = 1000;

const FORMATS: readonly Format[] = [
  { name: "python", pattern: /^[|+ ]*File "(?<path>[^"]+)", line (?<line>\d+)(?:,? in (?<name>\S+))?/, reversed: true },
  { name: "python", pattern: /^(?<path>[^\s"]+\.py):(?<line>\d+):(?: in (?<name>\S+)| [A-Z]\w*)?$/, reversed: true },
  { name: "ruby", pattern: /^\d+: from (?<path>.+?):(?<line>\d+):in [`'](?<name>[^']*)'/, reversed: true },
  { name: "ruby", pattern: /^(?:from |# )?(?<path>.+?):(?<line>\d+):in [`'](?<name>[^']*)'/ },
  {
    name: "java",
    pattern:
      /^at (?:[^\s(]*\/)?(?<name>[^\s(/]+)\((?:(?<path>[\w$-]+\.\w+)(?::(?<line>\d+))?|Unknown Source|Native Method)\)/,
    packaged: true,
  },
  { name: "csharp", pattern: /^at (?<name>[^\s(]+) ?\([^()]*\)(?: \[0x\w+\])? in (?<path>.+):(?:line )?(?<line>\d+)$/ },
  { name: "csharp", pattern: /^at (?<name>[^\s(]+\.[^\s(.]+)\([^():]*\)$/ },
  {
    name: "go",
    pattern: /^(?<path>(?:\w:)?[^:]+\.go):(?<line>\d+)(?: \+0x\w+.*)?$/,
    above: /^(?:created by )?(?<name>\S+?)(?:\([^()]*\)| in goroutine \d+)?$/,
  },
  { name: "rust", pattern: /^at (?<path>.+\.rs):(?<line>\d+)(?::\d+)?$/, above: /^\d+: +(?:0x\w+ - )?(?<name>.+)/ },
  { name: "rust", pattern: /^thread '[^']*'(?: \(\d+\))? panicked at (?:'.*', )?(?<path>[^:']+\.rs):(?<line>\d+)/ },
  { name: "node", pattern: /^at (?:async )?(?<name>[^()]+?) \((?<path>.+?):(?<line>\d+)(?::\d+)?\)(?: \{|,)?$/ },
  { name: "node", pattern: /^at (?:async )?(?<path>[^()]+?):(?<line>\d+):\d+(?: \{|,)?$/ },
  { name: "node", pattern: /^❯ (?:(?<name>\S+) )?(?<path>\S+?):(?<line>\d+):\d+$/ },
  { name: "node", pattern: /^(?<name>[^\s@/]*)@(?<path>\S+?):(?<line>\d+):\d+$/ },
  { name: "gdb", pattern: /^#\d+ +(?:0x\w+ in )?(?<name>\S+) \(.*\) at (?<path>\S+):(?<line>\d+)$/ },
  {
    name: "asan",
    pattern: /^#\d+ +(?:0x\w+ +)?(?:in )?(?<name>.+?) (?<path>(?:\w:)?[^\s:]+):(?<line>\d+)(?::\d+)?(?: \(.*)?$/,
  },
  { name: "valgrind", pattern: /^==\d+== +(?:at|by) 0x\w+: (?<name>.+) \((?<path>[^\s():]+):(?<line>\d+)\)$/ },
  { name: "php", pattern: /^#\d+ (?<path>.+?\.php)\((?<line>\d+)\):/ },
  {
    name: "php",
    pattern: /^(?:PHP )?(?:Fatal error|Warning|Parse error).* in (?<path>\S+\.php)(?::| on line )(?<line>\d+)$/,
  },
  { name: "compiler", pattern: /^(?:-->|\[ERROR\]|[ew]:) (?<path>.+?):\[?(?<line>\d+)[:,]\d+/ },
  {
    name: "compiler",
    pattern: /^(?<path>(?:\w:)?[^:(]+\.\w+)\((?<line>\d+)(?:,\d+)*\) ?: (?:fatal )?(?:error|warning)/,
  },
  { name: "compiler", pattern: /^(?<path>(?:\w:)?[^:]+\.[a-zA-Z]\w*):(?<line>\d+)(?::\d+)?(?:: | - )/ },
  {
    name: "generic",
    pattern: /^(?!SUMMARY: )(?:.{0,200}?[\s("'])??(?<path>(?:\w:)?[^\s:("']+\.[a-zA-Z]\w{0,5}):(?<line>\d+)/,
  },
];

const INSTALLED = new RegExp(
  "^(?:.*/)?(?:" + alternatives(
    /node_modules|(?:site|dist)-packages|lib\/python[\d.]*|Python\d*\/Lib|gems|lib\/ruby\/[\d.]+/,
    /pkg\/mod|(?:local|lib)\/go[\d.-]*\/src|\.cargo\/registry\/src\/[^/]+|rustc\/\w+|usr\/include/,
  ) + ")/|^(?:node:|ext:|<internal:|(?=internal/.*\\.js$))",
);
/** Colour codes, and the time that CI services put before each line. */
// deno-lint-ignore no-control-regex
const DECORATION = /\x1b\[[\d;]*m|^\d{4}-\d\d-\d\dT[\d:.]+Z /g;
const UNNAMED =
  /^(?:func\d+|\d+|gowrap\d+|anonymous|<\w+>|\{\{closure\}\}|\{closure#\d+\}|h[\da-f]{16}|MoveNext|c?ctor|Object|Module|operator)?$/;

/** The identifiers of a function's name, without what a compiler or runtime added. */
function namesOf(written: string): string[] {
  let name = written
    .replace(/^(?:(?:block|rescue|ensure)(?: \(\d+ levels\))? in |new |[gs]et )+| \[as .*$|^<top .*|^<class:.*/g, "")
    .replace(/^<(.+?) as .+>(?=::)/, "$1")
    .replace(/<>c[^.]*|<(\w+)>[a-z]__[\w|]+|lambda\$(\w+)\$\d+/g, "$1$2")
    .replace(/\.(?:<(?:cl)?init>|new|static)$|\(anonymous namespace\)::/g, "")
    .replace(/\(\*?(\w+)(?:\[[^\]]*\])?\)\./, "$1.")
    .replace(/\(.*$|\[[^\]]*\]|`\d+/g, "");
  for (let depth = 0; depth < 8; depth++) name = name.replace(/(?<=\w)<[^<>]*>/g, "");
  const parts = name.slice(name.lastIndexOf(" ") + 1).split(/::|[./+]|(?<=\w)[#$](?=\w)/);
  // Anonymous code inside a function is still that function's, but on its own it has no name.
  return /^\w+\.<anonymous>$/.test(name) ? [] : parts.filter((part) => !UNNAMED.test(part));
}

function pathOf(written: string): string {
  const path = written.replaceAll("\\", "/").replace(/\?.*$/, "");
  const url = /^[a-z][\w+-]+:\/\/[^/]*(.*)/.exec(path);
  return (url?.[1].replaceAll("%20", " ") ?? path).replace(/\/{2,}/g, "/").replace(/^(?:\.\/)+|(?<=\/)(?:\.\/)+/g, "");
}

function frameOf(format: Format, groups: Record<string, string | undefined>, above: string): Frame {
  const written = groups.name ?? format.above?.exec(above)?.groups?.name ?? "";
  const folders = format.packaged && groups.path ? written.split(".").slice(0, -2) : [];
  const path = [...folders, pathOf(groups.path ?? "")].join("/");
  const prefix = INSTALLED.exec(path)?.[0];
  const installed = prefix === undefined ? undefined : path.slice(prefix.length);
  return { path, line: Number(groups.line ?? 0), names: namesOf(written), installed };
}

function read(text: string): Trace {
  const found: { format: Format; frame: Frame }[] = [];
  let above = "";
  let outermostFirst = true;
  for (const raw of text.split(/\r\n?|\n/)) {
    const line = raw.slice(0, LONGEST_LINE).replace(DECORATION, "").replaceAll("\u00a0", " ").trim();
    if (line.endsWith("(most recent call first):")) outermostFirst = false;
    const format = /\d|^at /.test(line) ? FORMATS.find(({ pattern }) => pattern.test(line)) : undefined;
    if (format) found.push({ format, frame: frameOf(format, format.pattern.exec(line)!.groups!, above) });
    if (found.length === MOST_FRAMES) break;
    above = line;
  }
  // A bare path and line counts only where nothing better was found.
  const known = found.filter(({ format }) => format.name !== "generic");
  const kept = known.length > 0 ? known : found;
  const byFormat = [...Map.groupBy(kept, (one) => one.format.name)].sort((a, b) => b[1].length - a[1].length);
  const format = byFormat[0]?.[0] ?? "none";
  const own = kept.filter((one) => one.format.name === format || one.format.name !== "compiler");
  const backwards = outermostFirst && own.some((one) => one.format.name === format && one.format.reversed);
  const ordered = [
    ...backwards ? own.toReversed() : own,
    ...kept.filter((one) => one.format.name === "compiler" && format !== "compiler"),
  ];
  return { format, frames: ordered.map(({ frame }) => frame) };
}

/** Reads the frames out of any text. A trace that a log holds as one JSON string is unescaped first. */
export function parseTrace(text: string): Trace {
  if (!/\\n(?:\\t| {2})/.test(text)) return read(text);
  const escapes: Record<string, string> = { n: "\n", r: "", t: "\t", '"': '"', "\\": "\\" };
  const unescaped = read(
    text.replace(/(?<!\\)"\s*[,}].*$/gm, "").replace(/\\([nrt"\\])/g, (_, letter: string) => escapes[letter]),
  );
  const plain = read(text);
  return unescaped.frames.length > plain.frames.length ? unescaped : plain;
}
