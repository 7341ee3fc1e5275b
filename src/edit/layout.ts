// A second opinion on where a definition ends, from its indentation and brackets. It needs no syntax tree, so error
// recovery cannot mislead it.

import type { Definition } from "../base/model.ts";
import type { Lines } from "../base/text.ts";
import type { Lexicon } from "../languages/common/lexicon.ts";
import { codeOnly, scan, Token, withoutComments } from "../languages/common/tokenize.ts";

/** Lines that may stand level with the head of their definition. */
const CONTINUES = /^(?:[)\]}>{]|(?:end|else|rescue|ensure|where|catch|finally)\b)/;
const CLOSES = /^(?:[)\]}]|end\b)/;
const ONLY_CLOSES = /^(?:\}|end);?$/;
/** A label may stand at any depth, and so may a directive where there is a preprocessor. */
const LABEL = /^(?:\w+|(?:public|protected|private) \w+) ?:;?$/;
const DIRECTIVE = /^[ \t]*#(?:\\\r?\n|.)*/gm;
/** How much text after a definition is searched for the next line of code. */
const LOOKAHEAD = 4000;

/** The width of a line's indentation, with tab stops every eight columns. */
export function indentOf(line: string): number {
  return [.../^[ \t]*/.exec(line)![0]].reduce((width, char) => char === "\t" ? width + 8 & ~7 : width + 1, 0);
}

/** Whether every bracket outside strings and comments is closed, and none too early. */
export function isBalanced(text: string, lexicon: Lexicon): boolean {
  const open: number[] = [];
  for (const [bracket] of codeOnly(text, lexicon).matchAll(/[()[\]{}]/g)) {
    if ("([{".includes(bracket)) open.push("([{".indexOf(bracket));
    else if (open.pop() !== ")]}".indexOf(bracket)) return false;
  }
  return open.length === 0;
}

/** Whether a comment that was left open runs over the end of a definition, up to the close of a later comment. */
export function hasRunawayComment(text: string, depth: number, lexicon: Lexicon): boolean {
  let found = false;
  if (!text.includes("/*")) return found;
  scan(text, lexicon, (kind, start, end) => {
    const inside = kind === Token.comment ? text.slice(start + 2, end) : "";
    const passed = inside.slice(0, Math.max(0, inside.lastIndexOf("/*"))).split("\n").slice(1);
    found ||= passed.some((line) => ONLY_CLOSES.test(line.trim()) && indentOf(line) <= depth);
  });
  return found;
}

/** The lines of a text, with all that says nothing of its nesting made blank. */
function codeLines(text: string, lexicon: Lexicon, strings: boolean): string[] {
  const code = strings ? withoutComments(text, lexicon) : codeOnly(text, lexicon);
  const plain = lexicon.preprocessor ? code.replace(DIRECTIVE, (all) => all.replace(/./g, " ")) : code;
  const written = text.split("\n");
  // A line that starts inside a string or a comment has its first character blanked.
  return plain.split("\n").map((line, i) => {
    const first = written[i].search(/\S/);
    const starts = first >= 0 && line[first] === written[i][first] && (strings || !/^["'`]/.test(line[first]));
    return starts && !LABEL.test(line.trim()) ? line.trimEnd() : "";
  });
}

/**
 * Why the layout contradicts a definition's span, if it does. `strings` also counts the lines inside strings, for
 * where a quote may be missing.
 */
export function layoutConflict(
  text: string,
  lines: Lines,
  { span, line: nameLine }: Definition,
  lexicon: Lexicon,
  strings: boolean,
): string | undefined {
  const first = lines.lineAt(span.start);
  const depth = indentOf(lines.text(first));
  const own = text.slice(span.start, span.end);
  const inner = codeLines(own, lexicon, strings);
  // A return type or a template head may have lines of its own above the name.
  const above = own.split("\n", Math.max(0, nameLine - first));
  const head = above.every((line) => /^[^{};]*\w[^{};]*$/.test(line)) ? above.length : 0;
  let closed = false;
  for (const [i, line] of inner.entries()) {
    if (i <= head || !line) continue;
    const level = indentOf(line) === depth;
    if (closed || indentOf(line) < depth || (level && !CONTINUES.test(line.trim()))) {
      return `line ${first + i} is indented as if it came after it`;
    }
    closed = level && ONLY_CLOSES.test(line.trim());
  }
  const last = inner.length > 1 ? inner[inner.length - 1] : "";
  const endsLevel = last !== "" && indentOf(last) === depth && CLOSES.test(last.trim());
  if (!endsLevel && !isBalanced(own, lexicon)) return "its brackets do not pair up";

  const following = codeLines(text.slice(span.end, span.end + LOOKAHEAD), lexicon, true);
  const next = following.findIndex((line, i) => i > 0 && line);
  if (next < 0 || endsLevel) return undefined;
  const extra = indentOf(following[next]) - depth;
  const belongs = extra > 0 || (extra === 0 && indentOf(last) > depth && CLOSES.test(following[next].trim()));
  return belongs ? `line ${first + inner.length - 1 + next} is indented as if it were part of it` : undefined;
}
