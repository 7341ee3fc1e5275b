// Flask's routes and blueprints, with the resources of Flask-RESTful and Flask-RESTX. Quart has the same.

import type { Def } from "../../facts/unit.ts";
import {
  type Argument,
  type Call,
  type Framework,
  HOLE,
  routeNamed,
  type RouteSpec,
  type Wiring,
} from "../framework.ts";
import { METHODS } from "../web/clients.ts";
import { annotationOf, isInstance, prefixText } from "../helpers.ts";
import { classValue, classWithBase, fileUnder } from "./classes.ts";
import { callsHooks } from "./hooks.ts";

const ROUTE = `route|websocket|${METHODS}`;

const isApplication = (value: Argument, wiring: Wiring) =>
  isInstance(value, /^(?:Flask|Quart|APIFlask|(?:API)?Blueprint)$/, wiring);

const wordsOf = (list: Argument | undefined) => list?.items.flatMap(({ word }) => word.toLowerCase() || []) ?? [];

/** Adds the routes of a function or of a view class. `listed` limits the methods. */
function addView(
  call: Call,
  wiring: Wiring,
  view: Def | undefined,
  listed: string[],
  route: Pick<RouteSpec, "path" | "name">,
): void {
  const add = (methods: readonly string[], handlers: readonly Def[]) =>
    wiring.route(call.site, { router: call.receiver.identity, methods, handlers, ...route });
  if (view?.kind !== "cls") return add(listed.length > 0 ? listed : ["get"], view ? [view] : []);
  const own = METHODS.split("|").filter((method) => wiring.members(view, method).length > 0);
  for (const method of own) {
    if (listed.length === 0 || listed.includes(method)) add([method], wiring.members(view, method));
  }
  if (own.length > 0) return;
  const declared = wordsOf(classValue(view, "methods", wiring));
  add([listed, declared, ["get"]].find(({ length }) => length > 0)!, wiring.members(view, "dispatch_request"));
}

/** The function or class behind a view, and its endpoint. Wrappers such as `login_required(view)` are looked through. */
function viewOf({ call, definitions }: Argument): [view: Def | undefined, name: string | undefined] {
  if (call?.name === "as_view") return [call.receiver.types[0], call.arg(0, "name").text];
  const named = definitions.find(({ kind }) => kind !== "var");
  return !named && call?.arg(0).given ? viewOf(call.arg(0)) : [named, named?.name];
}

/** The start of the endpoints of the blueprint that a function is a view of. */
function blueprintOf(view: Def, wiring: Wiring): string {
  const made = annotationOf(view, new RegExp(`^(?:${ROUTE})$`), wiring)?.receiver.call;
  return made?.name === "Blueprint" && made.arg(0, "name").exactText || HOLE;
}

export const framework: Framework = {
  routers: "Flask|Quart|APIFlask|(?:API)?Blueprint|Api|Namespace",
  annotations: {
    [ROUTE](call, def, wiring) {
      // An application that a factory or a fixture passes in has no type, but only Flask calls this `route`.
      if (!isApplication(call.receiver, wiring) && !(call.name === "route" && call.receiver.given)) return;
      const listed = /route|websocket/.test(call.name) ? wordsOf(call.arg("methods")) : [call.name];
      const name = call.arg("endpoint").exactText ?? def.name;
      for (const { text } of def.kind === "cls" ? call.args : [call.arg(0, "rule")]) {
        addView(call, wiring, def, listed, { path: text, name });
      }
    },
    [
      "(?:before|after|teardown)_(?:app_)?request|teardown_appcontext|(?:app_)?(?:errorhandler|context_processor|" +
      "url_value_preprocessor)"
    ](call, def, wiring) {
      wiring.middleware(call.name.includes("app_") ? undefined : call.receiver.identity, [def]);
    },
    "user_loader|request_loader|verify_password|verify_token|shell_context_processor": (_, def, wiring) =>
      wiring.entry([def]),
  },
  calls: {
    "(?:API)?Blueprint"(call, wiring) {
      const name = `${call.arg(0, "name").text ?? HOLE}.`;
      wiring.router(call.result.identity, { path: prefixText(call.arg("url_prefix")), name });
    },
    register_blueprint(call, wiring) {
      const prefix = call.arg("url_prefix");
      const how = { path: prefixText(prefix), replaces: prefix.given };
      for (const { identity } of call.arg(0, "blueprint").items) wiring.mount(identity, call.receiver.identity, how);
    },
    add_url_rule(call, wiring) {
      const endpoint = call.arg(1, "endpoint").exactText;
      const [view, name] = viewOf(call.arg(2, "view_func"));
      addView(call, wiring, view, wordsOf(call.arg("methods")), {
        path: call.arg(0, "rule").text,
        name: endpoint ?? name,
      });
    },
    "(?:before|after|teardown)_request|register_error_handler"(call, wiring) {
      wiring.middleware(call.receiver.identity, call.arg(-1).definitions);
    },
    "Api|Namespace"(call, wiring) {
      if (!call.library?.startsWith("flask_")) return;
      const { identity } = call.result;
      if (call.name === "Api") wiring.mount(identity, call.arg(0, "app").identity);
      const path = call.name === "Api"
        ? prefixText(call.arg("prefix"))
        : call.arg("path").text ?? call.arg(0, "name").text;
      wiring.router(identity, { path });
    },
    add_namespace(call, wiring) {
      const path = call.arg(1, "path");
      wiring.mount(call.arg(0).identity, call.receiver.identity, { path: prefixText(path), replaces: path.given });
    },
    add_resource(call, wiring) {
      const [type] = call.arg(0).types;
      const name = call.arg("endpoint").exactText ?? type?.name.toLowerCase();
      for (const { text } of type ? call.args.slice(1) : []) addView(call, wiring, type, [], { path: text, name });
    },
    url_for: (call, wiring) => wiring.link(call.site, call.result.text),
    "validate|validate_on_submit": callsHooks(/^(?:Flask)?Form$/, {
      validate_on_submit: "validate",
      validate: "validate_*",
    }),
  },
  texts: {
    // A leading dot stands for the blueprint of the current request.
    url_for: (call, wiring) =>
      routeNamed(call.arg(0, "endpoint").text?.replace(/^\./, () => `${blueprintOf(call.site.from, wiring)}.`)),
  },
  variables: { methods() {} },
  declare: {
    class_definition(x, node) {
      if (/\bUserMixin\b/.test(x.tree.text(x.tree.child(node, "superclasses")))) fileUnder(x, "login user");
    },
  },
  signatures: {
    members: {
      "flask_login|flask_security": ({ name }, r) => {
        const user = name === "current_user" ? classWithBase(r, "login user", /^UserMixin$/) : undefined;
        return user?.is === "unknown" ? undefined : user;
      },
    },
  },
};
