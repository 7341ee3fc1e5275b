// Spring MVC and WebFlux: annotated controllers, what runs around them, and their clients.

import type { Def } from "../../facts/unit.ts";
import { type Call, type Framework, HOLE, type Wiring } from "../framework.ts";
import { annotationOf, definitionId, withAncestors } from "../helpers.ts";
import { METHODS, request } from "../web/clients.ts";

/** The methods through which a filter or an interceptor runs, by its library base. */
const FILTERS = /^(?:OncePerRequestFilter|GenericFilterBean|Filter|WebFilter|(?:Async)?HandlerInterceptor)$/;
const FILTER_METHODS = ["doFilter", "doFilterInternal", "filter", "preHandle", "postHandle", "afterCompletion"];

function pathsOf(mapping: Call | undefined): (string | undefined)[] {
  const given = mapping?.arg(0, "value", "path", "url").items ?? [];
  // `${name}` is filled from the application's properties.
  return given.length > 0 ? given.map(({ text }) => text?.replace(/\$\{[^}]*\}/g, HOLE)) : [""];
}

function methodsOf(mapping: Call): string[] {
  const own = mapping.name.replace(/Mapping$|Exchange$/, "");
  return /^(?:Request|Http)$/.test(own) ? mapping.arg("method").items.map(({ word }) => word) : [own];
}

function mapped(mapping: Call, def: Def, wiring: Wiring): void {
  const type = def.outer!;
  if (def.kind !== "method") return;
  const outer = withAncestors([type], wiring).values()
    .map((one) => annotationOf(one, /^(?:RequestMapping|HttpExchange)$/, wiring)).find(Boolean);
  const feign = annotationOf(type, /^FeignClient$/, wiring);
  const methods = methodsOf(mapping);
  for (const prefix of pathsOf(outer)) {
    for (const own of pathsOf(mapping)) {
      const path = [feign?.arg("path").text, prefix ?? HOLE, own ?? HOLE].filter(Boolean).join("/");
      if (feign || mapping.name.endsWith("Exchange")) wiring.request(mapping.site, methods[0], `${HOLE}/${path}`);
      else wiring.route(mapping.site, { router: definitionId(type), methods, path, handlers: [def] });
    }
  }
}

export const framework: Framework = {
  annotations: {
    "(?:Request|Get|Post|Put|Patch|Delete)Mapping|(?:Http|Get|Post|Put|Patch|Delete)Exchange": mapped,
    // These run for every handler of their controller, or of all controllers when they are in an advice.
    "ModelAttribute|InitBinder|ExceptionHandler"(annotation, def, wiring) {
      if (annotation.annotates !== "definition" || annotationOf(def, /Mapping$/, wiring)) return;
      const isAdvice = annotationOf(def.outer, /ControllerAdvice$/, wiring);
      wiring.middleware(isAdvice ? undefined : definitionId(def.outer!), [def]);
    },
  },
  file(wiring) {
    for (const type of wiring.unit.defs()) {
      if (
        type.kind !== "cls" || type.bases.length === 0 || !wiring.ancestors(type).some((name) => FILTERS.test(name))
      ) continue;
      wiring.middleware(undefined, FILTER_METHODS.flatMap((name) => wiring.members(type, name)));
    }
  },
  calls: {
    // WebClient, RestClient and WebTestClient: client.get().uri(url)
    uri(call, wiring) {
      const before = call.receiver.call;
      if (before && new RegExp(`^(?:${METHODS})$`).test(before.name)) request(call, wiring, before.name, call.arg(0));
    },
    exchange: (call, wiring) => request(call, wiring, call.arg(1).word, call.arg(0)),
    multipart: (call, wiring) => request(call, wiring, "post", call.arg(0)),
  },
  texts: { create: (call) => call.receiver.written === "URI" ? call.arg(0).text : undefined },
};
