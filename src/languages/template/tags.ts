// The tags of HTML and XML, and the links and form actions among their attributes.

import { partitionPoint } from "../../base/order.ts";
import { HOLE } from "../../facts/literals/model.ts";
import { blank } from "../common/text.ts";
import type { Markup } from "./markup.ts";

export interface Attribute {
  readonly name: string;
  readonly offset: number;
  /** Its value's text and range, without quotes. */
  readonly value: string;
  readonly start: number;
  readonly end: number;
}

export interface Tag {
  readonly name: string;
  /** Where its name is. */
  readonly offset: number;
  readonly attributes: readonly Attribute[];
  /** Where its element ends. */
  until: number;
}

const TAG = /<(\/?)([A-Za-z][\w:.-]*)((?:"[^"]*"|'[^']*'|[^<>"'])*)>/g;
const ATTRIBUTE = /([^\s"'=/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'))?/dg;

export function withoutComments(text: string, comment: RegExp = /<!--[^]*?(?:-->|$)/g): string {
  return text.replace(comment, blank);
}

/** The opening tags of a text, in order. */
export function tagsOf(text: string): Tag[] {
  const tags: Tag[] = [];
  const open = new Map<string, Tag[]>();
  for (const { 0: all, 1: slash, 2: name, 3: rest, index } of text.matchAll(TAG)) {
    const until = index + all.length;
    if (slash) {
      const closed = open.get(name)?.pop();
      if (closed) closed.until = until;
      continue;
    }
    const base = index + 1 + name.length;
    const attributes = Array.from(rest.matchAll(ATTRIBUTE), (match): Attribute => {
      const [start, end] = match.indices![2] ?? match.indices![3] ?? [0, 0];
      const value = match[2] ?? match[3] ?? "";
      return { name: match[1], offset: base + match.index, value, start: base + start, end: base + end };
    });
    const tag = { name, offset: index + 1, attributes, until };
    tags.push(tag);
    if (!rest.endsWith("/")) open.set(name, open.get(name) ?? []).get(name)!.push(tag);
  }
  return tags;
}

export function attributeOf({ attributes }: Tag, name: RegExp): Attribute | undefined {
  return attributes.find((attribute) => name.test(attribute.name));
}

/** The method of the request that an attribute's URL gets; undefined for a link, and false when it holds no URL. */
export function methodOf(tag: Tag, attribute: string): string | undefined | false {
  const htmx = /^(?:data-)?hx-(get|post|put|patch|delete)$/.exec(attribute);
  if (htmx) return htmx[1];
  if (attribute !== "action" || tag.name !== "form") return /^(?:href|src|formaction)$/.test(attribute) && undefined;
  const method = attributeOf(tag, /^method$/i)?.value ?? "get";
  return /^\w+$/.test(method) ? method : undefined;
}

/** The text with a HOLE for each character of code, whose quotes and brackets would confuse a search for tags. */
export function withoutCode({ text, code }: Markup): string {
  let at = 0;
  const parts = code.toSorted((a, b) => a.start - b.start).flatMap(({ start, end }) =>
    start < at ? [] : [text.slice(at, start), HOLE.repeat((at = end) - start)]
  );
  return parts.join("") + text.slice(at);
}

/** Finds the URLs in attributes. One that code in a form's action gave becomes a request. */
export function scanLinks(m: Markup, tags: readonly Tag[] = tagsOf(withoutComments(withoutCode(m)))): void {
  const given = m.links.toSorted((a, b) => a.offset - b.offset);
  for (const tag of tags) {
    for (const { name, value, start, end } of tag.attributes) {
      const method = methodOf(tag, name);
      if (method === false) continue;
      const link = given[partitionPoint(given.length, (at) => given[at].offset < start)];
      const target = value.replace(/\0+/g, HOLE);
      // A form can only post, so frameworks take its real method from a hidden field.
      const hidden = method && /_method\b|@method\b|method_field/.test(m.text.slice(end, tag.until));
      const real = hidden
        ? /(?:_method\b[^>]*?value=|@method\(|method_field\()["'](\w+)/.exec(m.text.slice(end, tag.until))?.[1]
        : method;
      if (link?.offset < end) link.method = real;
      else if (/^\0?\/(?!\/)/.test(target)) m.links.push({ kind: "url", offset: start, target, method: real });
    }
  }
}
