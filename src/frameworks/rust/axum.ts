// Axum's routers.

import type { Framework } from "../framework.ts";
import { prefixText } from "../helpers.ts";
import { builtRequest, chainOf, METHOD, middlewareIn } from "./chains.ts";

export const framework: Framework = {
  chains: "route|nest|merge|layer|route_layer|with_state|fallback",
  calls: {
    // route(path, get(a).post(b))
    route(call, wiring) {
      for (const { name, args: [handler] } of chainOf(call.arg(1).call)) {
        if (!handler || (!METHOD.test(name) && name !== "any")) continue;
        const methods = name === "any" ? [] : [name];
        const route = { router: call.receiver.identity, path: call.arg(0).text, handlers: handler.definitions };
        wiring.route(call.site, { ...route, methods });
      }
    },
    nest: (call, wiring) =>
      wiring.mount(call.arg(1).identity, call.receiver.identity, { path: prefixText(call.arg(0)) }),
    merge: (call, wiring) => wiring.mount(call.arg(0).identity, call.receiver.identity),
    "layer|route_layer"(call, wiring) {
      const { identity } = call.receiver;
      if (identity) wiring.middleware(identity, middlewareIn(call));
    },
    uri: builtRequest,
  },
};
