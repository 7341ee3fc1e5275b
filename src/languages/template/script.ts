// The templates of JavaScript servers that have a syntax of their own: Handlebars, EJS and Pug.

import { rangeOf } from "../common/written.ts";
import { words } from "../common/text.ts";
import { type Dialect, lower, mapOf, textOf, valueOf } from "./expression.ts";
import { type Local, type Markup, OPAQUE } from "./markup.ts";

export const HANDLEBARS_COMMENT = /\{\{!--[^]*?(?:--\}\}|$)|\{\{![^]*?(?:\}\}|$)/g;
const MUSTACHE =
  /\{\{+~?\s*(?:(>|#>)\s*["']?([\w/.-]+)["']?|([#/^])\s*([\w.-]*))?([^]*?)(?:\sas\s*\|([^|}]*)\|[^}]*)?(?:\}\}+|$)/dg;
const THIS = "this";

const handlebars: Dialect = {
  keywords: words("else if true false null"),
  free(m, name, namespace, offset) {
    if (name.startsWith("@")) return undefined;
    const own = m.member(m.local(THIS, offset)!, name, namespace);
    m.refer(offset, "call", m.offered("helper", name));
    return own;
  },
};

export function scanHandlebars(m: Markup): void {
  const open: Local[][] = [];
  m.bind(THIS, m.context);
  for (const { 0: all, 2: partial, 3: mark, 4: helper, 6: names, index, indices } of m.text.matchAll(MUSTACHE)) {
    m.code.push({ start: index, end: index + all.length });
    if (mark === "/") {
      for (const local of open.pop() ?? []) local.until = index;
      continue;
    }
    const builtIn = /^(?:each|with|if|unless)$/.test(helper);
    const items = lower(
      m,
      handlebars,
      helper && !builtIn ? rangeOf(indices, 4)[0] : rangeOf(indices, 5)[0],
      rangeOf(indices, 5)[1],
    );
    if (partial) m.include(rangeOf(indices, 2)[0], partial, [mapOf(m, items), m.local(THIS, index)!]);
    if (!mark) continue;
    const value = helper === "each" ? m.itemOf(valueOf(items)) : helper === "with" ? valueOf(items) : OPAQUE;
    const moved = mark === "#" && helper !== "if" && helper !== "unless" ? [m.bind(THIS, value)] : [];
    open.push([...moved, ...names?.match(/\w+/g)?.map((name, at) => m.bind(name, at === 0 ? value : OPAQUE)) ?? []]);
  }
}

const javascript: Dialect = {
  keywords: words("if else for of in while const let var function return typeof new true false null undefined await"),
  free: (m, name, namespace) => name === "locals" ? m.context : m.free(name, namespace),
  called(m, name, _, [first, ...rest]) {
    const template = name === "include" ? textOf(first) : undefined;
    if (template) m.include(first.operands[0].offset, template, [valueOf(rest)]);
  },
};

/** Lowers a piece of JavaScript, and binds the variable of a loop that it opens. */
function statement(m: Markup, start: number, end: number): void {
  const code = m.text.slice(start, end);
  const each = /\.(?:forEach|map)\(\s*(?:function\s*)?\(?\s*(\w+)/.exec(code);
  const loop = /^\s*(?:for\s*\(\s*\w+|each)\s+(\w+)(?:,\s*\w+)?\s+(?:of|in)\s/.exec(code);
  const items = lower(m, javascript, start + (loop?.[0].length ?? 0), each ? start + each.index : end);
  const variable = (each ?? loop)?.[1];
  if (variable) m.bind(variable, m.itemOf(valueOf(items)));
  for (const { key, operands } of items) if (key) m.bind(key, operands[0].value);
}

export function scanEjs(m: Markup): void {
  for (const { 0: all, 1: mark, index, indices } of m.text.matchAll(/<%([-=_#%]?)([^]*?)(?:%>|$)/dg)) {
    m.code.push({ start: index, end: index + all.length });
    if (mark !== "#" && mark !== "%") statement(m, ...rangeOf(indices, 2));
  }
}

const PUG =
  /^[ \t]*(?:(?:extends|include)[ \t]+(\S+)|(?:-|(?:else )?if\b|unless\b|(?=each )|[\w.#-]*(?:\(.*\))?!?=)(.*))|[#!]\{([^}\n]{0,400})\}/dgm;

export function scanPug(m: Markup): void {
  for (const { 1: template, indices } of m.text.matchAll(PUG)) {
    if (template) m.include(rangeOf(indices, 1)[0], /^[./]/.test(template) ? template : `./${template}`);
    else statement(m, ...rangeOf(indices, 2, 3));
  }
}
