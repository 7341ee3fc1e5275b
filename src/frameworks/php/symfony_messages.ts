// Symfony's event subscribers and listeners, Messenger's handlers, and console commands.

import type { Def } from "../../facts/unit.ts";
import { pascalCase } from "../../languages/common/text.ts";
import type { Argument, Call, Framework, Wiring } from "../framework.ts";
import { definitionId } from "../helpers.ts";
import { handles, parameterTypes, sends } from "../messages.ts";
import { methodsOf } from "./classes.ts";

const EVENT = "symfony event";
const COMMAND = "console command";

/** An event is known by its class, by its name, or by the library's constant that holds its name. */
function eventKey({ exactText, types, written }: Argument): string | undefined {
  return exactText ?? (types[0] ? definitionId(types[0]) : written || undefined);
}

/** The names in `"method"`, `["method", 10]` and `[["first", 10], ["second"]]`. */
function methodNames(given: Argument): string[] {
  return given.exactText ? [given.exactText] : given.items.filter((item) => item !== given).flatMap(methodNames);
}

/** The method that an attribute is on or names, or else the first of the usual ones that its class has. */
function annotated(annotation: Call, def: Def, usual: readonly string[], wiring: Wiring): Def[] {
  const named = annotation.arg("method").exactText;
  return def.kind === "cls" ? methodsOf(def, named ? [named] : usual, wiring) : [def];
}

export const framework: Framework = {
  annotations: {
    AsEventListener(annotation, def, wiring) {
      const event = annotation.arg(0, "event");
      const usual = `on${pascalCase(event.word.replaceAll(".", "_"))}`;
      for (const listener of annotated(annotation, def, [usual, "__invoke"], wiring)) {
        const keys = event.given ? [eventKey(event)] : parameterTypes(listener, 0, wiring).map(definitionId);
        wiring.entry([listener]);
        for (const key of keys) if (key) wiring.provides(EVENT, key, [listener]);
      }
    },
    AsMessageHandler(annotation, def, wiring) {
      for (const handler of annotated(annotation, def, ["__invoke"], wiring)) {
        handles([...annotation.arg("handles").types, ...parameterTypes(handler, 0, wiring)], [handler], wiring);
      }
    },
    AsCommand(annotation, def, wiring) {
      const steps = ["__invoke", "configure", "initialize", "interact", "execute"];
      wiring.provides(COMMAND, annotation.arg(0, "name").text, steps.flatMap((name) => methodsOf(def, [name], wiring)));
    },
  },
  variables: {
    getSubscribedEvents(events, { outer }, wiring) {
      for (const [event, given] of events.entries) {
        const listeners = methodNames(given).flatMap((name) => methodsOf(outer!, [name], wiring));
        const key = eventKey(event);
        wiring.entry(listeners);
        if (key) wiring.provides(EVENT, key, listeners);
      }
    },
  },
  calls: {
    dispatch(call, wiring) {
      const named = call.arg(1, "eventName");
      sends(call, wiring);
      wiring.consumes(EVENT, eventKey(named.given ? named : call.arg(0)), call.site);
    },
    find(call, wiring) {
      if (/application/i.test(call.receiver.written)) wiring.consumes(COMMAND, call.arg(0).exactText, call.site);
    },
  },
};
