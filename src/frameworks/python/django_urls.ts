// Django's URL patterns. Each list of patterns is a router, and so is a router of Django REST framework.

import { Namespace } from "../../facts/expr.ts";
import type { Def } from "../../facts/unit.ts";
import { NOTHING } from "../../languages/rules.ts";
import { type Argument, type Call, type Framework, HOLE, NAMED, routeNamed, type Wiring } from "../framework.ts";
import { definitionId } from "../helpers.ts";
import { pathOfPattern } from "../web/patterns.ts";
import { handlingOf } from "./django_views.ts";
import { moduleAt } from "./names.ts";

/** What an `include` takes, and the application's name where it is given a pair. */
function includedBy(include: Call): { target: Argument; appName?: Argument } {
  const given = include.arg(0, "arg");
  const [first, second] = given.items;
  const paired = (given.items.length === 2 || given.items.length === 3) && second.exactText !== undefined;
  return paired ? { target: first, appName: second } : { target: given };
}

/** The router of `router.urls`. */
function routerOf({ written }: Argument, { resolver, unit }: Wiring): Def | undefined {
  const [first, ...rest] = written.split(".");
  if (rest.pop() !== "urls") return undefined;
  const value = rest.reduce(
    (owner, name) => resolver.member(owner, name, Namespace.Value) ?? NOTHING,
    resolver.lookup(unit.module, first, Namespace.Value),
  );
  return value.is === "defs" ? value.defs[0] : undefined;
}

/** The variable or function that holds the patterns which an `include` takes. */
function holderOf(target: Argument, wiring: Wiring): Def | undefined {
  return routerOf(target, wiring) ?? target.definitions[0] ?? target.call?.callees[0];
}

function includesOf(wiring: Wiring): readonly Call[] {
  return wiring.resolver.memo(
    wiring.unit,
    "includes",
    () => wiring.calls(wiring.unit).filter(({ name }) => name === "include"),
  )!;
}

/** The module's `urlpatterns` at an offset. A later `include(urlpatterns)` puts what it holds so far below a prefix. */
function ownPatterns(offset: number, wiring: Wiring): string {
  const wrapper = includesOf(wiring).find((call) =>
    (call.parent ?? call).site.offset > offset && includedBy(call).target.written === "urlpatterns"
  );
  return wrapper?.result.identity ?? wiring.unit.path;
}

/** The router of a variable or a function. One that its module does not include is added to its `urlpatterns`. */
export function routerIn(holder: Def, offset: number, wiring: Wiring): string {
  const { unit, resolver } = wiring;
  const id = definitionId(holder);
  if (holder.unit !== unit) return id;
  resolver.memo(holder, "mounted", () => {
    if (includesOf(wiring).some((call) => holderOf(includedBy(call).target, wiring) === holder)) return;
    // A method's patterns, such as an admin's, are put below a prefix by a library.
    if (holder.kind === "method") wiring.mount(id, undefined, { path: HOLE });
    else if (unit.children(0, "urlpatterns").length > 0) wiring.mount(id, ownPatterns(offset, wiring));
  });
  return id;
}

/** The list that a pattern is in. */
function listOf({ parent, site: { from, offset } }: Call, wiring: Wiring): string | undefined {
  if (parent?.name === "include") return parent.result.identity;
  return from.index === 0 || from.name === "urlpatterns" ? ownPatterns(offset, wiring) : routerIn(from, offset, wiring);
}

function include(call: Call, included: Call, path: string | undefined, wiring: Wiring): void {
  const { target, appName: paired } = includedBy(included);
  const module = target.module ?? moduleAt(target.exactText, wiring);
  const declared = module && wiring.resolver.project.children(module.module, "app_name")[0];
  const namespace = included.arg(1, "namespace").exactText ??
    (paired ?? (declared && wiring.values(declared)[0]))?.exactText;
  const holder = holderOf(target, wiring);
  const router = module?.path ??
    (!holder || target.written === "urlpatterns"
      ? included.result.identity
      : holder.name === "urlpatterns"
      ? holder.unit.path
      : definitionId(holder));
  wiring.mount(router, listOf(call, wiring), { path, name: namespace && `${namespace}:` });
}

/** A prefix that a setting gives is empty unless the site is deployed below one. */
function routeText(route: Argument): string | undefined {
  return route.written.startsWith("settings.")
    ? route.exactText ?? ""
    : route.text?.replace(new RegExp(`^(\\^?)${HOLE}`), "$1");
}

export const framework: Framework = {
  calls: {
    "path|re_path|url"(call, wiring) {
      if (!call.library?.startsWith("django")) return;
      const written = routeText(call.arg(0, "route", "regex"));
      const path = call.name === "path" ? written : pathOfPattern(written);
      const view = call.arg(1, "view");
      if (view.call?.name === "include") return include(call, view.call, path, wiring);
      // A helper that is given both the path and the view declares no route of its own.
      if (call.arg(0, "route", "regex").isParameter && view.definitions.length === 0 && !view.call) return;
      const router = listOf(call, wiring);
      // An admin site's pages are the library's.
      if (view.written.endsWith(".urls")) {
        return wiring.route(call.site, { router, path: `${path ?? HOLE}*`, handlers: [] });
      }
      const name = call.arg(3, "name").exactText;
      for (const handling of handlingOf(view, wiring)) wiring.route(call.site, { router, path, name, ...handling });
    },
    include() {},
    "reverse|reverse_lazy|redirect|resolve_url"(call, wiring) {
      const target = call.arg(0, "viewname", "to").text;
      if (/^(?:django|rest_framework)/.test(call.library ?? "")) {
        wiring.link(call.site, target?.includes("/") || target?.includes(NAMED) ? target : routeNamed(target));
      }
    },
  },
  texts: { "reverse|reverse_lazy|resolve_url": (call) => routeNamed(call.arg(0, "viewname").text) },
};
