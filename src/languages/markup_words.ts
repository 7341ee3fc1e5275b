// Words of markup that belong to HTML or CSS itself, and so cannot name a definition.

import { isCompound } from "../base/identifiers.ts";
import { words } from "./common/text.ts";
import { languageOfPath } from "./registry.ts";

/** Any other tag may be a component, whose attributes may be its properties. */
const TAGS = words(
  "a abbr address area article aside audio b base blockquote body br button canvas caption center circle code col",
  "colgroup dd details dialog div dl dt em fieldset figcaption figure font footer form g h1 h2 h3 h4 h5 h6 head header",
  "hr html i iframe img input kbd label legend li line link main mark meta nav noscript ol optgroup option p path",
  "picture pre progress rect script section select small source span strong style sub summary sup svg table tbody td",
  "template textarea tfoot th thead time title tr u ul video",
);
const ATTRIBUTES = words(
  "accept action align alt border charset class color cols content dir fill for form height href id label lang max",
  "media method min name pattern placeholder rel role rows scope size src step style target title type value width",
);
/** A tag that is still open at the end of a text, where an attribute may start. */
const OPEN_TAG = /<([a-z][a-z\d]*)(?:\s(?:[^<>"]|"[^"]*")*)?\s$/;

/** Whether a word between two parts of its line is the name of a standard element, or of such an attribute on one. */
function isHtmlWord(before: string, word: string, after: string): boolean {
  if (TAGS.has(word) && /(?:<\/|(?<![\w)\]])<)$/.test(before)) return /^(?:[\s>]|\/>|$)/.test(after);
  return ATTRIBUTES.has(word) && /^=["']/.test(after) && TAGS.has(OPEN_TAG.exec(before)?.[1] ?? "");
}

/** Whether a word of a style sheet is a plain selector, property or value. Code is reached by a call or by a string. */
function isStyleWord(before: string, word: string, after: string): boolean {
  return !isCompound(word) && !after.startsWith("(") && !/["']/.test(before);
}

/** The test for the markup's own words in a template or a style sheet. */
export function markupWordTest(path: string): (before: string, word: string, after: string) => boolean {
  return languageOfPath(path)?.family === "style" ? isStyleWord : isHtmlWord;
}
