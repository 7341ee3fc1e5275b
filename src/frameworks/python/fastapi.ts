// FastAPI's routes, routers and dependencies.

import { type Argument, type Call, type Framework, routeNamed, type Wiring } from "../framework.ts";
import { METHODS } from "../web/clients.ts";
import { isInstance, prefixText } from "../helpers.ts";
import type { Def } from "../../facts/unit.ts";

const isRouter = (value: Argument, wiring: Wiring) => isInstance(value, /^(?:FastAPI|APIRouter)$/, wiring);

/** The functions in `dependencies=[Depends(f), …]`. */
function dependencies(call: Call): Def[] {
  return call.arg("dependencies").items.flatMap((item) => item.call?.arg(0).definitions ?? []);
}

function addRoute(call: Call, wiring: Wiring, handlers: readonly Def[]): void {
  if (!isRouter(call.receiver, wiring)) return;
  const listed = call.arg("methods").items.map(({ word }) => word);
  wiring.route(call.site, {
    router: call.receiver.identity,
    methods: listed.length > 0
      ? listed
      : [call.name.endsWith("route") || call.name === "websocket" ? "get" : call.name],
    path: call.arg(0, "path").text,
    name: call.arg("name").exactText ?? handlers[0]?.name,
    handlers,
    middleware: dependencies(call),
  });
}

export const framework: Framework = {
  routers: "FastAPI|APIRouter",
  annotations: {
    [`${METHODS}|api_route|websocket`]: (call, def, wiring) => addRoute(call, wiring, [def]),
    "middleware|exception_handler": (call, def, wiring) => wiring.middleware(call.receiver.identity, [def]),
    on_event: (_, def, wiring) => wiring.entry([def]),
  },
  calls: {
    "FastAPI|APIRouter"(call, wiring) {
      wiring.router(call.result.identity, { path: prefixText(call.arg("prefix")) });
      wiring.middleware(call.result.identity, dependencies(call));
    },
    include_router(call, wiring) {
      const router = call.arg(0, "router").identity;
      wiring.mount(router, call.receiver.identity, { path: prefixText(call.arg("prefix")) });
      if (router) wiring.middleware(router, dependencies(call));
    },
    mount(call, wiring) {
      const mounted = call.arg(1, "app");
      if (isRouter(mounted, wiring)) wiring.mount(mounted.identity, call.receiver.identity, { path: call.arg(0).text });
    },
    add_api_route: (call, wiring) => addRoute(call, wiring, call.arg(1, "endpoint").definitions),
    add_middleware(call, wiring) {
      const hooks = call.arg(0).types.flatMap((type) =>
        ["dispatch", "__call__"].flatMap((name) => wiring.members(type, name))
      );
      wiring.middleware(call.receiver.identity, hooks);
    },
    // FastAPI calls a dependency before the function that asks for it.
    "Depends|Security": (call, wiring) => wiring.use(call.site, call.arg(0, "dependency").definitions),
  },
  texts: { url_path_for: (call) => routeNamed(call.arg(0).text) },
};
