// Go's templates: the dot and what moves it, named templates, and functions.

import { rangeOf } from "../common/written.ts";
import type { Span } from "../../base/model.ts";
import { HOLE } from "../../facts/literals/model.ts";
import { words } from "../common/text.ts";
import { offer, passToBlock } from "./context.ts";
import { type Dialect, lower, type Operand } from "./expression.ts";
import { type Later, type Local, type Markup, OPAQUE } from "./markup.ts";
import { TEMPLATE_ENDING } from "./names.ts";
import { operations } from "./operations.ts";

export const GO_COMMENT = /\{\{-?\s*\/\*[^]*?(?:\*\/\s*-?\}\}|$)/g;
const ACTION =
  /\{\{-?\s*(?:(?:else\s+)?(if|range|with|define|block|template|end|else)\b)?\s*((?:\$\w+[\s,]*)+:?=)?([^]*?)(?:\}\}|$)/dg;
const DOT = ".";

const dialect: Dialect = {
  keywords: words("and or not eq ne lt le gt ge len index slice print printf println true false nil"),
  free: (m, name) => name.startsWith("$") ? undefined : m.offered("func", name),
  dot: (m, offset) => m.local(DOT, offset) ?? OPAQUE,
};

/** The value of a pipeline. `dict`, which nearly every project defines, makes a map of its arguments. */
function pipeline(m: Markup, operands: readonly Operand[]): Later {
  const [first, ...rest] = operands;
  if (first?.items?.[0]) return pipeline(m, first.items[0].operands);
  if (first?.name !== "dict") return first?.value ?? OPAQUE;
  return m.record(
    rest.flatMap(({ text }, at) => at % 2 === 0 && text && rest[at + 1] ? [[text, rest[at + 1].value]] : []),
  );
}

/** A function that is given a path makes a URL of it. */
function findLinks(m: Markup, operands: readonly Operand[]): void {
  const [callee, first] = operands;
  if (first?.text && /route|url|path/i.test(callee.name ?? "")) {
    const kind = first.text.startsWith("/") ? "url" : "route";
    m.links.push({ kind, offset: first.offset, target: first.text.replace(/%[a-z]/g, HOLE) });
  }
  for (const { items } of operands) if (items?.[0]) findLinks(m, items[0].operands);
}

export function scanGo(m: Markup): void {
  const { x } = m;
  const open: { locals: Local[]; span?: Span }[] = [];
  const root = (data: Later) => [m.bind(DOT, data), m.bind("$", data)];
  root(m.context);
  for (const { 0: all, 1: keyword, 2: targets, index, indices } of m.text.matchAll(ACTION)) {
    const span = { start: index, end: index + all.length };
    m.code.push({ ...span });
    const chained = /^\{\{-?\s*else\b/.test(all);
    if (keyword === "end" || chained) {
      const block = chained ? open.at(-1) : open.pop();
      for (const local of block?.locals ?? []) local.until = index;
      if (block?.span && !chained) block.span.end = span.end;
    }
    const operands = lower(m, dialect, ...rangeOf(indices, 3))[0]?.operands ?? [];
    findLinks(m, operands);
    if (!chained && /^(?:if|range|with|define|block)$/.test(keyword)) open.push({ locals: [] });
    const block = open.at(-1);
    const { text: name, offset } = operands[0] ?? {};
    if (name && (keyword === "template" || keyword === "block")) {
      const data = pipeline(m, operands.slice(1));
      if (TEMPLATE_ENDING.test(name)) m.include(offset, name, [data], true);
      if (keyword === "template") m.refer(offset, "call", m.offered("block", name));
      passToBlock(x, name, data);
    }
    if (name && block && (keyword === "define" || keyword === "block")) {
      const def = m.define(name, block.span = span, offset, span.end);
      offer(x, "block", name, () => x.exprs.defined(def));
      // A page is no more than the blocks that it gives its layout, so to render it is to run them.
      m.refer(offset, "call", () => x.exprs.defined(def), true);
      block.locals.push(...root(() => x.exprs.custom(operations.blockData, [], x.module, name)));
    }
    const value = keyword === "range" ? m.itemOf(pipeline(m, operands), -1) : pipeline(m, operands);
    const variables = targets?.match(/\$\w+/g) ?? [];
    const bound = variables.map((variable, at) => m.bind(variable, at === variables.length - 1 ? value : OPAQUE));
    block?.locals.push(...bound, ...keyword === "range" || keyword === "with" ? [m.bind(DOT, value)] : []);
  }
}
