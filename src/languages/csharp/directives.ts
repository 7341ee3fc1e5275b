// The grammar reads `#if` only around whole declarations and statements, and real code puts it anywhere.

import { blank } from "../common/text.ts";

interface Condition {
  /** The lines of its `#if`, `#elif`s and `#else`. */
  readonly starts: number[];
  /** It begins where a declaration or statement could. */
  readonly aligned: boolean;
}

const MAX_NESTING = 16;

const codeOf = (line: string) => line.replace(/"(?:\\.|[^"\\])*"?|'\\?.'|\/\/.*/g, "").trim();

/** Whether lines are whole declarations or statements. */
function isWhole(lines: readonly string[]): boolean {
  const code = lines.map(codeOf).join("");
  return /(?:^|[;}])$/.test(code.slice(-1)) && code.split("{").length === code.split("}").length;
}

/** Blanks conditional directives. Every branch stays when each can stand alone; otherwise the first one does. */
export function withoutConditions(text: string): string {
  if (!/^[ \t]*#[ \t]*if\b/m.test(text)) return text;
  const lines = text.split("\n");
  const open: Condition[] = [];
  let last = "";
  lines.forEach((line, at) => {
    const directive = /^\s*#\s*(if|elif|else|endif)\b/.exec(line)?.[1];
    if (!directive) {
      if (!/^\s*[#*]/.test(line)) last = codeOf(line).slice(-1) || last;
      return;
    }
    lines[at] = blank(line);
    if (directive === "if") open.push({ starts: [at], aligned: /^[;{}\]]?$/.test(last) });
    else open.at(-1)?.starts.push(at);
    const closed = directive === "endif" ? open.pop() : undefined;
    if (!closed || closed.starts.length < 3 || open.length > MAX_NESTING) return;
    const { starts, aligned } = closed;
    if (aligned && starts.slice(1).every((end, i) => isWhole(lines.slice(starts[i], end)))) return;
    for (let i = starts[1]; i < at; i++) lines[i] = blank(lines[i]);
  });
  return lines.join("\n");
}
