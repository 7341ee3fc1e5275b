// Flask's routes and blueprints. Quart has the same.

import type { Def } from "../../facts/unit.ts";
import { type Argument, type Call, type Framework, HOLE, routeNamed, type Wiring } from "../framework.ts";
import { METHODS } from "../web/clients.ts";
import { isInstance, prefixText } from "../helpers.ts";

const isApplication = (value: Argument, wiring: Wiring) => isInstance(value, /^(?:Flask|Quart|Blueprint)$/, wiring);

function addRoute(
  call: Call,
  wiring: Wiring,
  name: string,
  handlers: readonly Def[],
  methods: readonly string[],
): void {
  const listed = call.arg("methods").items.map(({ word }) => word);
  wiring.route(call.site, {
    router: call.receiver.identity,
    methods: listed.length > 0 ? listed : methods,
    path: call.arg(0, "rule").text,
    name: call.arg(1, "endpoint").exactText ?? name,
    handlers,
  });
}

export const framework: Framework = {
  routers: "Flask|Quart|Blueprint",
  annotations: {
    [`route|${METHODS}`](call, def, wiring) {
      // An application that a factory or a fixture passes in has no type, but only Flask calls this `route`.
      if (!isApplication(call.receiver, wiring) && !(call.name === "route" && call.receiver.given)) return;
      addRoute(call, wiring, def.name, [def], [call.name === "route" ? "get" : call.name]);
    },
    "(?:before|after|teardown)_(?:app_)?request|(?:app_)?errorhandler|(?:app_)?context_processor"(call, def, wiring) {
      wiring.middleware(call.name.includes("app_") ? undefined : call.receiver.identity, [def]);
    },
  },
  calls: {
    Blueprint(call, wiring) {
      wiring.router(call.result.identity, { path: prefixText(call.arg("url_prefix")), name: `${call.arg(0).text}.` });
    },
    register_blueprint(call, wiring) {
      const prefix = call.arg("url_prefix");
      wiring.mount(call.arg(0).identity, call.receiver.identity, { path: prefixText(prefix), replaces: prefix.given });
    },
    add_url_rule(call, wiring) {
      const view = call.arg(2, "view_func");
      const [type] = view.call?.name === "as_view" ? view.call.receiver.types : [];
      if (!type) return addRoute(call, wiring, view.definitions[0]?.name ?? "", view.definitions, ["get"]);
      for (const member of [...METHODS.split("|"), "dispatch_request"]) {
        const handlers = wiring.members(type, member);
        const method = member === "dispatch_request" ? "get" : member;
        if (handlers.length > 0) addRoute(call, wiring, view.call!.arg(0).text ?? "", handlers, [method]);
      }
    },
    url_for: (call, wiring) => wiring.link(call.site, call.result.text),
  },
  texts: {
    // A leading dot stands for the blueprint of the current request.
    url_for: (call) => routeNamed(call.arg(0).text?.replace(/^\./, `${HOLE}.`)),
  },
};
