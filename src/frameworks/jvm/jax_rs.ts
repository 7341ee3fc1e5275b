// JAX-RS resources, and MicroProfile's clients, which are written like them.

import type { Def } from "../../facts/unit.ts";
import { type Framework, HOLE, type Wiring } from "../framework.ts";
import { annotationOf, prefixText, withAncestors } from "../helpers.ts";
import { METHODS } from "../web/clients.ts";

const FILTERS = /^Container(?:Request|Response)Filter$|^ExceptionMapper$/;

function pathOf(def: Def, wiring: Wiring): string | undefined {
  const annotation = annotationOf(def, /^Path$/, wiring);
  return annotation && prefixText(annotation.arg(0, "value"));
}

/** The resources of one build module share an application. */
function applicationOf({ unit }: Wiring): string {
  return `jax-rs ${unit.path.replace(/(?:^|\/)src\/.*/, "")}`;
}

export const framework: Framework = {
  annotations: {
    [METHODS.toUpperCase()](annotation, def, wiring) {
      // Retrofit has annotations of these names too, with the path in them.
      if (annotation.args.length > 0) {
        return wiring.request(annotation.site, annotation.name, `${HOLE}/${annotation.arg(0).text}`);
      }
      const prefix = withAncestors([def.outer!], wiring).values().map((type) => pathOf(type, wiring)).find((path) =>
        path !== undefined
      );
      const path = [prefix, pathOf(def, wiring)].filter(Boolean).join("/");
      if (annotationOf(def.outer, /^RegisterRestClient$/, wiring)) {
        return wiring.request(annotation.site, annotation.name, `${HOLE}/${path}`);
      }
      // A class with no path is a sub-resource, which is reached through another's method.
      const whole = prefix === undefined ? `${HOLE}/${path}` : path;
      wiring.route(annotation.site, {
        router: applicationOf(wiring),
        methods: [annotation.name],
        path: whole,
        handlers: [def],
      });
    },
    ApplicationPath: (annotation, _, wiring) =>
      wiring.router(applicationOf(wiring), { path: prefixText(annotation.arg(0, "value")) }),
    Provider(_, type, wiring) {
      if (!wiring.ancestors(type).some((name) => FILTERS.test(name))) return;
      wiring.middleware(applicationOf(wiring), ["filter", "toResponse"].flatMap((name) => wiring.members(type, name)));
    },
  },
};
