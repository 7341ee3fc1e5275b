// Blanks what Swift's grammar cannot read, and means nothing to us.

import { alternatives } from "../common/text.ts";

const UNREADABLE = new RegExp(
  alternatives(
    /^[ \t]*#(?:if|elseif|else|endif|error|warning)\b.*/,
    /(?<=: |-> )sending (?=[\w@(])/,
    /\(nonsending\)/,
    /#(?=_sourceLocation|isolation\b)/,
    /\(\)(?<=@[A-Z]\w{0,40}\(\))(?!\s*(?:->|throws|async))/,
    /try (?<=\bawait \w{1,40} in try )/,
  ),
  "gm",
);

/** The text to parse. */
export function prepare(text: string): string {
  return text.replace(UNREADABLE, (match) => " ".repeat(match.length));
}
