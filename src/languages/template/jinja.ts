// Jinja and those that share its tags: Django, Twig, Nunjucks and Liquid.

import { rangeOf } from "../common/written.ts";
import type { Span } from "../../base/model.ts";
import { words } from "../common/text.ts";
import { type Dialect, type Item, lower, mapOf, textOf, valueOf } from "./expression.ts";
import { type Later, type Local, type Markup, OPAQUE } from "./markup.ts";
import { operations } from "./operations.ts";

export const JINJA_COMMENT = /\{#[^]*?(?:#\}|$)|\{%-?\s*(comment|raw|verbatim)\b[^]*?(?:\{%-?\s*end\1\b[^}]*\}|$)/g;
const CODE = /\{\{([^]*?)(?:\}\}|$)|\{%[-+~]?\s*(\w*)([^]*?)(?:%\}|$)/dg;
/** Tags whose words are names of their own, and no variables. */
const WORDS_ONLY = words("load block endblock autoescape templatetag csrf_token filter apply");

const dialect: Dialect = {
  keywords: words("and or not in is if else as with only true false none True False None null ignore missing context"),
  pipes: "filter",
  free: (m, name, namespace) => m.free(name, namespace),
  called(m, name, offset, [first, ...rest]) {
    const target = textOf(first);
    if (target === undefined) return;
    if (/^(?:url_for|url|path|reverse)$/.test(name)) m.links.push({ kind: "route", offset, target });
    else if (name === "include") m.include(first.operands[0].offset, target, [valueOf(rest)]);
  },
};

/** An open tag that has an `end…`. */
interface Block {
  readonly tag: string;
  readonly locals: Local[];
  readonly span?: Span;
}

class Scanner {
  readonly #m: Markup;
  readonly #open: Block[] = [];

  constructor(m: Markup) {
    this.#m = m;
  }

  #enter(tag: string, names: readonly (readonly [string, Later])[], span?: Span): void {
    this.#open.push({ tag, span, locals: names.map(([name, value]) => this.#m.bind(name, value)) });
  }

  #close(tag: string, end: number): void {
    const at = this.#open.findLastIndex((block) => block.tag === tag);
    for (const { locals, span } of at < 0 ? [] : this.#open.splice(at)) {
      for (const local of locals) local.until = end;
      if (span) span.end = end;
    }
  }

  #loop(rest: string, start: number, end: number): void {
    const m = this.#m;
    const [head = "", targets = ""] = /^([\w\s,()]+?)\sin\s/.exec(rest) ?? [];
    const item = m.itemOf(valueOf(lower(m, dialect, start + head.length, end)));
    const names = targets.match(/\w+/g) ?? [];
    this.#enter("for", names.map((name, at) => [name, names.length === 1 ? item : m.itemOf(item, at)]));
  }

  #import(tag: string, rest: string, start: number): void {
    const m = this.#m;
    const source = /^\s*(?:["']([^"']+)["']|_self)\s+(?:import|as)\s/.exec(rest);
    if (!source) return;
    const macros = () => m.x.exprs.custom(operations.macros, [], m.x.module, source[1] ?? "");
    if (source[1]) m.refer(start + rest.indexOf(source[1]), "import", macros);
    const names = rest.slice(source[0].length).replace(/\bwith(?:out)? context/, "");
    for (const { 1: name, 2: alias, index } of names.matchAll(/(\w+)(?:\s+as\s+(\w+))?/g)) {
      const value = tag === "import" ? macros : m.member(macros, name);
      if (tag === "from") m.refer(start + source[0].length + index, "import", value);
      m.bind(alias ?? name, value);
    }
  }

  #named(items: readonly Item[]): [string, Later][] {
    return items.flatMap(({ key, operands }) => key ? [[key, operands[0].value]] : []);
  }

  tag(tag: string, offset: number, start: number, end: number, whole: Span): void {
    const m = this.#m;
    const rest = m.text.slice(start, end);
    if (tag.startsWith("end")) return this.#close(tag.slice(3), whole.end);
    if (WORDS_ONLY.has(tag)) return;
    if (tag === "for") return this.#loop(rest, start, end);
    if (tag === "import" || tag === "from") return this.#import(tag, rest, start);
    if (tag === "macro") {
      const [name, ...parameters] = rest.replace(/=[^,)]*/g, "").match(/\w+/g) ?? [];
      if (name) m.define(name, whole, start + rest.indexOf(name), whole.end);
      return this.#enter(tag, parameters.map((parameter) => [parameter, OPAQUE]), whole);
    }
    const alias = /\sas\s+(\w+)[\s-]*$/.exec(rest);
    const items = lower(m, dialect, start, start + (alias?.index ?? rest.length));
    const first = items[0]?.operands[0];
    if (tag === "with") return this.#enter(tag, alias ? [[alias[1], valueOf(items)]] : this.#named(items));
    if (tag === "set" || tag === "assign") return this.#named(items).forEach(([name, value]) => m.bind(name, value));
    if (/^(?:include|extends|embed|use|render|layout)$/.test(tag) && first) {
      const maps = items[0].operands.flatMap(({ items, value }) => items ? value : []);
      const name = maps.length > 0 ? first.text : textOf(items[0]);
      return m.include(first.offset, name, [mapOf(m, items), ...maps], /\bonly\b/.test(rest));
    }
    if (tag === "url" && first?.text) m.links.push({ kind: "route", offset: first.offset, target: first.text });
    const custom = m.offered("function", tag);
    if (!/^(?:if|elif|else|elseif|url)$/.test(tag)) m.refer(offset, "call", custom);
    if (alias) m.bind(alias[1], () => m.x.exprs.call(custom(), [], -1));
  }
}

export function scanJinja(m: Markup): void {
  const scanner = new Scanner(m);
  for (const { 0: all, 2: tag, index, indices } of m.text.matchAll(CODE)) {
    m.code.push({ start: index, end: index + all.length });
    if (tag === undefined) lower(m, dialect, ...rangeOf(indices, 1));
    else scanner.tag(tag, rangeOf(indices, 2)[0], ...rangeOf(indices, 3), { start: index, end: index + all.length });
  }
}
