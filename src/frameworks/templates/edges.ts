// Turns what templates and their renderers report into edges: to a template by its name, and to routes.

import { Written } from "../../languages/template/markup.ts";
import { nameFromRoot, templatesNamed } from "../../languages/template/names.ts";
import { languageById } from "../../languages/registry.ts";
import { type Call, type Framework, HOLE, routeNamed, type Wiring } from "../framework.ts";

function link(call: Call, url: string | undefined, wiring: Wiring): void {
  const method = call.arg(1).text;
  if (method) wiring.request(call.site, method, url);
  else wiring.link(call.site, url);
}

export const framework: Framework = {
  calls: {
    [Written.render](call, wiring) {
      const name = call.arg(0).text ?? "";
      // A name that is built at run time is only a possible use of those that it could be.
      if (name.includes(HOLE)) {
        return /\w{3}.*\.\w+$/s.test(name) ? wiring.consumes("template", name, call.site) : undefined;
      }
      const templates = templatesNamed(wiring.resolver.project, wiring.unit, name);
      wiring.use(call.site, templates.map(({ module }) => module), call.arg(1).given ? "read" : "call");
    },
    [Written.route]: (call, wiring) => link(call, routeNamed(call.arg(0).exactText), wiring),
    [Written.url]: (call, wiring) => link(call, call.arg(0).text, wiring),
  },
  file(wiring) {
    const { path, file, module } = wiring.unit;
    const name = languageById(file.language)?.content === "markup" && nameFromRoot(path);
    if (name) wiring.provides("template", name, [module]);
  },
};
