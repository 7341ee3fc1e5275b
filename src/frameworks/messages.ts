// Events and messages that find their handlers by their class.

import type { Def } from "../facts/unit.ts";
import type { Call, Wiring } from "./framework.ts";
import { definitionId, instanceTypes, withAncestors } from "./helpers.ts";

export function parameterTypes({ unit, parameters }: Def, position: number, { resolver }: Wiring): Def[] {
  const parameter = parameters[position];
  return parameter ? instanceTypes(resolver.typeOf(resolver.evaluate(unit, parameter.type))) : [];
}

export function handles(types: readonly Def[], handlers: readonly Def[], wiring: Wiring): void {
  wiring.entry(handlers);
  for (const type of types) wiring.provides("message", definitionId(type), handlers);
}

/** A call that sends its first argument. Handlers of the argument's bases receive it too. */
export function sends(call: Call, wiring: Wiring): void {
  for (const type of withAncestors(call.arg(0).types, wiring)) {
    wiring.consumes("message", definitionId(type), call.site);
  }
}

/** Finds the handlers among a file's classes. `methods` names the method that each library interface asks for. */
export function handlersByInterface(methods: Readonly<Record<string, string>>): (wiring: Wiring) => void {
  return (wiring) => {
    for (const type of wiring.unit.defs()) {
      if (type.kind !== "cls" || type.bases.length === 0) continue;
      for (const base of wiring.resolver.bases({ is: "instance", type, args: [] })) {
        if (base.is !== "external" || !Object.hasOwn(methods, base.name)) continue;
        const messages = base.args.slice(0, 1).flatMap(instanceTypes);
        const all = wiring.members(type, methods[base.name]);
        // A class that handles several messages has an overload for each.
        const own = all.filter((method) => parameterTypes(method, 0, wiring).some((taken) => messages.includes(taken)));
        handles(messages, own.length > 0 ? own : all, wiring);
      }
    }
  };
}
