// Changes one member of a settings file in place, so that the user's comments, order and indentation survive.

import { applyEdits, findNodeAtLocation, type JSONPath, modify, parseTree } from "jsonc-parser";

/** Sets a member, indented as the file is. An index of -1 appends to a list. */
export function withMember(text: string, at: JSONPath, value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent[0] === " " ? indent.length : 4 };
  return applyEdits(text, modify(text, at, value, { formattingOptions }));
}

/** Cuts out a member with its comma. The library's own removal takes neighbouring comments with it. */
export function withoutMember(text: string, at: JSONPath): string {
  const root = parseTree(text, [], { allowTrailingComma: true });
  const value = root && findNodeAtLocation(root, at);
  const node = value?.parent?.type === "property" ? value.parent : value;
  if (!node) return text;
  const siblings = node.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1];
  // Blanks and comments may stand before the comma, and stay.
  const comma = /^((?:\s|\/\/.*\n|\/\/.*\r\n|\/\*(?:(?!\*\/)[^])*\*\/)*),/;
  let before = text.slice(0, node.offset);
  let after = text.slice(node.offset + node.length);
  if (comma.test(after)) after = after.replace(comma, "$1");
  else if (previous) {
    const end = previous.offset + previous.length;
    before = before.slice(0, end) + before.slice(end).replace(comma, "$1");
  }
  // The line break before it can go only where another follows, since a comment may end there.
  return (/^\r?\n/.test(after) ? before.trimEnd() : before) + after;
}
