// Django's URL patterns, and the classes that its settings name.

import type { Def } from "../../facts/unit.ts";
import { type Argument, type Call, type Framework, routeNamed, type Wiring } from "../framework.ts";
import { METHODS } from "../web/clients.ts";
import { dotted, moduleAt } from "./names.ts";
import { pathOfPattern } from "../web/patterns.ts";

const MIDDLEWARE_HOOKS = "__init__ __call__ process_request process_view process_response process_exception".split(" ");

/** The list that a pattern is in: an `include([…])`, a variable of its own, or its module's `urlpatterns`. */
function listOf({ parent, site: { from } }: Call): string | undefined {
  if (parent?.name === "include") return parent.result.identity;
  return from.kind === "var" && from.name !== "urlpatterns" ? `${from.unit.path}::${from.localId}` : from.unit.path;
}

function include(call: Call, included: Call, path: string | undefined, wiring: Wiring): void {
  // It takes a list or a module, or a pair of one and the application's name.
  const given = included.arg(0);
  const [first, second] = given.items;
  const paired = given.items.length === 2 && second.exactText !== undefined;
  const target = paired ? first : given;
  const module = target.module ?? moduleAt(target.exactText, wiring);
  const appName = module && wiring.resolver.project.children(module.module, "app_name")[0];
  const namespace = included.arg("namespace").exactText ??
    (paired ? second : appName && wiring.values(appName)[0])?.exactText;
  const [list] = target.definitions;
  const router = module?.path ??
    (!list
      ? included.result.identity
      : list.name === "urlpatterns"
      ? list.unit.path
      : `${list.unit.path}::${list.localId}`);
  wiring.mount(router, listOf(call), { path, name: namespace && `${namespace}:` });
}

/** The handlers of a view by method. Wrappers such as `login_required(view)` are looked through. */
function handlersOf(view: Argument, wiring: Wiring): [method: string | undefined, handlers: readonly Def[]][] {
  const { call } = view;
  if (call?.name === "as_view") {
    const [type] = call.receiver.types;
    const own = METHODS.split("|").map((
      method,
    ): [string, readonly Def[]] => [method, type ? wiring.members(type, method) : []])
      .filter(([, handlers]) => handlers.length > 0);
    return own.length > 0 ? own : [[undefined, call.receiver.types]];
  }
  if (call?.arg(0).given && view.definitions.length === 0) return handlersOf(call.arg(0), wiring);
  return [[undefined, view.definitions]];
}

export const framework: Framework = {
  calls: {
    "path|re_path|url"(call, wiring) {
      if (!call.library?.startsWith("django")) return;
      const written = call.arg(0, "route").text;
      const path = call.name === "path" ? written : pathOfPattern(written);
      const view = call.arg(1, "view");
      if (view.call?.name === "include") return include(call, view.call, path, wiring);
      for (const [method, handlers] of handlersOf(view, wiring)) {
        const name = call.arg(3, "name").exactText;
        wiring.route(call.site, { router: listOf(call), methods: method ? [method] : [], path, name, handlers });
      }
    },
    include() {},
    "reverse|reverse_lazy|redirect|resolve_url"(call, wiring) {
      const target = call.arg(0, "viewname", "to").text;
      if (call.library?.startsWith("django")) {
        wiring.link(call.site, target?.includes("/") ? target : routeNamed(target));
      }
    },
  },
  texts: { "reverse|reverse_lazy|resolve_url": (call) => routeNamed(call.arg(0, "viewname").text) },
  variables: {
    "MIDDLEWARE(?:_CLASSES)?"(value, _, wiring) {
      for (const named of value.items.flatMap((item) => dotted(item.exactText, wiring))) {
        const hooks = named.kind === "cls" ? MIDDLEWARE_HOOKS.flatMap((name) => wiring.members(named, name)) : [named];
        wiring.middleware(undefined, hooks);
      }
    },
    // A setting names classes and functions by their dotted paths, at any depth.
    "[A-Z][A-Z_]{4,}"(value, _, wiring) {
      if (!/settings/.test(wiring.unit.path)) return;
      const visit = (given: Argument): void => {
        const named = dotted(given.exactText, wiring);
        if (given.site) wiring.use(given.site, named, "read");
        wiring.entry(named);
        for (const inner of [...given.items, ...given.entries.map(([, held]) => held)]) {
          if (inner !== given) visit(inner);
        }
      };
      visit(value);
    },
  },
};
