// Where an edit lands in a file's text. Nothing here touches a file.

import type { Splice } from "../base/encode.ts";
import type { Definition } from "../base/model.ts";
import { withLineFeeds } from "../base/text.ts";

export type Placement = "replace" | "before" | "after";

/** What may follow a definition on its line and still belong to it: a separator and a comment. */
const TRAILER = /^[ \t;,]*(?:(?:\/\/|#|--).*|\/\*(?:(?!\*\/).)*\*\/[ \t]*)?$/;

function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

/** The line ending that most lines have; undefined when there is only one line. */
function endingOf(text: string): string | undefined {
  const all = text.split("\n").length - 1;
  if (all === 0) return undefined;
  return (text.split("\r\n").length - 1) * 2 > all ? "\r\n" : "\n";
}

/** The blanks in front of an offset; undefined when anything else stands before it on its line. */
export function indentAt(text: string, offset: number): string | undefined {
  const before = text.slice(lineStart(text, offset), offset);
  return /^[ \t]*$/.test(before) ? before : undefined;
}

/** Plans one edit. The payload takes the line endings of the place where it lands, and is otherwise verbatim. */
export function planSplice(
  text: string,
  { span, leadStart }: Pick<Definition, "span" | "leadStart">,
  placement: Placement,
  payload: string,
): Splice {
  if (withLineFeeds(text) !== text) {
    const splice = planSplice(withLineFeeds(text), { span, leadStart }, placement, withLineFeeds(payload));
    return { ...splice, text: splice.text.replaceAll("\n", "\r") };
  }
  const old = text.slice(span.start, span.end);
  const ending = endingOf(old) ?? endingOf(text) ?? "\n";
  const body = payload.replace(/\r?\n/g, ending);
  // Some spans take in their last line's break, or half of it. It stays, so that the next line is not pulled up.
  const end = span.end - (/\r?\n$|\r$/.exec(old.slice(-2))?.[0].length ?? 0);

  if (placement === "replace") {
    // A definition with mixed endings that is given back unchanged keeps them.
    if (old.replace(/\r?\n/g, ending) === body) return { ...span, text: old };
    // A payload of whole lines brings the first one's indentation, which would otherwise be doubled.
    const indent = indentAt(text, span.start) ?? "";
    const start = indent === /^[ \t]*/.exec(body)![0] ? span.start - indent.length : span.start;
    return { start, end: body.endsWith("\n") && old.endsWith("\n") ? span.end : end, text: body };
  }
  if (placement === "before") {
    const start = leadStart - (indentAt(text, leadStart)?.length ?? 0);
    return { start, end: start, text: body.endsWith("\n") ? body : body + ending };
  }
  const next = text.indexOf("\n", end);
  const rest = text.slice(end, next < 0 ? undefined : next).replace(/\r$/, "");
  const start = TRAILER.test(rest) ? end + rest.length : end;
  return { start, end: start, text: body.startsWith(ending) ? body : ending + body };
}
