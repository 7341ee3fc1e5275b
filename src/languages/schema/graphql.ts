// GraphQL: types with their fields, and the fields that operations and fragments select.

import type { Kind } from "../../base/model.ts";
import type { DefinitionBuilder } from "../../facts/builders.ts";
import { blank } from "../common/text.ts";
import { closing, rangeOf } from "../common/written.ts";
import type { Language } from "../language.ts";
import { declare, define, type Region, use } from "./declared.ts";

const DEFINITION =
  /\b(?:extend\s+)?(type|input|interface|enum|union|scalar|query|mutation|subscription|fragment)\b\s*(\w*)|^\s*(?=\{)/dg;
/** What may follow a definition's name before its braces. */
const HEAD = /(?:\s*(?:\((?:[^()]|\([^()]*\))*\)|@\w+|(?:implements|on|[&=|])[\s&|]*\w+))*/y;
const FIELD =
  /(\w+)(?:\s*\((?:[^()]|\([^()]*\))*\))?(?:\s*:[\s[]*(\w+)[\]!]*)?(?:\s*=\s*[\w.-]+|\s*@\w+(?:\([^()]*\))?)*/dg;
const SELECTION = /\((?:[^()]|\([^()]*\))*\)|@\w+|\.\.\.\s*(on\s+)?(\w*)|(\w+)(\s*:)?|[{}]/dg;
const KINDS: Readonly<Record<string, Kind>> = {
  type: "struct",
  input: "struct",
  interface: "iface",
  enum: "enum",
  union: "type",
  scalar: "type",
};
const BUILT_IN = /^(?:ID|String|Int|Float|Boolean)$/;

export function withoutGraphqlComments(text: string): string {
  return text.replace(/"""[^]*?(?:"""|$)|"(?:\\.|[^"\\\n])*"|#.*|\$\{[^}]*\}/g, blank);
}

/** Refers to the types that are named between two offsets. */
function types({ x, text }: Region, start: number, end: number): void {
  for (
    const { 1: name, indices } of text.slice(start, end).matchAll(/(?:\bimplements|\bon|[:&|]|^\s*=)[\s[]*([A-Z]\w*)/dg)
  ) {
    if (!BUILT_IN.test(name)) use(x, start + rangeOf(indices, 1)[0], "type", "type", name);
  }
}

function fields(region: Region, type: DefinitionBuilder, start: number, end: number): void {
  const kind = /^(?:Query|Mutation|Subscription)$/.test(type.name) ? "method" : "field";
  for (const { 0: all, 1: name, 2: result, index } of region.text.slice(start, end).matchAll(FIELD)) {
    const at = start + index;
    const def = define(region, kind, name, { start: at, name: at, end: at + all.length }, type);
    if (result) def.type = () => region.x.exprs.external(result);
    types(region, at, at + all.length);
  }
}

function selections({ x, text }: Region, root: string, start: number, end: number): void {
  const open: string[][] = [];
  let next = [root];
  for (const { 0: token, 1: on, 2: spread, 3: name, 4: alias, indices } of text.slice(start, end).matchAll(SELECTION)) {
    const at = start + rangeOf(indices, 2, 3)[0];
    const path = open.at(-1) ?? [];
    if (token === "{") open.push(next);
    else if (token === "}") open.pop();
    else if (spread !== undefined) {
      next = on ? [spread] : path;
      if (spread) use(x, at, on ? "type" : "fragment", on ? "type" : "call", spread);
    } else if (name && !alias && path.length < 16) use(x, at, "type", "call", ...next = [...path, name]);
  }
}

export function scanGraphql(region: Region): void {
  const { x, text } = region;
  const pattern = new RegExp(DEFINITION);
  for (let match; (match = pattern.exec(text));) {
    const { 1: keyword = "query", 2: name, index: start, indices } = match;
    const afterName = HEAD.lastIndex = pattern.lastIndex;
    const head = afterName + HEAD.exec(text)![0].length;
    const body = head + /^\s*/.exec(text.substr(head, 200))![0].length;
    const end = text[body] === "{" ? closing(text, body) : head;
    pattern.lastIndex = Math.max(end, start + 1);
    const place = { start, name: rangeOf(indices, 2)[0], body: Math.min(body, end), end };
    types(region, afterName, head);
    if (Object.hasOwn(KINDS, keyword)) {
      if (name) fields(region, declare(x, "type", define(region, KINDS[keyword], name, place)), body + 1, end - 1);
      continue;
    }
    // In code, the variable that holds an operation stands for it.
    const def = name && !region.inside ? define(region, "fn", name, place) : region.inside;
    if (def && keyword === "fragment") declare(x, "fragment", def, name);
    const root = keyword === "fragment"
      ? /on\s+(\w+)/.exec(text.slice(afterName, head))?.[1]
      : keyword[0].toUpperCase() + keyword.slice(1);
    if (root) selections(region, root, body, end);
  }
}

export const language: Language = { begin: (x) => scanGraphql({ x, text: withoutGraphqlComments(x.original) }) };
