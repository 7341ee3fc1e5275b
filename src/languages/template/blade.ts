// Laravel's Blade: echoes, directives and components.

import { Namespace } from "../../facts/expr.ts";
import { HOLE } from "../../facts/literals/model.ts";
import { words } from "../common/text.ts";
import { closing, rangeOf } from "../common/written.ts";
import type { Language } from "../language.ts";
import { rules } from "../php/rules.ts";
import { type Dialect, type Item, lower, textOf, valueOf } from "./expression.ts";
import { type Later, type Local, Markup, OPAQUE } from "./markup.ts";
import { bladeFile } from "./names.ts";
import { scanLinks, tagsOf, withoutCode, withoutComments } from "./tags.ts";

const COMMENT = /\{\{--[^]*?(?:--\}\}|$)|@verbatim\b[^]*?(?:@endverbatim|$)/g;
const CODE =
  /(?<!@)(?:\{\{([^]*?)(?:\}\}|$)|\{!!([^]*?)(?:!!\}|$)|(?:@php\b(?!\s*\()|<\?(?:php|=))([^]*?)(?:@endphp|\?>|$)|\B@(\w+)([ \t]*\()?)/dg;
/** Where each directive that includes has the view's name. */
const INCLUDES: Readonly<Record<string, number>> = {
  include: 0,
  includeIf: 0,
  extends: 0,
  component: 0,
  each: 0,
  includeWhen: 1,
  includeUnless: 1,
};

function qualified(m: Markup, name: string, namespace: Namespace): Later {
  const { exprs } = m.x;
  const parts = name.split("\\").filter(Boolean);
  return parts.length === 1
    ? () => exprs.free(parts[0], 0, namespace)
    : () => exprs.member(exprs.package(parts.slice(0, -1).join(".")), parts[parts.length - 1], Namespace.Type);
}

function include(m: Markup, [view, ...data]: readonly Item[]): void {
  const name = textOf(view);
  if (name) m.include(view.operands[0].offset, bladeFile(name), [valueOf(data)]);
}

const dialect: Dialect = {
  keywords: words("as and or new instanceof true false null fn function use isset empty if else foreach echo return"),
  arrows: true,
  free(m, name, namespace, offset) {
    if (name.startsWith("$")) return m.member(m.context, name.slice(1));
    return m.local(`use ${name}`, offset) ?? qualified(m, name, namespace);
  },
  called(m, name, offset, args) {
    const target = textOf(args[0])?.replace(/\{\$[^}]*\}|\$\w+/g, HOLE);
    if (name === "view") include(m, args);
    else if (target && /^(?:secure_)?url$|^route$/.test(name) && !/->$/.test(m.text.slice(offset - 2, offset))) {
      m.links.push(
        name === "route"
          ? { kind: name, offset, target }
          : { kind: "url", offset, target: target.replace(/^\/?/, "/") },
      );
    }
  },
};

/** The names that Blade gives to a component's attributes are in camel case. */
function components(m: Markup): void {
  for (const { name, offset, attributes } of tagsOf(withoutCode(m))) {
    if (!name.startsWith("x-") || name.startsWith("x-slot")) continue;
    const given = attributes.filter((each) => /^:\w/.test(each.name)).map((each) => {
      const variable = each.name.slice(1).replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
      return [variable, valueOf(lower(m, dialect, each.start, each.end))] as const;
    });
    for (const file of [name.slice(2), `${name.slice(2)}.index`]) {
      m.include(offset, bladeFile(`components.${file}`), [m.record(given)], true);
    }
  }
}

function scan(m: Markup): void {
  const { text } = m;
  const loops: Local[][] = [];
  const pattern = new RegExp(CODE);
  const statements = (start: number, end: number) => {
    const items = lower(m, dialect, start, end);
    for (const { key, operands } of items) if (key?.startsWith("$")) m.bind(key, operands[0].value);
    return items;
  };
  for (let match; (match = pattern.exec(text));) {
    const { 4: directive, 5: opens, index, indices } = match;
    const start = pattern.lastIndex;
    if (opens) pattern.lastIndex = closing(text, start - 1);
    const end = pattern.lastIndex - 1;
    m.code.push({ start: index, end: end + 1 });
    if (!directive) statements(...rangeOf(indices, 1, 2, 3));
    else if (/^endfor(?:each|else)$/.test(directive)) loops.pop()?.forEach((local) => local.until = index);
    else if (!opens) continue;
    else if (/^for(?:each|else)$/.test(directive)) {
      const targets = /\sas\s+(?:(\$\w+)\s*=>\s*)?(\$\w+)\s*$/.exec(text.slice(start, end));
      const item = m.itemOf(valueOf(lower(m, dialect, start, targets ? start + targets.index : end)));
      loops.push(targets ? [m.bind(targets[1] ?? "", OPAQUE), m.bind(targets[2], item)] : []);
    } else {
      const args = statements(start, end);
      const [first, second] = args.map(textOf);
      if (Object.hasOwn(INCLUDES, directive)) include(m, args.slice(INCLUDES[directive]));
      else if (directive === "use" && first) {
        m.bind(`use ${second ?? first.split("\\").at(-1)}`, qualified(m, first, Namespace.Type));
      } else if (directive === "inject" && second) {
        m.bind(`$${first}`, () => m.x.exprs.instance(qualified(m, second, Namespace.Type)()));
      }
    }
  }
}

export const language: Language = {
  begin(x) {
    const m = new Markup(x, withoutComments(x.original, COMMENT));
    scan(m);
    components(m);
    scanLinks(m);
    m.finish();
  },
  rules,
};
