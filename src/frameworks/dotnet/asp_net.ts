// ASP.NET Core: controllers, Razor Pages, minimal APIs, middleware, and HttpClient's relative URLs.

import { Flag } from "../../base/model.ts";
import type { Def } from "../../facts/unit.ts";
import { type Call, type Framework, HOLE, routeNamed, type Site, type Wiring } from "../framework.ts";
import { annotationOf, prefixText, withAncestors } from "../helpers.ts";
import { inlineHandler } from "../web/inline.ts";

const VERBS = "Get|Post|Put|Patch|Delete|Head|Options";
const HTTP = new RegExp(`^Http(${VERBS})(?:Attribute)?$`);
const PAGE_HANDLER = new RegExp(`^On(${VERBS})(\\w*?)(?:Async)?$`);

const siteOf = (from: Def): Site => ({ from, line: from.line, offset: from.span.start });
const controllerName = ({ name }: Def) => name.replace(/Controller$/, "");

/** Routes of one project share its middleware. */
function applicationOf({ unit, resolver: { project } }: Wiring): string {
  let folder = unit.path;
  do folder = folder.slice(0, Math.max(0, folder.lastIndexOf("/"))); while (
    folder && !project.pathsIn(folder).some((path) => path.endsWith(".csproj"))
  );
  return `asp.net ${folder}`;
}

function publicMethods(type: Def, wiring: Wiring): Def[] {
  return wiring.resolver.project.allChildren(type).filter(({ kind, flags }) =>
    kind === "method" && flags & Flag.Public && !(flags & (Flag.Static | Flag.Constructor | Flag.Property))
  );
}

function templateOf(annotation: Call): string | undefined {
  const given = annotation.arg(0, "template");
  return given.given ? prefixText(given) : undefined;
}

function controller(type: Def, wiring: Wiring): void {
  const family = withAncestors([type], wiring);
  const prefixes = family.map((one) => wiring.annotations(one).filter(({ name }) => name === "Route").map(templateOf))
    .find((templates) => templates.length > 0);
  const area = family.values().map((one) => annotationOf(one, /^Area$/, wiring)).find(Boolean)?.arg(0).text ?? "";
  for (const def of publicMethods(type, wiring)) {
    const annotations = wiring.annotations(def).filter(({ annotates }) => annotates === "definition");
    const verbs = annotations.filter(({ name }) => HTTP.test(name));
    if (annotations.some(({ name }) => name === "NonAction") || (def.flags & Flag.Override && verbs.length === 0)) {
      continue;
    }
    const action = annotationOf(def, /^ActionName$/, wiring)?.arg(0).text ?? def.name.replace(/Async$/, "");
    const tokens: Record<string, string> = { area, controller: controllerName(type), action };
    const shared = annotations.filter(({ name }) => name === "Route").map(templateOf);
    for (const verb of verbs.length > 0 ? verbs : [undefined]) {
      const own = verb && templateOf(verb);
      for (const template of own !== undefined ? [own] : shared.length > 0 ? shared : [undefined]) {
        // With no attribute route at all, the usual conventional one is assumed.
        const paths = /^~?\//.test(template ?? "")
          ? [template!.replace(/^~/, "")]
          : prefixes?.map((prefix) => [prefix, template].filter(Boolean).join("/")) ??
            [template ?? "[area]/[controller]/[action]/{id?}"];
        for (const path of paths) {
          wiring.route(verb?.site ?? siteOf(def), {
            router: applicationOf(wiring),
            methods: verb ? [HTTP.exec(verb.name)![1]] : [],
            path: path.replace(/\[(area|controller|action)\]/gi, (_, token: string) => tokens[token.toLowerCase()]),
            name: `${tokens.controller}.${action}`,
            handlers: [def],
          });
        }
      }
    }
  }
}

function page(type: Def, wiring: Wiring): void {
  const [, area = "", file] = /(?:Areas\/([^/]+)\/)?Pages\/(.*)\.cshtml\.cs$/.exec(wiring.unit.path) ?? [];
  for (const def of file ? publicMethods(type, wiring) : []) {
    const [, method, handler] = PAGE_HANDLER.exec(def.name) ?? [];
    if (!method) continue;
    for (const own of new Set([file, file.replace(/(?:^|\/)Index$/, "")])) {
      const path = `${area}/${own}${handler && `?handler=${handler}`}`;
      wiring.route(siteOf(def), { router: applicationOf(wiring), methods: [method], path, handlers: [def] });
    }
  }
}

function routerOf(
  { receiver: { identity, isParameter, library = "", call } }: Call,
  wiring: Wiring,
): string | undefined {
  // A group that nobody is seen to pass in has a prefix all the same.
  if (isParameter && library.endsWith("RouteGroupBuilder")) wiring.mount(identity, undefined, { path: HOLE });
  else if (call?.name !== "MapGroup") wiring.mount(identity, applicationOf(wiring));
  return identity;
}

export const framework: Framework = {
  routers: "MapGroup",
  chains: "With[A-Z]\\w*|Require[A-Z]\\w*|AllowAnonymous|AddEndpointFilter|HasApiVersion",
  declare: { lambda_expression: inlineHandler(new RegExp(`\\.Map(${VERBS})\\("([^"]*)"$`)) },
  file(wiring) {
    for (const type of wiring.unit.defs()) {
      if (type.kind !== "cls" || type.bases.length === 0) continue;
      const ancestors = wiring.ancestors(type);
      // Libraries' endpoint classes derive from a controller too, which their attribute routes show.
      const routed = () => publicMethods(type, wiring).some((def) => annotationOf(def, HTTP, wiring));
      if (ancestors.includes("PageModel")) page(type, wiring);
      else if (ancestors.some((name) => /^Controller(?:Base)?$/.test(name)) || routed()) controller(type, wiring);
    }
  },
  calls: {
    [`Map(?:${VERBS})`](call, wiring) {
      const handler = call.args.find(({ definitions }) =>
        definitions.some(({ kind }) => kind === "fn" || kind === "method")
      );
      const pattern = call.args.find((given) => given !== handler && given.text !== undefined);
      if (!handler && !pattern) return;
      const route = { methods: [call.name.slice("Map".length)], handlers: handler?.definitions ?? [] };
      wiring.route(call.site, {
        ...route,
        router: routerOf(call, wiring),
        path: pattern?.text ?? (call.args.length > 1 ? HOLE : ""),
      });
    },
    MapGroup: (call, wiring) =>
      wiring.mount(call.result.identity, routerOf(call, wiring), { path: prefixText(call.arg(0)) }),
    UseMiddleware(call, wiring) {
      const hooks = call.typeArguments.flatMap((type) =>
        ["Invoke", "InvokeAsync"].flatMap((name) => wiring.members(type, name))
      );
      wiring.middleware(applicationOf(wiring), hooks);
    },
    "RedirectToAction|CreatedAtAction|Action"(call, wiring) {
      const other = call.arg(1, "controllerName").exactText;
      const own = call.site.from.outer;
      const action = call.arg(0, "actionName", "action").exactText;
      if (own && action) wiring.link(call.site, routeNamed(`${other ?? controllerName(own)}.${action}`));
    },
    // HttpClient resolves a relative URL against its base address.
    [`(?:${VERBS})(?:String|Stream|FromJson|AsJson)?Async`](call, wiring) {
      const url = call.arg(0).text;
      if (url && /^\w[\w-]*\//.test(url)) wiring.request(call.site, /^[A-Z][a-z]+/.exec(call.name)![0], url);
    },
  },
};
