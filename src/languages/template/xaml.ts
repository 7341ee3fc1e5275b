// XAML: the class behind it, its event handlers, its bindings, and the types that its tags name.

import { rangeOf } from "../common/written.ts";
import { Namespace } from "../../facts/expr.ts";
import { rules } from "../csharp/rules.ts";
import type { Language } from "../language.ts";
import { operations as dotnet } from "./dotnet.ts";
import { type Later, Markup, OPAQUE } from "./markup.ts";
import { operations } from "./operations.ts";
import { type Attribute, attributeOf, type Tag, tagsOf, withoutComments } from "./tags.ts";

const BINDING =
  /\{\s*(?:(?:Compiled|Reflection)?Binding|(x:Bind))\s+(?:Path\s*=\s*)?!?([A-Za-z_][\w.]*)\s*(?=[,}(])([^{}]*)/dg;
const TYPE = /(?<![\w/])(\w+):([A-Z]\w*)(?:\.(\w+))?/dg;
/** Attributes whose word is never a handler's name. */
const PLAIN = /:|^(?:Name|Text|Content|Header|Title|Tag|Value|Label|Property|Path)$/;
/** The local that holds what bindings are relative to. */
const DATA = "data";

class Scanner {
  readonly #m: Markup;
  readonly #namespaces = new Map<string, string>();
  #self: Later = OPAQUE;

  constructor(m: Markup) {
    this.#m = m;
    m.bind(DATA, () => m.x.exprs.custom(dotnet.viewModel, [], m.x.module));
  }

  #certain(owner: Later, name: string): Later {
    return () => this.#m.x.exprs.custom(operations.certain, [owner()], name);
  }

  #type(space: string, name: string, offset: number): Later {
    const { exprs } = this.#m.x;
    const type = () => exprs.member(exprs.package(space), name, Namespace.Type);
    this.#m.refer(offset, "type", type);
    return () => exprs.instance(type());
  }

  /** Refers to each `prefix:Type` in a text, and returns a value of the first. */
  #types(text: string, start: number): Later | undefined {
    return [...text.matchAll(TYPE)].flatMap(({ 1: prefix, 2: name, 3: member, indices }) => {
      const space = this.#namespaces.get(prefix);
      const type = space === undefined ? undefined : this.#type(space, name, start + rangeOf(indices, 2)[0]);
      if (type && member) this.#m.refer(start + rangeOf(indices, 3)[0], "read", this.#certain(type, member));
      return type ?? [];
    })[0];
  }

  #bindings({ value, start }: Attribute): Later | undefined {
    const m = this.#m;
    return [...value.matchAll(BINDING)].flatMap(({ 1: compiled, 2: path, 3: options, indices }) => {
      if (/Source|ElementName/.test(options)) return [];
      let at = start + rangeOf(indices, 2)[0];
      return path.split(".").reduce((owner, name) => {
        const member = this.#certain(owner, name);
        m.mention(at, member);
        at += name.length + 1;
        return member;
      }, compiled ? m.local(compiled, start) ?? this.#self : m.local(DATA, start)!);
    })[0];
  }

  tag(tag: Tag): void {
    const m = this.#m;
    for (const { name, value } of tag.attributes) {
      const space = name.startsWith("xmlns:") && /^(?:clr-namespace|using):([\w.]+)/.exec(value)?.[1];
      if (space) this.#namespaces.set(name.slice(6), space);
    }
    const behind = attributeOf(tag, /^x:Class$/);
    const dot = behind?.value.lastIndexOf(".") ?? 0;
    if (behind) {
      this.#self = this.#type(
        behind.value.slice(0, Math.max(dot, 0)),
        behind.value.slice(dot + 1),
        behind.start + dot + 1,
      );
    }
    const own = this.#types(tag.name, tag.offset);
    const declared = attributeOf(tag, /^(?:\w+:)?DataType$|^d:DataContext$/);
    const data = declared && this.#types(declared.value, declared.start);
    if (data || /Template$/.test(tag.name) && !tag.name.includes(".")) {
      m.bind(DATA, data ?? OPAQUE, tag.until);
      if (!behind) m.bind("x:Bind", data ?? OPAQUE, tag.until);
    }
    for (const attribute of tag.attributes.filter((each) => each !== declared && !each.name.startsWith("xmlns"))) {
      const { name, offset, value, start } = attribute;
      if (own && /^\w+$/.test(name)) m.refer(offset, "write", this.#certain(own, name));
      if (/^[A-Za-z_]\w*$/.test(value) && !PLAIN.test(name)) {
        const handler = this.#certain(this.#self, value);
        m.refer(start, "call", () => m.x.exprs.custom(operations.only, [handler()], true));
      }
      this.#types(value, start);
      const bound = this.#bindings(attribute);
      if (/^(?:Data|Binding)Context$/.test(name)) m.bind(DATA, bound ?? OPAQUE, tag.until);
    }
  }
}

export const language: Language = {
  begin(x) {
    const m = new Markup(x, withoutComments(x.original));
    const scanner = new Scanner(m);
    for (const tag of tagsOf(m.text)) scanner.tag(tag);
    m.finish();
  },
  rules,
};
