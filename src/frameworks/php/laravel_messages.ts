// Laravel's jobs, events, listeners, mail, notifications and Artisan commands.

import { Flag } from "../../base/model.ts";
import type { Def } from "../../facts/unit.ts";
import type { Argument, Call, Framework, Wiring } from "../framework.ts";
import { definitionId, withAncestors } from "../helpers.ts";
import { parameterTypes } from "../messages.ts";
import { callableOf, classAround, classesIn, methodsOf, settingOf } from "./classes.ts";

const EVENT = "laravel event";
const COMMAND = "artisan command";
const HANDLE = ["handle", "__invoke"];
/** The methods that the framework calls on what is sent, by its base class. */
const SENT: Readonly<Record<string, RegExp>> = {
  Mailable: /^(?:build|envelope|content|attachments|headers)$/,
  Notification: /^(?:via|shouldSend|to[A-Z]\w*)$/,
};

function eventKeys(event: Argument): string[] {
  return event.types.length > 0
    ? event.types.map(definitionId)
    : event.items.flatMap(({ exactText }) => exactText ?? []);
}

function listen(event: Argument, listeners: readonly Def[], wiring: Wiring): void {
  wiring.entry(listeners);
  for (const key of eventKeys(event)) wiring.provides(EVENT, key, listeners);
}

/** Sends a job to its own `handle`, or an event to its listeners. */
function dispatch({ site }: Call, sent: Argument, wiring: Wiring): void {
  wiring.use(site, sent.types.flatMap((type) => methodsOf(type, HANDLE, wiring)));
  for (const key of [...eventKeys(sent), ...withAncestors(sent.types, wiring).map(definitionId)]) {
    wiring.consumes(EVENT, key, site);
  }
}

function commandName(given: Argument): string | undefined {
  return given.text?.trim().split(/\s/)[0];
}

function runCommand({ site }: Call, command: Argument, wiring: Wiring): void {
  wiring.use(site, command.types.flatMap((type) => methodsOf(type, HANDLE, wiring)));
  wiring.consumes(COMMAND, commandName(command), site);
}

export const framework: Framework = {
  calls: {
    "dispatch(?:Sync|_sync|Now|_now|If|Unless|AfterResponse)?|event|broadcast"(call, wiring) {
      if (call.callees.length > 0) return;
      const onClass = /^[A-Z\\]|^(?:self|static)$/.test(call.receiver.written) && call.receiver.types.length > 0;
      dispatch(call, onClass ? call.receiver : call.arg(0), wiring);
    },
    "job|chain|withChain|batch|push|later"(call, wiring) {
      const owner = call.receiver.written;
      if (call.name !== "withChain" && !/(?:Bus|Queue|[sS]chedule)$/.test(owner)) return;
      for (const job of call.arg(call.name === "later" ? 1 : 0).items) dispatch(call, job, wiring);
    },
    "send|sendNow|queue|notify|notifyNow"(call, wiring) {
      for (const type of call.args.flatMap(({ types }) => types)) {
        const hooks = wiring.ancestors(type).map((name) => Object.hasOwn(SENT, name) && SENT[name]).find(Boolean);
        if (!hooks) continue;
        const names = withAncestors([type], wiring).flatMap((holder) => wiring.resolver.project.allChildren(holder))
          .map(({ name }) => name).filter((name) => hooks.test(name));
        wiring.use(call.site, names.flatMap((name) => methodsOf(type, [name], wiring)));
      }
    },
    listen(call, wiring) {
      const [event, listener] = call.args;
      if (!listener || call.callees.length > 0) return;
      const own = call.site.from.name === "subscribe" && classAround(call.site.from);
      const methods = own && /^\w+$/.test(listener.text ?? "") ? methodsOf(own, [listener.text!], wiring) : undefined;
      listen(
        event,
        methods ?? (listener.closureIn ? [listener.closureIn] : callableOf(listener, HANDLE, wiring)),
        wiring,
      );
    },
    "artisan|call|callSilent(?:ly)?|queue|command"(call, wiring) {
      const { name, receiver: { written }, site } = call;
      const own = written === "$this" && classAround(site.from);
      const inCommand = own && wiring.ancestors(own).some((base) => base === "Command" || base === "Seeder");
      if (name === "command" && written.endsWith("Artisan")) {
        wiring.provides(COMMAND, commandName(call.arg(0)), [site.from]);
      } else if (name === "artisan" || inCommand || /(?:Artisan|[sS]chedule)$/.test(written)) {
        runCommand(call, call.arg(0), wiring);
      }
    },
    "call|seed"(call, wiring) {
      const seeders = call.arg(0).items.flatMap(({ types }) => types)
        .filter((type) => wiring.ancestors(type).includes("Seeder"));
      wiring.use(call.site, seeders.flatMap((type) => methodsOf(type, ["run"], wiring)));
    },
  },
  variables: {
    "listen|subscribe"(value, def, wiring) {
      for (const [event, listeners] of def.outer?.kind === "cls" ? value.entries : []) {
        const own = def.kind === "method" ? methodsOf(def.outer!, [listeners.text ?? ""], wiring) : [];
        listen(event, [...own, ...listeners.items.flatMap((item) => callableOf(item, HANDLE, wiring))], wiring);
      }
      const subscribers = def.kind === "field" ? value.items.flatMap((item) => classesIn(item, wiring)) : [];
      wiring.entry(subscribers.flatMap((type) => methodsOf(type, ["subscribe"], wiring)));
    },
    signature() {},
  },
  annotations: {
    "AsCommand|Signature": (annotation, def, wiring) =>
      wiring.provides(COMMAND, commandName(annotation.arg(0, "name")), methodsOf(def, HANDLE, wiring)),
  },
  file(wiring) {
    const { unit } = wiring;
    for (const def of unit.defs()) {
      if (def.kind === "cls" && wiring.ancestors(def).includes("Command")) {
        const [signature] = ["signature", "name"].flatMap((field) => settingOf(def, field, wiring));
        if (signature) wiring.provides(COMMAND, commandName(signature), methodsOf(def, HANDLE, wiring));
      }
      // Listeners in this folder are discovered by the type that they take.
      const discovered = /(?:^|\/)Listeners\//.test(unit.path) && /^handle|^__invoke$/.test(def.name);
      if (discovered && def.flags & Flag.Public) {
        wiring.entry([def]);
        for (const event of parameterTypes(def, 0, wiring)) wiring.provides(EVENT, definitionId(event), [def]);
      }
    }
  },
};
