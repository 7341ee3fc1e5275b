// Django REST framework's routers, view sets and serializers.

import type { Def } from "../../facts/unit.ts";
import type { Call, Framework, Wiring } from "../framework.ts";
import { annotationOf, instanceTypes, isInstance, withAncestors } from "../helpers.ts";
import { pathOfPattern } from "../web/patterns.ts";
import { attribute, baseNames, instanceOf } from "./classes.ts";
import { routerIn } from "./django_urls.ts";
import { ACTIONS, allowedMethods, API_HOOKS, classHandling, SERIALIZER_HOOKS } from "./django_views.ts";
import { callsHooks } from "./hooks.ts";

/** One method of one of a view set's URLs. `tail` and `name` follow the view set's prefix and its base name. */
interface Action {
  readonly member: string;
  readonly method: string;
  readonly detail: boolean;
  readonly tail?: string;
  readonly name: string;
}

function standardActions(type: Def, wiring: Wiring): Action[] {
  const bases = baseNames(wiring.resolver, type);
  return ACTIONS.filter(([member, , names]) =>
    wiring.members(type, member).length > 0 || bases.some((base) => names.test(base))
  )
    .map(([member, method]) => {
      const detail = member !== "list" && member !== "create";
      return { member, method, detail, name: detail ? "detail" : "list" };
    });
}

/** Those of `@action`, and the methods that `@name.mapping.delete` and its like add to one. */
function extraActions(type: Def, wiring: Wiring): Action[] {
  const all = withAncestors([type], wiring).flatMap((one) => wiring.resolver.project.allChildren(one));
  return all.filter((def) => def.kind === "method" && wiring.members(type, def.name).includes(def)).flatMap((def) => {
    const mapping = wiring.annotations(def).find(({ receiver }) => receiver.written.endsWith(".mapping"));
    const [first] = mapping ? wiring.members(type, mapping.receiver.written.split(".")[0]) : [def];
    const action = annotationOf(first, /^action$/, wiring);
    if (!action) return [];
    const listed = mapping ? [mapping.name] : action.arg(0, "methods").items.map(({ word }) => word.toLowerCase());
    return (listed.length > 0 ? listed : ["get"]).map((method) => ({
      member: def.name,
      method,
      detail: action.arg(1, "detail").written === "True",
      tail: pathOfPattern(action.arg("url_path").text) ?? first.name,
      name: action.arg("url_name").exactText ?? first.name.replaceAll("_", "-"),
    }));
  });
}

function register(call: Call, wiring: Wiring): void {
  const [type] = call.arg(1, "viewset").types;
  const [holder] = call.receiver.definitions;
  if (!type || !holder || !isInstance(call.receiver, /Router$/, wiring)) return;
  const setting = (name: string) => wiring.members(type, name).flatMap((def) => wiring.values(def))[0]?.exactText;
  const set = attribute(wiring.resolver, instanceOf(type), "queryset");
  const [model] = "args" in set ? set.args.flatMap(instanceTypes) : [];
  const base = call.arg(2, "basename", "base_name").exactText ?? model?.name.toLowerCase();
  const lookup = `{${setting("lookup_url_kwarg") ?? setting("lookup_field") ?? "pk"}}`;
  const made = call.receiver.call;
  const slash = made?.arg("trailing_slash").written === "False" ? "" : "/";
  // A nested router lies below one item of its parent.
  const parent = made?.name.startsWith("Nested")
    ? [made.arg(1).text, `{${made.arg("lookup").exactText ?? "parent"}_pk}`]
    : [];
  const router = routerIn(holder, call.site.offset, wiring);
  const allowed = allowedMethods(type, wiring);
  for (
    const { member, method, detail, tail, name } of [...standardActions(type, wiring), ...extraActions(type, wiring)]
  ) {
    if (!allowed.includes(method)) continue;
    const parts = [...parent, pathOfPattern(call.arg(0, "prefix").text), detail && lookup, tail].filter(Boolean);
    wiring.route(call.site, {
      router,
      path: parts.join("/") + slash,
      name: base && `${base}-${name}`,
      ...classHandling(type, method, member, API_HOOKS, wiring),
    });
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
};
