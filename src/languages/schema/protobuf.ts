// Protocol Buffers: messages and enums with their fields, and services with their rpcs.

import type { Kind } from "../../base/model.ts";
import type { DefinitionBuilder } from "../../facts/builders.ts";
import { blank } from "../common/text.ts";
import { closing, rangeOf } from "../common/written.ts";
import type { Language } from "../language.ts";
import { declare, define, use } from "./declared.ts";

const STATEMENT =
  /\b(message|enum|service)\s+(\w+)\s*\{|\brpc\s+(\w+)\s*\(\s*(?:stream\s+)?([\w.]+)\s*\)\s*returns\s*\(\s*(?:stream\s+)?([\w.]+)\s*\)|\boption\b[^;{]*|(?<![\w.])(?:(?:repeated|optional|required)\s+)?(?:(?:map\s*<\s*\w+\s*,\s*)?([\w.]+)[\s>]+)?(\w+)\s*=\s*-?\d[^;]*;?/dg;
const MAX_NESTING = 32;
const KINDS: Readonly<Record<string, Kind>> = { message: "struct", enum: "enum", service: "iface" };

export const language: Language = {
  begin(x) {
    const text = x.original.replace(/"(?:\\.|[^"\\\n])*"|\/\/.*|\/\*[^]*?(?:\*\/|$)/g, blank);
    const region = { x, text };
    const open: DefinitionBuilder[] = [];
    for (const match of text.matchAll(STATEMENT)) {
      const { 0: all, 1: keyword, 2: name, 3: rpc, 7: field, index: start, indices } = match;
      while (open.length > 0 && open.at(-1)!.spec.span!.end <= start) open.pop();
      const place = { start, name: rangeOf(indices, 2, 3, 7)[0], end: start + all.length };
      const parent = open.at(-1);
      if (keyword && open.length < MAX_NESTING) {
        const body = place.end - 1;
        const def = define(region, KINDS[keyword], name, { ...place, body, end: closing(text, body) }, parent);
        open.push(declare(x, keyword === "service" ? "service" : "message", def));
      } else if (parent && (rpc || field)) define(region, rpc ? "method" : "field", rpc ?? field, place, parent);
      for (const group of [4, 5, 6]) {
        const type = /^(?!\.?google\.).*?([A-Z]\w*)$/.exec(match[group] ?? "")?.[1];
        if (type) use(x, rangeOf(indices, group)[1] - type.length, "message", "type", type);
      }
    }
  },
};
