// Changes one member of a settings file in place, so that the user's comments, order and indentation survive.

import { findNodeAtLocation, type JSONPath, type Node, parseTree, visit } from "jsonc-parser";
import { endOfLine } from "./change.ts";
import { parseSettings, valueAt } from "./settings.ts";

/** Blanks and comments, and then a comma. */
const COMMA = /^((?:\s|\/\/.*\n|\/\/.*\r\n|\/\*(?:(?!\*\/)[^])*\*\/)*),/;

function nodeAt(text: string, at: JSONPath): Node | undefined {
  const root = parseTree(text, [], { allowTrailingComma: true });
  return root && findNodeAtLocation(root, at);
}

function commentsIn(text: string): string[] {
  const comments: string[] = [];
  visit(text, { onComment: (offset, length) => void comments.push(text.slice(offset, offset + length)) });
  return comments;
}

/** Whether a comment stands inside a member's value. */
export function holdsComment(text: string, at: JSONPath): boolean {
  const node = nodeAt(text, at);
  return node !== undefined && commentsIn(text.slice(node.offset, node.offset + node.length)).length > 0;
}

/**
 * Sets a member, indented as the file is. An index of -1 appends to a list. The library's own insertion would reformat
 * its neighbours, and part the last one from its comment.
 */
export function withMember(text: string, at: JSONPath, value: unknown): string {
  const eol = endOfLine(text);
  if (!nodeAt(text, [])) text += `${/[^\n]$/.test(text) ? eol : ""}{}${eol}`;
  const [key, parent, old] = [at[at.length - 1], nodeAt(text, at.slice(0, -1)), nodeAt(text, at)];
  if (!parent) return withMember(text, at.slice(0, -1), { [key]: value });
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const lineAt = (depth: number) => eol + indent.repeat(depth);
  const json = JSON.stringify(value, null, indent).replaceAll("\n", lineAt(at.length));
  if (old) return text.slice(0, old.offset) + json + text.slice(old.offset + old.length);

  const close = parent.offset + parent.length - 1;
  const end = text.slice(0, close).trimEnd().length;
  const last = parent.children?.at(-1);
  const lastEnd = last ? last.offset + last.length : end;
  const trailing = COMMA.test(text.slice(lastEnd, close));
  const member = `${lineAt(at.length)}${key === -1 ? "" : `${JSON.stringify(key)}: `}${json}${trailing ? "," : ""}`;
  const closing = text.slice(end, close).includes("\n") ? "" : lineAt(at.length - 1);
  return [
    text.slice(0, lastEnd),
    last && !trailing ? "," : "",
    text.slice(lastEnd, end),
    member,
    closing,
    text.slice(end),
  ].join("");
}

/** Cuts out a member with its comma, and leaves all comments. The library's own removal takes neighbouring ones with it. */
export function withoutMember(text: string, at: JSONPath): string {
  const value = nodeAt(text, at);
  const node = value?.parent?.type === "property" ? value.parent : value;
  if (!node) return text;
  const siblings = node.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1];
  let before = text.slice(0, node.offset);
  let after = text.slice(node.offset + node.length);
  if (COMMA.test(after)) after = after.replace(COMMA, "$1");
  else if (previous) {
    const end = previous.offset + previous.length;
    before = before.slice(0, end) + before.slice(end).replace(COMMA, "$1");
  }
  const inner = commentsIn(text.slice(node.offset, node.offset + node.length));
  if (inner.length > 0) return before + inner.map((comment) => comment + endOfLine(text)).join("") + after;
  // The line break before it can go only where another follows, since a comment may end there.
  return (/^\r?\n/.test(after) ? before.trimEnd() : before) + after;
}

/** Cuts out the list or object at some keys, and those around it, for as long as they hold nothing. */
export function withoutEmpty(path: string, text: string, keys: readonly string[]): string {
  const left = keys.length > 0 && valueAt(parseSettings(path, text), ...keys);
  if (!left || Object.keys(left).length > 0 || holdsComment(text, [...keys])) return text;
  return withoutEmpty(path, withoutMember(text, [...keys]), keys.slice(0, -1));
}
