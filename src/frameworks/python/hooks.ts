// The methods of a subclass that a library's method calls: a form's `is_valid` calls `clean`, a view's `get` calls
// `get_queryset`.

import type { Def } from "../../facts/unit.ts";
import { optionsOf } from "../../languages/rules.ts";
import type { Call, Wiring } from "../framework.ts";
import { withAncestors } from "../helpers.ts";
import { attribute, instanceOf } from "./classes.ts";

/**
 * What each of a library's methods calls on `self`, separated by spaces. `clean_*` is every method that starts so, and
 * `form_class.is_valid` is a method of the classes that an attribute holds.
 */
export type Hooks = Readonly<Record<string, string>>;

/** The repository's methods that run when the library's own method of a name is called on an instance of a class. */
export function hooksBelow(type: Def, name: string, hooks: Hooks, wiring: Wiring, seen = new Set<string>()): Def[] {
  const key = `${type.unit.path} ${type.localId} ${name}`;
  if (seen.has(key) || !Object.hasOwn(hooks, name)) return [];
  seen.add(key);
  const { resolver } = wiring;
  const run = (on: Def, method: string) => {
    const own = wiring.members(on, method).filter(({ kind }) => kind === "method");
    return own.length > 0 ? own : hooksBelow(on, method, hooks, wiring, seen);
  };
  return hooks[name].split(" ").flatMap((hook) => {
    const [, path, method] = /^(.+)\.(\w+)$/.exec(hook) ?? [];
    if (method) {
      const held = attribute(resolver, instanceOf(type), path);
      return (held.is === "external" ? held.args : [held]).flatMap(optionsOf)
        .flatMap((one) => one.is === "defs" ? one.defs : []).flatMap((other) => run(other, method));
    }
    if (!hook.endsWith("*")) return run(type, hook);
    const names = withAncestors([type], wiring).flatMap((one) => resolver.project.allChildren(one)).map((def) =>
      def.name
    );
    return [...new Set(names)].filter((one) => one.startsWith(hook.slice(0, -1))).flatMap((one) => run(type, one));
  });
}

/** A rule for calls of a library's methods on the repository's classes that have one of some bases. */
export function callsHooks(bases: RegExp, hooks: Hooks): (call: Call, wiring: Wiring) => void {
  return (call, wiring) => {
    if (call.callees.length > 0) return;
    const types = call.receiver.types.filter((type) => wiring.ancestors(type).some((name) => bases.test(name)));
    wiring.use(call.site, types.flatMap((type) => hooksBelow(type, call.name, hooks, wiring)));
  };
}
