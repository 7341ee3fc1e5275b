// Angular's templates: bindings, interpolations, control flow, and the components and directives that tags name.

import { words } from "../common/text.ts";
import { closing, rangeOf } from "../common/written.ts";
import { type Dialect, lower, valueOf } from "./expression.ts";
import { type Later, type Markup, OPAQUE } from "./markup.ts";
import { operations } from "./operations.ts";
import { type Attribute, type Tag, tagsOf } from "./tags.ts";

const CODE = /\{\{([^]*?)(?:\}\}|$)|@(?:else )?(if|for|switch|case|defer)\s*\(|@let\s+(\w+)\s*=([^;]*)/dg;
const BINDING = /^(?:\[\(([\w.-]+)\)\]|\[([\w.@%-]+)\]|\(([\w.:@-]+)\)|\*(\w+))$/;
const KEYWORDS = words("true false null undefined typeof in of as let track trackBy else then when on $event");

class Scanner {
  readonly #m: Markup;
  readonly #dialect: Dialect;

  constructor(m: Markup, component: Later | undefined) {
    this.#m = m;
    this.#dialect = {
      keywords: KEYWORDS,
      pipes: "pipe",
      assigns: true,
      typed: true,
      free(_, name, namespace) {
        if (name === "this") return component ?? m.context;
        return m.member(component ?? m.context, name, namespace);
      },
    };
  }

  value(start: number, end: number): Later {
    return valueOf(lower(this.#m, this.#dialect, start, end));
  }

  /** The head of a block or of a structural directive, such as `let item of items; index as i`. */
  clauses(start: number, end: number, until: number): void {
    const m = this.#m;
    let subject = OPAQUE;
    for (const { 0: clause, index } of m.text.slice(start, end).matchAll(/(?:'[^']*'|[^;])+/g)) {
      const at = start + index;
      const loop = /^\s*(?:let\s+)?(\w+)\s+of\s/.exec(clause);
      const alias = /(?:^|\s)as\s+(\w+)\s*$/.exec(clause);
      if (loop) m.bind(loop[1], m.itemOf(this.value(at + loop[0].length, at + clause.length)), until);
      else if (/^\s*let\s|^\s*(?:index|first|last|even|odd|count)\s+as\s/.test(clause)) {
        for (const { 1: name } of clause.matchAll(/(?:let|as|,)\s+(\w+)/g)) m.bind(name, OPAQUE, until);
      } else {
        const key = index > 0 && /^\s*\w+\s*:/.exec(clause)?.[0].length || 0;
        const value = this.value(at + key, at + (alias?.index ?? clause.length));
        if (index === 0) subject = value;
        if (alias) m.bind(alias[1], subject, until);
      }
    }
  }

  #attribute(tag: Tag, owners: readonly Later[], { name, offset, start, end }: Attribute): void {
    const m = this.#m;
    const [bound, both, input, output, structural] = BINDING.exec(name) ?? [];
    if (name.startsWith("let-")) m.bind(name.slice(4), OPAQUE, tag.until);
    if (structural) this.clauses(start, end, tag.until);
    else if (bound) this.value(start, end);
    const member = both ?? input ?? output ?? structural ?? name;
    if (!/^\w+$/.test(member) || /^(?:class|style|i18n)$/.test(member)) return;
    for (const owner of owners) {
      const value = () => m.x.exprs.custom(operations.certain, [owner()], member);
      m.refer(offset + name.indexOf(member), output ? "read" : "write", value);
    }
  }

  tag(tag: Tag): void {
    const m = this.#m;
    const owners: Later[] = [];
    const use = (offset: number, owner: Later) => (m.refer(offset, "call", owner), owners.push(owner));
    if (tag.name.includes("-")) use(tag.offset, m.offered("tag", tag.name));
    for (const { name, offset } of tag.attributes) {
      // A directive's selector has a prefix, so it is never a single word in lower case.
      const directive = /^[[(*]*([a-z]+[A-Z-][\w-]*)[\])]*$/.exec(name)?.[1];
      if (directive && !/^(?:aria|data|i18n)-/.test(name)) {
        use(offset + name.indexOf(directive), m.offered("attribute", directive));
      }
    }
    // A structural directive's names hold for the other attributes too.
    const ordered = tag.attributes.toSorted((a, b) => Number(b.name[0] === "*") - Number(a.name[0] === "*"));
    for (const attribute of ordered) this.#attribute(tag, owners.slice(0, 3), attribute);
  }
}

/** Where each brace closes, by where it opens. */
function bracePairs(text: string): Map<number, number> {
  const pairs = new Map<number, number>();
  const open: number[] = [];
  for (const { 0: token, index } of text.matchAll(/="[^"]*"|[{}]/g)) {
    if (token === "{") open.push(index);
    else if (token === "}") pairs.set(open.pop() ?? 0, index);
  }
  return pairs;
}

/** Scans a template. One in a file of its own learns its component from the code that names the file. */
export function scanAngular(m: Markup, component?: Later): void {
  const { text } = m;
  const scanner = new Scanner(m, component);
  const tags = tagsOf(text);
  for (const { name: tag, attributes } of tags) {
    for (const { name, value } of attributes.filter(({ name }) => name.startsWith("#"))) {
      m.bind(name.slice(1), value ? OPAQUE : () => m.x.exprs.instance(m.offered("tag", tag)()));
    }
  }
  const blockEnds = bracePairs(text);
  let next = 0;
  const tagsBefore = (offset: number) => {
    while (next < tags.length && tags[next].offset < offset) scanner.tag(tags[next++]);
  };
  for (const { 0: all, 2: block, 3: variable, index, indices } of text.matchAll(CODE)) {
    tagsBefore(index);
    if (variable) m.bind(variable, scanner.value(...rangeOf(indices, 4)));
    else if (!block) scanner.value(...rangeOf(indices, 1));
    else {
      const end = closing(text, index + all.length - 1);
      if (end === text.length) break;
      scanner.clauses(index + all.length, end - 1, blockEnds.get(text.indexOf("{", end)) ?? Infinity);
    }
  }
  tagsBefore(Infinity);
}
