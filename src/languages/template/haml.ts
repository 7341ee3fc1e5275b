// Haml and Slim. Their blocks end by indentation, which Ruby's grammar cannot read, so each line is lowered alone.

import { rangeOf } from "../common/written.ts";
import { Namespace } from "../../facts/expr.ts";
import { words } from "../common/text.ts";
import type { Language } from "../language.ts";
import { type Dialect, lower, mapOf, valueOf } from "./expression.ts";
import { Markup, OPAQUE } from "./markup.ts";
import { operations, rules } from "./rails.ts";

const CODE =
  /^[ \t]*(?:-(?!#)|[%.#\w-]*(\{.*\})?[ \t]?[!&]?=+)(.*)|^[ \t]*[%.#][%.#\w-]*(\{.*\})|#\{([^}\n]{0,400})\}/dgm;

const dialect: Dialect = {
  keywords: words("if elsif else unless case when while do end and or not true false nil self yield then"),
  free(m, name, _, offset) {
    const { x } = m;
    if (name.startsWith("@")) return () => x.exprs.custom(operations.variable, [], x.module, name);
    // A symbol or a key is no call.
    if (m.text[offset - 1] === ":" || /^:(?!:)/.test(m.text.substr(offset + name.length, 2))) return undefined;
    const route = /^(\w+)_(?:path|url)$/.exec(name)?.[1];
    if (route) m.links.push({ kind: "route", offset, target: route });
    return () => x.exprs.free(name, 0, /^[A-Z]/.test(name) ? Namespace.Any : Namespace.Call);
  },
};

function line(m: Markup, start: number, end: number): void {
  const code = m.text.slice(start, end);
  const block = /(\.each\w*|\.map)?\s+do\s*\|([^|]*)\|\s*$/.exec(code);
  const items = lower(m, dialect, start, block ? start + block.index : end);
  block?.[2].match(/\w+/g)?.forEach((name, at) =>
    m.bind(name, at === 0 && block[1] ? m.itemOf(valueOf(items)) : OPAQUE)
  );
  for (const { key, operands } of items) if (key) m.bind(key, operands[0].value);
  const partial = /\brender[ (]+(?:partial: *)?["']([\w/]+)["']/d.exec(code);
  if (partial) m.include(start + rangeOf(partial.indices, 1)[0], partial[1].replace(/\w+$/, "_$&"), [mapOf(m, items)]);
}

export const language: Language = {
  begin(x) {
    const m = new Markup(x);
    for (const { indices } of x.original.matchAll(CODE)) {
      for (const range of indices!.slice(1)) if (range) line(m, ...range);
    }
    m.finish();
  },
  rules,
};
