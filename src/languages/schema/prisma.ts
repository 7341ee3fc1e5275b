// Prisma's schema: models and enums with their fields. They are also the types that its client exports.

import { AliasFlag } from "../../facts/builders.ts";
import { Namespace } from "../../facts/expr.ts";
import { blank } from "../common/text.ts";
import { rangeOf } from "../common/written.ts";
import type { Language } from "../language.ts";
import { declare, define, use } from "./declared.ts";

const BLOCK = /^[ \t]*((model|view|type|enum)[ \t]+(\w+)[ \t]*)\{([^]*?)(?:^[ \t]*\}|(?![^]))/dgm;
const FIELD = /^[ \t]*((\w+)(?:[ \t]+(\w+)(\[\])?)?.*)/dgm;
const SCALAR = /^(?:String|Boolean|Int|BigInt|Float|Decimal|DateTime|Json|Bytes|Unsupported)$/;

export const language: Language = {
  begin(x) {
    const { exprs } = x;
    const text = x.original.replace(/"[^"\n]*"|\/\/.*/g, (match) => match[0] === '"' ? match : blank(match));
    const region = { x, text };
    for (const name of ["PrismaClient", "Prisma"]) x.alias(name, () => exprs.external(name), AliasFlag.Exported);
    for (const { 0: all, 2: keyword, 3: name, 4: fields, index, indices } of text.matchAll(BLOCK)) {
      const [start, body] = rangeOf(indices, 1);
      const place = { start, body, name: rangeOf(indices, 3)[0], end: index + all.length };
      const model = declare(x, "model", define(region, keyword === "enum" ? "enum" : "struct", name, place));
      for (const { 1: line, 2: field, 3: type, 4: many, indices } of fields.matchAll(FIELD)) {
        const at = body + 1 + rangeOf(indices, 1)[0];
        const def = define(region, "field", field, { start: at, name: at, end: at + line.trimEnd().length }, model);
        if (!type) continue;
        const one = () =>
          SCALAR.test(type) ? exprs.external(type) : exprs.instance(exprs.free(type, 0, Namespace.Type));
        def.type = many ? () => exprs.external("Array", [one()]) : one;
        if (!SCALAR.test(type)) use(x, body + 1 + rangeOf(indices, 3)[0], "model", "type", type);
      }
    }
  },
};
