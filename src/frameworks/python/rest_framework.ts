// Django REST framework's routers, view sets and serializers.

import type { Def } from "../../facts/unit.ts";
import { type Argument, type Call, type Framework, HOLE, type Wiring } from "../framework.ts";
import { annotationOf, instanceTypes, isInstance, withAncestors } from "../helpers.ts";
import { pathOfPattern } from "../web/patterns.ts";
import { attribute, baseNames, classValue, instanceOf } from "./classes.ts";
import { routerIn } from "./django_urls.ts";
import { ACTIONS, allowedMethods, API_HOOKS, classHandling, SERIALIZER_HOOKS } from "./django_views.ts";
import { callsHooks } from "./hooks.ts";

/** A URL that a router gives each view set. With no `mapping` from methods to actions, it is one for each `@action`. */
interface RouteTemplate {
  readonly url: string;
  readonly name: string;
  readonly detail: boolean;
  readonly mapping?: Readonly<Record<string, string>>;
}

/** One method of a URL, the member that answers it, and what it adds to the template's placeholders. */
interface Action {
  readonly method: string;
  readonly member: string;
  readonly values?: Readonly<Record<string, string>>;
}

const STANDARD_ROUTES: readonly RouteTemplate[] = [
  { url: "{prefix}{trailing_slash}", name: "{basename}-list", detail: false, mapping: { get: "list", post: "create" } },
  { url: "{prefix}/{url_path}{trailing_slash}", name: "{basename}-{url_name}", detail: false },
  {
    url: "{prefix}/{lookup}{trailing_slash}",
    name: "{basename}-detail",
    detail: true,
    mapping: { get: "retrieve", put: "update", patch: "partial_update", delete: "destroy" },
  },
  { url: "{prefix}/{lookup}/{url_path}{trailing_slash}", name: "{basename}-{url_name}", detail: true },
];

/** The `routes` of a router's own class, or else the standard ones. */
function templatesOf(router: Argument, wiring: Wiring): readonly RouteTemplate[] {
  const [type] = router.types;
  const own = (type && classValue(type, "routes", wiring))?.items.flatMap(({ call }) => call ?? []) ?? [];
  return own.length === 0 ? STANDARD_ROUTES : own.map((route) => ({
    url: route.arg(0, "url").text?.replace(/^\^|\$$/g, "") ?? HOLE,
    name: route.arg("name").text ?? HOLE,
    detail: route.arg("detail").written === "True",
    mapping: route.name === "DynamicRoute"
      ? undefined
      : Object.fromEntries(route.arg(1, "mapping").entries.map(([method, member]) => [method.word, member.word])),
  }));
}

/** The actions of a mapping that a view set has, itself or from the library. */
function mappedActions(type: Def, mapping: Readonly<Record<string, string>>, wiring: Wiring): Action[] {
  const bases = baseNames(wiring.resolver, type);
  const inherited = ACTIONS.filter(([, , names]) => bases.some((base) => names.test(base))).map(([member]) => member);
  return Object.entries(mapping).map(([method, member]) => ({ method, member }))
    .filter(({ member }) => inherited.includes(member) || wiring.members(type, member).length > 0);
}

/** Those of `@action`, and the methods that `@name.mapping.delete` and its like add to one. */
function extraActions(type: Def, detail: boolean, wiring: Wiring): Action[] {
  const all = withAncestors([type], wiring).flatMap((one) => wiring.resolver.project.allChildren(one));
  return all.filter((def) => def.kind === "method" && wiring.members(type, def.name).includes(def)).flatMap((def) => {
    const mapping = wiring.annotations(def).find(({ receiver }) => receiver.written.endsWith(".mapping"));
    const [first] = mapping ? wiring.members(type, mapping.receiver.written.split(".")[0]) : [def];
    const action = annotationOf(first, /^action$/, wiring);
    if (!action || (action.arg(1, "detail").written === "True") !== detail) return [];
    const listed = mapping ? [mapping.name] : action.arg(0, "methods").items.map(({ word }) => word.toLowerCase());
    const values = {
      url_path: pathOfPattern(action.arg("url_path").text) ?? first.name,
      url_name: action.arg("url_name").exactText ?? first.name.replaceAll("_", "-"),
    };
    return (listed.length > 0 ? listed : ["get"]).map((method) => ({ method, member: def.name, values }));
  });
}

/** What a call of `register` gives the placeholders of its router's templates. */
function placeholders(call: Call, type: Def, wiring: Wiring): Record<string, string> {
  const setting = (name: string) => classValue(type, name, wiring)?.exactText;
  const set = attribute(wiring.resolver, instanceOf(type), "queryset");
  const [model] = "args" in set ? set.args.flatMap(instanceTypes) : [];
  const made = call.receiver.call;
  // A nested router lies below one item of its parent.
  const parent = made?.name.startsWith("Nested")
    ? `${made.arg(1).text ?? HOLE}/{${made.arg("lookup").exactText ?? "parent"}_pk}/`
    : "";
  return {
    prefix: parent + (pathOfPattern(call.arg(0, "prefix").text) ?? HOLE),
    basename: call.arg(2, "basename", "base_name").text ?? model?.name.toLowerCase() ?? HOLE,
    lookup: `{${setting("lookup_url_kwarg") ?? setting("lookup_field") ?? "pk"}}`,
    trailing_slash: made?.arg("trailing_slash").written === "False" ? "" : "/",
  };
}

function register(call: Call, wiring: Wiring): void {
  const [type] = call.arg(1, "viewset").types;
  const [holder] = call.receiver.definitions;
  if (!type || !holder || !isInstance(call.receiver, /Router$/, wiring)) return;
  const router = routerIn(holder, call.site.offset, wiring);
  const allowed = allowedMethods(type, wiring);
  const given = placeholders(call, type, wiring);
  for (const { url, name, detail, mapping } of templatesOf(call.receiver, wiring)) {
    const actions = mapping ? mappedActions(type, mapping, wiring) : extraActions(type, detail, wiring);
    for (const { method, member, values } of actions.filter(({ method }) => allowed.includes(method))) {
      const fill = (text: string) => text.replace(/\{(\w+)\}/g, (whole, key) => values?.[key] ?? given[key] ?? whole);
      const handling = classHandling(type, method, member, API_HOOKS, wiring);
      wiring.route(call.site, {
        router,
        path: fill(url),
        name: fill(name).includes(HOLE) ? undefined : fill(name),
        ...handling,
      });
    }
  }
}

export const framework: Framework = {
  calls: {
    register,
    "\\w*Router\\w*"(call, wiring) {
      const { from, offset } = call.site;
      if (from.kind !== "var" || !isInstance(call.result, /^DefaultRouter$/, wiring)) return;
      const router = routerIn(from, offset, wiring);
      wiring.route(call.site, { router, methods: ["get"], path: "", name: "api-root", handlers: [] });
    },
    "is_valid|save": callsHooks(/Serializer$/, SERIALIZER_HOOKS),
    "get_object|get_serializer|filter_queryset|retrieve|create|partial_update|destroy|perform_create|perform_update":
      callsHooks(/APIView$|ViewSet$/, API_HOOKS),
    SerializerMethodField(call, wiring) {
      const { site } = call;
      if (site.from.kind !== "field") return;
      wiring.use(
        site,
        wiring.members(site.from.outer!, call.arg(0, "method_name").exactText ?? `get_${site.from.name}`),
      );
    },
  },
  variables: { routes() {} },
};
