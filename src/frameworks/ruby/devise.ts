// The routes that Devise's `devise_for` adds, for the modules that its model takes.

import type { Call, Wiring } from "../framework.ts";
import { singular } from "../inflect.ts";
import { classAt, classNamed, macrosOf, namesIn } from "./classes.ts";
import { allows, joined, optionText, type Scope } from "./route_scope.ts";

/** By a model's module: its controller, and each route as its action, methods, path and the start of its name. */
const MODULES: Readonly<Record<string, readonly [controller: string, ...routes: string[]]>> = {
  database_authenticatable: [
    "sessions",
    "new get sign_in new",
    "create post sign_in",
    "destroy delete sign_out destroy",
  ],
  recoverable: [
    "passwords",
    "new get password/new new",
    "edit get password/edit edit",
    "update patch,put password",
    "create post password",
  ],
  registerable: [
    "registrations",
    "cancel get cancel cancel",
    "new get sign_up new",
    "edit get edit edit",
    "update patch,put",
    "destroy delete",
    "create post",
  ],
  confirmable: ["confirmations", "new get confirmation/new new", "show get confirmation", "create post confirmation"],
  lockable: ["unlocks", "new get unlock/new new", "show get unlock", "create post unlock"],
};

interface DeviseRoute {
  readonly methods: readonly string[];
  readonly path: string;
  readonly name: string;
  readonly controller: string;
  readonly action: string;
}

export function deviseRoutes(call: Call, scope: Scope, wiring: Wiring): DeviseRoute[] {
  const { resolver } = wiring;
  const resource = call.arg(0).text ?? "";
  const className = call.arg("class_name").text;
  const { from } = call.site;
  const model = className ? classNamed(className, from, resolver) : classAt(singular(resource), from, resolver);
  const taken = model ? macrosOf(model, wiring).filter(({ name }) => name === "devise") : [];
  const base = call.arg("path").given ? optionText(call.arg("path")) : resource;
  const signOut = namesIn(call.arg("sign_out_via"));
  return taken.flatMap(({ args }) => args.flatMap(namesIn)).flatMap((module) => {
    const [controller, ...routes] = Object.hasOwn(MODULES, module) ? MODULES[module] : [""];
    if (call.arg("skip").text === "all" || !allows(call.arg("only"), call.arg("skip"), controller)) return [];
    return routes.map((route) => {
      const [action, methods, path = "", prefix] = route.split(" ");
      return {
        methods: path === "sign_out" && signOut.length > 0 ? signOut : methods.split(","),
        path: joined(
          "/",
          scope.path,
          base,
          path.replace(/^\w+/, (word) => call.arg("path_names").entry(word).text ?? word),
        ),
        name: joined("_", prefix, scope.as, singular(resource), singular(controller)),
        controller: call.arg("controllers").entry(controller).text ?? `devise/${controller}`,
        action,
      };
    });
  });
}
