// An answer becomes text here, and nowhere else.

import type { Answer } from "../base/answer.ts";
import type { Refusal, RefusalKind } from "../base/refusal.ts";
import { toJson } from "./json.ts";
import { printable } from "./printable.ts";
import { toText } from "./text.ts";
import { toXml } from "./xml.ts";

/** The forms that every answer can take. */
export const FORMATS = ["xml", "json", "text"] as const;
/** A form that every answer can take. */
export type Format = typeof FORMATS[number];

/** Prints an answer. Unless XML or JSON is asked for, a verb's own document stands in for its data. */
export function serialize({ tag, data, document, keepsLineEnds }: Answer, format?: Format): string {
  if (format === "json") return toJson(tag, data);
  if (format !== "xml" && document !== undefined) {
    return document.split("\r\n").map(printable).join(keepsLineEnds ? "\r\n" : "\n").replace(/(?<=[^\n])$/, "\n");
  }
  return format === "text" ? toText(tag, data) : toXml(tag, data);
}

const RETRY_LEADS: Partial<Record<RefusalKind, string>> = {
  "ambiguous": "retry with one of",
  "argument": "did you mean",
  "not-found": "did you mean",
};

/** A refusal's cause, then the spellings that would be accepted. */
export function describeRefusal({ message, retry, kind }: Refusal): string {
  const lead = RETRY_LEADS[kind] ?? "try";
  const list = retry.length === 1 ? ` ${retry[0]}` : retry.map((spelling) => `\n  ${spelling}`).join("");
  return printable(retry.length === 0 ? message : `${message}\n${lead}:${list}`);
}
