// Rails' controllers: routes, their names, callbacks, and the tests that run actions.

import { FileFlag } from "../../base/model.ts";
import type { Def } from "../../facts/unit.ts";
import { type Call, type Framework, routeNamed, type Wiring } from "../framework.ts";
import { giving } from "../queries.ts";
import { METHODS } from "../web/clients.ts";
import { classAround, classNamed, macrosOf, namesIn } from "./classes.ts";
import { declareCallbackBlock } from "./declare.ts";
import { ROUTING_CALLS } from "./route_mapper.ts";
import { actionOf, declareRoutes, FILTERS } from "./routes.ts";
import { NOTHING } from "../../languages/rules.ts";

const URL_HELPER = "\\w+_(?:path|url)";
/** What has the route helpers, besides `self`. */
const HELPERS = /^(?:url_helpers|helpers|h|main_app|view_context|routes|urls|app|self)$/;
const REQUEST = new RegExp(`^(?:${METHODS}|visit)$`);

/** The URL that a helper such as `story_path` gives. */
function helperUrl({ name, receiver, callees }: Call): string | undefined {
  if (callees.length > 0 || (receiver.given && !HELPERS.test(receiver.call?.name ?? receiver.word))) return undefined;
  return routeNamed(name.replace(/_[a-z]+$/, ""));
}

/** The method of the link or the form whose URL a call gives. */
function linkMethod({ parent }: Call): string | undefined {
  const written = parent && [parent.arg("method"), parent.arg("data").entry("turbo_method")].find(({ given }) => given);
  if (written) return written.exactText;
  if (/^(?:button_to|form_tag)$/.test(parent?.name ?? "")) return "post";
  return /^(?:link_to|redirect_to|assert_redirected_to)$/.test(parent?.name ?? "") ? "get" : undefined;
}

/** The controller that a test names: by `tests`, by its class's name, or as what it describes. */
function testedController(from: Def | undefined, wiring: Wiring): Def | undefined {
  if (!from?.outer) return undefined;
  const chosen = from.kind === "cls" ? macrosOf(from, wiring).findLast(({ name }) => name === "tests") : undefined;
  const [, name] = /^([\w:]+Controller)(?:Test)?$/.exec(from.name) ?? [];
  return chosen?.arg(0).types[0] ?? (name ? classNamed(name, from.outer, wiring.resolver) : undefined) ??
    testedController(from.outer, wiring);
}

export const framework: Framework = {
  declare: { call: declareCallbackBlock },
  calls: {
    [`${ROUTING_CALLS}|append|prepend`]({ name }, wiring) {
      const { unit, resolver } = wiring;
      if (name === "draw" || unit.path.includes("routes")) {
        resolver.memo(unit, "rails routes", () => declareRoutes(wiring));
      }
    },
    // A test's request, by an action as in `get :show`, or by a whole path.
    [`${METHODS}|process|visit`](call, wiring) {
      const { name, site, receiver } = call;
      if (!(wiring.unit.file.flags & FileFlag.Test) || (receiver.given && name !== "visit")) return;
      const { text = "" } = call.arg(0);
      const type = /^\w+$/.test(text) && name !== "visit" ? testedController(site.from, wiring) : undefined;
      if (type) wiring.use(site, actionOf(type, text, wiring));
      else if (name === "visit") wiring.request(site, "get", text);
      else if (name !== "process" && text[0] === "/" && !wiring.declaresRoute(call)) wiring.request(site, name, text);
    },
    [URL_HELPER](call, wiring) {
      // A request for it says which method's route is meant.
      const requested = REQUEST.test(call.parent?.name ?? "") && call.parent!.arg(0).text === helperUrl(call);
      if (!requested) wiring.link(call.site, helperUrl(call), linkMethod(call));
    },
    // The methods that a declaration names in its options.
    [`${FILTERS}|(?:before|after|around)_\\w+|validates?(?:_\\w+)?|rescue_from|layout`](call, wiring) {
      const type = classAround(call.site.from);
      const given = [call.arg("if"), call.arg("unless"), call.arg("with"), ...call.name === "layout" ? call.args : []];
      const names = given.flatMap(({ items }) => items).filter(({ written }) => written[0] === ":").flatMap(namesIn);
      if (type) wiring.use(call.site, names.flatMap((name) => wiring.members(type, name)));
    },
    "tests|link_to|button_to|form_\\w+|redirect_to|assert_redirected_to"() {},
  },
  // `with` gives a mailer whose class methods are still its actions.
  signatures: {
    members: {
      "\\w+Mailer": ({ name, owner }) => name === "with" ? giving(owner) : undefined,
      // A concern's instance variables are those of the classes that include it, not the library's.
      Concern: ({ name, owner }, r) =>
        name.startsWith("@") && owner.is === "instance" &&
          r.bases(owner).some((base) => base.is === "external" && base.name === "Concern")
          ? NOTHING
          : undefined,
    },
  },
  texts: { [URL_HELPER]: helperUrl },
};
