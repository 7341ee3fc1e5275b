// Respells what Dart's grammar cannot parse, without moving anything.

import { blank } from "../common/text.ts";

/** What may stand between `case` and a pattern inside it. */
const IN_CASE = String.raw`\bcase (?:[\w.<>?, ]|\(\w+: |\(\) \|\| ){0,200}`;
/** The start of an arm of a `switch` expression. */
const IN_ARM = String.raw`(?:[{,]\s{1,80}|\(\) \|\|\s{1,80})[A-Z][\w.]{0,80}(?:<[\w<>?, ]{1,80}>)?`;
const TYPE_NAME = String.raw`[A-Z][\w<>?]{0,80}`;

/** The brackets of an object pattern with no fields. */
const EMPTY_PATTERN = new RegExp(
  String.raw`\(\)(?:(?<=${IN_CASE}${TYPE_NAME}\(\))|(?= (?:=>|when |\|\|\s+[A-Z]))(?<=${IN_ARM}\(\)))`,
  "g",
);
const EXTENSION_TYPE = /^(extension type(?: const)?)( \w+(?:<[^(\n]{1,200}>)?)((?:\.\w+)?\([^()]{1,200}\))/gm;

/** An extension type is read as a class, and `Type()` in a pattern as `Type _`. */
export function prepare(text: string): string {
  return text
    .replace(/^library;|^[ \t]+abstract\b|deferred(?=\s+as\b)/gm, blank)
    .replace(/#[-+*/<>=&|]{1,2}(?=[\],)])/g, (symbol) => "#".padEnd(symbol.length, "_"))
    .replace(EMPTY_PATTERN, " _")
    .replace(
      EXTENSION_TYPE,
      (_, keywords: string, name: string, field: string) => "class".padEnd(keywords.length) + name + blank(field),
    )
    // The grammar takes a statement that starts with the name `get` or `set` for an accessor.
    .replace(/([gs])et(?=[.(<[])(?<=[;{}]\s{0,80}...)/g, "$1$$t");
}

/** Gives `get` and `set` their names back. */
export function restore(source: string): string {
  return source.replace(/\b([gs])\$t(?=[.(<[])/g, "$1et");
}
