// ASP.NET's views: what `View()` renders, and the markup that belongs to a page's or a component's class.

import { classBehind } from "../../languages/template/dotnet.ts";
import type { Framework } from "../framework.ts";
import { Source } from "./source.ts";

export const framework: Framework = {
  finish(x, reader) {
    if (!/View\(/.test(x.original)) return;
    const source = new Source(x, reader);
    for (const { node, receiver, args: [first] } of source.calls(/^(?:Partial)?View$/)) {
      const method = source.functionAround(node);
      const written = source.text(first) ?? /^nameof\((\w+)\)$/.exec(x.tree.text(first ?? 0))?.[1];
      const component = method.parent?.name.replace(/ViewComponent$/, "");
      if (receiver || method.kind !== "method") continue;
      const isComponent = /^Invoke(?:Async)?$/.test(method.name);
      source.renders(
        node,
        isComponent ? `Components/${component}/${written ?? "Default"}` : written ?? method.name.replace(/Async$/, ""),
      );
    }
  },
  file(wiring) {
    const { unit, resolver: { project } } = wiring;
    const markup = /\.(?:cshtml|razor)\.cs$/.test(unit.path) && project.unitAt(unit.path.slice(0, -3));
    const type = markup && classBehind(project, markup);
    if (!type) return;
    const handlers = unit.allChildren(type.index).filter(({ name }) => /^OnGet/.test(name));
    for (const from of handlers.length > 0 ? handlers : [type]) {
      wiring.use({ from, line: from.line, offset: from.span.start }, [markup.module]);
    }
  },
};
