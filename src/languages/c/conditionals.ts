// The grammars read `#if` only around whole declarations and statements. Any other is taken out, so that its branches
// follow one another, or so that only the first is left where they open different brackets.

import type { Span } from "../../base/model.ts";
import { maskProse, type Patch, patched, skipSpace, skipSpaceBack, spaces } from "./mask.ts";

interface Directive extends Span {
  readonly word: string;
}

const DIRECTIVE = /#[ \t]*(\w*)(?:[^\n\\]+|\\\r?\n?)*/g;
const EMPTY_MACRO = /^#\s*define\s+\w+(?:\([^()]*\))?(?=\s+$)/;
const NEVER = /^#\s*if\s+0\s*$/;
/** Groups nested deeper than this are left to the grammar, which bounds how often a character is counted. */
const MAX_NESTING = 16;

function isBalanced(code: string, { start, end }: Span): boolean {
  let depth = 0;
  for (let at = start; at < end && depth >= 0; at++) {
    const char = code.charCodeAt(at);
    if (char === 123 || char === 40) depth++;
    else if (char === 125 || char === 41) depth--;
  }
  return depth === 0;
}

function isBetweenStatements(code: string, at: number): boolean {
  const end = skipSpaceBack(code, at);
  return (end === 0 || ";{}".includes(code[end - 1]) || code.endsWith("@end", end)) &&
    !/^(?:else\b|[,;{])/.test(code.substr(skipSpace(code, at), 5));
}

/** What to blank of one `#if` … `#endif`. */
function spansToBlank(masked: string, code: string, group: readonly Directive[], flatten: boolean): Span[] {
  const branches = group.slice(1).map((next, i) => ({ start: group[i].end, end: next.start }));
  const dead = NEVER.test(masked.slice(group[0].start, group[0].end)) ? branches.splice(0, 1) : [];
  if (!branches.every((branch) => isBalanced(code, branch))) return [...group, ...dead, ...branches.slice(1)];
  const readable = ({ start, end }: Span) =>
    isBetweenStatements(code, start) && !/_has_\w+\(/i.test(masked.slice(start, end));
  if (!flatten && group.every(readable)) return dead;
  // Alternative heads of one body cannot follow one another.
  const heads = code[skipSpace(code, group[group.length - 1].end)] === "{";
  return [...group, ...dead, ...branches.slice(heads ? 1 : Infinity)];
}

/** The grammar ends a macro's body at a comment, so each becomes white space that continues the line. */
function commentsInMacro(text: string, masked: string, { start, end }: Span): Patch[] {
  const written = text.slice(start, end);
  if (!written.includes("/*")) return [];
  return Array.from(masked.slice(start, end).matchAll(/(?<=[^ "]) {4,}(?=\S)/g), ({ 0: gap, index }) => ({
    start: start + index,
    end: start + index + gap.length,
    text: spaces(written.substr(index, gap.length)).replace(/ (?=\r?\n)/g, "\\"),
  }));
}

/** What to blank of a text's directives, and the code that is left without any of them. */
export function mendDirectives(text: string, flatten: boolean): { patches: Patch[]; code: string } {
  const masked = maskProse(text);
  const directives = Array.from(
    masked.matchAll(DIRECTIVE),
    (match): Directive => ({ start: match.index, end: match.index + match[0].length, word: match[1] }),
  );
  const code = patched(masked, directives);
  const patches: Patch[] = [];
  const open: Directive[][] = [];
  for (const directive of directives) {
    const { word, start } = directive;
    if (word.startsWith("if")) open.push([directive]);
    else if (word.startsWith("el") || word === "endif") {
      const group = word === "endif" ? open.pop() : open.at(-1);
      group?.push(directive);
      if (!group || word !== "endif" || open.length >= MAX_NESTING) continue;
      for (const span of spansToBlank(masked, code, group, flatten)) patches.push(span);
    } else if (word === "define") {
      for (const patch of commentsInMacro(text, masked, directive)) patches.push(patch);
      // After a space, the grammar would take the next line for the body of a macro that has none.
      const at = start + (EMPTY_MACRO.exec(masked.slice(start, directive.end))?.[0].length ?? NaN);
      if (text[at] === " " || text[at] === "\t") patches.push({ start: at, end: at + 1, text: ";" });
    } else if (word !== "include" && word !== "import" || code[skipSpaceBack(code, start) - 1] === ",") {
      patches.push(directive);
    }
  }
  return { patches, code: patches.length > 0 ? patched(code, patches) : code };
}
