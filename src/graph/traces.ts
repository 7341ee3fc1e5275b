// Stack traces, sanitizer reports and compiler errors, read line by line. Runtimes may be mixed in one text, as they are
// in a log. Every pattern is anchored and lines are bounded, which keeps the cost linear.

import type { TraceFormat, TraceSymbol } from "../languages/profile.ts";
import { anyOf, PROFILES } from "../languages/profiles.ts";

/** One place that a trace names. */
export interface Frame extends TraceSymbol {
  /** With forward slashes; empty when the trace gives only a name. */
  path: string;
  /** 0 when it is not given. */
  line: number;
  /** Its name is a linker's symbol, so it is whole even when it has no type. */
  linked?: boolean;
  /** For a file of a runtime or an installed package: its path below the place where such things are kept. */
  installed?: string;
}

/** A trace's frames, innermost first, and the format that most of them are in. */
export interface Trace {
  format: string;
  frames: Frame[];
}

const MOST_FRAMES = 5000;
const LONGEST_LINE = 1000;

const TRACES = PROFILES.map(({ traces }) => traces);
/** The first that matches a line is taken, so the formats that tools share come last. */
const FORMATS: readonly TraceFormat[] = [
  ...new Set(TRACES.flatMap(({ formats }) => formats)),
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
  `^(?:.*/)?${anyOf(TRACES.map(({ installed }) => installed))}/|^${anyOf(TRACES.map(({ builtIn }) => builtIn))}`,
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

function frameOf(format: TraceFormat, groups: Record<string, string | undefined>, above: string): Frame {
  const written = groups.name ?? format.above?.exec(above)?.groups?.name ?? "";
  const folders = format.packaged && groups.path ? written.split(".").slice(0, -2) : [];
  const path = [...folders, pathOf(groups.path ?? "")].join("/");
  const prefix = INSTALLED.exec(path)?.[0];
  const installed = prefix !== undefined ? path.slice(prefix.length) : groups.system;
  const symbol = format.symbol ? { ...format.symbol(written), linked: true } : { names: namesOf(written) };
  return { path, line: Number(groups.line ?? 0), ...symbol, installed };
}

function read(text: string): Trace {
  const found: { format: TraceFormat; frame: Frame }[] = [];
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
