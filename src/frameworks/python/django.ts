// What Django calls by convention: middleware, what settings name, forms, the admin and management commands.

import type { Def } from "../../facts/unit.ts";
import type { Argument, Framework, Wiring } from "../framework.ts";
import { instanceTypes } from "../helpers.ts";
import { FORM_HOOKS, VIEW_HOOKS } from "./django_views.ts";
import { callsHooks, type Hooks, hooksBelow } from "./hooks.ts";
import { dotted } from "./names.ts";

const MIDDLEWARE_HOOKS =
  "__call__ process_request process_view process_response process_template_response process_exception".split(
    " ",
  );
const COMMAND_HOOKS: Hooks = {
  call_command: "add_arguments execute",
  execute: "handle",
  handle: "handle_label handle_app_config",
};

function commandHooks(types: readonly Def[], wiring: Wiring): Def[] {
  return types.flatMap((type) => hooksBelow(type, "call_command", COMMAND_HOOKS, wiring));
}

/** A value and all that it holds, at any depth. */
function everythingIn(value: Argument): Argument[] {
  const inside = [...value.items, ...value.entries.map(([, held]) => held)].filter((inner) => inner !== value);
  return [value, ...inside.flatMap(everythingIn)];
}

export const framework: Framework = {
  calls: {
    "is_valid|full_clean|save": callsHooks(/Form$/, FORM_HOOKS),
    full_clean: callsHooks(/Model$/, { full_clean: "clean_fields clean validate_unique" }),
    "dispatch|get|post|get_object|get_form|get_form_kwargs|form_valid|form_invalid|render_to_response": callsHooks(
      /(?<!API)View$/,
      VIEW_HOOKS,
    ),
    // A manager saves the instance that it makes.
    "a?(?:create|get_or_create|update_or_create)"(call, wiring) {
      const made = wiring.resolver.typeOf(call.result.value);
      const types = instanceTypes(made.is === "external" ? made.args[0] ?? made : made);
      if (call.callees.length === 0) wiring.use(call.site, types.flatMap((type) => wiring.members(type, "save")));
    },
    call_command(call, wiring) {
      const command = call.arg(0, "command_name");
      wiring.use(call.site, commandHooks(command.types, wiring));
      wiring.consumes("command", command.text, call.site);
    },
  },
  file(wiring) {
    const name = /management\/commands\/([^_/]\w*)\.py$/.exec(wiring.unit.path)?.[1];
    if (name) wiring.provides("command", name, commandHooks(wiring.unit.children(0, "Command"), wiring));
  },
  annotations: { register: (call, def, wiring) => wiring.entry(call.library?.startsWith("django") ? [def] : []) },
  variables: {
    "MIDDLEWARE(?:_CLASSES)?"(value, _, wiring) {
      for (const named of value.items.flatMap((item) => dotted(item.exactText, wiring))) {
        const hooks = named.kind === "cls" ? MIDDLEWARE_HOOKS.flatMap((name) => wiring.members(named, name)) : [named];
        wiring.middleware(undefined, hooks);
        // It is made once, at start-up.
        if (value.site && named.kind === "cls") wiring.use(value.site, wiring.members(named, "__init__"));
      }
    },
    // A setting names classes and functions by their dotted paths, at any depth.
    "[A-Z][A-Z_]{4,}|handler[45]0\\d"(value, def, wiring) {
      if (!/settings/.test(wiring.unit.path) && !def.name.startsWith("handler")) return;
      for (const { exactText, site } of everythingIn(value)) {
        const named = dotted(exactText, wiring);
        if (site) wiring.use(site, named, "read");
        wiring.entry(named);
      }
    },
    // An admin names its own methods where it lists columns and actions.
    "list_display|readonly_fields|actions"(value, def, wiring) {
      if (def.kind !== "field" || !wiring.ancestors(def.outer!).some((name) => /Admin$|Inline$/.test(name))) return;
      for (const { exactText, site } of value.items) {
        const named = exactText ? wiring.members(def.outer!, exactText).filter(({ kind }) => kind === "method") : [];
        if (site) wiring.use(site, named);
        wiring.entry(named);
      }
    },
    http_method_names() {},
  },
};
