// Thymeleaf's attributes, and the `${…}` that JSP and FreeMarker share with it.

import { rangeOf } from "../common/written.ts";
import { HOLE } from "../../facts/literals/model.ts";
import { words } from "../common/text.ts";
import { type Dialect, lower, valueOf } from "./expression.ts";
import { type Later, type Markup, OPAQUE } from "./markup.ts";
import { type Attribute, attributeOf, methodOf, scanLinks, type Tag, tagsOf } from "./tags.ts";

const EXPRESSION = /([$*])\{((?:'[^']*'|\{[^{}]*\}|[^{}'])*)\}/dg;
/** The local that holds what `th:object` selects. */
const SELECTED = "*";

const keywords = words("and or not eq ne lt gt le ge empty true false null instanceof new");
const variables: Dialect = {
  keywords,
  free: (m, name, namespace) => name.startsWith("#") ? undefined : m.free(name, namespace),
};
const selections: Dialect = {
  keywords,
  free: (m, name, namespace, offset) =>
    name.startsWith("#") ? undefined : m.member(m.local(SELECTED, offset) ?? m.context, name, namespace),
};

/** Lowers each `${…}` and `*{…}` between two offsets, and returns the value of the first. */
function expressions(m: Markup, start: number, end: number): Later {
  const values = Array.from(m.text.slice(start, end).matchAll(EXPRESSION), ({ 1: sigil, indices }) => {
    const [from, to] = rangeOf(indices, 2);
    return valueOf(lower(m, sigil === "*" ? selections : variables, start + from, start + to));
  });
  return values[0] ?? OPAQUE;
}

function attribute(m: Markup, tag: Tag, name: string, { value, start, end }: Attribute): void {
  if (name === "with") {
    for (const { 0: all, 1: variable, index } of value.matchAll(/(\w+)\s*=(?:[^,{]|\{[^}]*\})*/g)) {
      m.bind(variable, expressions(m, start + index, start + index + all.length), tag.until);
    }
    return;
  }
  const first = expressions(m, start, end);
  if (name === "object") m.bind(SELECTED, first, tag.until);
  else if (name === "each" || name === "fragment") {
    const names = (name === "each" ? /^[^:]*/ : /\(.*/s).exec(value)?.[0].match(/\w+/g) ?? [];
    names.forEach((each, at) => m.bind(each, name === "each" && at === 0 ? m.itemOf(first) : OPAQUE, tag.until));
  } else if (/^(?:replace|insert|include|decorate)$/.test(name)) {
    const template = /^(?:~\{)?\s*([\w/.-]+)/.exec(value)?.[1];
    if (template && template !== "this") m.include(start + value.indexOf(template), template);
  }
  const url = /^@\{[|']?(\/[^(?|']*)('\s*\+)?/.exec(value.replace(/_*\$\{[^}]*\}_*/g, HOLE).replace(/\}\s*$/, ""));
  if (!url) return;
  const target = url[1].replace(/\{\w+\}/g, HOLE) + (url[2] ? HOLE : "");
  m.links.push({ kind: "url", offset: start, target, method: methodOf(tag, name) || undefined });
}

/** Attributes that give names come first, whatever the order in which they are written. */
const ORDER = ["with", "object", "each", "fragment"];

function jspTag(m: Markup, tag: Tag): void {
  const given = attributeOf(tag, /^(?:items|value)$/);
  const values = new Map(tag.attributes.map((each) => [each, expressions(m, each.start, each.end)]));
  const variable = attributeOf(tag, /^var$/)?.value;
  if (given && variable) {
    if (given.name === "items") m.bind(variable, m.itemOf(values.get(given)!), tag.until);
    else m.bind(variable, values.get(given)!);
  }
  const page = tag.name === "jsp:include" ? attributeOf(tag, /^page$/) : undefined;
  if (page) m.include(page.start, page.value);
}

export function scanThymeleaf(m: Markup, inlined: boolean): void {
  const tags = tagsOf(m.text);
  let at = 0;
  const textBefore = (end: number) => {
    if (!inlined) return expressions(m, at, end);
    for (const { 0: all, index } of m.text.slice(at, end).matchAll(/\[[[(][^\n]{0,400}?[\])]\]/g)) {
      expressions(m, at + index, at + index + all.length);
    }
  };
  for (const tag of tags) {
    textBefore(tag.offset);
    at = Math.max(tag.offset, ...tag.attributes.map(({ end }) => end));
    if (!inlined) jspTag(m, tag);
    const own = tag.attributes.flatMap((each) => {
      const name = /^(?:th:|data-th-|layout:)([\w-]+)$/.exec(each.name)?.[1];
      return name ? { name, each } : [];
    });
    own.sort((a, b) => ORDER.indexOf(b.name) - ORDER.indexOf(a.name));
    for (const { name, each } of own) attribute(m, tag, name, each);
  }
  textBefore(m.text.length);
  for (const { 1: file, indices } of m.text.matchAll(/<(?:%@\s*include\s+file=|#include\s+)"([^"]+)"/dg)) {
    m.include(rangeOf(indices, 1)[0], file);
  }
  // Where both are written, the plain attribute is only for viewing the file without a server.
  scanLinks(m, tags.filter((tag) => !attributeOf(tag, /^th:(?:href|action|src)$/)));
}
