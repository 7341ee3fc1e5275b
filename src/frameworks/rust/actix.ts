// Actix Web's applications, scopes and resources.

import type { Call, Framework, Wiring } from "../framework.ts";
import { definitionId, prefixText } from "../helpers.ts";
import { METHODS } from "../web/clients.ts";
import { builtRequest, chainOf, METHOD, middlewareIn } from "./chains.ts";

/** `to` is the last link of `web::get().to(handler)`. */
function addRoute(call: Call, to: Call | undefined, path: string | undefined, wiring: Wiring): void {
  if (to?.name !== "to") return;
  const methods = chainOf(to).map(({ name }) => name).filter((name) => METHOD.test(name));
  wiring.route(call.site, { router: call.receiver.identity, methods, path, handlers: to.arg(0).definitions });
}

export const framework: Framework = {
  chains: "route|service|configure|wrap|app_data|guard|name",
  annotations: {
    // A handler with an attribute is a service of its own.
    [METHODS]: (call, def, wiring) =>
      wiring.route(call.site, {
        router: definitionId(def),
        methods: [call.name],
        path: call.arg(0).text,
        handlers: [def],
      }),
  },
  calls: {
    "scope|resource": (call, wiring) => wiring.router(call.result.identity, { path: prefixText(call.arg(0)) }),
    route: (call, wiring) => addRoute(call, call.arg(-1).call, call.args.length > 1 ? call.arg(0).text : "", wiring),
    to(call, wiring) {
      if (call.receiver.call?.name !== "resource") return;
      addRoute(call, call, "", wiring);
      wiring.mount(call.receiver.identity, call.result.identity);
    },
    service: (call, wiring) => wiring.mount(call.arg(0).identity, call.receiver.identity),
    configure: (call, wiring) => wiring.mount(call.arg(0).parameter(0), call.receiver.identity),
    wrap(call, wiring) {
      const { identity } = call.receiver;
      if (identity) wiring.middleware(identity, middlewareIn(call));
    },
    uri: builtRequest,
  },
};
