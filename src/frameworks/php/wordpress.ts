// WordPress: hooks, shortcodes, REST routes, and the other functions that take a callback.

import { Namespace } from "../../facts/expr.ts";
import type { Def } from "../../facts/unit.ts";
import { type Argument, type Call, type Framework, HOLE, type Wiring } from "../framework.ts";
import { pathOfPattern } from "../web/patterns.ts";
import { callableOf } from "./classes.ts";

const HOOK = "wordpress hook";

/** The position of the callback among a function's arguments. */
const CALLBACKS: Readonly<Record<string, number>> = {
  "add_shortcode|register_(?:activation|deactivation|uninstall)_hook|remove_(?:action|filter)": 1,
  "add_meta_box|add_settings_(?:section|field)|wp_add_dashboard_widget": 2,
  "add_(?:menu|options|theme|management|plugins|users|dashboard|posts|pages|media|comments)_page": 4,
  add_submenu_page: 5,
};

/** The constants of WP_REST_Server. */
const METHOD_SETS: Readonly<Record<string, string>> = {
  READABLE: "GET",
  CREATABLE: "POST",
  EDITABLE: "POST,PUT,PATCH",
  DELETABLE: "DELETE",
  ALLMETHODS: "GET,POST,PUT,PATCH,DELETE",
};

function callback(given: Argument, wiring: Wiring): readonly Def[] {
  const { resolver, unit } = wiring;
  const [, space = "", name] = /^\0?\\*(?:([\w\\]*\w)\\+)?(\w+)$/.exec(given.text ?? "") ?? [];
  if (!name) return given.closureIn ? [] : callableOf(given, ["__invoke"], wiring);
  if (space) return resolver.project.inPackage(space.split(/\\+/).join("."), name);
  // What is unknown before the name is `__NAMESPACE__`.
  const value = resolver.lookup(
    given.text!.startsWith(HOLE + "\\") ? given.site!.from : unit.module,
    name,
    Namespace.Call,
  );
  return value.is === "defs" && (!given.text!.startsWith(HOLE) || given.text![1] === "\\") ? value.defs : [];
}

function registers(call: Call, given: Argument, wiring: Wiring): readonly Def[] {
  const defs = callback(given, wiring);
  wiring.use(given.site ?? call.site, defs, "link");
  if (!call.name.startsWith("remove_")) wiring.entry(defs);
  return defs;
}

export const framework: Framework = {
  calls: {
    "add_action|add_filter"(call, wiring) {
      const defs = registers(call, call.arg(1, "callback"), wiring);
      const hook = call.arg(0, "hook_name").text;
      if (hook) wiring.provides(HOOK, hook, defs);
    },
    "(?:do_action|apply_filters)(?:_ref_array|_deprecated)?": (call, wiring) =>
      wiring.consumes(HOOK, call.arg(0).text, call.site),
    "wp_schedule_(?:single_)?event": (call, wiring) =>
      wiring.consumes(HOOK, call.arg(call.name.includes("single") ? 1 : 2).text, call.site),
    register_rest_route(call, wiring) {
      const path = `wp-json/${call.arg(0).text ?? HOLE}/${pathOfPattern(call.arg(1).text) ?? HOLE}`;
      for (const endpoint of [call.arg(2), ...call.arg(2).items].filter((one) => one.entry("callback").given)) {
        const methods = endpoint.entry("methods").items.flatMap(({ word }) => (METHOD_SETS[word] ?? word).split(/, */));
        wiring.route(call.site, {
          path,
          methods: methods.length > 0 ? methods : ["GET"],
          handlers: callback(endpoint.entry("callback"), wiring),
          middleware: callback(endpoint.entry("permission_callback"), wiring),
        });
      }
    },
    ...Object.fromEntries(
      Object.entries(CALLBACKS).map((
        [names, position],
      ) => [names, (call: Call, wiring: Wiring) => void registers(call, call.arg(position), wiring)]),
    ),
  },
};
