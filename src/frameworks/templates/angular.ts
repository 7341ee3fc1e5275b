// Angular's components, directives and pipes: their templates, and the names by which other templates use them.

import { Namespace } from "../../facts/expr.ts";
import { blank } from "../../languages/common/text.ts";
import { scanAngular } from "../../languages/template/angular.ts";
import { offer } from "../../languages/template/context.ts";
import { Markup } from "../../languages/template/markup.ts";
import { withoutComments } from "../../languages/template/tags.ts";
import type { Framework } from "../framework.ts";
import { Source } from "./source.ts";

export const framework: Framework = {
  finish(x, reader) {
    if (!x.original.includes("@angular/core")) return;
    const source = new Source(x, reader);
    const { tree, exprs, original } = x;
    for (const { name, node, args } of source.calls(/^(?:Component|Directive|Pipe)$/)) {
      const type = x.defs.find(({ kind, spec }) => kind === "cls" && typeof spec.name === "number" && spec.name > node);
      if (!type) continue;
      const options = new Map(source.pairs(source.members(args[0])));
      const self = () => exprs.self(type);
      const pipe = name === "Pipe" && source.text(options.get("name"));
      if (pipe) offer(x, "pipe", pipe, () => exprs.member(self(), "transform", Namespace.Call));
      for (const selector of source.text(options.get("selector"))?.split(",") ?? []) {
        const [, tag, attribute] = /^\s*([\w-]*)(?:\[([\w-]+))?/.exec(selector)!;
        if (attribute || tag) offer(x, attribute ? "attribute" : "tag", attribute ?? tag, () => exprs.defined(type));
      }
      const beside = (path: string) => path.startsWith(".") ? path : `./${path}`;
      const sheets = [options.get("styleUrl") ?? 0, ...source.members(options.get("styleUrls"))];
      for (const at of sheets) if (source.text(at)) source.names(at, beside(source.text(at)!));
      const file = source.text(options.get("templateUrl"));
      if (file) source.renders(options.get("templateUrl")!, beside(file), [], [self]);
      const inline = options.get("template");
      if (inline && reader.form(inline)?.is === "text") {
        const [start, end] = [tree.start(inline) + 1, tree.end(inline) - 1];
        const m = new Markup(x, blank(original.slice(0, start)) + withoutComments(original.slice(start, end)));
        scanAngular(m, self);
        m.finish(type);
      }
    }
  },
};
