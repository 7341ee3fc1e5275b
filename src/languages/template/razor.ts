// Razor pages, views and components. `@using` and `@code` are parsed as C#; the rest is scanned.

import { Flag } from "../../base/model.ts";
import { WILDCARD } from "../../facts/builders.ts";
import { Namespace } from "../../facts/expr.ts";
import type { Extractor } from "../../facts/extractor.ts";
import { blank, words } from "../common/text.ts";
import { closing, rangeOf } from "../common/written.ts";
import { language as csharp } from "../csharp/mod.ts";
import type { Language } from "../language.ts";
import { operations, razorRules } from "./dotnet.ts";
import { type Dialect, lower, textOf, valueOf } from "./expression.ts";
import { type Later, Markup, OPAQUE } from "./markup.ts";
import { attributeOf, scanLinks, type Tag, tagsOf, withoutCode, withoutComments } from "./tags.ts";

const COMMENT = /@\*[^]*?(?:\*@|$)/g;
const USING = /^[ \t]*@(using[ \t]+[\w. =]+);?/dgm;
const MEMBERS = /(?<=[^]{5})@(?:code|functions)\s*\{/g;
const NOT_BRACKETS = /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|'\\?.'/;
const DIRECTIVE =
  /^[ \t]*@(model|inject|inherits|implements|layout|namespace|page|using|typeparam|attribute|addTagHelper|rendermode)[ \t]+(?!\()(.*)/dgm;
/** A statement's head, a statement on a line of its own, or an expression after an `@`. */
const CODE =
  /(?:(?<![\w@])@|^[ \t}]*(?:else\s+)?)(?:if|foreach|for|while|switch|using)\s*\(|^[ \t]*(?:@\{[ \t]*)?(?=[A-Za-z_])([^<@\n;=(]*[=(][^\n]*?);[ \t}]*$|(?<![\w@])@(?:await\s+)?(?=[A-Za-z_(])/dgm;
const KEYWORDS = words("var new await true false null is as in not and or typeof nameof return string int bool else");

/** Where the blocks of members are, from their `@`. */
function memberBlocks(text: string): [start: number, end: number][] {
  let end = 0;
  return [...text.matchAll(MEMBERS)].flatMap(({ 0: all, index }) =>
    index < end ? [] : [[index, end = closing(text, index + all.length - 1, NOT_BRACKETS)]]
  );
}

function prepare(original: string): string {
  const text = withoutComments(original, COMMENT);
  const kept = blank(text).split("");
  const keep = (piece: string, at: number) =>
    piece.split("").forEach((unit, i) => at + i < kept.length && (kept[at + i] = unit));
  for (const { 1: using, indices } of text.matchAll(USING)) keep(`${using};`, rangeOf(indices, 1)[0] - 1);
  for (const [start, end] of memberBlocks(text)) keep(`class ${text.slice(start + 1, end)}`, start - 5);
  return csharp.prepare!(kept.join(""));
}

class Scanner {
  readonly #m: Markup;
  readonly #dialect: Dialect;
  readonly #model: Later;

  constructor(m: Markup) {
    const { x } = m;
    const scope = x.defs.find(({ kind }) => kind === "cls") ?? x.module;
    const free = (name: string, namespace: Namespace) => () => x.exprs.free(name, scope.index, namespace);
    this.#m = m;
    this.#model = free("Model", Namespace.Value);
    this.#dialect = {
      keywords: KEYWORDS,
      typed: true,
      free: (_, name, namespace) =>
        free(name.replace("@", ""), namespace === Namespace.Call ? namespace : Namespace.Any),
      called(_, name, __, [first]) {
        if (/^(?:Render)?Partial(?:Async)?$/.test(name) && first) {
          m.include(first.operands[0].offset, textOf(first), [], true);
        }
      },
    };
  }

  /** A value of the type that is written at an offset. Only the first of its type arguments is kept. */
  #type(start: number, end: number): Later {
    const m = this.#m;
    const { exprs } = m.x;
    const types = Array.from(m.text.slice(start, end).matchAll(/[\w.]+/g), ({ 0: dotted, index }) => {
      const [first, ...rest] = dotted.split(".");
      const type = () =>
        rest.length === 0
          ? exprs.free(first, 0, Namespace.Type)
          : exprs.member(exprs.package([first, ...rest.slice(0, -1)].join(".")), rest[rest.length - 1], Namespace.Type);
      m.refer(start + index + dotted.lastIndexOf(".") + 1, "type", type);
      return type;
    });
    const value = types.reduceRight<Later>(
      (inner, type) => () => exprs.instance(type(), [inner()].filter(Boolean)),
      OPAQUE,
    );
    return /\[\]\s*$/.test(m.text.slice(start, end)) ? () => exprs.external("array", [value()]) : value;
  }

  directive(name: string, start: number, end: number): void {
    const m = this.#m;
    const { x } = m;
    const rest = m.text.slice(start, end).replace(/[\s;]+$/, "");
    if (name === "model") x.alias("Model", this.#type(start, end));
    else if (name === "inherits") x.alias(WILDCARD, this.#type(start, end));
    else if (name === "implements") this.#type(start, end);
    else if (name === "layout") m.refer(start, "call", () => x.exprs.custom(operations.component, [], x.module, rest));
    else if (name === "inject") {
      const variable = /\w*$/.exec(rest)!;
      x.alias(variable[0], this.#type(start, start + variable.index));
    } else if (name === "namespace") {
      const parts = rest.split(".");
      parts.forEach((_, at) => x.alias(WILDCARD, () => x.exprs.package(parts.slice(0, parts.length - at).join("."))));
    }
  }

  statement(start: number, end: number): void {
    const m = this.#m;
    const code = m.text.slice(start, end);
    const loop = /^\(\s*[\w.<>?]+\s+(\w+)\s+in\s/.exec(code);
    // The helpers that end in `For` pass the model to their closure.
    const selector = /For\(\s*(\w+)\s*=>/.exec(code);
    if (selector) m.bind(selector[1], this.#model, end);
    const from = loop?.[0].length ?? (selector ? selector.index + selector[0].length : 0);
    const items = lower(m, this.#dialect, start + from, end);
    if (loop) m.bind(loop[1], m.itemOf(valueOf(items)));
    for (const item of items) {
      if (item.key === "Layout") m.include(item.operands[0].offset, textOf(item), [], true);
      else if (item.key && /^\s*[\w<>?]+\s+\w+\s*=/.test(code)) m.bind(item.key, item.operands[0].value);
    }
  }

  tag(tag: Tag): void {
    const m = this.#m;
    const { exprs, module } = m.x;
    const given = (name: string) => attributeOf(tag, new RegExp(`^${name}$`));
    const component = /^[A-Z]\w*[a-z]/.test(tag.name) &&
      (() => exprs.custom(operations.component, [], module, tag.name));
    if (component) m.refer(tag.offset, "call", component);
    for (const { name, offset, value, start, end } of tag.attributes) {
      const isPath = /^[A-Za-z_][\w.]*$/.test(value);
      if (component && /^[A-Z]/.test(name)) {
        m.refer(offset, "write", () => exprs.custom(operations.parameter, [component()], name));
      }
      if (/^asp-(?:validation-)?for$/.test(name) && isPath) {
        lower(m, { ...this.#dialect, free: (_, member) => m.member(this.#model, member) }, start, end);
      } else if (/^@(?:on|bind|ref)/.test(name) || (component && /^On[A-Z]/.test(name))) {
        lower(m, { ...this.#dialect, typed: !isPath }, start, end);
      }
    }
    const role = tag.name === "form" || tag.name === "button" || tag.name === "input" ? "call" : "link";
    const [action, handler, partial] = [
      given("asp-action"),
      given("asp-page-handler"),
      tag.name === "partial" && given("name"),
    ];
    if (partial) m.include(partial.start, partial.value, [], true);
    if (action) {
      const controller = given("asp-controller")?.value ?? "";
      m.refer(
        action.start,
        role,
        () => exprs.custom(operations.action, [], module, controller, action.value, role === "call"),
      );
    }
    const posts = tag.name === "form" && given("method")?.value.toLowerCase() === "post" && !given("action") && !action;
    if ((handler || posts) && !given("asp-page")) {
      const name = `On${role === "call" ? "Post" : "Get"}${handler?.value ?? ""}`;
      m.refer(handler?.start ?? tag.offset, role, () => exprs.custom(operations.handler, [], module, name));
    }
  }
}

/** Where an expression that follows an `@` ends. */
function implicitEnd(text: string, start: number): number {
  const step = /\w+|[?!]?\.(?=[A-Za-z_])|[([]/y;
  let end = step.lastIndex = start;
  for (let match; (match = step.exec(text));) {
    end = step.lastIndex = /[([]/.test(match[0]) ? closing(text, end) : step.lastIndex;
    if (text[start] === "(") break;
  }
  return end;
}

function scan(x: Extractor): void {
  let text = withoutComments(x.original, COMMENT);
  for (const [start, end] of memberBlocks(text)) {
    text = text.slice(0, start) + blank(text.slice(start, end)) + text.slice(end);
  }
  const m = new Markup(x, text);
  const scanner = new Scanner(m);
  for (const { 1: name, indices } of text.matchAll(DIRECTIVE)) {
    const [start, end] = rangeOf(indices, 2);
    m.code.push({ start, end });
    scanner.directive(name, start, end);
  }
  // In a script or a style sheet, only what follows an `@` is C#.
  const body = text.replace(DIRECTIVE, blank).replace(
    /<(script|style)\b[^]*?(?:<\/\1|$)/g,
    (all) => all.replace(/\n/g, "<"),
  );
  const pattern = new RegExp(CODE);
  for (let match; (match = pattern.exec(body));) {
    const start = match.indices![1]?.[0] ?? pattern.lastIndex - Number(match[0].endsWith("("));
    const end = match.indices![1]?.[1] ?? implicitEnd(body, start);
    pattern.lastIndex = Math.max(pattern.lastIndex, end);
    // An attribute such as `@onclick` is no expression.
    if (!match[1] && /^[\w:-]*=["']/.test(body.substr(end, 40)) && /^(?:on|bind|ref|key)/.test(body.substr(start, 4))) {
      continue;
    }
    m.code.push({ start: match.index, end });
    scanner.statement(start, end);
  }
  const tags = tagsOf(withoutComments(withoutCode(m)));
  for (const tag of tags) scanner.tag(tag);
  scanLinks(m, tags);
  m.finish();
}

export const language: Language = {
  ...csharp,
  prepare,
  finish(x) {
    csharp.finish?.(x);
    for (const def of x.defs) if (def.parent === x.module) def.flags = Flag.Private;
    scan(x);
  },
  rules: razorRules,
};
