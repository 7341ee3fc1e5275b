// GraphQL in code: schemas and operations in strings, and the resolvers of fields.

import { ROOT } from "../../facts/tree.ts";
import { use } from "../../languages/schema/declared.ts";
import { scanGraphql, withoutGraphqlComments } from "../../languages/schema/graphql.ts";
import type { Framework } from "../framework.ts";
import { Source } from "../templates/source.ts";
import { stringsMatching } from "./strings.ts";
import { follow, implement } from "./uses.ts";

const SIGN = /\bgql\b|[gG]raph[qQ][lL]|[rR]esolvers\b|(?:Query|Mutation): *\{/;
const DOCUMENT =
  /^\W*(?:#.*\s*)*(?:(?:extend )?(?:type|input|enum|interface)|query|mutation|subscription|fragment)\b[^{]{0,400}\{/;

export const framework: Framework = {
  finish(x, reader) {
    if (!SIGN.test(x.original)) return;
    const { tree } = x;
    for (const node of stringsMatching(x, /\{/)) {
      const start = tree.start(node);
      const tagged = /\b(?:gql|graphql)\(?\s*$|GraphQL \*\/\s*$/.test(
        tree.source.slice(Math.max(0, start - 20), start),
      );
      const written = tree.text(node);
      // Other languages have `type` and `enum` too, so in a plain string only an operation or a root type counts.
      if (!tagged && !(DOCUMENT.test(written) && /^\W*(?:#graphql|query|mutation)|type Query/.test(written))) continue;
      const inner = written.replace(/^\w*["'`]+|["'`]+$/g, (quotes) => " ".repeat(quotes.length));
      scanGraphql({ x, text: " ".repeat(start) + withoutGraphqlComments(inner), inside: x.scopeAt(node).def });
    }
    if (!/\b(?:Query|Mutation|Subscription)["']?: *\{|[rR]esolvers\b[^=\n]*= *\{/.test(x.original)) return;
    const source = new Source(x, reader);
    for (let node = ROOT; node < tree.columns.size; node++) {
      const [[type, map] = []] = tree.type(node) === "pair" ? source.pairs([node]) : [];
      for (const member of /^[A-Z]/.test(type ?? "") ? source.members(map) : []) {
        const [[field, resolver] = []] = source.pairs([member]);
        if (field) use(x, tree.start(resolver!), "type", "overrides", type!, field);
      }
    }
  },
  annotations: {
    // NestJS and TypeGraphQL, Spring, and Netflix's DGS.
    "(?:Dgs)?(?:Query|Mutation|Subscription)(?:Mapping)?"(annotation, def, wiring) {
      if (annotation.annotates !== "definition") return;
      const named = [annotation.arg(0, "name", "field"), annotation.arg(1).entry("name")].find(({ exactText }) =>
        exactText
      );
      implement(
        wiring,
        def,
        follow(wiring, "type", [annotation.name.replace(/Dgs|Mapping/g, ""), named?.exactText ?? def.name]),
      );
    },
    "SchemaMapping|DgsData|ResolveField"(annotation, def, wiring) {
      const resolver = def.outer && wiring.annotations(def.outer).find(({ name }) => name === "Resolver");
      const parent = def.parameters[0] && wiring.resolver.evaluate(def.unit, def.parameters[0].type);
      const type = annotation.arg("typeName", "parentType").exactText ?? resolver?.arg(0).exactText ??
        (parent?.is === "instance" ? parent.type.name : "");
      implement(wiring, def, follow(wiring, "type", [type, annotation.arg("field", 0).exactText ?? def.name]));
    },
    // Ariadne names a type's object after it.
    field(annotation, def, wiring) {
      const type = annotation.receiver.written.replace(/^./, (letter) => letter.toUpperCase());
      implement(wiring, def, follow(wiring, "type", [type, annotation.arg(0).exactText ?? ""]));
    },
  },
  // gqlgen has a type `queryResolver` for `Query`.
  file(wiring) {
    for (const def of wiring.unit.file.language === "go" ? wiring.unit.defs() : []) {
      const [, first, rest] = /^([a-z])(\w*)Resolver$/.exec(def.holder) ?? [];
      const field = def.name[0].toLowerCase() + def.name.slice(1);
      if (first && def.kind === "method") {
        implement(wiring, def, follow(wiring, "type", [first.toUpperCase() + rest, field]));
      }
    }
  },
};
